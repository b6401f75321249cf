"""Pages of textbooks, workbooks and question banks."""

from page_styles.style import RIGHT, Style, numbered

BOOKS = {
    "textbook": Style(
        "html", "<b style='color:#06a'>{}.</b>", columns=2, hanging=False,
        head="<h3>7.2 Exercises</h3>", css="main{columns:2;column-gap:2em;text-align:justify}",
    ),
    "notes": Style("tex", r"\arabic{enumi})", "right",
                   head=r"\noindent Mathematics II\hfill Problem set 3\par\medskip\hrule"),
    "journal": Style("tex", r"\textbf{\arabic{enumi}}", "above", columns=2,
                     head=r"\section*{Exercise 12B}", after=r"\hfill[4]"),
    "chapter": Style(
        "html", "<b style='color:#09c'>{}.</b>", "right", caption="<b class=fig></b>",
        head="<p style='color:#09c;border-bottom:2px solid;font-variant:small-caps'>Lines, Angles "
        "and Shapes<span style='float:right'>97</span></p><h3 style='color:#09c;text-align:center'>"
        "EXERCISE 6.2</h3>",
        css="body{font-family:'Nimbus Roman';text-align:justify;counter-reset:fig 12}"
        "section{margin-bottom:.4em} figure{flex-direction:column;align-items:center;gap:.2em;"
        "margin:0;max-width:48%;counter-increment:fig} .fig:after{content:'Fig. 6.' counter(fig);"
        "color:#09c} @page{@bottom-center{content:'Reprint 2024-25';font-size:11px}}",
    ),
    "bank": Style(
        "html", "<span style='display:block'><b>{}.</b> &emsp; <small>Level: medium &emsp; Tags: "
        "shape, measure &emsp; Used 3 times</small></span>", hanging=False,
        head="<h2>Question bank export</h2>",
        after="<p>Answer: ______________ units</p><p><small>Did you find this helpful? &emsp; Yes "
        "&emsp; No</small></p>",
    ),
    "revision": Style(
        "html", "<b>Q.{}</b>", head="<h3>Previous years' questions</h3>",
        after=RIGHT.format("<b>[Board 2019, Set 2]</b>") + "<p><b>Solution:</b></p><br>",
        css=".hang{grid-template-columns:3.2em minmax(0,1fr)}",
    ),
    "strands": Style(
        "html", "<b>{}. &ensp;<span style='color:#c22'>PROBLEM SOLVING</span></b>&ensp;",
        columns=2, hanging=False, head="<h3>Practice</h3>",
        after="<p><i>(See Example 3.)</i></p>",
        css="main{columns:2;column-gap:2.5em}",
    ),
    "review": Style(
        "html", "<b style='display:block'>Task {}</b>", "right",
        hanging=False, head="<h2>Assignment 7</h2><p>Due 14 March, 23:59 &emsp; Status: open</p>",
        after="<div class=meta>Worth 4%<br>Weight: normal<br>Flag for review</div>"
        "<p>Response <input style='font:inherit'> <button style='font:inherit'>Save</button></p>",
        css="section{position:relative;padding:.8em 10em .8em 0;border-top:1px solid #999}"
        ".meta{position:absolute;right:0;top:.8em;font-size:.8em;color:#555}",
    ),
    "workbook": Style(
        "html", "<b>{}</b>", head="<h2>Measures</h2><p>I can solve problems about shapes.</p>",
        after="<p><b>Working</b></p><p style='border:1px solid;height:6em'></p>"
        "<p>How did I do? &emsp; Red &emsp; Amber &emsp; Green</p>",
    ),
    # A textbook's page, with objectives and a worked example before its problems, and a key after.
    "keyed": Style(
        "html", "{}.",
        head="<p><b>You will be able to:</b><br>"
        + numbered("{}.", "Find the area of a triangle.", "Calculate missing angles.")
        + "</p><p style='border:2px solid #27a;padding:.7em'><b>Worked example 1</b><br>Find the "
        "area of a circle that is 10 cm across.<br><b>Solution</b><br>"
        + numbered("{}.", "Find the radius: 10 ÷ 2 = 5", "Square it, and multiply by π: 25π")
        + "</p><h3>Exercise 4C</h3>",
        tail="<hr><p><b>Answers</b></p><p style='columns:3'>"
        + numbered("{}.", "24 cm", "x = 35", "113.1 m²", "B", "7.5", "60°") + "</p>",
    ),
    # An Australian school textbook: graded bands, a table of pathways, cross-references in the
    # margin and a coloured thumb tab.
    "pathways": Style(
        "html", "<b style='color:#c2410c'>{}</b>", "right", after="<small class=see></small>",
        head="<aside>7D</aside><h2><span>Exercise 7D</span></h2><table><tr><th>FLUENCY<td>1–4"
        "<td>2–5(½)<td>3–6(½)</table><p class=tip><b>Hint:</b> Copy each diagram first and mark "
        "on it what you know.</p>",
        css="body{font-size:14px;margin:0 48px 0 84px} aside{position:fixed;right:0;top:70px;"
        "padding:1.3em .5em;background:#0f766e;color:white;font-weight:bold;"
        "border-radius:.6em 0 0 .6em} h2{margin:0 0 .6em;border-bottom:2px solid #0f766e}"
        "h2 span{display:inline-block;background:#0f766e;color:white;padding:.15em .8em;"
        "border-radius:.5em .5em 0 0} table{width:100%;border-spacing:2px;margin-bottom:.6em}"
        "th{text-align:left;width:46%;background:#99d5cc;padding:.25em .6em} td{text-align:center;"
        "background:#e0f2ef;font-size:.85em} .tip{background:#fff6d6;border-radius:.5em;"
        "padding:.4em .8em;font-size:.9em;margin-bottom:1em} section{margin-bottom:1em}"
        ".hang{position:relative;grid-template-columns:2em minmax(0,1fr)} figure{margin:0;gap:0;"
        "zoom:.85} section:nth-child(3n+1){counter-increment:example} main{counter-reset:example 8}"
        "section:nth-child(3n+1) .see:after{content:'Example ' counter(example);position:absolute;"
        "left:-84px;top:.2em;padding:.1em .4em;background:#e3e8f5;color:#248;font-size:10px}"
        "section:nth-child(4):before{display:block;"
        "content:'PROBLEM-SOLVING';margin-bottom:.8em;padding:.25em .6em;font-weight:bold;"
        "background:#99d5cc} @page{margin:20mm 10mm 18mm 12mm;font:11px sans-serif;"
        "@top-right{content:'Chapter 7 Geometry and measurement \\2003 41' counter(page);"
        "color:#0f766e} @bottom-left{content:'Mathematics Year 10 \\2003 Photocopying is "
        "restricted under law and this material must not be transferred to another party.';"
        "font-size:8px}}",
    ),
    # An American open curriculum's homework page: the unit, lesson and grade in a running head,
    # references to earlier lessons and a licence in the footer.
    "curriculum": Style(
        "html", "{}.", "between", after="<p class=from>(From Unit 2, Lesson 9.)</p>",
        head="<p class=who><span>NAME</span><span>DATE</span><span>PERIOD</span></p>"
        "<h2>Lesson 14 Practice Problems</h2>",
        css="body{font:14px/1.5 'Open Sans','DejaVu Sans',sans-serif;margin:0} .who{display:grid;"
        "grid-template-columns:3fr 2fr 1fr;margin-top:2em;border-top:1px solid #666;color:#555;"
        "font-size:10px} h2{color:#2b6a8f;margin:1em 0} section{margin-bottom:3em} .hang{"
        "grid-template-columns:2.2em minmax(0,1fr)} .hang>p{text-align:right;padding-right:.4em}"
        "figure{justify-content:start} .from{display:none;margin-top:2em}"
        "section:nth-child(n+3) .from{display:block} @page{size:letter;margin:26mm 19mm 22mm;"
        "font:10px 'Open Sans','DejaVu Sans',sans-serif;@top-left{content:'GEOMETRY | UNIT 3';"
        "font-size:14px;font-weight:bold;color:#2b6a8f;margin:10mm 0 5mm;border-bottom:3px solid}"
        "@top-right{content:'Student Workbook';color:#2b6a8f;margin:10mm 0 5mm;"
        "border-bottom:3px solid} @bottom-left{content:'Geometry Unit 3\\A Lesson 14';"
        "white-space:pre;font-weight:bold} @bottom-center{content:'Openly licensed. Download for "
        "free at math.example.org'} @bottom-right{content:counter(page)}}",
    ),
    # An Indian coaching class's daily practice sheet: a banner, two ruled columns, and four
    # bracketed choices in two rows.
    "coaching": Style(
        "html", "<b>{:02d}.</b>", columns=2,
        head="<header><b class=name>DAILY PRACTICE PROBLEMS</b><b class=no>DPP No. 07</b></header>"
        "<p class=facts><span><b>Class:</b> X (Foundation)</span><span><b>Topic:</b> Geometry"
        "</span><span><b>Time:</b> 30 min.</span><span><b>Marking:</b> (+4, –1)</span></p>"
        "<p><b>Only one option is correct.</b></p>",
        after="<p class=options><span>(1) &ensp;15</span><span>(2) &ensp;36</span><span>(3) &ensp;"
        "54</span><span>(4) &ensp;None of these</span></p>",
        css="body{font:13.5px/1.3 Caladea,'Latin Modern Roman',serif;margin:0} header{display:flex;"
        "border:2px solid;font:19px/2 'Liberation Sans','DejaVu Sans'} .name{flex:1;"
        "padding-left:.7em} .no{background:#222;color:white;padding:0 .8em} .facts{display:flex;"
        "justify-content:space-between;padding:.3em .8em;background:#e4e4e4;border:solid;"
        "border-width:0 2px 2px} main{columns:2;column-gap:2em;column-rule:1.5px solid;"
        "text-align:justify} section{margin-bottom:.7em} figure{justify-content:center;gap:0;"
        "margin:.2em 0;zoom:.8} .options{display:grid;grid-template-columns:1fr 1fr;gap:.2em;"
        "text-align:left} @page{margin:13mm 13mm 20mm;font:10px 'Liberation Sans','DejaVu Sans';"
        "@bottom-left{content:'Study centre: Main Road | www.classes.example.org';"
        "border-top:2px solid;margin:3mm 0 9mm} @bottom-right{content:'PAGE NO. ' counter(page);"
        "font-weight:bold;border-top:2px solid;margin:3mm 0 9mm}}",
    ),
    # A maths circle's handout set in TeX: a title and date, a numbered section, problems numbered
    # within it and a pointer to the hints.
    "mathcircle": Style(
        "tex", r"\textbf{Problem 2.\arabic{enumi}.}",
        head=r"\makeatletter\def\@oddfoot{\vbox{\hrule\hbox to\textwidth{\strut\small\itshape Math "
        r"Circle, Intermediate Group\hfil\upshape\thepage}}}\def\@listi{\leftmargin0pt\labelwidth"
        r"0pt\itemindent\labelsep\itemsep10pt\parsep3pt\topsep6pt}\makeatother\let\oldlist\list"
        r"\def\list#1#2{\oldlist{#1}{#2\def\makelabel##1{##1}}}\begin{center}{\LARGE Angles and "
        r"Lengths}\\[3mm]{\large Week 5 Handout}\\[2mm]October 12, 2024\end{center}"
        r"\setcounter{section}{1}\section{Practice Problems}The problems are in rough order of "
        r"difficulty. You are not expected to finish them all; hints are in Section~3.",
    ),
    # A Turkish question bank's topic test in English: a slanted banner, a spine of text between two
    # columns, the figure first, the question in bold, five choices and a key at the foot.
    "topictest": Style(
        "html", "<b>{}.</b>", "above", columns=2,
        head="<header><b class=name>PLANE GEOMETRY</b><span>Reinforcement</span><b class=no>TEST 4"
        "</b></header><aside><span>QUESTION BANK</span></aside>",
        after="<p class=options>"
        + "".join(f"<span>{c[0]}) {c[1:]}</span>" for c in ("A20", "B25", "C30", "D36", "E45"))
        + "</p>",
        css="body{font:12px/1.45 'Nimbus Sans','DejaVu Sans',sans-serif;margin:0} header{display:"
        "flex;align-items:center;gap:1.2em;margin-bottom:1.6em;border-bottom:3px solid #c2185b}"
        ".name{padding:.5em 2.4em .5em 1em;font-size:16px;color:white;background:#c2185b;clip-path:"
        "polygon(0 0,90% 0,100% 100%,0 100%)} .no{margin-left:auto;font-size:22px;color:#c2185b}"
        "aside{position:fixed;top:60px;bottom:0;left:50%;width:14px;margin-left:-7px;writing-mode:"
        "vertical-rl;rotate:180deg;text-align:center;font-size:8px;line-height:14px;color:#c2185b;"
        "background:linear-gradient(#c2185b,#c2185b) center/1px 100% no-repeat} aside span{padding:"
        "1em 0;background:white} main{columns:2;column-gap:4em} section{margin:0;padding-bottom:5em"
        "} .hang>p{color:#c2185b} .hang>div>p{font-weight:bold} .hang>div>.options{display:flex;"
        "justify-content:space-between;margin-top:1em;font-weight:normal} figure{margin-top:0;gap:0"
        ";justify-content:center;zoom:.85} @page{size:195mm 275mm;margin:12mm 12mm 18mm;font:10px "
        "'Nimbus Sans','DejaVu Sans';@bottom-left{content:'8' counter(page);font-weight:bold;"
        "font-size:14px;color:#c2185b} @bottom-right{content:'1-C \\2002 2-A \\2002 3-E \\2002 4-B "
        "\\2002 5-D \\2002 6-A'}}",
    ),
    # A British exam-practice workbook: a title on a coloured bar, a grade stamp by each question,
    # a tip, a score box and the section's name in the footer.
    "practicebook": Style(
        "html", "<b>{}</b>", "right",
        head="<h1>Geometry Problems</h1>",
        after="<span class=stamp>GRADE<b></b></span><p class=reply>.............................."
        "<br><b><i>[Total 3 marks]</i></b></p>",
        tail="<footer><p><b>Exam Practice Tip</b><br>Write down every rule you use as you go. You "
        "can pick up method marks even if your final answer is wrong.</p><p class=score><b>Score"
        "</b><i></i><b>18</b></p></footer>",
        css="body{font:14.5px/1.3 Caladea,'Latin Modern Roman',serif;margin:0} h1{margin:0 0 .9em;"
        "padding:.25em;text-align:center;font:bold 26px 'Open Sans','DejaVu Sans';color:white;"
        "background:#1673b8;border-radius:14px;text-decoration:underline} section{position:relative"
        ";margin-bottom:1.2em;min-height:6.5em} .hang{grid-template-columns:3.4em minmax(0,1fr)}"
        ".hang>p{font-size:1.2em;line-height:1.1;padding-left:.4em} .stamp{position:absolute;left:0"
        ";top:1.9em;margin-top:12px;width:34px;height:28px;padding-top:6px;font:7px/1.1 'DejaVu "
        "Sans';text-align:center;color:#1673b8;border:1.5px solid;border-radius:50%;rotate:-12deg}"
        ".stamp b:after{content:'5';display:block;font-size:14px} section:nth-child(n+3) .stamp "
        "b:after{content:'7'} figure{margin:0;gap:0;zoom:.85} .reply{margin-top:1.2em;text-align:"
        "right} footer{display:flex;gap:1.5em;break-inside:avoid;font:12px/1.35 'Comic Neue',"
        "'DejaVu Sans'} footer p{padding:.6em 1em;background:#e2f0fa;border:2px solid #1673b8;"
        "border-radius:10px} .score{text-align:center} .score i{display:block;width:40px;height:"
        "24px;margin:2px 0;background:white;border-bottom:2px solid} @page{margin:18mm 15mm 20mm;"
        "font:italic bold 12px 'Open Sans','DejaVu Sans';@top-right{content:'7' counter(page)}"
        "@bottom-right{content:'Section Five — Geometry and Measures';color:#1673b8}}",
    ),
    # An Australian write-in workbook: the unit in a grey banner, the figure beside lines to work
    # on, and the page number and book's title in the footer.
    "writein": Style(
        "html", "<span class=word>Question</span> <b>{}</b>",
        head="<header><b>Measurement and geometry</b><span>STAGE 5<br>pages 88–95</span></header>"
        "<p class=unit><b>UNIT 6: Solving problems with plane shapes</b></p>",
        after="<div class=lines><i></i><i></i><i></i><i></i></div>",
        css="body{font:14.5px/1.3 'Liberation Serif','Latin Modern Roman',serif;margin:0} "
        "header{display:flex;align-items:center;justify-content:space-between;background:#d5d5d5;"
        "padding:.6em 1em;border-radius:0 1.5em 0 0;font-family:'Liberation Sans','Latin Modern "
        "Sans',sans-serif} header b{font-size:1.9em} header span{font-size:.75em;"
        "text-align:right} .unit{background:#333;color:white;padding:.25em 1em;"
        "margin-bottom:1.2em;font-family:'Liberation Sans','Latin Modern Sans',sans-serif} "
        ".hang{grid-template-columns:8em minmax(0,1fr)} .hang>p{font-family:'Liberation "
        "Sans','Latin Modern Sans',sans-serif} .word{font-size:.85em;text-transform:uppercase;"
        "font-weight:bold}.hang>div{display:flex;flex-wrap:wrap;column-gap:2em} "
        ".hang>div>p{width:100%;margin:0}figure{gap:0;zoom:.8} .lines{flex:1;min-width:9em} "
        ".lines i{display:block;height:1.75em;border-bottom:1px solid #555} @page{margin:14mm "
        "15mm 20mm;font:10.5px 'Liberation Sans','Latin Modern Sans',sans-serif;"
        "@bottom-left{content:'7' counter(page);font-size:16px;font-weight:bold} "
        "@bottom-center{content:'Year 9 Mathematics Revision "
        "Workbook'}@bottom-right{content:'Answers: page 164'}}",
    ),
    # An American textbook's practice master: a name line, a lesson tab, the figures at the right
    # and a publisher's notice up the side.
    "master": Style(
        "html", "<b>{}.</b>", "right",
        head="<p class=who>NAME<u style='flex:5'></u>DATE<u style='flex:2'></u>PERIOD"
        "<u style='flex:1'></u></p><header><b class=tab>9-4</b><div><b>Skills Practice</b><br>"
        "<i>Applying Geometric Relationships</i></div></header><p><b>Use what you have learned in "
        "this chapter to solve each problem.</b></p><aside>Copyright © the publisher. Permission "
        "is granted to reproduce for classroom use.</aside>",
        css="body{font:15px/1.25 C059,'Liberation Serif','Latin Modern Roman',serif;margin:0 30px "
        "0 0} .who{display:flex;gap:.5em;font:11px 'Liberation Sans','Latin Modern "
        "Sans',sans-serif} u{border-bottom:1px solid} header{display:flex;gap:.7em;"
        "align-items:start;font:20px/1.3 'Liberation Sans','Latin Modern Sans',sans-serif;"
        "margin:.8em 0} header div b{font-size:1.3em}.tab{background:#222;color:white;"
        "border-radius:1em 0 0 1em;padding:.2em .7em .2em 1em}aside{position:fixed;right:0;"
        "bottom:0;writing-mode:vertical-rl;rotate:180deg;font:8.5px 'Liberation Sans','Latin "
        "Modern Sans',sans-serif} section{margin-bottom:2.2em;min-height:4em} "
        ".hang{grid-template-columns:2em minmax(0,1fr)} figure{margin:0;gap:0;zoom:.8} "
        "@page{size:letter;margin:14mm 11mm 20mm 20mm;font:12px 'Liberation Sans','Latin Modern "
        "Sans',sans-serif;@bottom-left{content:'Chapter 9'}@bottom-center{content:'2' "
        "counter(page);font-weight:bold;font-size:15px}@bottom-right{content:'Geometry Resource "
        "Masters';font-style:italic}}",
    ),
    # A page of an old school geometry, reset in TeX: a running head in small capitals, an exercise
    # in Roman numerals, indented numbers and a printer's signature.
    "oldschool": Style(
        "tex", r"\textbf{\arabic{enumi}.}",
        head=r"\makeatletter\def\@oddfoot{\footnotesize\qquad\textsc{s.\,g.}\hfil\textsc{k}\qquad}"
        r"\def\@listi{\leftmargin18mm\rightmargin18mm\labelwidth0pt\labelsep1em\itemindent2.5em"
        r"\itemsep3pt\parsep2pt\topsep5pt}\makeatother\let\oldlist\list\def\list#1#2{\oldlist{#1}"
        r"{#2\def\makelabel##1{##1}}}\def\familydefault{cmr}\normalfont\noindent\hspace{18mm}"
        r"\textsc{chap. ix}]\hfill\textsc{polygons and circles}\hfill 129\hspace*{18mm}"
        r"\par\bigskip\begin{center}\textbf{EXERCISE XXIV.}\\[1.5mm]\textit{(Miscellaneous "
        r"Numerical Examples.)}\\[1.5mm]{\small[A rough figure should be drawn in every case, and "
        r"the data marked upon it.]}\end{center}",
        tail=r"\centerline{\rule{22mm}{.4pt}}",
    ),
}  # fmt: skip
