"""Worksheets, handouts and homework."""

from page_styles.style import DOTS, RIGHT, TITLE, Style

WORKSHEETS = {
    "worksheet": Style("html", "{})", columns=2, head=TITLE, css="main{display:grid;"
                       "grid-template-columns:1fr 1fr;gap:1.5em 2em}"),
    "boxed": Style("html", "<b>Q{}.</b>", "right", head=TITLE, after="<p>Answer: __________</p>",
                   css="section{border:1px solid;padding:.7em}"),
    "homework": Style("tex", r"\arabic{enumi}.", head=r"\section*{Homework 4}Name: \dotfill",
                      after=r"\par\hfill(3 marks)"),
    "wrapped": Style(
        "html", "<b>Problem {}.</b>", "floating", hanging=False,
        head="<p style='border-bottom:1px solid'><i>Chapter 5. Triangles and circles</i>"
        "<span style='float:right'>143</span></p>",
        css="section{display:flow-root;text-align:justify} figure{float:right;margin:0 0 0 1em}",
    ),
    "ruled": Style(
        "html", "<b>{}</b>", "between", caption="<i>Diagram not drawn to scale</i>",
        after="<p style='border-bottom:1px dotted;height:1.4em'></p>" * 2 + RIGHT.format("(2)"),
        css="main{border:1px solid #777;border-radius:1em;padding:1em}",
    ),
    "board": Style(
        "html", "<b>{}</b>", "above", caption="NOT TO<br>SCALE",
        head="<p style='text-align:center'><b>4</b></p>",
        after=RIGHT.format(DOTS + " [2]"), css="section{margin-bottom:3em}",
    ),
    "table": Style(
        "html", "({})", columns=2, head="<h2>Mixed practice</h2><p>Class: 9B</p>",
        css="main{display:grid;grid-template-columns:1fr 1fr}"
        "section{outline:1px solid #555;margin:0;padding:.8em}",
    ),
    "cards": Style(
        "html", "<b style='display:block'>Question {}</b>", "left", hanging=False,
        head="<h1 style='color:#a30'>Unit 6 test</h1>", after="<p><i>(2 points)</i></p>",
        css="section{background:#eef3fa;border-radius:.6em;padding:1em}",
    ),
    "register": Style(
        "html", "{}.", after="<span class=marks>3</span>",
        head="<p style='text-align:center'><b>HALF-YEARLY EXAMINATION<br>MATHEMATICS</b></p>"
        "<p>Time: 2 hours<span style='float:right'>Max. marks: 60</span></p>"
        "<p><b>No. &emsp; Question<span style='float:right'>Marks</span></b></p>",
        css="body{font-family:'URW Bookman'} section{border:1px solid;margin:0 0 -1px;"
        "position:relative} .hang>p{padding:.4em} .hang>div{border:solid;border-width:0 1px;"
        "padding:.4em .6em;margin-right:3em} .marks{position:absolute;right:1.2em;top:.4em}",
    ),
    "drill": Style(
        "html", "<b class=badge>{}</b>", columns=3,
        head="<h2 style='background:#2a6;color:white;padding:.3em'>Skills check</h2>",
        css="main{columns:3;column-gap:1.6em;font:.9em/1.3 'Nimbus Sans Narrow'}"
        ".badge{background:#d40;color:white;border-radius:.3em;padding:.15em .4em}",
    ),
    "handout": Style(
        "html", "{}.)", columns=2, hanging=False,
        head="<p>Name ____________________<span style='float:right'>Date _________ Per. ____</span>"
        "<br>Second year – Geometry</p><p style='text-align:center;font-size:1.25em'><b><u>8.3 "
        "Practice Worksheet</u></b></p><p><b>Directions:</b> <i>Solve each problem. SHOW ALL WORK "
        "for full credit!</i></p>",
        after="<p class=blank>{n}.) ____________</p>",
        css="body{font-family:'Latin Modern Sans'} main{display:grid;grid-template-columns:1fr 1fr;"
        "gap:0 2.5em} section{display:flex;flex-direction:column} .blank{margin-top:auto;"
        "padding-top:2.5em;text-align:right} @page{size:letter}",
    ),
    "printout": Style(
        "html", "Question <b style='font-size:1.5em'>{}</b><br>Not yet answered<br>Marked out of "
        "1.00",
        head="<p style='color:#16b'><small>Dashboard / My courses / Maths 10 / Topic quiz</small>"
        "</p><h2>Topic quiz: geometry</h2>", after="<p>Answer: <input style='font:inherit'></p>",
        css="body{font-family:'Liberation Sans'} .hang{grid-template-columns:7.5em minmax(0,1fr);"
        "gap:1.2em;align-items:start} .hang>p{font-size:.75em;background:#f8f9fa;padding:.6em;"
        "border:1px solid #cad0d7} .hang>div{background:#e7f3f5;padding:1em} @page{font-size:10px;"
        "@top-left{content:'3/14/24, 9:52 AM'} @top-right{content:'Topic quiz: geometry'}"
        "@bottom-left{content:'https://learn.example.org/mod/quiz/attempt.php?attempt=4821'}"
        "@bottom-right{content:counter(page) '/' counter(pages)}}",
    ),
    "course": Style(
        "html", "<b class=bar>Question {}<span style='float:right'>2 pts</span></b>", hanging=False,
        head="<aside><b>Questions</b><br>Time running: Hide<br>12 minutes, 4 seconds<br>"
        "Attempt due Friday<br>Finish attempt ...</aside><h2>Unit check</h2>",
        after="<p>Enter a number:</p><p><input style='font:inherit'></p><p>Clear my response</p>",
        css="body{margin-right:190px} aside{position:absolute;right:0;top:5.5em;font-size:.85em}"
        "section{border:1px solid #aaa;padding:0 1em} .bar{display:block;background:#f2f2f2;"
        "margin:0 -1em 1em;padding:.6em 1em;border-bottom:1px solid #aaa}",
    ),
    "form": Style(
        "html", "{}.", hanging=False,
        head="<h1>Shapes quiz</h1><p>* Indicates required question</p>",
        after="<small class=worth>1 point</small><p><i>Mark only one oval.</i></p>"
        + "".join(f"<p><span class=oval></span> {n}</p>" for n in (12, 18, "Other:")),
        css="section{position:relative;padding-right:6em} .worth{position:absolute;right:0;top:0}"
        ".oval{display:inline-block;width:2em;height:1em;border:1px solid #777;border-radius:1em}",
    ),
    "topic": Style(
        "html", "<b>Question {}:</b>", columns=2, hanging=False,
        head="<header><b style='font-size:1.5em'>Angles, Lengths and Areas</b><span "
        "style='float:right'>Year 10 Higher<br>Calculator allowed</span><br>Name: "
        "..................................</header>",
        after="<p class=reply>........................ <b>(2)</b></p>",
        css="body{font-family:P052} header{border:2px solid #347;border-radius:.6em;"
        "padding:.5em 1em;margin-bottom:1.2em} main{display:grid;grid-template-columns:1fr 1fr;"
        "gap:0 2em} section{display:flex;flex-direction:column;border-bottom:1px solid #347}"
        ".reply{margin-top:auto;padding-top:1.5em;text-align:right} @page{margin:14mm;"
        "font-size:11px;@bottom-left{content:'© Mathematics Department 2022'}"
        "@bottom-right{content:'Page ' counter(page) ' of ' counter(pages)}}",
    ),
    # A worksheet generator's sheet: a column of numbered answer blanks down the right side and a
    # strip at the foot that turns mistakes into a percentage.
    "generator": Style(
        "html", "<b>{})</b>", after="<p class=blank>{n}. <span></span></p>",
        head="<header><span>Finding Angles and Lengths</span><span>Name: &emsp;&emsp;&emsp;&emsp;"
        "&emsp;&emsp;&emsp;&emsp;</span></header><aside></aside><b class=key><u>Answers</u></b>"
        "<p><b>Solve each problem. Round to the nearest tenth if needed.</b></p>",
        css="body{margin:0 150px 0 0} header{display:flex;justify-content:space-between;"
        "margin:0 -150px .5em 0;height:34px;line-height:34px;padding-left:.6em;font-size:18px;"
        "border-bottom:2px solid;background:white;position:relative;z-index:1}"
        "aside{position:fixed;top:0;bottom:0;right:0;width:134px;border-left:2px solid}"
        ".key{position:absolute;top:42px;right:0;width:134px;text-align:center}"
        "section{position:relative;"
        "margin:0;padding-top:1em} figure{zoom:.85;margin-bottom:0} .blank{position:absolute;"
        "top:1em;right:-146px;width:120px;display:flex;gap:.3em} .blank span{flex:1;"
        "border-bottom:1px solid} @page{size:letter;margin:11mm 11mm 19mm;font:11px sans-serif;"
        "@bottom-left{content:'Math \\2003 www.sheets.example.org';font-size:13px}"
        "@bottom-center{content:counter(page);font:bold 18px sans-serif}"
        "@bottom-right{content:'1-10 | 90 | 80 | 70 | 60 | 50 | 40 | 30 | 20 | 10 | 0';"
        "font-size:9px}}",
    ),
    # A teacher's task cards, four to a sheet turned on its side, with lines to cut along.
    "taskcards": Style(
        "html", "<b class=disc>{}</b>", columns=2, hanging=False,
        after="<small class=set>Geometry Task Cards • Set B</small>",
        css="body{margin:0} main{display:grid;grid-template-columns:1fr 1fr} section{margin:0;"
        "position:relative;box-sizing:border-box;min-height:92mm;padding:30px 34px 42px;"
        "border:1px dashed #888;text-align:center;display:flex;flex-direction:column;"
        "justify-content:center} section:before{content:'';position:absolute;inset:10px;"
        "border:6px solid #7b4fb0;border-radius:18px} section:nth-child(4n+2):before,"
        "section:nth-child(4n+3):before{border-color:#1a9c9c} section>p{margin:0 0 0 44px}"
        ".disc{position:absolute;left:24px;top:24px;width:42px;font-size:20px;line-height:42px;"
        "border:2px solid;border-radius:50%} figure{justify-content:center;gap:0;margin:.5em 0 0;"
        "zoom:.8} .set{position:absolute;right:30px;bottom:21px;font-size:10px;color:#555}"
        "@page{size:letter landscape;margin:10mm 10mm 12mm;@bottom-center{font:10px sans-serif;"
        "content:'Print on cardstock, laminate and cut. For single classroom use only.'}}",
    ),
    # A Philippine learning activity sheet: the learner's particulars, the competency and its code,
    # sections in Roman numerals and a reflection to finish.
    "activity": Style(
        "html", "{}.", "above",
        head="<header><b>LEARNING ACTIVITY SHEET</b><br>Mathematics 9 &emsp; Quarter 3, Week 6"
        "</header><p class=who><span>Name of Learner: __________________</span><span>Score: "
        "__________</span><span>Grade and Section: _________________</span><span>Date: ___________"
        "</span></p><p><b>I. &ensp;Learning Competency with Code</b><br>&emsp;&emsp;Solves problems"
        " involving geometric figures. <b>(M9GE-IIIe-1)</b></p><p><b>II. Activity 2: Figure It "
        "Out!</b><br><b>Directions:</b> Study each figure and answer what is asked. Write your "
        "complete solution on a separate sheet of paper.</p>",
        tail="<p style='break-inside:avoid;line-height:1.8'><b>III. Reflection</b><br>In this "
        f"activity, I learned that {'_' * 36}<br>{'_' * 60}</p>",
        css="body{font:14.5px/1.3 'URW Bookman','DejaVu Serif',serif;margin:0} header{"
        "text-align:center;margin-bottom:1em} header b{font-size:1.25em} .who{display:grid;"
        "grid-template-columns:1fr auto;gap:.3em;margin-bottom:1em} main{margin:1em 0 0 2em}"
        "figure{margin-top:0;justify-content:start;zoom:.85} @page{size:8.5in 13in;margin:22mm;"
        "font:10px 'DejaVu Serif';@bottom-left{content:'Note: Practice personal hygiene at all "
        "times.';font-style:italic} @bottom-right{content:counter(page);font-size:13px}}",
    ),
    # An American school's weekly spiral homework: a sheet on its side ruled into a column for each
    # day, with small figures and small type.
    "spiral": Style(
        "html", "<b>#{}</b>", columns=4, hanging=False,
        head="<header><span>Name: ______________________</span><b>Weekly Math Review – Q3:4</b>"
        "<span>Teacher: ______________</span></header><p class=days><b>Monday</b><b>Tuesday</b>"
        "<b>Wednesday</b><b>Thursday</b></p>",
        css="body{font:12.5px/1.25 'URW Gothic','DejaVu Sans',sans-serif;margin:1px} header{"
        "display:flex;justify-content:space-between;align-items:baseline;margin-bottom:.6em}"
        "header b{font-size:1.5em} .days,main{display:grid;grid-template-columns:repeat(4,1fr);"
        "margin:0} .days b,section{border:1px solid;margin:0 -1px -1px 0} .days b{padding:.3em;"
        "text-align:center;font-size:1.2em;background:#ddd} section{padding:.5em .6em 3em}"
        "figure{justify-content:center;gap:0;zoom:.8} @page{size:letter landscape;"
        "margin:11mm 11mm 14mm;font:10px 'URW Gothic','DejaVu Sans';@bottom-left{content:'Show "
        "your work. Due on Friday.'} @bottom-right{content:'Parent initials: ________'}}",
    ),
    # A self-checking puzzle sheet: a riddle for a title, a letter to each problem and a row of
    # answers at the foot to write the letters over.
    "riddle": Style(
        "html", "<b class=ring>{}</b>", columns=2,
        head="<p class=who><span>Name ________________________</span><span>Block ______</span></p>"
        "<h1>Why Was the Circle So Tired?</h1><p class=how>Work each exercise and find your answer "
        "in the code at the end. Each time it appears, write the letter of the exercise above it."
        "</p>",
        after="<p class=letter> = __________</p>",
        tail="<footer>" + "".join(f"<span>{n}</span>" for n in (
            35, 12, 140, 7.5, 64, 18, 90, 12, 26, 55, 108, 35, 9, 72)) + "</footer>",
        css="@counter-style code{system:cyclic;symbols:R N A T U O D I E S} body{font:13.5px/1.3 "
        "'Comic Neue','DejaVu Sans',sans-serif;margin:0 2px} .who{display:flex;justify-content:"
        "space-between} h1{margin:.3em 0;text-align:center;font:bold 34px 'Latin Modern Sans Demi "
        "Cond',sans-serif} .how{padding:0 3em .7em;text-align:center;border-bottom:4px dotted}"
        "main{display:grid;grid-template-columns:1fr 1fr;gap:0 2em;counter-reset:letter} section{"
        "counter-increment:letter;margin:.3em 0} .hang{grid-template-columns:2.7em minmax(0,1fr)}"
        ".ring{display:block;width:1.8em;line-height:1.8em;text-align:center;border:1.5px solid;"
        "border-radius:50%} figure{gap:0;zoom:.75} .letter:before{content:counter(letter,code);"
        "font-weight:bold;font-size:1.2em} footer{display:flex;break-inside:avoid;margin-top:1em;"
        "border:2px solid} footer span{flex:1;padding-top:36px;text-align:center;border:1px solid;"
        "background:linear-gradient(white 34px,#ddd 0)} @page{size:letter;margin:13mm 15mm 17mm;"
        "font:10px 'DejaVu Sans';@bottom-left{content:'Geometry puzzles. May be copied for "
        "classroom use.'} @bottom-right{content:'D-4' counter(page);font-weight:bold}}",
    ),
    # A teacher's holiday homework, straight from a word processor: a page border, a coloured title,
    # bulleted instructions and pictures pasted in wherever they fell.
    "holiday": Style(
        "html", "<b>Que {}:-</b>", hanging=False,
        head="<div class=frame></div><h2>WINTER HOLIDAY HOMEWORK (2024-25)</h2><p class=what><b>"
        "CLASS – IX &emsp;&emsp; SUBJECT – MATHS</b></p><p><b><mark>Note:</mark></b></p><ul><li>Do "
        "all the questions in your practice notebook.<li>Draw neat figures with pencil and scale."
        "<li>Submit on the day school reopens.</ul><p><b><u>WORKSHEET - 2 (Geometry)</u></b></p>",
        tail="<p class=what>**********************<br><b>ENJOY YOUR HOLIDAYS!!</b></p>",
        css="body{font:14.5px/1.35 Carlito,'DejaVu Sans',sans-serif;margin:0 42px;padding:32px 0;"
        "box-decoration-break:clone} .frame{position:fixed;inset:0;border:4px double #1f3864} h2{"
        "margin:0 0 .4em;text-align:center;color:#c00000;text-decoration:underline;"
        "font-family:Caladea,'DejaVu Serif',serif;font-size:1.35em} .what{text-align:center;"
        "color:#1f3864} ul{margin:0 0 1em} section{margin-bottom:.6em} figure{justify-content:start"
        ";gap:0;margin:.2em 0} section:nth-child(3n+2) figure{margin-left:11em;zoom:.8}"
        "section:nth-child(3n) figure{margin-left:3em} @page{margin:9mm}",
    ),
    # An American teacher's guided notes: boxes for the pupil's particulars, a narrow column of main
    # ideas, and the examples ruled off in the wide one.
    "guided": Style(
        "html", "<b>{}.</b>", hanging=False,
        head="<div class=who><b>Name:</b><b>Date:</b><b>Topic:</b><b>Class:</b></div><div class="
        "'row band'><b>Main Ideas/Questions</b><b>Notes/Examples</b></div><div class=row><b class="
        "idea>Before You Start</b><span>• Mark the given information on the ______________.<br>• "
        "The angles of a triangle add up to __________.<br>• Always include ____________ in your "
        "answer.</span></div>",
        css="body{font:13px/1.4 'URW Gothic','DejaVu Sans',sans-serif;margin:0 1px} .who{display:"
        "grid;grid-template-columns:2fr 1fr;gap:6px;margin-bottom:10px} .who b{padding:.6em;"
        "border:2px solid;border-radius:8px} .row{display:grid;grid-template-columns:170px 1fr;"
        "border:solid;border-width:2px 2px 0} .row>*{padding:.5em .6em} .row>:first-child{"
        "border-right:2px solid;text-align:center} .band{background:#ddd;font-size:12px}"
        ".idea,main:before{font:bold 22px/1.15 'Comic Neue','Latin Modern Sans Demi Cond'} main{"
        "position:relative;padding-left:168px;border:2px solid;box-decoration-break:clone}"
        "main:before{content:'You Try!';position:absolute;left:0;top:.8em;width:168px;"
        "text-align:center} section{margin:0;padding:.6em .7em 1.6em;border-left:2px solid;"
        "border-bottom:1px solid} figure{justify-content:start;margin:0 0 0 1em;zoom:.8} @page{"
        "size:letter;margin:13mm 13mm 17mm;@bottom-right{content:'Unit 4 Notes, Day 3 © 2022';"
        "font:9px 'URW Gothic','DejaVu Sans'}}",
    ),
    # A British teacher's differentiated sheet, on its side: an objective, three tinted columns of
    # rising difficulty and lines for self-assessment.
    "medals": Style(
        "html", "<b>{})</b>", columns=3,
        head="<header><b><u>Geometry problems</u></b><span>LO: To apply angle and length facts "
        "to solve problems</span></header><p class=levels><b>Bronze ★</b><b>Silver ★★</b><b>Gold "
        "★★★</b></p>",
        tail="<footer><span><b>WWW:</b></span><span><b>EBI:</b></span></footer>",
        css="body{font:14px/1.3 'Comic Neue','Latin Modern Sans',sans-serif;margin:0} header{"
        "display:flex;justify-content:space-between;align-items:baseline;margin-bottom:.5em}"
        "header b{font-size:1.6em} .levels,main{display:grid;grid-template-columns:repeat(3,1fr);"
        "gap:0 14px;margin:0} .levels b{padding:.25em;text-align:center;font-size:1.25em;"
        "background:var(--ink);border-radius:12px 12px 0 0} section{margin:0;padding:.7em;border:"
        "solid var(--ink);border-width:0 3px 3px;background:var(--tint)} :is(.levels,main)>*{"
        "--ink:#d9a06b;--tint:#fdf4ec} :is(.levels,main)>:nth-child(3n+2){--ink:#b9bcc2;"
        "--tint:#f5f5f7} :is(.levels,main)>:nth-child(3n){--ink:#f2c531;--tint:#fffbe6} .hang{"
        "grid-template-columns:2em minmax(0,1fr)} figure{justify-content:center;gap:0;margin:0;"
        "zoom:.75} footer{display:flex;gap:14px;margin-top:10px;break-inside:avoid} footer span{"
        "flex:1;padding:.4em .7em 1.2em;border:1.5px solid;border-radius:8px} @page{"
        "size:A4 landscape;margin:10mm}",
    ),
    # An American end-of-lesson slip on a half sheet: the standard, a target, a sentence to finish
    # under each problem and a scale to circle.
    "exitticket": Style(
        "html", "<b class=no>{}</b>",
        head="<header><b>EXIT TICKET</b><span>Name ____________________<br>Period ____ &ensp;Date "
        "_________</span></header><p class=aim><b>G.CO.10</b> &ensp;Learning target: I can use "
        "theorems to find missing measures.</p>",
        after="<p class=why>My answer is __________ because <span></span></p>",
        tail="<footer><b>Rate your understanding (circle one)</b><p><span>1<br>I need help</span>"
        "<span>2<br>Almost there</span><span>3<br>I get it</span><span>4<br>I could teach it</span>"
        "</p></footer>",
        css="body{font:13px/1.35 Lato,'Latin Modern Sans',sans-serif;margin:0} header{display:flex;"
        "justify-content:space-between;align-items:center;line-height:1.9} header b{padding:0 .6em;"
        "font-size:22px;letter-spacing:.06em;border:3px dashed;border-radius:8px} .aim{margin:.8em "
        "0 1.2em;padding:.3em .6em;background:#e8e8e8;font-size:12px} .hang{grid-template-columns:"
        "2.8em minmax(0,1fr)} .no{display:block;width:1.9em;line-height:1.9em;text-align:center;"
        "color:white;background:#222;border-radius:50%} figure{justify-content:center;gap:0;"
        "margin:.3em 0;zoom:.72} .why{display:flex;gap:.4em;margin-top:1em} .why span{flex:1;"
        "border-bottom:1px solid} footer{break-inside:avoid;padding-top:.5em;border-top:2px solid;"
        "text-align:center;font-size:11.5px} footer p{display:flex;justify-content:space-around;"
        "margin-top:.4em} @page{size:5.5in 8.5in;margin:10mm}",
    ),
    # An American worksheet program's assignment: name, date and period, one line of directions,
    # two columns read across and a line of licence code in tiny type at the foot.
    "assignment": Style(
        "html", "{})", columns=2,
        head="<header><span>Geometry</span><span>Name<u style='width:15em'></u>ID: 1</span>"
        "<big>Unit 7 Review Assignment</big><span>Date<u style='width:9.5em'></u> Period"
        "<u style='width:3em'></u></span></header><p><b>Solve each problem. Show your work in the "
        "space provided.</b></p>",
        css="body{font:15px/1.2 'Liberation Serif','Latin Modern Roman',serif;margin:0} "
        "header{display:grid;grid-template-columns:auto auto;justify-content:space-between;"
        "align-items:end;gap:.8em;margin-bottom:1em}big{font-size:1.3em} u{display:inline-block;"
        "border-bottom:1px solid;margin-right:.3em}main{display:grid;grid-template-columns:1fr "
        "1fr;gap:4.5em 2em} section{margin:0}.hang{grid-template-columns:1.9em minmax(0,1fr)} "
        "figure{justify-content:start;gap:0}img{zoom:.8} @page{size:letter;margin:15mm 15mm 18mm;"
        "font:7px 'Liberation Sans','Latin Modern Sans',sans-serif;@bottom-left{content:'©h "
        "T2u0K2r4e vKQuwtLaB bSmoxfYt Aw lLpLaCz.q R rAglDlE mrbiSg'}@bottom-center{content:'-' "
        "counter(page) '-';font-size:13px}@bottom-right{content:'Worksheet made with a school "
        "site licence'}}",
    ),
    # A teacher's own sheet, made as a table in an online word processor: a column each for the
    # number, the question and the pupil's working.
    "doctable": Style(
        "html", "{}",
        head="<p>Name: <span style='margin-left:45%'>Teacher:</span></p><h2>Geometry homework – "
        "week 4</h2><p>Due <mark>Monday 17th</mark>. Copy any diagram into the box and mark on it "
        "everything you find. Come and see me <u>before</u> Monday if you are stuck!</p>"
        "<div class=top><b>No.</b><b>Question</b><b>Working out and answer</b></div>",
        css="body{font:13.5px/1.3 Carlito,'DejaVu Sans',sans-serif;margin:0 1px} "
        "h2{font-weight:normal;color:#15c;margin:.5em 0} .top,.hang{display:grid;"
        "grid-template-columns:3em minmax(0,1fr) 36%;border:1px solid} .top{background:#cfe2f3;"
        "margin:1em 0 -1px} .top b,.hang>*{padding:.5em;margin:0} .top "
        "b:nth-child(2),.hang>div{border:solid;border-width:0 1px} .hang>div{min-height:5em} "
        "section{margin:0 0 -1px} figure{gap:0;margin:.3em 0} img{zoom:.85}@page{margin:20mm}",
        tail="<p style='margin-top:1.2em'><b>WWW:</b></p><p><b>EBI:</b></p>",
    ),
}  # fmt: skip
