"""Screenshots of one question, from phones, tablets and laptops."""

from page_styles.style import DOTS, RIGHT, Style

SCREENS = {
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
    "night": Style(
        "html", "<small style='display:block;color:#9ab'>Exercise {}</small>", width=520,
        hanging=False, after="<p style='color:#7af'>Show hint &emsp; Report a problem</p>",
        css="body{background:#1b1d22;color:#e4e4e4} img{background:white;padding:.6em}",
    ),
    "slide": Style(
        "html", "", "left", width=900, hanging=False, head="<h1 style='color:#235'>Your turn</h1>",
        css="body{background:#fdf3dc;padding:1em 2em} p{font-size:1.4em;text-align:center}",
    ),
    "quiz": Style(
        "html", "<b style='display:block'>Question {} of 20</b>", "above", width=600, hanging=False,
        head="<p style='background:#245;color:white;padding:.8em'>Home &emsp; Courses</p>",
        after="<p><input style='font:inherit'> <button style='font:inherit'>Submit</button></p>",
        css="section{border:1px solid #aaa;border-radius:.5em;padding:1em}",
    ),
    "paper": Style("html", "<b>{}.</b>", "between", caption="Not to scale", width=700,
                   after=RIGHT.format(DOTS) + RIGHT.format("<b>(Total 4 marks)</b>")),
    "forum": Style(
        "html", "", width=480, hanging=False,
        head="<p><span style='display:inline-block;width:2.4em;height:2.4em;border-radius:50%;"
        "background:#c7a;vertical-align:middle'></span> <b>guest</b> "
        "<small style='color:#777'>posted 3 hours ago</small></p>",
        after="<p style='color:#666'><small>▲ 14 &emsp; Reply &emsp; Share</small></p>",
        css="body{background:#dfe3e8;font-family:'URW Gothic'}"
        "section{background:white;border-radius:1em;padding:1em;box-shadow:0 1px 4px #888}",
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
    "chat": Style(
        "html", "", "above", width=400, hanging=False,
        head="<p><b>Study group</b><br><small>Three members</small></p><p class=said>can anyone "
        "do this one?<br><small>18:02</small></p>",
        after=RIGHT.format("<small>18:03</small>"),
        css="body{background:#ece5dd} section,.said{background:white;border-radius:.6em;"
        "padding:.6em;margin-right:3em}",
    ),
    "app": Style(
        "html", "", width=410, hanging=False,
        head="<p>✕ <span style='float:right'>♥ 5 &emsp; 120 XP</span></p><p><b>Daily challenge</b>"
        "<br><small>Keep your streak going</small></p>",
        after="<p style='border:1px solid #bbb;padding:.7em;color:#777'>Type here</p>"
        "<p>Skip for now<span style='float:right'>Continue</span></p>",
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
    # A skills-practice site on a laptop: a green bar, a trail of links, a box for the answer and a
    # column of counters at the side.
    "skillsite": Style(
        "html", "", width=1040, hanging=False,
        head="<nav><span class=find>Search topics and skills</span><b>Learning</b><span>Assessment"
        "</span><span>Analytics</span><span style='margin-left:auto'>Welcome back!</span></nav>"
        "<p class=trail>Geometry &ensp;›&ensp; <b>M.8</b> Angles and lengths: mixed review</p>"
        "<aside><b style='background:#7b2'>Questions answered</b><big>7</big><b style='background:"
        "#29d'>Time elapsed</b><big style='font-size:15px'>00 : 06 : 41</big><b style='background:"
        "#e73'>Score out of 100</b><big>58</big></aside><p class=learn>Learn with an example</p>",
        after="<p><input size=7></p><p><button>Submit</button></p>",
        tail="<footer><b>Work it out</b><br>Not feeling ready yet? Review the lesson.</footer>",
        css="body{font:15px/1.45 'DejaVu Sans',sans-serif;margin:0} nav{display:flex;gap:2em;"
        "align-items:center;background:#5a1;color:white;padding:.7em 2em} .find{background:white;"
        "color:#888;border-radius:1em;padding:.2em 3em .2em 1em;font-size:13px} .trail{margin:0;"
        "padding:.5em 2.4em;background:#f3f3f3;color:#666;font-size:12.5px} aside{float:right;"
        "width:108px;margin:18px 28px;text-align:center;background:#f4f4f4} aside b{display:block;"
        "color:white;font-size:12px;padding:.4em} big{display:block;font-size:28px;color:#666;"
        "padding:12px 0} .learn{text-align:center;color:#19c;margin:1em 170px 1.4em "
        "0}main{margin:0 210px 0 50px} figure{justify-content:start} input{font:inherit;"
        "border:1px solid #49c;background:#eef7ff} button{font:inherit;color:white;border:0;"
        "background:#5a1;border-radius:4px;padding:.55em 1.8em;margin-top:.6em} footer{clear:both;"
        "border-top:1px solid #ddd;padding:1em 50px;color:#777;font-size:13px}",
    ),
    # A class's assignment opened in a school app on a phone: the title, points and due date, the
    # teacher's instructions and a drawer for handing in.
    "classapp": Style(
        "html", "{}.", width=393, hanging=False,
        head="<p class=status><b>16:27</b><span>4G ▮ 54%</span></p><p class=status style='font-"
        "size:20px'><span>←</span><span>⋮</span></p><header><small>Due tomorrow, 08:30</small><h2>"
        "Maths homework: shapes</h2><small>20 points</small><p>Add class comment</p></header>"
        "<p class=note>Do this in your books and upload a clear photo of your working.</p>",
        tail="<footer><i></i><p class=status style='padding:0'><b>Your work</b><span style='color:"
        "#183'>Assigned</span></p><p class=add>+ Add work</p><p class=done>Mark as done</p>"
        "</footer>",
        css="body{font:14px/1.45 Roboto,'DejaVu Sans',sans-serif;margin:0;color:#333} "
        ".status{display:flex;justify-content:space-between;padding:.4em 18px 0} header{margin:0 "
        "18px 1em;border-bottom:1.5px solid #16d} h2{font-weight:normal;color:#16d;margin:.1em 0} "
        "header p{margin:.7em 0;color:#16d} main,.note{margin:0 18px .9em} figure{gap:0} "
        "img{border:1px solid #ddd;border-radius:8px;padding:6px;box-sizing:border-box} "
        "footer{padding:8px 18px 14px;border-radius:18px 18px 0 0;box-shadow:0 -2px 7px #bbb} "
        "footer i{display:block;width:34px;height:4px;margin:0 auto 8px;background:#ccc} "
        ".add,.done{text-align:center;border:1px solid #bbb;border-radius:2em;padding:.55em;"
        "color:#16d} .done{background:#16d;color:white}",
    ),
}  # fmt: skip
