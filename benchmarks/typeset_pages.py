"""Typesets problems as worksheets, exam papers and screenshots, with TeX and with Chromium.

Each of STYLES is a kind of page, and each document of it draws its own font, size and spacing. The
styles in HELD_OUT, and their web fonts, are for measuring: nothing is tuned on them.
"""

import html
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image


class Style(NamedTuple):
    """`figure` is where it stands to its question: below, above, right, left, floating (with the
    text round it) or between (after the first sentence). `after` follows each problem, and
    `caption` stands by its figure."""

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


DOTS = "." * 44
RIGHT = "<p style='text-align:right'>{}</p>"
TITLE = "<h2>Geometry Review</h2><p>Name: ______________________ &emsp; Date: ____________</p>"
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
        "background:#c7a;vertical-align:middle'></span> <b>sam_k</b> "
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
        "<br>Mrs. Alvarez – Geometry</p><p style='text-align:center;font-size:1.25em'><b><u>8.3 "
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
        head="<aside><b>Questions</b><br>Time running: Hide<br>12 minutes, 4 seconds<br>Attempt due "
        "Friday<br>Finish attempt ...</aside><h2>Unit check</h2>",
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
        head="<nav><b>Course contents</b><br>What is an angle?<br>Area of a triangle<br>Circles and "
        "their parts<br>Unit test</nav><p><small>You have 2 attempts left</small></p>",
        after="<p>Your answer <input style='font:inherit'></p><p style='color:#16b'>Stuck? Watch a "
        "video or use a hint.</p>",
        css="body{margin-left:250px;min-height:12em} nav{position:absolute;left:0;top:0;width:200px;"
        "padding:12px;line-height:1.9;background:#f0f1f2}",
    ),
}  # fmt: skip
HELD_OUT = ()
TEX_FONTS = ["", r"\renewcommand\familydefault{cmss}"]
FONTS = {
    False: ["Liberation Serif", "Liberation Sans", "Carlito", "DejaVu Sans", "C059", "Lato"],
    True: ["Caladea", "Open Sans", "Roboto", "P052", "Nimbus Roman", "Comic Neue"],
}
SIGNS = {
    "angle": "∠", "triangle": "△", "circ": "°", "pi": "π", "theta": "θ", "alpha": "α", "beta": "β",
    "gamma": "γ", "phi": "φ", "perp": "⊥", "parallel": "∥", "times": "×", "cdot": "·", "odot": "⊙",
}  # fmt: skip
IN_TEX = {sign: rf"\ensuremath{{\{name}}}" for name, sign in SIGNS.items()} | {
    "°": r"\ensuremath{^\circ}", "²": r"\ensuremath{^2}", "√": r"\ensuremath{\surd}", "−": "-",
    "′": "'", "″": "''",
}  # fmt: skip
MATHS = re.compile(r"\$+([^$]+)\$+")
GROUP = r"\s*(?:\{([^{}]*)\}|(\w))"


def maths_as_html(source: str) -> str:
    text = re.sub(r"\^\s*(\\circ|\{\s*\\circ\s*\})", "°", html.escape(source, quote=False))
    text = re.sub(r"\\(left|right)\b|\\[,;! ]", " ", text).replace("~", " ").replace("-", "−")
    text = re.sub(r"\\([a-z]+) ?", lambda m: SIGNS.get(m[1], m[0]), text)
    forms = {
        rf"\\sqrt{GROUP}": r"<math><msqrt><mtext>\1\2</mtext></msqrt></math>",
        rf"\\overline{GROUP}": r"<span style='text-decoration:overline'>\1\2</span>",
        rf"\^{GROUP}": r"<sup>\1\2</sup>",
        rf"_{GROUP}": r"<sub>\1\2</sub>",
        rf"\\(?:text|mathrm|rm){GROUP}": r"\1\2",
        rf"\\d?frac{GROUP}{GROUP}": r"<math><mfrac><mtext>\1\2</mtext><mtext>\3\4</mtext></mfrac></math>",  # noqa: E501
    }
    for pattern, form in forms.items():
        text = re.sub(pattern, form, text)
    text = re.sub(r"[\\{}]", "", text).replace("=", " = ").replace("style = ", "style=")
    return re.sub(
        r"<math>.*?</math>|\b([A-Z]+|[a-z])\b", lambda m: f"<i>{m[1]}</i>" if m[1] else m[0], text
    )


def as_html(question: str) -> str:
    parts = MATHS.split(question)
    return "".join(maths_as_html(p) if k % 2 else html.escape(p) for k, p in enumerate(parts))


def as_tex(question: str) -> str:
    parts = MATHS.split(question)
    plain = {**IN_TEX, "^": r"\^{}", "_": r"\_", "$": r"\$", "<": "$<$", ">": "$>$"}
    plain |= {sign: f"\\{sign}" for sign in "%&#"}
    return "".join(
        f"${p.translate(str.maketrans(IN_TEX))}$" if k % 2 else p.translate(str.maketrans(plain))
        for k, p in enumerate(parts)
    )


def figure_width(path: str, side: float) -> float:
    """The width at which a figure has the area of a square of this side."""
    width, height = Image.open(path).size
    return side * min((width / height) ** 0.5, 1.6)


def html_page(name: str, problems: list[dict[str, Any]], rng: random.Random) -> str:
    style, sections = STYLES[name], []
    for problem in problems:
        text, picture = as_html(problem["question"]), ""
        if problem["image"]:
            width = figure_width(problem["image"], rng.uniform(210, 280))
            picture = f"<img src='{Path(problem['image']).as_uri()}' style='width:{width:.0f}px'>"
            picture = f"<figure>{picture}<span>{style.caption}</span></figure>"
        number = style.number.format(problem["number"])
        first, *rest = re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", text)
        words = f"<p>{'' if style.hanging else number} {text}</p>"
        body = {
            "below": words + picture,
            "above": picture + words if style.hanging else f"{number}{picture}<p>{text}</p>",
            "floating": picture + words,
            "between": f"<p>{first}</p>{picture}<p>{'<br>'.join(rest)}</p>",
            "right": f"<div class=beside>{words}{picture}</div>",
            "left": f"{number}<div class=beside>{picture}<p>{text}</p></div>",
        }[style.figure] + style.after.replace("{n}", str(problem["number"]))
        if style.hanging:
            body = f"<div class=hang><p>{number}</p><div>{body}</div></div>"
        sections.append(f"<section>{body}</section>")
    font = rng.choice(FONTS[name in HELD_OUT])
    return f"""<!doctype html><meta charset=utf-8><style>@page{{size:A4;margin:18mm}}
    body{{font:{rng.uniform(14, 17):.1f}px/{rng.uniform(1.2, 1.5):.2f} '{font}';margin:12px}}
    p{{margin:0 0 .6em}} section{{break-inside:avoid;margin-bottom:1.4em;min-width:0}}
    figure{{margin:.6em 0;display:flex;gap:1.5em;align-items:start;
    justify-content:{rng.choice(["center", "start"])}}} img{{max-width:100%}}
    .hang{{display:grid;grid-template-columns:2.3em minmax(0,1fr)}}
    .beside{{display:flex;gap:1.5em}} .beside p{{flex:1}} {style.css}</style>
    {style.head}<main>{"".join(sections)}</main>"""


def tex_pdf(name: str, problems: list[dict[str, Any]], rng: random.Random, target: Path) -> None:
    style, items = STYLES[name], []
    with tempfile.TemporaryDirectory() as folder:
        for problem in problems:
            body = text = as_tex(problem["question"])
            if problem["image"]:
                shutil.copy(problem["image"], copy := Path(folder, Path(problem["image"]).name))
                width = min(figure_width(problem["image"], rng.uniform(150, 200)), 210)
                picture = rf"\includegraphics[width={width:.0f}pt]{{{copy.name}}}"
                hung = rf"\raisebox{{\dimexpr1ex-\height}}{{{picture}}}"
                body = {
                    "below": rf"{text}\par\nopagebreak\centerline{{{picture}}}",
                    "above": rf"{hung}\par\nopagebreak {text}",
                    "right": rf"\parbox[t]{{.5\linewidth}}{{{text}}}\hfill{hung}",
                }[style.figure]
            items.append(rf"\item {{}}{body}{style.after}")
        listed = (
            rf"\begin{{enumerate}}\setcounter{{enumi}}{{{problems[0]['number'] - 1}}}"
            rf"{' '.join(items)}\end{{enumerate}}"
        )
        if style.columns == 2:
            listed = rf"\begin{{multicols}}{{2}}{listed}\end{{multicols}}"
        Path(folder, "page.tex").write_text(
            rf"\documentclass[a4paper,{rng.choice([10, 11, 12])}pt]{{article}}"
            r"\usepackage{amsmath,amssymb,graphicx,multicol}\usepackage[margin=2cm]{geometry}"
            rf"{rng.choice(TEX_FONTS)}\def\labelenumi{{{style.number}}}"
            rf"\begin{{document}}{style.head}{listed}\end{{document}}",
            "utf-8",
        )
        command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "page.tex"]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        shutil.copy(Path(folder, "page.pdf"), target)


def typeset(
    browser: Any, name: str, problems: list[dict[str, Any]], rng: random.Random, stem: Path
) -> Path:
    """A PDF of the problems, or a PNG in a screenshot's style."""
    style = STYLES[name]
    target = stem.with_suffix(".png" if style.width else ".pdf")
    if style.engine == "tex":
        tex_pdf(name, problems, rng, target)
        return target
    stem.with_suffix(".html").write_text(html_page(name, problems, rng), "utf-8")
    sharpness = 3 if 0 < style.width < 500 else rng.choice([1.25, 1.5, 2])
    page = browser.new_page(
        viewport={"width": style.width or 800, "height": 100}, device_scale_factor=sharpness
    )
    page.goto(stem.with_suffix(".html").resolve().as_uri())
    if style.width:
        page.screenshot(path=target, full_page=True)
    else:
        page.pdf(path=target, prefer_css_page_size=True, print_background=True)
    page.close()
    return target


def scanned(page: Image.Image, rng: random.Random) -> Image.Image:
    """Askew by up to two degrees, grey, blurred and grainy."""
    turned = page.convert("L").rotate(rng.uniform(-2, 2), Image.BICUBIC, fillcolor=255)
    return _worn(np.asarray(turned, np.float32) * 0.94, rng)


def photographed(page: Image.Image, rng: random.Random) -> Image.Image:
    """On a dark desk, seen by a camera that is up to 20° from straight above."""
    width, height = page.size
    tilt = cv2.Rodrigues(
        np.radians([rng.uniform(-20, 20), rng.uniform(-10, 10), rng.uniform(-5, 5)])
    )
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = np.c_[corners - (width / 2, height / 2), np.zeros(4)] @ tilt[0].T + (0, 0, 1.5 * height)
    size = np.array([2400, 3200])
    spots = 3400 * seen[:, :2] / seen[:, 2:] + size / 2
    warp = cv2.getPerspectiveTransform(corners, spots.astype(np.float32))
    photo = cv2.warpPerspective(np.asarray(page), warp, size.tolist(), borderValue=(110, 80, 60))
    return _worn(photo * np.linspace(0.7, 0.9, size[1], dtype=np.float32)[:, None, None], rng)


def _worn(pixels: np.ndarray, rng: random.Random) -> Image.Image:
    grain = np.random.default_rng(rng.randrange(2**32)).standard_normal(pixels.shape, np.float32)
    return Image.fromarray(
        (cv2.GaussianBlur(pixels, (0, 0), 0.7) + 4 * grain).clip(0, 255).astype("u1")
    )
