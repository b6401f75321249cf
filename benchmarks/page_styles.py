"""The kinds of page that problems are typeset as. The styles in HELD_OUT are for measuring: nothing
is tuned on them."""

from typing import NamedTuple


class Style(NamedTuple):
    """`figure` is where it stands to its question: below, above, right, left, floating (with the
    text round it) or between (after the first sentence). `after` follows each problem, `tail`
    follows the last, and `caption` stands by a figure."""

    engine: str
    number: str
    figure: str = "below"
    columns: int = 1
    hanging: bool = True
    head: str = ""
    after: str = ""
    caption: str = ""
    css: str = ""
    width: int = 0  # of a screenshot, in CSS pixels; a sheet of paper has none
    tail: str = ""


DOTS = "." * 44
RIGHT = "<p style='text-align:right'>{}</p>"
TITLE = "<h2>Geometry Review</h2><p>Name: ______________________ &emsp; Date: ____________</p>"


def numbered(form: str, *entries: object) -> str:
    return "".join(f"{form.format(k)} {entry}<br>" for k, entry in enumerate(entries, 1))


STYLES = {
    "gcse": Style(
        "html", "<b>{}</b>", "between", caption="Diagram <b>NOT</b><br>accurately drawn",
        head="<p style='text-align:center'><b>Answer ALL questions.<br>Write your answers in the "
        "spaces provided.</b></p>",
        after=RIGHT.format(DOTS + "<br><b>(Total for Question {n} is 3 marks)</b>") + "<hr>",
    ),
    "worksheet": Style("html", "{})", columns=2, head=TITLE, css="main{display:grid;"
                       "grid-template-columns:1fr 1fr;gap:1.5em 2em}"),
    "textbook": Style(
        "html", "<b style='color:#06a'>{}.</b>", columns=2, hanging=False,
        head="<h3>7.2 Exercises</h3>", css="main{columns:2;column-gap:2em;text-align:justify}",
    ),
    "boxed": Style("html", "<b>Q{}.</b>", "right", head=TITLE, after="<p>Answer: __________</p>",
                   css="section{border:1px solid;padding:.7em}"),
    "homework": Style("tex", r"\arabic{enumi}.", head=r"\section*{Homework 4}Name: \dotfill",
                      after=r"\par\hfill(3 marks)"),
    "contest": Style("tex", r"\textbf{\arabic{enumi}.}", columns=2,
                     head=r"\centerline{\Large Spring Round}"),
    "snip": Style("html", "<b>{}</b>", "above", caption="Not drawn<br>accurately", width=760,
                  after=RIGHT.format("<b>[3 marks]</b>") + RIGHT.format("Answer " + "_" * 24)),
    "phone": Style(
        "html", "", width=390, hanging=False,
        head="<p>9:41<span style='float:right'>5G ▮ 87%</span></p><p style='background:#eee;"
        "border-radius:1em;padding:.5em;text-align:center'>learn.example.org</p>"
        "<h3>Practice</h3>",
        after="<p><button style='font:inherit;padding:.5em 2em'>Check</button></p>",
    ),
    "plain": Style("html", "{}.", "right", width=820),
    "wrapped": Style(
        "html", "<b>Problem {}.</b>", "floating", hanging=False,
        head="<p style='border-bottom:1px solid'><i>Chapter 5. Triangles and circles</i>"
        "<span style='float:right'>143</span></p>",
        css="section{display:flow-root;text-align:justify} figure{float:right;margin:0 0 0 1em}",
    ),
    "typed": Style("html", "{}.", head="<p style='text-align:center'><u>TERM TEST</u></p>",
                   css="body{font-family:'Liberation Mono'}"),
    "ruled": Style(
        "html", "<b>{}</b>", "between", caption="<i>Diagram not drawn to scale</i>",
        after="<p style='border-bottom:1px dotted;height:1.4em'></p>" * 2 + RIGHT.format("(2)"),
        css="main{border:1px solid #777;border-radius:1em;padding:1em}",
    ),
    "choices": Style(
        "html", "{}.", "below", columns=2, head="<h3>Section A: multiple choice</h3>",
        after="<p>A. 12 &emsp;&emsp; B. 18 &emsp;&emsp; C. 25 &emsp;&emsp; D. 40</p>",
        css="main{columns:2;column-gap:2.5em;column-rule:1px solid;font-size:.85em}",
    ),
    "night": Style(
        "html", "<small style='display:block;color:#9ab'>Exercise {}</small>", width=520,
        hanging=False, after="<p style='color:#7af'>Show hint &emsp; Report a problem</p>",
        css="body{background:#1b1d22;color:#e4e4e4} img{background:white;padding:.6em}",
    ),
    "slide": Style(
        "html", "", "left", width=900, hanging=False, head="<h1 style='color:#235'>Your turn</h1>",
        css="body{background:#fdf3dc;padding:1em 2em} p{font-size:1.4em;text-align:center}",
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
    "notes": Style("tex", r"\arabic{enumi})", "right",
                   head=r"\noindent Mathematics II\hfill Problem set 3\par\medskip\hrule"),
    "journal": Style("tex", r"\textbf{\arabic{enumi}}", "above", columns=2,
                     head=r"\section*{Exercise 12B}", after=r"\hfill[4]"),
    "quiz": Style(
        "html", "<b style='display:block'>Question {} of 20</b>", "above", width=600, hanging=False,
        head="<p style='background:#245;color:white;padding:.8em'>Home &emsp; Courses</p>",
        after="<p><input style='font:inherit'> <button style='font:inherit'>Submit</button></p>",
        css="section{border:1px solid #aaa;border-radius:.5em;padding:1em}",
    ),
    "paper": Style("html", "<b>{}.</b>", "between", caption="Not to scale", width=700,
                   after=RIGHT.format(DOTS) + RIGHT.format("<b>(Total 4 marks)</b>")),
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
    "forum": Style(
        "html", "", width=480, hanging=False,
        head="<p><span style='display:inline-block;width:2.4em;height:2.4em;border-radius:50%;"
        "background:#c7a;vertical-align:middle'></span> <b>guest</b> "
        "<small style='color:#777'>posted 3 hours ago</small></p>",
        after="<p style='color:#666'><small>▲ 14 &emsp; Reply &emsp; Share</small></p>",
        css="body{background:#dfe3e8;font-family:'URW Gothic'}"
        "section{background:white;border-radius:1em;padding:1em;box-shadow:0 1px 4px #888}",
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
    "bank": Style(
        "html", "<span style='display:block'><b>{}.</b> &emsp; <small>Level: medium &emsp; Tags: "
        "shape, measure &emsp; Used 3 times</small></span>", hanging=False,
        head="<h2>Question bank export</h2>",
        after="<p>Answer: ______________ units</p><p><small>Did you find this helpful? &emsp; Yes "
        "&emsp; No</small></p>",
    ),
    "lesson": Style(
        "html", "", width=860, hanging=False,
        head="<nav><b>Course contents</b><br>What is an angle?<br>Area of a triangle<br>"
        "Circles and their parts<br>Unit test</nav><p><small>You have 2 attempts left</small></p>",
        after="<p>Your answer <input style='font:inherit'></p><p style='color:#16b'>Stuck? Watch a "
        "video or use a hint.</p>",
        css="body{margin-left:250px;min-height:12em} nav{position:absolute;left:0;top:0;"
        "width:200px;padding:12px;line-height:1.9;background:#f0f1f2}",
    ),
    "form": Style(
        "html", "{}.", hanging=False,
        head="<h1>Shapes quiz</h1><p>* Indicates required question</p>",
        after="<small class=worth>1 point</small><p><i>Mark only one oval.</i></p>"
        + "".join(f"<p><span class=oval></span> {n}</p>" for n in (12, 18, "Other:")),
        css="section{position:relative;padding-right:6em} .worth{position:absolute;right:0;top:0}"
        ".oval{display:inline-block;width:2em;height:1em;border:1px solid #777;border-radius:1em}",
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
    "chat": Style(
        "html", "", "above", width=400, hanging=False,
        head="<p><b>Study group</b><br><small>Three members</small></p><p class=said>can anyone "
        "do this one?<br><small>18:02</small></p>",
        after=RIGHT.format("<small>18:03</small>"),
        css="body{background:#ece5dd} section,.said{background:white;border-radius:.6em;"
        "padding:.6em;margin-right:3em}",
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
    "app": Style(
        "html", "", width=410, hanging=False,
        head="<p>✕ <span style='float:right'>♥ 5 &emsp; 120 XP</span></p><p><b>Daily challenge</b>"
        "<br><small>Keep your streak going</small></p>",
        after="<p style='border:1px solid #bbb;padding:.7em;color:#777'>Type here</p>"
        "<p>Skip for now<span style='float:right'>Continue</span></p>",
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
    # A laptop's screen with a worksheet open in the browser's PDF viewer: tabs, address, toolbar
    # and page thumbnails.
    "viewer": Style(
        "html", "{}.", width=1180, after="<p class=worth>(3 marks)</p>",
        head="<header><p class=tabs><span>Classwork &emsp; ×</span><span class=open>homework_wk6"
        ".pdf &emsp; ×</span><span>+</span></p><p class=url>← &ensp; → &ensp; ↻<span>files.example"
        ".org/year10/homework_wk6.pdf</span>⋮</p><p class=tools><span>☰ &emsp; homework_wk6.pdf"
        "</span><span><kbd>2</kbd> / 5 &emsp;|&emsp; − &ensp;<kbd>100%</kbd>&ensp; +</span>"
        "<span>↓ &emsp; ⋮</span></p></header><nav><i></i>1<i class=here></i>2<i></i>3</nav>",
        css="body{margin:0;background:#525659;position:relative} header,nav{font:13px/1.3 Roboto,"
        "sans-serif} header p{margin:0;display:flex;align-items:center} .tabs{background:#dee1e6;"
        "padding:8px 8px 0} .tabs span{padding:8px 18px} .open{background:white;"
        "border-radius:8px 8px 0 0} .url{background:white;height:42px;padding:0 16px;gap:18px}"
        ".url span{flex:1;background:#f1f3f4;border-radius:15px;padding:6px 16px} .tools{"
        "height:52px;padding:0 22px;justify-content:space-between;background:#323639;color:#eee}"
        "kbd{font:inherit;background:#191b1c;padding:2px 8px} nav{position:absolute;top:127px;"
        "bottom:0;width:230px;overflow:hidden;background:#323639;color:#ddd;text-align:center}"
        "nav i{display:block;box-sizing:border-box;width:100px;height:138px;margin:20px auto 8px;"
        "border:12px solid white;opacity:.6;background:repeating-linear-gradient(white 0 9px,#aaa "
        "9px 11px)} nav .here{opacity:1;outline:5px solid #8ab4f8} main{box-sizing:border-box;"
        "width:794px;min-height:540px;margin:8px 0 0 308px;padding:56px 72px 20px;background:white;"
        "box-shadow:0 0 6px #222} .worth{text-align:right;font-weight:bold}",
    ),
    # A homework-help site on a phone: a trail of links, the question, a hidden solution and an
    # advertisement for the site's app.
    "tutoring": Style(
        "html", "<b class=label>Question</b>", width=393, hanging=False,
        head="<p class=status><b>20:17</b><span>4G ▂▄▆ 54%</span></p><header><b>☰ &ensp;Homework "
        "Help</b><span>Sign in</span></header><p class=search>Search for any question</p>"
        "<p class=trail>Home › Class 9 › Maths › Geometry</p>",
        after="<p class=chips><span>Medium</span><span>12.4k views</span></p><p class=open>View "
        "solution</p><p class=proof>✓ Verified by our tutors</p>",
        css="body{margin:0;background:#f3f4f8;font-family:Roboto,sans-serif} .status,header{"
        "display:flex;justify-content:space-between;align-items:center;margin:0;padding:8px 14px;"
        "background:#4b2e9e;color:white} .status{font-size:12px} header span{border:1px solid;"
        "border-radius:1em;padding:.2em .9em;font-size:13px} .search{margin:10px 12px;"
        "padding:.55em 1em;border:1px solid #ccd;border-radius:1.4em;background:white;color:#889;"
        "font-size:14px} .trail{margin:0 14px 10px;font-size:12px;color:#4b2e9e} section{"
        "background:white;padding:14px;margin-bottom:10px} .label{display:block;color:#667;"
        "font-size:13px;margin-bottom:.5em} figure{gap:0} .chips span{font-size:11px;color:#555;"
        "background:#eee;border-radius:1em;padding:.3em .9em;margin-right:.6em} .open{"
        "background:#f57c1f;color:white;font-weight:bold;text-align:center;padding:.6em;"
        "border-radius:.4em} .proof{margin:0;color:#187a3c;font-size:12px;text-align:center}"
        "main:after{content:'Get instant answers to all your doubts.\\A Download the free app ›';"
        "white-space:pre;display:block;padding:12px 14px;font-size:13px;background:#241a4a;"
        "color:white}",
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
    # A computer-based test on a laptop: a clock and tools above, the number in a black square,
    # choices in rounded boxes and a bar to move on by.
    "onscreen": Style(
        "html", "<span class=bar><b>{}</b><span>⚐ Mark for Review</span><s>ABC</s></span>", "above",
        width=1100, hanging=False,
        head="<header><span><b>Section 2, Module 1: Math</b><br>Directions ▾</span><span><b>27:48"
        "</b><br><kbd>Hide</kbd></span><span>Calculator &emsp; Reference &emsp; ⋮ More</span>"
        "</header><p class=banner>THIS IS A PRACTICE TEST</p>",
        after="".join(f"<p class=choice><b>{c[0]}</b>{c[1:]}</p>"
                      for c in ("A8", "B20", "C35", "D70")),
        tail="<footer><b>Practice account</b><b class=map>Review questions ▴</b><span><b class=go>"
        "Back</b> <b class=go>Next</b></span></footer>",
        css="body{margin:0;font:17px/1.4 P052,'DejaVu Serif',serif} header,footer,.bar,.banner{"
        "font:14px/1.6 Roboto,'DejaVu Sans',sans-serif} header,footer{display:grid;padding:10px "
        "32px;grid-template-columns:1fr auto 1fr;align-items:center;background:#e6edf8;border:"
        "dashed #444;border-width:0 0 2px} footer{border-width:2px 0 0} header b{font-size:18px}"
        "header>:last-child,footer>:last-child{text-align:right} header>:nth-child(2){"
        "text-align:center} kbd{font:inherit;border:1px solid;border-radius:1em;padding:0 .8em}"
        ".banner{margin:0 32px;background:#1b2264;color:white;text-align:center;font-size:12px;"
        "border-radius:0 0 1em 1em} main{width:620px;margin:24px auto} .bar{display:flex;gap:.8em;"
        "align-items:center;padding-right:.6em;margin-bottom:1em;background:#f0f0f0;"
        "border-bottom:2px dashed #444} .bar b{background:#111;color:white;padding:.25em .7em}"
        ".bar span{flex:1} figure{justify-content:center;gap:0} .choice{border:1px solid #444;"
        "border-radius:8px;padding:.45em .8em} .choice b{display:inline-block;width:22px;"
        "margin-right:1em;font:bold 13px/22px sans-serif;text-align:center;border:1.5px solid;"
        "border-radius:50%} .map,.go{display:inline-block;padding:.4em 1.3em;color:white;"
        "background:#111;border-radius:6px} .go{background:#324dc7;border-radius:2em}",
    ),
    # A tablet's screen with a teacher's worksheet open in a note-taking app: status line, pens and
    # colours, and dotted paper under the questions.
    "tablet": Style(
        "html", "<b>Ex {}</b>", "right", width=820,
        head="<header><p><span>16:05 &ensp; Tue 11 Mar</span><span>Wi-Fi &ensp;72% ▮</span></p>"
        "<p class=file><span>‹ &ensp; Notebooks</span><b>Geometry – week 8 ▾</b><span>↶ &ensp; ↷ "
        "&ensp; Share &ensp; ⋯</span></p></header><nav><b>✎ Pen</b><span>Eraser</span><span>"
        "Highlighter</span><span>Lasso</span><span>Text</span>"
        + "".join(f"<i style='background:{c}'></i>" for c in ("#111", "#1a62d6", "#d92b2b"))
        + "</nav><h2><mark>Independent practice</mark></h2>",
        after="<div class=dots></div>", tail="<footer><span>3 of 12</span><i></i></footer>",
        css="body{margin:0;font:16px/1.4 Lato,'Latin Modern Sans',sans-serif} header,nav,footer{"
        "font:13px Roboto,'DejaVu Sans',sans-serif} header{background:#35588c;color:white}"
        "header p{display:flex;justify-content:space-between;margin:0;padding:5px 18px}"
        "header .file{padding:9px 18px 12px;font-size:15px} nav{display:flex;gap:26px;padding:8px;"
        "justify-content:center;align-items:center;background:#f3f3f5;border-bottom:1px solid #ccc}"
        "nav b{background:#d5e2f6;padding:5px 10px;border-radius:7px} nav i{width:20px;height:20px;"
        "border-radius:50%} h2,main{margin:26px 54px 0} mark{background:#fff3a0} figure{margin:0;"
        "gap:0} .hang{grid-template-columns:3.6em minmax(0,1fr)} .hang>p{color:#35588c} .dots{"
        "height:80px;margin-top:6px;background:radial-gradient(#bbb 1px,#0000 1.5px) 0 0/20px 20px}"
        "footer{padding:0 18px 8px} footer span{background:#666;color:white;padding:4px 10px;"
        "border-radius:6px} footer i{display:block;width:260px;height:5px;margin:10px auto 0;"
        "background:#111;border-radius:3px}",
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
    # An online homework site on a laptop: tabs for the tasks, a code to copy into the exercise
    # book, a calculator badge and a bar of buttons.
    "bookwork": Style(
        "html", "<span class=tags><b>Bookwork code: {}C</b><span>▦ Calculator allowed</span>"
        "</span>", width=1024, hanging=False, caption="Not drawn accurately",
        head="<header><b>‹ &ensp;Maths homework</b><span>2,340 points &emsp; Pupil &emsp; ☰ Menu"
        "</span></header><nav><span>A ✓</span><span>B ✓</span><b>C</b><span>D</span><span>E</span>"
        "<span>Summary</span></nav>",
        after="<p class=zoom>⊕ Zoom</p>",
        tail="<footer><span>‹ Previous</span><span>▶ Watch video</span><b>Answer</b></footer>",
        css="body{margin:0;font:19px/1.45 Lato,'Latin Modern Sans',sans-serif;color:#26303d} header"
        ",nav,footer,.tags,.zoom{font:14px Roboto,'DejaVu Sans',sans-serif} header{display:flex;"
        "justify-content:space-between;padding:16px 24px;background:#2468d8;color:white} nav{"
        "display:flex;justify-content:center;gap:8px;padding-top:10px;background:#edf2fa} nav>*{"
        "padding:10px 26px;color:#567} nav b{background:white;border-radius:8px 8px 0 0} main{"
        "width:720px;margin:22px auto;text-align:center} .tags{display:flex;justify-content:center;"
        "gap:22px;align-items:center;margin-bottom:22px} .tags b{padding:7px 16px;color:white;"
        "background:#3d4f66;border-radius:1.2em} figure{flex-direction:column;align-items:center;"
        "gap:.3em;font-size:15px} img{zoom:1.2} .zoom{color:#2468d8} section:not(:has(img)) .zoom{"
        "display:none} footer{display:flex;justify-content:space-between;padding:12px 24px;"
        "box-shadow:0 -2px 6px #ccd} footer>*{padding:10px 24px;border:1px solid #2468d8;"
        "border-radius:8px;color:#2468d8} footer b{background:#2468d8;color:white}",
    ),
    # A video lesson paused on a phone: the problem in the player, a progress bar, and the title,
    # buttons and comments under it.
    "video": Style(
        "html", "<b class=label>Example {}</b>", width=412, hanging=False,
        head="<p class=status><span>19:26</span><span>LTE ▂▄▆ 41%</span></p>",
        tail="<div class=seek></div><footer><h4>Geometry exam questions, step by step | Revision "
        "part 3</h4><p><small>48K views &ensp; 2 years ago &ensp; <b>...more</b></small></p>"
        "<p class=by><i></i><span><b>Maths revision</b> <small>120K</small></span><b class=join>"
        "Subscribe</b></p><p class=chips><span>▲ 1.1K &ensp;| &ensp;▽</span><span>Share</span>"
        "<span>Download</span><span>Save</span></p><p class=said><b>Comments</b> 86<br>Thank you, "
        "my test is tomorrow</p></footer>",
        css="body{margin:0;background:#0f0f0f;color:#f1f1f1;font:13px/1.35 Roboto,'DejaVu Sans',"
        "sans-serif} .status{display:flex;justify-content:space-between;margin:0;padding:7px 16px;"
        "font-size:12px} main{background:white;color:#111;font:12px/1.3 'Open Sans','Latin Modern "
        "Sans',sans-serif} section{box-sizing:border-box;min-height:232px;margin:0;padding:10px "
        "16px} .label{display:block;margin-bottom:.4em;color:#1450a3;font-size:14px;border-bottom:"
        "2px solid} figure{justify-content:start;gap:0;margin:0;zoom:.62} .seek{height:3px;"
        "background:linear-gradient(90deg,#e22 38%,#777 0)} footer{padding:10px 12px} h4{margin:0 0"
        " .3em;font-size:16px} small{color:#aaa} .by{display:flex;gap:10px;align-items:center}"
        ".by i{width:32px;height:32px;border-radius:50%;background:#2a8f7b} .join{margin-left:auto;"
        "padding:8px 14px;border-radius:2em;background:#f1f1f1;color:#111} .chips{display:flex;"
        "gap:8px;font-size:12px} .chips span,.said{padding:8px 12px;border-radius:14px;"
        "background:#272727}",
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
    # A live classroom quiz on a laptop: a rank, a game code and a timer bar, the question in white
    # on purple and four coloured tiles.
    "livequiz": Style(
        "html", "<b class=count>{} / 25</b>", "left", width=1120, hanging=False,
        head="<div class=timer></div><header><span>☰</span><span>4th</span><span>Streak 3</span>"
        "<span class=code>Game code 482 915</span><span>2,760 pts</span></header>",
        after="<p class=tiles>" + "".join(f"<b>{n}</b>" for n in (18, 40, 55, 110)) + "</p>",
        tail="<footer><b>Player 12</b><span>Power-ups &emsp; ♪ Music on</span></footer>",
        css="body{margin:0;background:#2d1240;color:white;font:22px/1.4 'Open Sans','DejaVu Sans',"
        "sans-serif} .timer{height:7px;background:linear-gradient(90deg,#3ed598 64%,#554 0)}"
        "header,footer{display:flex;gap:10px;padding:12px 20px;font-size:14px;background:#170821}"
        "header span{padding:6px 14px;background:#3a2a48;border-radius:6px} .code,footer span{"
        "margin-left:auto} section{margin:20px 24px} .count{display:block;width:fit-content;margin:"
        "0 auto 8px;padding:3px 16px;font-size:14px;border:1px solid #86a;border-radius:1em}"
        ".beside{align-items:center;min-height:170px;padding:14px 34px;text-align:center;"
        "background:#1e0b2c;border-radius:16px} figure{gap:0;margin:0} img{background:white;"
        "border-radius:8px} .tiles{display:flex;gap:12px;margin-top:18px} .tiles b{flex:1;"
        "line-height:150px;text-align:center;font-size:28px;border-radius:12px;background:#2f6dae}"
        ".tiles :nth-child(2){background:#2c9ca6} .tiles :nth-child(3){background:#d9961e}"
        ".tiles :nth-child(4){background:#d4546a}",
    ),
    # A teacher's e-mail read on a phone: the subject, the sender, a greeting, the homework pasted
    # into the message and buttons to reply.
    "email": Style(
        "html", "{})", width=402, hanging=False,
        head="<header><p><b>17:48</b><span>Wi-Fi ▂▄▆ 63%</span></p><p class=icons><span>←</span>"
        "<span>▤ &emsp; ✉ &emsp; ⋮</span></p></header><h2>Maths homework for Thursday <small>Inbox"
        "</small></h2><div class=from><i>M</i><span><b>Maths teacher</b> <small>15:32</small><br>"
        "<small>to Year 10 set 2 ▾</small></span></div><p>Dear all,</p><p>Here is the work we did "
        "not get to in today's lesson.</p>",
        tail="<p>Kind regards,<br>Mathematics Department</p><footer><span>↩ Reply</span><span>"
        "Reply all</span><span>↪ Forward</span></footer>",
        css="body{margin:0 16px;color:#202124;font:14.5px/1.45 Roboto,'DejaVu Sans',sans-serif}"
        "header p{display:flex;justify-content:space-between;margin:0;padding:7px 0;font-size:12px}"
        "header .icons{font-size:20px;color:#444} h2{margin:.4em 0 .8em;font-size:20px;font-weight:"
        "normal} h2 small{padding:2px 6px;font-size:11px;vertical-align:middle;background:#e8eaed;"
        "border-radius:4px} .from{display:flex;gap:12px;margin-bottom:1.2em} .from i{width:40px;"
        "height:40px;font:20px/40px sans-serif;text-align:center;color:white;background:#00897b;"
        "border-radius:50%} .from small{color:#5f6368} main{margin-top:1.2em} figure{gap:0;"
        "justify-content:start} footer{display:flex;gap:8px;padding:18px 0} footer span{flex:1;"
        "padding:9px 0;text-align:center;font-size:13px;border:1px solid #888;border-radius:2em}",
    ),
}  # fmt: skip
HELD_OUT = (
    *("jointmock", "achievement", "guided", "medals", "exitticket"),
    *("mathcircle", "topictest", "practicebook", "livequiz", "email"),
)
