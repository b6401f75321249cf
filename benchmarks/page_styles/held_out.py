"""Styles for measuring: once anything is tuned on one, it moves to the file of its kind."""

from page_styles.style import Style

NEW = {
    # A Sri Lankan provincial term test: the questions in ruled rows inside a frame, with the
    # figures at the right and the paper's code in the running head.
    "ordinary": Style(
        "html",
        "<b>{}.</b>",
        "right",
        head="<header><b>Part A</b><br>Answer <b>all</b> questions on this question paper itself."
        "<br><small>Two marks are awarded for each correct answer.</small></header>",
        css="body{font:15px/1.3 'Liberation Serif','Latin Modern Roman',serif;margin:0 1px} "
        "header{border:1.5px solid;padding:.5em;text-align:center;margin-bottom:-1px} "
        "section{border:solid;border-width:1px 1.5px;margin:0 0 -1px;padding:.7em;"
        "min-height:5.5em} figure{margin:0;gap:0;zoom:.78}@page{margin:20mm 14mm 18mm;font:13px "
        "'Liberation Serif','Latin Modern Roman',serif;@top-left{content:'TT/2023/32/E-I';"
        "font-weight:bold} @top-center{content:'- ' counter(page) ' -'} @top-right{content:'Index "
        "No.: ....................'} @bottom-right{content:'[see next page';font-style:italic}}",
    ),
    # An Australian school's semester examination: a running head on both sides, the marks level
    # with each heading, bare room to work and a warning up the edge that is cut off.
    "semester": Style(
        "html",
        "<b class=title><span>Question {}</span><span>(4 marks)</span></b>",
        "between",
        head="<aside>DO NOT WRITE IN THIS AREA AS IT WILL BE CUT OFF</aside><p class=title><b>"
        "Section Two: Calculator-assumed</b><b>65% (52 Marks)</b></p><p>Answer <b>all</b> "
        "questions. Write your answers in the spaces provided. For any question worth more than "
        "two marks, valid working or justification is required to receive full marks.</p>"
        "<p class=time>Working time: 60 minutes.</p>",
        css="body{font:15px/1.3 'Liberation Sans','Latin Modern Sans',sans-serif;margin:0 48px 0 "
        "0} .title{display:flex;justify-content:space-between} .time{border-bottom:1px solid;"
        "padding-bottom:.8em;margin-bottom:1.2em} .hang{display:block} section{margin:0;"
        "padding-bottom:5em}figure{justify-content:center;gap:0} aside{position:fixed;right:0;"
        "top:0;bottom:0;writing-mode:vertical-rl;text-align:center;font-size:11px;color:#666} "
        "@page{margin:22mm 8mm 20mm 20mm;font:bold 13px 'Liberation Sans','Latin Modern "
        "Sans',sans-serif;@top-left{content:'YEAR 10 "
        "MATHEMATICS'}@top-center{content:counter(page)} @top-right{content:'SEMESTER TWO';"
        "padding-right:48px}@bottom-center{content:'See next page'}}",
    ),
    # An Indian guidebook's chapter-end exercise: a shaded heading, two columns, four lettered
    # choices in two rows and a running head with the page number.
    "guidebook": Style(
        "html",
        "<b>{}.</b>",
        columns=2,
        head="<h3>MULTIPLE-CHOICE QUESTIONS (MCQ)</h3><p><b><i>Choose the correct answer in each "
        "of the following questions:</i></b></p>",
        after="<p class=opts><span>(<i>a</i>) 15</span><span>(<i>b</i>) 20</span><span>(<i>c</i>) "
        "32</span><span>(<i>d</i>) none of these</span></p>",
        css="body{font:13.5px/1.28 P052,'Liberation Serif','Latin Modern Roman',serif;margin:0} "
        "h3{margin:0 0 .6em;padding:.25em;background:#f6d9e6;color:#a15;text-align:center;"
        "font-family:'Liberation Sans','Latin Modern Sans',sans-serif} main{columns:2;"
        "column-gap:2em;text-align:justify} .hang>p{color:#a15} "
        "section{margin-bottom:.7em}p{margin-bottom:.3em} figure{justify-content:center;gap:0;"
        "margin:.3em 0} img{zoom:.78}.opts{display:grid;grid-template-columns:1fr 1fr} "
        "@page{margin:21mm 15mm 15mm;font:12px 'Liberation Serif','Latin Modern Roman',serif;"
        "@top-left{content:'34' counter(page);font-weight:bold}@top-center{content:'Mathematics "
        "for Class 9';font-style:italic}}",
    ),
    # A British pupil's book: a coloured chapter band, a reminder in a tinted box, two columns of
    # questions with bold blue numbers and the page number in a corner.
    "pupilbook": Style(
        "html",
        "<b>{}</b>",
        columns=2,
        head="<header><b>12.4</b> Solving geometrical problems</header><div class=key><b>Key point"
        "</b><br>Sketch the shape and label what you know. Give a reason for each step of your "
        "working.</div><h3>Exercise 12D <small>Calculator allowed</small></h3>",
        tail="<p class=key><b>Reflect</b><br>Compare your methods with a partner’s, then tick off "
        "this topic on your checklist.</p>",
        css="body{font:14.5px/1.3 Lato,'Liberation Sans','Latin Modern Sans',sans-serif;margin:0} "
        "header{background:#167c94;color:white;font-size:1.6em;padding:.3em .6em} header "
        "b{margin-right:.6em;color:#fd6} .key{background:#fff3d2;border-left:5px solid #f0a000;"
        "padding:.5em .9em;margin:.9em 0;break-inside:avoid}h3{color:#167c94;border-bottom:2px "
        "solid;margin:.6em 0} h3 small{float:right;color:#555;font-weight:normal} main{columns:2;"
        "column-gap:2.2em} .hang>p{color:#167c94} .hang{grid-template-columns:2em minmax(0,1fr)} "
        "section{margin-bottom:1em} figure{gap:0;justify-content:start} img{zoom:.8} "
        "@page{margin:13mm 15mm 19mm;font:11px 'Liberation Sans','Latin Modern Sans',sans-serif;"
        "color:#167c94;@bottom-left{content:'Chapter 12  Shape and "
        "space'}@bottom-right{content:'18' counter(page);font-size:15px;font-weight:bold}}",
    ),
    # A Nigerian teacher's e-note from a word processor: the week and topic in capitals, a reading
    # assignment and the weekend's questions, with the pictures pasted in at the left.
    "enote": Style(
        "html",
        "{}.",
        head="<p><b>WEEK SEVEN</b><span style='float:right'><b>DATE:</b> ………………</span><br><b>"
        "SUBJECT: MATHEMATICS &emsp;&emsp; CLASS: JSS 3<br>TOPIC: PLANE SHAPES (CONTINUED)</b></p>"
        "<p><b>READING ASSIGNMENT</b><br>Mathematics for Junior Secondary Schools, Book 3, Chapter "
        "14, pages 121 – 128.</p><p><b><u>WEEKEND ASSIGNMENT</u><br>THEORY</b></p>",
        tail="<p><b>NB:</b> Submit your notebooks to the class captain on Monday morning.</p>",
        css="body{font:13.5px/1.3 Carlito,'DejaVu Sans',sans-serif;margin:0} "
        "section{margin-bottom:.3em} .hang{margin-left:1.5em} figure{justify-content:start;"
        "margin:.2em 0 .4em 1.5em} img{zoom:.85}@page{size:letter;margin:22mm 20mm;font:11px "
        "Carlito,'DejaVu Sans',sans-serif;@top-left{content:'Name: "
        "______________________________'} @top-right{content:'Class: "
        "______________'}@bottom-left{content:'SECOND TERM/MATHEMATICS/JSS 3'} "
        "@bottom-right{content:'Page ' counter(page)}}",
    ),
    # An American state's released test: the number in a black tab on a grey rule, an item code,
    # a box to write the answer in and an arrow to go on by.
    "released": Style(
        "html",
        "<b class=tab>{}</b>",
        "between",
        head="<p class=rules><b>Directions:</b> Read each question carefully. Write your answer in "
        "the box provided. You may use your reference sheet and a calculator in this session.</p>",
        after="<p>Enter your answer in the box.</p><p class=reply><i></i><small>GM20{n}714</small>"
        "</p>",
        css="body{font:14px/1.4 'DejaVu Sans',sans-serif;margin:0} .rules{background:#e8e8e8;"
        "padding:.7em 1em;margin-bottom:1.3em} section{border-top:2px solid #aaa} "
        ".hang{grid-template-columns:3.4em minmax(0,1fr)} .hang>div{padding-top:.6em} "
        ".tab{display:block;width:2.4em;padding:.4em 0;background:black;color:white;"
        "text-align:center} figure{gap:0;justify-content:center} img{zoom:.9} .reply{display:flex;"
        "justify-content:space-between;align-items:end} .reply i{width:9em;height:2.3em;"
        "border:1.5px solid} small{color:#777;font-size:9px} @page{size:letter;margin:22mm 18mm "
        "20mm;font:bold 13px 'DejaVu Sans';@top-left{content:'Mathematics'} "
        "@top-right{content:'Session 2'} @bottom-left{content:'Released Items, Spring 2023';"
        "font-size:10px;font-weight:normal} @bottom-center{content:counter(page)} "
        "@bottom-right{content:'Go On ►';font-size:16px}}",
    ),
    # A Singaporean tuition centre's topical worksheet: a logo, a box for the score, a pale
    # watermark and a dotted line for each answer.
    "tuition": Style(
        "html",
        "<b>{})</b>",
        head="<aside>LEARNING CENTRE</aside><header><i>Σ</i><div><b>Secondary 2 Mathematics</b><br>"
        "Topical Revision 8: Geometry and Mensuration</div><span>/ 30</span></header><p class=who>"
        "Name: ______________________ (&emsp;&emsp;)<span style='float:right'>Day / Time: "
        "______________</span></p>",
        after=f"<p class=reply><i>Answer</i> {'.' * 34} [2]</p>",
        css="body{font:15px/1.3 Caladea,'Liberation Serif','Latin Modern Roman',serif;margin:0} "
        "header{display:flex;gap:1em;align-items:center;font-family:'Liberation Sans','Latin "
        "Modern Sans',sans-serif} header i{width:52px;border-radius:50%;background:#c33;"
        "color:white;text-align:center;font:bold 28px/52px 'DejaVu Sans'}header "
        "b{font-size:1.4em} header span{margin-left:auto;border:1.5px solid;padding:1.5em .5em "
        ".3em 3em} .who{border-bottom:2px solid #c33;padding:1em 0 .6em;"
        "margin-bottom:1.2em}aside{position:fixed;top:46%;width:100%;text-align:center;z-index:-1;"
        "rotate:-35deg;font:bold 56px 'DejaVu Sans';color:#f1f1f1} figure{justify-content:center;"
        "gap:0}.reply{text-align:right;margin-top:2.6em} @page{margin:15mm 18mm 20mm;font:10.5px "
        "'Liberation Sans','Latin Modern Sans',sans-serif;@bottom-left{content:'For our students "
        "only. Not for resale or circulation.'} @bottom-right{content:'S2 / T3 / W8 – ' "
        "counter(page)}}",
    ),
    # A printable from an American worksheet site: name and score, a title in a rounded plate, the
    # problems in two columns inside a border, and a short blank under each.
    "printable": Style(
        "html",
        "{})",
        columns=2,
        head="<p class=who><span>Name : ______________________</span><span>Score : __________"
        "</span></p><header><b>Geometry – Mixed Problems</b><span>Sheet 2</span></header><aside>"
        "</aside><p>Read each problem and write the answer on the line.</p>",
        after="<p class=reply>Answer = <u></u></p>",
        css="body{font:14.5px/1.3 'Open Sans','Liberation Sans','Latin Modern Sans',sans-serif;"
        "margin:0 20px} aside{position:fixed;inset:0;border:2px solid #48a;border-radius:14px} "
        ".who{display:flex;padding-top:1.4em;justify-content:space-between} "
        "header{position:relative;text-align:center;margin:1em 0}header b{display:inline-block;"
        "font-size:1.3em;border:2px solid #48a;border-radius:1em;padding:.15em 1.2em;"
        "background:#eaf4fa} header span{position:absolute;right:0;top:.5em}main{display:grid;"
        "grid-template-columns:1fr 1fr;gap:0 2em} section{margin:0;padding:1em "
        "0}.hang{height:100%} .hang>div{display:flex;flex-direction:column} figure{gap:0;"
        "margin:0}img{zoom:.78} .reply{margin-top:auto;padding-top:1em} u{display:inline-block;"
        "width:8em;border-bottom:1px solid} @page{size:letter;margin:12mm 13mm 16mm;font:11px "
        "'Liberation Sans','Latin Modern Sans',sans-serif;@bottom-center{content:'Printable math "
        "worksheets at sheets.example.org'}}",
    ),
    # A bridging course's tutorial sheet set in TeX: the department and course between two rules, a
    # note on handing in, the figures at the right and the setter's date at the foot.
    "tutorial": Style(
        "tex",
        r"(\arabic{enumi})",
        "right",
        head=r"\makeatletter\def\@oddfoot{\footnotesize Last revised 3 February 2025\hfil\thepage"
        r"\hfil\itshape Please turn over}\makeatother\noindent\textsc{School of Mathematical "
        r"Sciences}\hfill Semester 2\par\smallskip\hrule\begin{center}{\large\bfseries MATH0012 "
        r"Foundation Mathematics}\\[1.5mm]Tutorial Sheet 7: Plane Geometry\end{center}\hrule"
        r"\medskip\noindent\textit{Attempt these questions before your tutorial in Week 8, and "
        r"hand in your solutions by 4pm on Friday.}\par",
        after=r"\par\medskip",
        tail=r"\medskip\noindent Worked solutions will be posted on the course page next week.",
    ),
    # A South Asian college's send-up examination set in TeX: a roll number, a centred title, the
    # time and marks, a note and the marks at the end of each question.
    "sendup": Style(
        "tex",
        r"\textbf{Q.\,\arabic{enumi}:}",
        head=r"\makeatletter\def\@oddfoot{\small 10th--Math--G1\hfil Page \thepage\hfil\textbf{"
        r"(P.T.O.)}}\makeatother\setlength\leftmargini{4em}\noindent Roll No.\ \rule{32mm}{.4pt}"
        r"\hfill{\small(To be filled in by the candidate)}\begin{center}{\Large\bfseries SEND-UP "
        r"EXAMINATION 2024}\\[1mm]\textbf{Mathematics (Science Group), Class 10th}\end{center}"
        r"\textbf{Time Allowed: 2:10 Hours}\hfill\textbf{SUBJECTIVE}\hfill\textbf{Maximum Marks: "
        r"60}\par\smallskip\hrule\medskip\centerline{\underline{\textbf{SECTION -- II}}}\smallskip"
        r"\noindent\textbf{Note:} Attempt all questions. Write the same question number in your "
        r"answer book as is given in the question paper.\par",
        after=r"\nobreak\hfill\penalty50\hbox{}\nobreak\hfill\textbf{(04)}\par\smallskip",
        tail=r"\centerline{$*\ *\ *\ *\ *$}",
    ),
    # A laptop's screen with a teacher's sheet open in a word processor: a title bar, a ribbon, a
    # ruler, the white page on grey and a status bar.
    "ribbon": Style(
        "html",
        "{}.",
        width=1080,
        head="<header>Geometry revision Y9.docx – Saved<span style='float:right'>— &ensp;□ &ensp;✕"
        "</span></header><nav><span>File</span><b>Home</b><span>Insert</span><span>Draw</span>"
        "<span>Layout</span><span>References</span><span>Review</span><span>View</span></nav>"
        "<nav class=tools><span>Paste</span><kbd>Body text ▾</kbd><kbd>11 ▾</kbd><b>B</b><i>I</i>"
        "<u>U</u><span>≡</span><kbd>Normal</kbd><kbd>No Spacing</kbd><kbd>Heading 1</kbd><span>"
        "Find</span><span>Replace</span></nav><div class=ruler></div><h3>Revision questions</h3>",
        tail="<footer>Page 1 of 2 &emsp; 214 words &emsp; English (United Kingdom)<span style="
        "'float:right'>Focus &emsp; − ——|—— + &ensp;100%</span></footer>",
        css="body{font:14px/1.4 Carlito,'DejaVu Sans',sans-serif;margin:0;background:#e2e2e2} "
        "header{color:white;background:#2b579a;padding:.5em 1em;text-align:center;font-size:12px} "
        "nav{display:flex;gap:1.8em;align-items:center;background:#f4f4f4;padding:.5em 1.4em;"
        "font-size:12px}.tools{border-bottom:1px solid #bbb;padding:.9em 1.4em} kbd{font:inherit;"
        "background:white;border:1px solid #ccc;padding:.3em .8em} .ruler{width:790px;height:8px;"
        "margin:6px auto 12px;border:solid white;border-width:4px 0;"
        "background:repeating-linear-gradient(90deg,#888 0 1px,white 0 19px)} "
        "h3,main{box-sizing:border-box;width:790px;margin:0 auto;background:white;padding:0 90px "
        "20px} h3{padding-top:50px;color:#2f5496;font-weight:normal;font-size:1.4em} "
        "main{display:flow-root} footer{background:#f4f4f4;font-size:11px;padding:.4em 1.2em;"
        "border-top:1px solid #bbb}",
    ),
    # An exam-practice app on a phone: a clock, a row of question chips, the marking scheme, a box
    # for the answer and buttons to move on by.
    "prepapp": Style(
        "html",
        "<b class=title>Question {}<small>+2.0 &ensp; −0.5</small></b>",
        width=400,
        hanging=False,
        head="<header><p><span>20:14</span><span>LTE ▮ 41%</span></p><p><span>← &ensp;<b>Geometry: "
        "Chapter Test</b></span><span>00:24:37</span></p></header><nav><span>All</span><span>"
        "Unattempted</span><span>Marked</span></nav>",
        after="<p class=reply>Type your answer here</p><p class=links>☆ Save &emsp; ⚑ Report</p>",
        tail="<footer><span>Mark for review</span><span>Clear</span><b>Save &amp; Next</b>"
        "</footer>",
        css="body{font:14px/1.45 Roboto,'DejaVu Sans',sans-serif;margin:0;color:#222} "
        "header{background:#20283a;color:white;padding:.4em 14px .1em} header "
        "p,footer,.title{display:flex;justify-content:space-between} nav{display:flex;gap:.6em;"
        "padding:.7em 14px;background:#f2f4f7;font-size:12px} nav span{border:1px solid #bbc;"
        "border-radius:1em;padding:.15em .9em;background:white} main{margin:1em 14px} "
        ".title{margin-bottom:.7em}.title small{font-weight:normal;color:#285} figure{gap:0;"
        "justify-content:center} .reply{border:1px solid #bbc;border-radius:5px;padding:.7em;"
        "color:#888;margin-top:1em} .links{color:#678;font-size:12px;text-align:right} "
        "footer{border-top:1px solid #ddd;padding:.8em 14px;font-size:13px} footer>*{padding:.6em "
        ".9em;border:1px solid #bbc;border-radius:5px}footer b{background:#27d;color:white}",
    ),
}
