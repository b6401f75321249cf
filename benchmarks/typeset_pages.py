"""Typesets problems as worksheets, exam papers and screenshots, with TeX and with Chromium.

Each document of a style in page_styles draws its own font, size and spacing. The held-out styles
have web fonts of their own.
"""

import html
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from page_styles import HELD_OUT, STYLES
from PIL import Image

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
        lead = "" if style.hanging else number
        words = f"<p>{lead} {text}</p>"
        body = {
            "below": words + picture,
            "above": picture + words if style.hanging else f"{number}{picture}<p>{text}</p>",
            "floating": picture + words,
            "between": f"<p>{lead} {first}</p>{picture}<p>{'<br>'.join(rest)}</p>",
            "right": f"<div class=beside>{words}{picture}</div>",
            "left": f"{lead}<div class=beside>{picture}<p>{text}</p></div>",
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
    {style.head}<main>{"".join(sections)}</main>{style.tail}"""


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
            rf"\begin{{document}}{style.head}{listed}{style.tail}\end{{document}}",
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
    distance = 1.5 * max(width, height)
    seen = np.c_[corners - (width / 2, height / 2), np.zeros(4)] @ tilt[0].T + (0, 0, distance)
    size = np.array([2400, 3200] if width < height else [3200, 2400])
    spots = 3400 * seen[:, :2] / seen[:, 2:] + size / 2
    warp = cv2.getPerspectiveTransform(corners, spots.astype(np.float32))
    photo = cv2.warpPerspective(np.asarray(page), warp, size.tolist(), borderValue=(110, 80, 60))
    return _worn(photo * np.linspace(0.7, 0.9, size[1], dtype=np.float32)[:, None, None], rng)


def _worn(pixels: np.ndarray, rng: random.Random) -> Image.Image:
    grain = np.random.default_rng(rng.randrange(2**32)).standard_normal(pixels.shape, np.float32)
    return Image.fromarray(
        (cv2.GaussianBlur(pixels, (0, 0), 0.7) + 4 * grain).clip(0, 255).astype("u1")
    )
