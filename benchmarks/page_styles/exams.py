"""Exam papers and contests."""

from page_styles.style import DOTS, RIGHT, Style, numbered

EXAMS = {
    "gcse": Style(
        "html", "<b>{}</b>", "between", caption="Diagram <b>NOT</b><br>accurately drawn",
        head="<p style='text-align:center'><b>Answer ALL questions.<br>Write your answers in the "
        "spaces provided.</b></p>",
        after=RIGHT.format(DOTS + "<br><b>(Total for Question {n} is 3 marks)</b>") + "<hr>",
    ),
    "contest": Style("tex", r"\textbf{\arabic{enumi}.}", columns=2,
                     head=r"\centerline{\Large Spring Round}"),
    "typed": Style("html", "{}.", head="<p style='text-align:center'><u>TERM TEST</u></p>",
                   css="body{font-family:'Liberation Mono'}"),
    "choices": Style(
        "html", "{}.", "below", columns=2, head="<h3>Section A: multiple choice</h3>",
        after="<p>A. 12 &emsp;&emsp; B. 18 &emsp;&emsp; C. 25 &emsp;&emsp; D. 40</p>",
        css="main{columns:2;column-gap:2.5em;column-rule:1px solid;font-size:.85em}",
    ),
    "state": Style(
        "html", "<b>{}</b>", "between",
        head="<p style='text-align:center'><b>Part II</b></p><p style='text-indent:2em'><b>Answer "
        "all questions in this part. Each correct answer will receive 2 credits. Clearly indicate "
        "the necessary steps. Note that diagrams are not necessarily drawn to scale. [14]</b></p>",
        css="body{font-family:C059} section{border:1.5px solid;padding:1em 1em 5em}"
        ".hang{grid-template-columns:1.7em minmax(0,1fr)} figure{justify-content:center}"
        "@page{size:letter;@bottom-left{content:'Geometry – June ’24';font:11px 'Nimbus Sans'}"
        "@bottom-center{content:'[' counter(page) ']'} @bottom-right{content:'[OVER]'}}",
    ),
    "margin": Style(
        "html", "<b>{}.</b>", "between", after="<b class=marks>3</b>",
        head="<aside><b>MARKS</b><span>DO NOT<br>WRITE IN<br>THIS<br>MARGIN</span></aside>"
        "<p style='text-align:center'><b>Total marks — 50<br>Attempt ALL questions</b></p>",
        css="body{font-family:'Nimbus Sans';margin-right:105px} figure{justify-content:center}"
        "aside{position:fixed;top:0;bottom:0;right:0;display:flex;gap:5px;font-size:10px}"
        "aside span{border:1px solid;width:50px;text-align:center;font-size:9px}"
        "section{position:relative;margin-bottom:5em} .marks{position:absolute;right:-2em;"
        "bottom:.6em} @page{@bottom-center{content:'page 0' counter(page);font-style:italic}"
        "@bottom-right{content:'[Turn over';font-weight:bold}}",
    ),
    "testbank": Style(
        "html", "____ &ensp;{}.", head="<p><b>Multiple Choice</b><br><i>Identify the choice that "
        "best completes the statement or answers the question.</i></p>",
        after="<p style='columns:2'>a. &ensp;12<br>b. &ensp;18<br>c. &ensp;25<br>d. &ensp;40</p>"
        "<p>PTS: 1 &emsp;&emsp; DIF: L2 &emsp;&emsp; REF: 10-3</p>",
        css=".hang{grid-template-columns:5em minmax(0,1fr)}",
    ),
    "diploma": Style(
        "html", "<span style='display:block;margin-bottom:.7em'><b>{}.</b> &emsp; "
        "[Maximum mark: 5]</span>", "between", hanging=False, caption="<b>diagram not to scale</b>",
        head="<p style='text-align:center'>– 3 –<span style='float:right'>2224 – 7104</span></p>",
        after=f"<p style='border:1px solid;padding:1em;line-height:2'>{DOTS * 2}<br>{DOTS * 2}</p>",
    ),
    "certificate": Style(
        "html", "<span style='display:block;margin-bottom:.8em'><b>Question {}</b> (3 marks)"
        "</span>", "between", hanging=False, caption="NOT TO<br>SCALE",
        head="<aside>Do NOT write in this area.</aside>",
        after="<b class=marks>3</b>" + "<p class=line></p>" * 4,
        css="body{font-family:'Nimbus Roman';margin-right:50px} section{position:relative;"
        "padding-right:3em} .marks{position:absolute;right:.5em;top:2.1em}"
        ".line{border-bottom:1.5px dotted;height:1.3em} figure{justify-content:center;"
        "align-items:center} aside{position:fixed;right:0;top:35%;writing-mode:vertical-rl;"
        "font:12px 'Nimbus Sans';color:#555} @page{@bottom-center{content:'– 1' counter(page) ' –'}"
        "@bottom-left{content:'Office Use Only – Do NOT write below this line';font-size:10px}}",
    ),
    "framed": Style(
        "html", "<b>{}</b>", "between", caption="Not drawn<br>accurately",
        head="<aside><i>Do not write<br>outside the<br>box</i></aside><div class=frame></div>"
        "<p style='text-align:center;border-bottom:1px solid;padding-bottom:.6em'>Answer "
        "<b>all</b> questions in the spaces provided.</p>",
        after=RIGHT.format("<b>[4 marks]</b>") + "<p class=line></p>" * 3
        + f"<p style='text-align:center;margin-top:1.6em'>Answer {'_' * 30}</p>",
        css="body{font-family:'Liberation Sans';margin:14px 80px 14px 14px}"
        "section{padding-top:1em}"
        ".frame{position:fixed;inset:0 66px 0 0;border:1px solid} aside{position:fixed;right:0;"
        "top:0;font-size:10px;text-align:center} .line{border-bottom:1px solid #666;height:1.3em}"
        ".hang{grid-template-columns:3.6em minmax(0,1fr)} @page{font-family:'Liberation Sans';"
        "@top-center{content:counter(page);font-weight:bold} @bottom-right{content:'Turn over ►';"
        "font-weight:bold} @bottom-center{content:'IB/M/Jun23/8300/2H';font-size:9px}}",
    ),
    "sprint": Style(
        "html", "{}. ____________", "floating",
        head="<h2 style='text-align:center;margin-bottom:.2em'>Chapter Competition</h2>"
        "<p style='text-align:center;margin-bottom:1.5em'><b>Sprint Round</b><br>Record only "
        "final answers in the blanks in the left-hand column.</p>",
        css="body{font-family:'Liberation Serif'} .hang{grid-template-columns:9em minmax(0,1fr)}"
        "section{margin-bottom:4em} figure{float:right;margin:0 0 0 1.2em} @page{size:letter;"
        "@bottom-center{content:'Copyright 2023. All rights reserved. Chapter Sprint Round';"
        "font-size:10px}}",
    ),
    # A Nigerian secondary school's end-of-term paper, typed in two tight columns to save paper.
    "terminal": Style(
        "html", "{}.", columns=2, hanging=False, after="<p class=worth><i>(5 marks)</i></p>",
        head="<header><b style='font-size:1.2em'>MODEL SECONDARY SCHOOL</b><br>Department "
        "of Mathematics<br><b>SECOND TERM EXAMINATION, 2023/2024 SESSION</b></header>"
        "<p><b>SUBJECT:</b> Mathematics &emsp; <b>CLASS:</b> S.S.S. 2<br><b>TIME:</b> 2½ Hrs"
        "</p><p><b><u>SECTION B: THEORY</u></b><br><b>INSTRUCTION:</b> Answer question 1 and any "
        "other four. All workings must be clearly shown.</p>",
        css="body{font:12.5px/1.25 'DejaVu Serif Condensed','DejaVu Serif';columns:2;"
        "column-gap:2.2em;column-fill:auto;margin:0} header{text-align:center;padding-bottom:.3em;"
        "border-bottom:3px double;margin-bottom:.5em} section{margin-bottom:.6em}"
        "p{margin-bottom:.3em} figure{margin:.2em 0 0 2em;zoom:.8} .worth{text-align:right}"
        "main:after{content:'BEST OF LUCK!';display:block;text-align:center;font-weight:bold}"
        "@page{margin:13mm;font:italic 11px 'DejaVu Serif';"
        "@bottom-left{content:'Mathematics, second term'} @bottom-right{content:counter(page)}}",
    ),
    # An Indian Class X pre-board paper: set code, roll number, watermark, marks in the margin.
    "preboard": Style(
        "html", "<b>{}.</b>", caption="<i class=fig></i>", after="<b class=marks>2</b>",
        head="<aside>PRE-BOARD 2025</aside><p><b class=code>Series : WX3YZ</b><b class=code "
        "style='float:right'>SET ~ 2</b></p><p>Roll No. " + "<span class=cell></span>" * 8
        + "<span style='float:right'>Q.P. Code <b>30/3/2</b></span></p><p style='text-align:center'"
        "><b>MATHEMATICS (STANDARD)</b></p><p><b><i>General Instructions :</i></b><br><i>(i) "
        "&emsp;All questions are compulsory.<br>(ii) &ensp;Use of calculator is <b>not</b> allowed."
        "</i></p><p style='text-align:center'><b>SECTION – B</b></p><p><i>This section comprises "
        "Very Short Answer (VSA) type questions of <b>2</b> marks each.</i></p>",
        css="body{font-family:FreeSerif;font-size:17px;text-align:justify}"
        ".code{display:inline-block;border:2px solid;padding:.1em .7em} .cell{display:inline-block;"
        "width:1.3em;height:1.3em;border:1px solid;margin-right:-1px;vertical-align:middle}"
        "aside{position:fixed;top:45%;left:4%;z-index:-1;rotate:-40deg;color:#e6e6e6;"
        "font:bold 72px FreeSans;white-space:nowrap} section{position:relative;padding-right:3em;"
        "margin-bottom:1em} .hang{grid-template-columns:2.8em minmax(0,1fr)}"
        ".marks{position:absolute;right:0;top:0} figure{flex-direction:column;align-items:center;"
        "gap:.1em;counter-increment:fig} main{counter-reset:fig}"
        ".fig:after{content:'Figure ' counter(fig)} @page{font:bold 14px FreeSerif;"
        "@bottom-left{content:'30/3/2'} @bottom-right{content:'P.T.O.'}"
        "@bottom-center{content:'Page ' counter(page) ' of ' counter(pages)}}",
    ),
    # An American college-entrance practice test: five choices, lettered A-E and F-K in turn, and
    # the right half of the page left for working.
    "entrance": Style(
        "html", "<b>{}.</b>",
        head="<header><b>2</b><span>△ △ △ △ △ △ △ △</span><b>2</b></header>"
        "<p style='text-align:center'><b>MATHEMATICS TEST</b><br><i>60 Minutes—60 Questions</i></p>"
        "<div class=rules><p><b>DIRECTIONS:</b> Solve each problem, choose the correct answer, and "
        "then fill in the corresponding oval on your answer document. You are permitted to use a "
        "calculator on this test.</p><p>Note: Unless otherwise stated, assume the following.<br>"
        "1. Illustrative figures are NOT necessarily drawn to scale.<br>2. Geometric figures lie "
        "in a plane.</p></div><aside><b>DO YOUR FIGURING HERE.</b></aside>",
        after="<ol>" + "".join(f"<li>{n}</li>" for n in (9, 16, 24, 45, 72)) + "</ol>",
        css="@counter-style late{system:fixed;symbols:F G H J K} body{font:13.5px/1.15 "
        "'Liberation Serif';text-align:justify} header{display:flex;justify-content:space-between;"
        "align-items:center;font:36px 'DejaVu Sans';margin-bottom:.3em} .rules{columns:2;"
        "column-gap:2em;font-family:'Liberation Sans';font-size:.88em;border-bottom:2px solid;"
        "margin-bottom:1em} .rules p{break-inside:avoid} aside{float:right;width:48%;"
        "text-align:center} main{width:50%;padding-right:1em;border-right:1px solid}"
        ".hang{grid-template-columns:1.9em minmax(0,1fr)} figure{justify-content:center;gap:0;"
        "zoom:.85} ol{margin:0;padding-left:2em;list-style:upper-alpha} li{padding-left:.4em}"
        "li::marker{font-weight:bold} section:nth-child(even) ol{list-style:late}"
        "@page{size:letter;margin:16mm;font:bold 12px 'Liberation Sans';"
        "@bottom-left{content:'FORM 74C';font-size:9px} @bottom-center{content:'2' counter(page)}"
        "@bottom-right{content:'GO ON TO THE NEXT PAGE.'}}",
    ),
    # A British key-stage reasoning paper: large type, the number in a dark tab, a squared box for
    # the method and a tinted margin for the marker.
    "reasoning": Style(
        "html", "<b class=tab>{}</b>", "between", caption="<b>Not<br>actual<br>size</b>",
        head="<aside></aside>",
        after="<div class=method><span>Show<br>your<br>method</span><i></i></div>"
        "<small class=worth>2 marks</small>",
        css="body{font:17px/1.4 'Open Sans';margin:0 95px 0 0} aside{position:fixed;top:0;bottom:0;"
        "right:0;width:76px;background:#dbe7f3;z-index:-1} section{position:relative;"
        "margin-bottom:2em} .hang{grid-template-columns:3.8em minmax(0,1fr)} .tab{display:block;"
        "width:2.4em;padding:.15em 0;text-align:center;background:#1d3f6e;color:white}"
        "figure{justify-content:center;align-items:center} figure span{font-size:.8em}"
        ".method{position:relative;height:120px;margin-top:.8em;border:1.5px solid #1d3f6e;"
        "background:linear-gradient(#bcd 1px,#0000 0) 0 0/24px 24px,linear-gradient(90deg,#bcd "
        "1px,#0000 0) 0 0/24px 24px} .method span{position:absolute;left:-36px;top:24px;"
        "padding:.5em;font-size:13px;text-align:center;background:white;border:1.5px solid #1d3f6e;"
        "border-radius:1em} .method i{position:absolute;right:22px;bottom:14px;width:144px;"
        "height:44px;background:white;border:2px solid #1d3f6e} .worth{position:absolute;bottom:0;"
        "right:-85px;width:56px;border-top:1px solid;font-size:12px;text-align:center}"
        "@page{margin:16mm 12mm 20mm 16mm;font:12px 'Open Sans';@bottom-left{content:'K00070A0'"
        " counter(page) '24';font-size:9px} @bottom-center{content:'Page ' counter(page) ' of 24'}}"
    ),
    # A cover with numbered directions and a table of marks.
    "cover": Style(
        "html", "<b>{}</b>", "between", after=RIGHT.format(f"<i>Answer</i> {DOTS} [3]"),
        head="<div style='break-after:page'><h2>PRELIMINARY EXAMINATION</h2><p><b>READ THESE "
        "INSTRUCTIONS FIRST</b></p><p style='line-height:3'>"
        + numbered("{}.", "Write your index number on all the work you hand in.",
                   "Do not use staples or glue.", "For π, use your calculator's value.")
        + "</p><p><b>For Examiner's Use</b></p><table><tr><td>Question<td>Marks<td>Score"
        + "".join(f"<tr><td>{k}<td>3<td>" for k in range(1, 7)) + "</table></div>",
        css="table{border-collapse:collapse} td{border:1px solid;padding:.2em .7em}",
    ),
    # Choices that are numbered just as the problems are.
    "mock": Style("html", "<b>{}.</b>", hanging=False, head="<h3>Mock test 3</h3>",
                  after=f"<p>{numbered('{}.', 14, 22, 36, 48)}</p>"),
    # A South African senior certificate paper: a heading to each question, the figure in a box,
    # the marks at the right and their total under them.
    "senior": Style(
        "html", "<b class=title>QUESTION {}</b>", "between", hanging=False,
        head="<p><b>Give reasons for ALL statements and calculations in this section.</b></p>",
        after="<p class=worth>(4)<br><b>[4]</b></p>",
        css="body{font:15.5px/1.25 'Liberation Serif','Latin Modern Roman',serif;margin:0}"
        ".title{display:block;margin:1.2em 0 1em} section{position:relative;padding:0 3.5em 1em 0;"
        "text-align:justify} figure{border:1px solid;padding:1em;margin:1em 0;gap:0;"
        "justify-content:center} .worth{position:absolute;right:0;bottom:-.25em;text-align:right}"
        "@page{margin:26mm 20mm 20mm;font:12px 'Liberation Serif','Latin Modern Roman',serif;"
        "@top-left{content:'Mathematics/P2'} @top-right{content:'November 2023'}"
        "@top-center{content:counter(page) '\\A Senior Certificate';white-space:pre}"
        "@bottom-left{content:'Copyright reserved'} @bottom-right{content:'Please turn over'}}",
    ),
    # A college's midterm set in TeX: a ruled running head, the points before each question, room
    # to work and a numbered line for the answer.
    "midterm": Style(
        "tex", r"\arabic{enumi}.\ (6 points)",
        head=r"\makeatletter\def\@oddhead{\vbox{\hbox to\textwidth{\strut Math 115\hfil Midterm 2"
        r"\hfil Spring 2025}\hrule}}\def\@oddfoot{\hfil Page \thepage\hfil\llap{\small Points "
        r"earned: \rule{12mm}{.4pt}}}\makeatother\setlength\leftmargini{7em}\vspace*{1mm}"
        r"\noindent Name: \hrulefill\quad Section: \rule{25mm}{.4pt}\par\bigskip\centerline{\fbox{"
        r"\parbox{.8\textwidth}{\centering Answer the questions in the spaces provided. If you run "
        r"out of room, continue on the back of the page. No notes or books are allowed.}}}\medskip",
        after=r"\par\nopagebreak\vspace{12mm}\hfill\arabic{enumi}.\ \rule{35mm}{.4pt}\par\medskip",
    ),
    # An Irish state examination booklet: the marks level with each heading, squared paper to work
    # on and a footer of two lines.
    "leaving": Style(
        "html", "<b class=title><span>Question {}</span><span>(Suggested maximum time: 5 minutes)"
        "</span></b>", "between", hanging=False, after="<div class=squares></div>",
        head="<header><span>Section A</span><span>Concepts and Skills</span><span>150 marks</span>"
        "</header><p>Answer <b>any five</b> questions from this section.</p>",
        css="body{font:16px/1.3 Carlito,'Latin Modern Sans',sans-serif;margin:0 2px} header{"
        "display:flex;justify-content:space-between;padding:.3em .6em;margin-bottom:.8em;"
        "border:1px solid;background:#d9d9d9;font-weight:bold;font-size:1.1em} .title{display:flex;"
        "justify-content:space-between;margin:.6em 0} figure{justify-content:center;gap:0;"
        "zoom:.85} .squares{height:114px;border:1px solid;background:linear-gradient(#bbb 1px,"
        "#0000 0) 0 -1px/19px 19px,linear-gradient(90deg,#bbb 1px,#0000 0) -1px 0/19px 19px}"
        "@page{margin:16mm 20mm 22mm;font:12px Carlito,'Latin Modern Sans',sans-serif;"
        "@bottom-left{content:'School Certificate 2024\\A Mathematics, Paper 2 – Ordinary Level';"
        "white-space:pre} @bottom-center{content:counter(page);font-size:15px}}",
    ),
    # A Hong Kong question-answer book: a frame with a warning up both sides, numbered figures,
    # the marks at the right and ruled lines.
    "answerbook": Style(
        "html", "{}.", caption="<span class=fig></span>",
        head="<div class=frame></div><aside style='left:0'>Answers written in the margins will not "
        "be marked.</aside><aside style='right:0'>Answers written in the margins will not be "
        "marked.</aside><p><b>SECTION A(1) &ensp;(35 marks)</b></p>",
        after=RIGHT.format("(4 marks)") + "<p class=line></p>" * 4,
        css="body{font:14px/1.3 'Nimbus Roman','Latin Modern Roman',serif;margin:14px 42px;"
        "text-align:justify} .frame{position:fixed;inset:0 26px;border:1.5px solid} aside{"
        "position:fixed;top:0;bottom:0;writing-mode:vertical-rl;rotate:180deg;text-align:center;"
        "font-size:12px} main{counter-reset:fig} section{padding-top:1em;margin-bottom:.6em}"
        ".hang{grid-template-columns:3em minmax(0,1fr)} figure{flex-direction:column;gap:.3em;"
        "align-items:center;counter-increment:fig} .fig:after{content:'Figure ' counter(fig)}"
        ".line{height:1.2em;border-bottom:1px solid #888} @page{margin:16mm 12mm 22mm;"
        "font:12px 'Nimbus Roman','Latin Modern Roman',serif;@bottom-center{content:counter(page)}"
        "@bottom-left{content:'2024-MOCK-MATH-CP 1–' counter(page);padding-left:26px}"
        "@bottom-right{content:'Go on to the next page ►';font-weight:bold;padding-right:26px}}",
    ),
    # A European teacher's class test from a word processor: a table for a heading, underlined
    # exercises with a score to fill in, and lines for the grade and a parent's signature.
    "classtest": Style(
        "html", "<span class=title><b><u>Exercise {} :</u></b><span>…… / 4 pts</span></span>",
        "floating", hanging=False,
        head="<table><tr><td>Surname : ………………<br>First name : ……………<td><b>Class test no. 3</b>"
        "<br>Plane geometry – Version A<td>Class : 9c<br>12.02.2025<tr><td colspan=2><u>Comments"
        "</u> :<br><br><td><b>Mark : &emsp;&emsp; / 20</b></table><p><i>Duration : 55 minutes. "
        "Calculators are allowed. Justify every answer; 1 point is given for neatness.</i></p>",
        tail="<p style='margin-top:2em'>Grade : ……………<span style='float:right'>Parent's signature "
        ": ………………………</span></p>",
        css="body{font:15px/1.35 'Comic Neue','Latin Modern Sans',sans-serif;margin:0 1px} table{"
        "width:100%;border-collapse:collapse;margin-bottom:.7em} td{border:1px solid;"
        "padding:.4em .6em} td+td{text-align:center} section{display:flow-root;position:relative;"
        "padding-top:2em;margin:1em 0 0} .title{position:absolute;top:0;left:0;right:0;"
        "display:flex;justify-content:space-between} figure{float:right;margin:0 0 0 1.5em;gap:0;"
        "zoom:.9} @page{margin:15mm}",
    ),
    # A Caribbean secondary certificate booklet, made to be scanned: corner marks, hatched strips
    # down the sides, a bar code and a total under each question.
    "islands": Style(
        "html", "<b>{}.</b>", "between",
        head="<aside style='left:0'>DO NOT WRITE IN THIS AREA</aside><aside style='right:0'>DO NOT "
        "WRITE IN THIS AREA</aside><header><b>SECTION II<br><br>Answer ALL questions.<br>ALL "
        "working must be clearly shown.<br><br>GEOMETRY AND TRIGONOMETRY</b></header>",
        after="<p class=line></p>" + RIGHT.format("<b>(3 marks)</b>")
        + RIGHT.format("<b>Total 3 marks</b>"),
        css="body{font:15px/1.25 'Liberation Serif','Latin Modern Roman',serif;margin:0 62px}"
        "aside{position:fixed;top:0;bottom:0;width:30px;line-height:30px;writing-mode:vertical-rl;"
        "text-align:center;color:#555;font-size:12px;letter-spacing:.1em;background:"
        "repeating-linear-gradient(45deg,#d4d4d4 0 1px,white 1px 5px)} header{text-align:center;"
        "margin-bottom:1.4em} .hang{grid-template-columns:3.2em minmax(0,1fr)} figure{gap:0;"
        "justify-content:center;zoom:.9} .line{height:2.6em;border-bottom:2px dotted}"
        "@page{size:letter;margin:22mm 7mm 26mm;font:13px 'Liberation Serif','Latin Modern Roman';"
        "@top-left{content:'┌';font:34px 'DejaVu Sans Mono'} @top-right{content:'┐';"
        "font:34px 'DejaVu Sans Mono'} @top-center{content:'- 1' counter(page) ' -'}"
        "@bottom-left{content:'04170020/MJ 2024\\A ▌│▐║▌▌│║▐│▌║│▐▌│║▌';white-space:pre;"
        "padding-left:62px} @bottom-right{content:'GO ON TO THE NEXT PAGE';padding-right:62px}}",
    ),
    # A Canadian provincial achievement test: the figure in a box of information before its
    # question, then four choices or boxes for a numerical response.
    "provincial": Style(
        "html", "<b>{}.</b>", "above",
        after="<p class=options>"
        + "".join(f"<b>{c[0]}.</b><span>{c[1:]}</span>" for c in ("A14", "B28", "C42", "D56"))
        + "</p><p class=record>(Record your answer in the numerical-response section on the answer "
        "sheet.)</p>",
        css="body{font:15px/1.25 'Nimbus Roman','Latin Modern Roman',serif;margin:0 1px} section{"
        "margin-bottom:2em} .hang,.hang>div{display:contents} section{display:grid;"
        "grid-template-columns:2.4em minmax(0,1fr)} .hang>div>p{grid-column:2} .hang>p{order:1}"
        ".hang>div>p{order:2} figure{grid-column:1/3;position:relative;justify-content:center;"
        "gap:0;margin:2em 0 1.2em 2.4em;padding:.7em;border:1px solid} img{zoom:.85} figure:before{"
        "content:'Use the following information to answer the next question.';position:absolute;"
        "top:-1.9em;font-style:italic} .options{display:grid;grid-template-columns:2.2em 1fr;"
        "row-gap:.25em} .record,section:nth-child(3n) .options{display:none} section:nth-child(3n) "
        ".record{display:block;font-size:.8em;margin-top:1em} section:nth-child(3n) .hang:before{"
        "content:'Numerical Response';order:1;grid-column:1/3;justify-self:start;padding:.1em .5em;"
        "margin-bottom:.6em;background:#111;color:white;font-weight:bold} @page{size:letter;"
        "margin:18mm 25mm 20mm;font:11px 'Nimbus Roman','Latin Modern Roman';@bottom-left{content:"
        "'Grade 9 Mathematics, Part B'} @bottom-center{content:counter(page)} @bottom-right{"
        "content:'Released Items'}}",
    ),
    # A Malaysian trial paper, with its furniture in two languages and a column for the examiner.
    "bilingual": Style(
        "html", "<b>{}</b>", caption="<span class=fig><i></i></span>",
        head="<aside><i>Untuk<br>Kegunaan<br>Pemeriksa</i></aside><header><b>Bahagian A</b> / "
        "<i>Section A</i><br>[40 <i>markah</i> / 40 <i>marks</i>]<br>Jawab <b>semua</b> soalan. / "
        "<i>Answer <b>all</b> questions.</i></header>",
        after=RIGHT.format("[3 markah / <i>3 marks</i>]") + "<p>Jawapan / <i>Answer</i> :</p>"
        "<span class=score>{n}<b>3</b></span>",
        css="body{font:15px/1.3 FreeSerif,'Latin Modern Roman',serif;margin:0 0 0 92px} aside{"
        "position:fixed;top:0;bottom:0;left:0;width:76px;border-right:1px solid;font-size:12px;"
        "text-align:center} header{text-align:center;margin-bottom:1.3em} main{counter-reset:fig}"
        "section{position:relative;padding-bottom:3.5em} figure{flex-direction:column;gap:.2em;"
        "align-items:center;text-align:center;counter-increment:fig} img{zoom:.85} .fig:before{"
        "content:'Rajah ' counter(fig);display:block} .fig i:before{content:'Diagram ' "
        "counter(fig)} .score{position:absolute;left:-76px;bottom:0;width:44px;font-size:12px;"
        "text-align:center} .score b{display:block;padding:20px 4px 0;text-align:right;"
        "border:1px solid;font-weight:normal} @page{margin:22mm 18mm 22mm 12mm;font:bold 13px "
        "FreeSerif,'Latin Modern Roman';@top-left{content:'SULIT'} @top-center{content:"
        "counter(page)} @top-right{content:'1449/2'} @bottom-left{content:'1449/2 © Percubaan "
        "2024';font-weight:normal} @bottom-right{content:'[Lihat halaman sebelah\\A SULIT';"
        "white-space:pre}}",
    ),
    # A schools' mathematical challenge set in TeX: a band for what the problems are worth, the
    # figures at the right and five choices across the page.
    "challenge": Style(
        "tex", r"\fbox{\textbf{\arabic{enumi}}}", "right",
        head=r"\makeatletter\def\@oddfoot{\footnotesize\copyright\ 2025 Challenge Committee\hfil "
        r"challenge.example.org\hfil Intermediate, page \thepage}\makeatother\setlength\leftmargini"
        r"{3em}\begin{center}{\LARGE\scshape Regional Problem-Solving Contest}\\[2mm]Thursday 20"
        r" March 2025\qquad Years 9 and 10\qquad 75 minutes\\[1mm]\textit{Calculators and measuring"
        r" instruments are forbidden. A wrong answer loses one point.}\end{center}\noindent"
        r"\hrulefill\quad\lower.5ex\hbox{\textbf{4-point problems}}\quad\hrulefill\par",
        after=r"\par\nopagebreak\medskip"
        + "".join(rf"\makebox[.19\linewidth][l]{{({c[0]})\ \ {c[1:]}}}"
                  for c in ("A10", "B24", "C30", "D48", "E75")) + r"\par\medskip",
    ),
    # An Australian national numeracy test: a banner, the number in a tinted strip, rules between
    # the questions, and bubbles to shade or a box to write in.
    "numeracy": Style(
        "html", "<b>{}</b>", "between", caption="not to scale",
        head="<header><b>YEAR 9 NUMERACY</b><span>CALCULATOR ALLOWED</span></header>",
        after="<small class=how></small><p class=bubbles>"
        + "".join(f"<span>{n}<i></i></span>" for n in (15, 32, 50, 65)) + "</p><p class=box></p>",
        css="body{font:14.5px/1.35 'Liberation Sans','DejaVu Sans',sans-serif;margin:0} header{"
        "display:flex;justify-content:space-between;align-items:center;padding:.5em 1em;color:white"
        ";background:#5a3d8a;border-radius:0 1.2em 0 0} header b{font-size:1.4em} section{margin:0;"
        "position:relative;border-bottom:2px solid #5a3d8a} .hang{grid-template-columns:3em "
        "minmax(0,1fr)} .hang>p{margin:0;padding-top:.8em;text-align:center;background:#e4dcf1}"
        ".hang>div{padding:.8em 7.5em .4em 1em} figure{justify-content:center;align-items:end;"
        "font-size:.8em} img{zoom:.8} .how{position:absolute;right:0;top:1em;width:6.5em;"
        "padding:.4em;font-size:11px;text-align:center;border:1px solid #5a3d8a;border-radius:.7em}"
        ".how:before{content:'✎ Shade one bubble.'} .bubbles{display:flex;gap:5em;text-align:center"
        ";padding-left:1em} .bubbles i{display:block;width:24px;height:12px;margin-top:3px;"
        "border:1px solid;border-radius:50%} .box{display:none;width:7em;height:2.2em;"
        "border:1px solid} section:nth-child(even) .box{display:block} section:nth-child(even) "
        ".bubbles{display:none} section:nth-child(even) .how:before{content:'✎ Write your answer "
        "in the box.'} @page{margin:14mm 16mm 18mm;font:10px 'Liberation Sans','DejaVu Sans';"
        "@bottom-left{content:'© Practice test 2'} @bottom-center{content:counter(page);"
        "font-size:14px;font-weight:bold}}",
    ),
    # An East Asian school's English-medium term paper: a wide sheet in two halves, with the pupil's
    # particulars behind a sealing line and a small table for the marker.
    "sealed": Style(
        "html", "{}. (6 pts)", columns=2, hanging=False, caption="<span class=fig></span>",
        head="<aside>School ____________ &emsp; Class ________ &emsp; Name ____________ &emsp; Seat"
        " No. ______<br><small>○ &emsp;&emsp; Do not answer inside the sealing line &emsp;&emsp; ○"
        "</small></aside><header>2024–2025 School Year, First Semester<br><b>Grade 8 Mathematics "
        "Final Examination</b><br><small>(Time: 100 minutes &emsp; Full marks: 120)</small>"
        "</header><div class=part><table><tr><td>Score<td>Marker<tr><td>&nbsp;<td></table><b>III. "
        "Free-response questions (write out the reasoning or the steps of each calculation)</b>"
        "</div>",
        css="body{font:14px/1.5 'Nimbus Roman','Latin Modern Roman',serif;margin:0 0 0 84px;"
        "columns:2;column-gap:4em;column-fill:auto} aside{position:fixed;top:0;bottom:0;left:0;"
        "padding-left:4px;writing-mode:vertical-rl;rotate:180deg;text-align:center;line-height:1.9;"
        "border-left:1.5px dashed} header{text-align:center;margin-bottom:.8em} header b{"
        "font-size:1.45em} .part{display:flex;gap:1em;align-items:center;margin-bottom:.8em} table{"
        "border-collapse:collapse} td{border:1px solid;padding:.1em .6em} section{"
        "padding-bottom:1.5em} section>p{padding-left:1.6em;text-indent:-1.6em} figure{zoom:.8;"
        "flex-direction:column;align-items:center;gap:0;width:fit-content;margin:0 1em 0 auto}"
        ".fig:after{content:'(Figure for this question)'} @page{size:353mm 250mm;margin:16mm 18mm "
        "20mm 10mm;@bottom-center{font:12px 'Nimbus Roman','Latin Modern Roman';content:'Grade 8 "
        "Mathematics \\2003 Sheet ' counter(page) ' (' counter(pages) ' in all)'}}",
    ),
    # A Kenyan joint mock from a word processor: dotted lines for the candidate's particulars, the
    # marks in shorthand and bare room to work.
    "jointmock": Style(
        "html", "{}.", after="<p class=worth>(3mks)</p>",
        head=f"<p class=who><span>NAME{DOTS}..............</span><span>INDEX NO{'.' * 24}</span>"
        f"<span>SCHOOL{DOTS}..........</span><span>SIGNATURE{'.' * 21}</span></p><p><b>121/1<br>"
        "MATHEMATICS ALT. A<br>PAPER 1<br>JULY/AUGUST 2024<br>TIME: 2½ HOURS</b></p><header><b>"
        "SUB-COUNTY JOINT EVALUATION TEST<br><u>SECTION I (50 MARKS)</u><br><i>Answer all the "
        "questions in this section in the spaces provided.</i></b></header>",
        css="body{font:15.5px/1.3 'Liberation Serif','Latin Modern Roman',serif;margin:0} .who{"
        "display:grid;grid-template-columns:auto auto;justify-content:space-between;line-height:2;"
        "font-weight:bold} header{text-align:center;margin-bottom:1em} section{margin:0;"
        "padding-bottom:4.5em} .hang{grid-template-columns:1.8em minmax(0,1fr)} .hang>div{"
        "display:flex;flex-direction:column} .hang p{margin:0} .worth{order:1;text-align:right}"
        "figure{order:2;justify-content:start;margin:0 0 0 4em;zoom:.9} @page{margin:15mm 16mm 20mm"
        ";font:italic 11px 'Liberation Serif','Latin Modern Roman';@bottom-left{content:'© 2024 "
        "Form Four Joint Evaluation'} @bottom-center{content:'121/1 Mathematics'} @bottom-right{"
        "content:counter(page) ' | P a g e';font-style:normal}}",
    ),
    # A New Zealand achievement standard's booklet: headings in capitals, a note in italics by the
    # figure, fine lines to write on and a grey strip for the assessor.
    "achievement": Style(
        "html", "<b class=title>QUESTION {}</b>", "between",
        caption="<i>Diagram is<br>NOT to scale</i>",
        head="<aside>ASSESSOR’S<br>USE ONLY</aside><p>You are advised to spend 60 minutes on the "
        "questions in this booklet.</p>",
        after="<p><i>Justify your answer with clear geometric reasoning.</i></p>"
        + "<p class=line></p>" * 4,
        css="body{font:15px/1.3 'Nimbus Roman','Latin Modern Roman',serif;margin:0 78px 0 0} aside{"
        "position:fixed;top:0;bottom:0;right:0;width:60px;padding-top:6px;text-align:center;"
        "background:#e3e3e3;font:bold 8px 'Nimbus Sans','DejaVu Sans'} section{margin:0;"
        "padding:1em 0} .hang{display:block} .hang>div{margin-left:2.4em} .title{font-family:"
        "'Nimbus Sans','DejaVu Sans';font-size:14px} figure{justify-content:center;gap:3em;"
        "align-items:center;text-align:center} img{zoom:.85} .line{height:1.8em;margin:0;"
        "border-bottom:1px solid #999} @page{margin:20mm 9mm 18mm 20mm;font:11px 'Nimbus Sans',"
        "'DejaVu Sans';@top-center{content:counter(page);font-size:14px} @bottom-center{content:"
        "'Mathematics and Statistics, Level 1, 2023';color:#555}}",
    ),
    # A Singaporean school's semestral paper: a ruled margin not to be written in, with a box for
    # each score, and a short line for the answer.
    "semestral": Style(
        "html", "{}.", "between",
        head="<aside>Do not write<br>in this space</aside><p class=rules>Show your working clearly "
        "in the space below each question and write your answers in the spaces provided. The "
        "number of marks available is shown in brackets [ ] at the end of each question."
        "<span style='float:right'>(45 marks)</span></p>",
        after="<p class=reply>Ans: <u></u> [3]</p><i class=score></i>",
        css="body{font:15.5px/1.35 'Liberation Sans','Latin Modern Sans',sans-serif;margin:0 96px "
        "0 0} aside{position:fixed;top:0;bottom:0;right:0;width:76px;padding-left:8px;"
        "border-left:1px solid;font-size:11px}.rules{border-bottom:1.5px solid;"
        "padding-bottom:.6em;margin:0} section{position:relative;margin:0;padding:1em 0 .3em;"
        "border-bottom:1px solid} .reply{text-align:right;margin-top:3.5em} .reply "
        "u{display:inline-block;width:10em;border-bottom:1px solid}.score{position:absolute;"
        "right:-80px;bottom:10px;width:44px;height:40px;border:1px "
        "solid}figure{justify-content:center;gap:0} @page{margin:18mm 10mm 20mm 20mm;font:13px "
        "'Liberation Sans','Latin Modern Sans',sans-serif;@bottom-center{content:counter(page)} "
        "@bottom-right{content:'(Go on to the next page)'}}",
    ),
    # An Indian school-certificate prelim: a bold heading to each question, the marks in square
    # brackets at the right and a ruled footer with the paper's code.
    "prelim": Style(
        "html", "<b>Question {}</b>",
        head="<header><b>SECTION B (40 Marks)</b><br><i>(Attempt <b>any four</b> questions from "
        "this <b>Section</b>.)</i><br><i>Omission of essential working will result in loss of "
        "marks.</i></header>",
        after="<span class=marks>[4]</span>",
        css="body{font:16px/1.65 'Liberation Serif','Latin Modern Roman',serif;margin:0} "
        "header{text-align:center;margin-bottom:1.2em} .hang{display:block} "
        ".hang>p{margin-bottom:.3em} .hang>div{position:relative;padding:0 3em 0 2.4em;"
        "text-align:justify} .marks{position:absolute;right:0;top:0} "
        "figure{justify-content:center;gap:0} @page{margin:20mm 20mm 24mm;font:bold 13px "
        "'Liberation Serif','Latin Modern Roman',serif;@bottom-left{content:'PR25 – MATHS';"
        "border-top:3px double;margin:4mm 0 12mm}@bottom-center{content:counter(page);"
        "border-top:3px double;margin:4mm 0 12mm}@bottom-right{content:'Turn Over';border-top:3px "
        "double;margin:4mm 0 12mm}}",
    ),
    # A West African objective paper, reprinted in a book of past questions: two ruled columns of
    # small type and four choices one under another.
    "objective": Style(
        "html", "<b>{}.</b>", "above", columns=2, caption="NOT DRAWN TO SCALE",
        head="<header><b>JUNE 2019 &ensp;GENERAL MATHEMATICS 1</b><br><b>OBJECTIVE TEST</b> &emsp; "
        "1½ hours</header><p class=rules><i>Answer <b>all</b> the questions. Each question is "
        "followed by <b>four</b> options lettered A to D. Find the correct option for each "
        "question and shade in <b>pencil</b> on your answer sheet the space which bears the same "
        "letter.</i></p>",
        after="<ol><li>14<li>28<li>35<li>56</ol>",
        css="body{font:13.5px/1.22 'Liberation Serif','Latin Modern Roman',serif;margin:0} "
        "header{text-align:center;font-size:1.15em;margin-bottom:.4em} .rules{border-bottom:1px "
        "solid;padding-bottom:.5em} main{columns:2;column-gap:2.2em;column-rule:1px solid} "
        "section{margin-bottom:.9em} p{margin-bottom:.3em}figure{flex-direction:column;"
        "align-items:center;gap:0;margin:0 0 .4em} img{zoom:.8}figure span{font-size:.72em;"
        "align-self:end} ol{margin:0;padding-left:1.8em;list-style:upper-alpha} "
        "li{padding-left:.5em} @page{margin:15mm 14mm 18mm;font:italic 11px 'Liberation "
        "Serif','Latin Modern Roman',serif;@top-right{content:'Senior Secondary Past "
        "Questions'}@bottom-center{content:'21' counter(page);font-style:normal}}",
    ),
    # A British department's pack of past questions, exported from a question bank: a title block
    # with time and marks, each number on a line of its own and a total at the right.
    "topicpack": Style(
        "html", "<b>Q{}.</b>", "between", caption="Not drawn accurately",
        head="<header><div><b>Year 11 Intervention<br>Geometry and measures</b></div><div>Name: "
        "<u></u><br>Class: <u></u><br>Date: <u></u></div></header><p class=facts>Time: <b>35 "
        "minutes</b> &emsp;&emsp; Marks: <b>32 marks</b> &emsp;&emsp; Comments:</p>",
        after="<p class=line></p>" * 3 + "<p class=reply>Answer <u></u></p>"
        "<p class=total><b>(Total 3 marks)</b></p>",
        css="body{font:14.5px/1.25 'Liberation Sans','Latin Modern Sans',sans-serif;margin:0} "
        "header{display:flex;align-items:center;justify-content:space-between;line-height:1.9} "
        "u{display:inline-block;width:14em;border-bottom:1px solid} header "
        "div+div{text-align:right} .facts{border:solid;border-width:2px 0;padding:.7em 0;"
        "margin:.8em 0 1.4em} .hang{display:block}.hang>p{margin:0 0 .2em} .hang>div{margin:0 3em "
        "0 2.6em} figure{justify-content:center}.line{height:1.7em;margin:0;border-bottom:1px "
        "solid} .reply{text-align:right;margin:1.2em 0 .3em} .total{text-align:right;"
        "margin-right:-3.3em;font-size:.9em}@page{margin:16mm 16mm 20mm;font:12px 'Liberation "
        "Sans','Latin Modern Sans',sans-serif;@bottom-left{content:'Mathematics "
        "Faculty'}@bottom-right{content:'Page ' counter(page) ' of 12'}}",
    ),
    # A teacher's quiz set in TeX: a boxed instruction, a line for the name, an empty frame to
    # answer in and a tally of the page's points in the footer.
    "framequiz": Style(
        "tex", r"\textbf{Q\arabic{enumi}.}",
        head=r"\makeatletter\def\@oddfoot{\small Honors Geometry, Quiz 6\hfil Page \thepage\hfil "
        r"Points earned: \rule{14mm}{.4pt}}\makeatother\noindent\textbf{Honors Geometry}\hfill"
        r"\textbf{Name:} \rule{60mm}{.4pt}\\\textbf{Quiz 6, Fall 2024}\\\textbf{Time limit: 30 "
        r"minutes}\par\begin{center}\fbox{\parbox{.82\textwidth}{\centering Answer the questions "
        r"in the boxes provided. If you run out of room, continue on the back of the page. "
        r"Unsupported answers will not receive full credit.}}\end{center}",
        after=r"\par\nopagebreak\hfill\textit{(5 points)}\par\nopagebreak\framebox[\linewidth]"
        r"{\rule{0pt}{17mm}}\par\medskip",
    ),
}  # fmt: skip
