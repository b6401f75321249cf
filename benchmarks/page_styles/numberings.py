"""Sheets whose numbers have an unusual form or place."""

from page_styles.style import Style

NUMBERINGS = {
    # Cards of a scavenger hunt, each named by a word and a number.
    "stations": Style(
        "html", "<b class=t>Station {}</b>", "below", columns=2,
        head="<h1>Geometry Scavenger Hunt</h1><p>Work with a partner. Start at any of the 8 "
        "stations.</p>",
        after="<p class=f>Previous answer: <b>42</b></p><p><small>Now go to the card with your "
        "answer</small></p>",
        css=".hang{display:block}main{display:grid;grid-template-columns:1fr 1fr;gap:1em} "
        "section{border:3px double;padding:.8em;margin:0} .t{font-size:1.4em;color:#a22} "
        ".f{background:#eee;padding:.3em} img{zoom:.8}",
    ),
    # An escape room: an icon, a number and a title to each problem.
    "escape": Style(
        "html", "<b>🔒 Lock #{}: The Vault</b>", "right",
        head="<h1 style='text-align:center'>ESCAPE THE CLASSROOM</h1><p><i>You have been locked "
        "in! Solve each clue to find the 4-digit code before time runs out.</i></p>",
        after="<p>Code digit: <span class=b></span><span class=b></span><span class=b></span></p>",
        css=".hang{display:block}.b{display:inline-block;width:26px;height:30px;border:2px "
        "solid;margin:0 3px;vertical-align:middle} section{border-bottom:2px "
        "dashed;padding-bottom:.6em}",
    ),
    # A textbook's prompts, numbered within their chapter.
    "tryit": Style(
        "html", "<span class=t>&gt; TRY IT :: 9.{}</span>", "below", hanging=False,
        head="<p><small>Chapter 9 Math Models and Geometry <span "
        "style='float:right'>781</span></small></p><p>In the last section we met the "
        "properties of plane figures. Now we put them to use.</p>",
        css=".t{font-weight:bold;color:#147;margin-right:.8em} section{border-top:1px solid "
        "#bbb;padding-top:.6em} @page{@bottom-center{content:'This book is available for "
        "free online';font-size:10px}}",
    ),
    # A warm-up for each day, with a tag after its number.
    "daily": Style(
        "html", "<b>Day {}</b> <small>Warm-up · 5 min</small>", "left", hanging=False,
        head="<h2>Bell Ringers – Week 12</h2>",
        after="<p class=c>☐ Got it &emsp; ☐ Almost &emsp; ☐ Need help</p>",
        css="section{border:2px solid;border-radius:14px;padding:.7em} "
        ".c{font-size:11px;text-align:right;margin:0} img{zoom:.8}",
    ),
    # A team round, with a letter before each number.
    "relay": Style(
        "html", "<b>T-{}</b>", "right",
        head="<h2>County Meet · Team Round</h2><p>20 minutes. 4 points each. No calculators.</p>",
        after="<p class=a>T-{n} ______________</p>",
        css=".hang{grid-template-columns:3.4em 1fr} .a{text-align:right}",
    ),
    # A dash after each number, and dotted lines to write on.
    "dashnum": Style(
        "html", "{} -", "below", hanging=False,
        head="<p style='text-align:center'><b>Ministry of Education<br>Grade 9 – Second Term – "
        "Model (2)</b></p><p><b><u>First: Answer the following:</u></b></p>",
        after="<p>..............................................................................."
        ".....................................................<br>........................."
        ".................................................................................."
        ".........................</p>",
        tail="<p style='text-align:center'><i>Good luck ☺ With my best wishes</i></p>",
    ),
    # Numbers of three levels.
    "legal": Style(
        "html", "<b>1.2.{}</b>", "below",
        head="<h3>1.2 &ensp; Problems</h3><p>Unless noted otherwise, lengths are positive real "
        "numbers.</p>",
        css=".hang{grid-template-columns:4em minmax(0,1fr)}",
    ),
    # A table whose numbers are centred in their cells.
    "midtable": Style(
        "html", "{}", "below",
        head="<h3>Weekly Review</h3>",
        css=".hang{grid-template-columns:3em minmax(0,1fr);border:1px solid;align-items:center}"
        " .hang>p{text-align:center;margin:0} .hang>div{border-left:1px solid;padding:.5em}"
        " section{margin:0 0 -1px}",
    ),
    # Badges that stand halfway down their problems.
    "midbadge": Style(
        "html", "<span class=n>{}</span>", "right",
        head="<h2>Brain Teasers</h2>",
        css=".hang{grid-template-columns:4em minmax(0,1fr);align-items:center} .n{display:block"
        ";width:40px;height:40px;line-height:40px;text-align:center;font-size:22px;backgrou"
        "nd:#246;color:white;border-radius:8px} section{margin-bottom:2.5em} img{zoom:.8}",
    ),
    # Numbers in diamonds.
    "diamond": Style(
        "html", "<span class=n><b>{}</b></span>", "below", columns=2,
        head="<h2>Unit 5 · Consolidation</h2>",
        css="main{columns:2;column-gap:2.5em} .hang{grid-template-columns:3em minmax(0,1fr)} "
        ".n{display:grid;place-items:center;width:26px;height:26px;border:2px solid "
        "#c50;rotate:45deg} .n b{rotate:-45deg} img{zoom:.8}",
    ),
    # Very large numbers.
    "outline": Style(
        "html", "<span class=n>{}</span>", "below",
        head="<h1>Mastery Check</h1>",
        after="<p class=h>💡 Hint: draw a sketch first. &emsp; Stuck? See page 4{n}.</p>",
        css=".hang{grid-template-columns:4.5em minmax(0,1fr)} .n{font:bold 48px/1 'Open "
        "Sans';color:#9ab} .h{font-size:11px;color:#555;border-top:1px dotted}",
    ),
    # Cards to cut out, numbered in the top right corner.
    "corner": Style(
        "html", "<span class=n>{}</span>", "below", columns=2, hanging=False,
        head="<h3>Cut along the lines</h3>",
        css="main{display:grid;grid-template-columns:1fr 1fr} section{border:1px "
        "dashed;padding:2.6em 1em "
        "1em;position:relative;margin:0;min-height:150px;text-align:center} "
        ".n{position:absolute;top:.4em;right:.6em;font:bold 20px Lato} "
        "figure{justify-content:center} img{zoom:.7}",
    ),
    # One problem to a page, under a title that counts on.
    "onepage": Style(
        "html", "<h1>Challenge of the Week {}</h1>", "below", hanging=False,
        after="<p>Post your solution in the box outside Room 12 by Friday.</p>",
        css="@page{size:A5 landscape} "
        "section{break-after:page;text-align:center;font-size:18px} h1{font-size:24px} "
        "figure{justify-content:center} img{zoom:.6}",
    ),
    # A column of codes beside the questions.
    "orchoice": Style(
        "html", "<b>{}.</b>", "right",
        head="<table border=1 "
        "style='width:100%;border-collapse:collapse'><tr><th>Q.No<th>SECTION C: 6 questions"
        " of 3 marks each<th>Marks<th>CO<th>BL</table>",
        after="<span class=m>3 &emsp; CO2 &emsp; L3</span>",
        css="section{position:relative;border:1px solid;margin:0 0 -1px;padding:.4em 130px .4em"
        " .4em} .m{position:absolute;right:0;top:0;bottom:0;width:110px;border-left:1px "
        "solid;padding:.4em} img{zoom:.65}",
    ),
}  # fmt: skip
