"""The HTML of the page's panes. Pictures and downloads travel inside it, so that the server
keeps no file of one visitor's that another could be given."""

from __future__ import annotations

import base64
import io
import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING

from PIL import Image, ImageOps

from geotrace.exports.worked import PAGES, KeyEntry
from geotrace.figure.geometry import Box

if TYPE_CHECKING:
    from geotrace import Figure, Solution
    from geotrace.picking import Page

MEDIA = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "gif": "image/gif",
    "webp": "image/webp",
    "tex": "application/x-tex",
    "ggb": "application/vnd.geogebra.file",
    "json": "application/json",
    "html": "text/html",
    "md": "text/markdown",
}
FIGURE_FORMATS = {"SVG": "svg", "PNG": "png", "TikZ": "tex", "GeoGebra": "ggb", "JSON": "json"}
PAGE_FORMATS = {"HTML": "html", "Markdown": "md", "LaTeX": "tex"}
MEANINGS = {
    "verified": "Two independent routes agree. It follows from the facts below, so check them.",
    "proved": "Every line was checked. It follows from the facts below, so check them.",
    "unverified": "This answer could not be checked.",
    "unsolved": "",
}
ORIGINS = {
    "question": "From the question",
    "picture": "From the picture",
    "user": "From you",
    "model": "From the chat model",
    "assumed": "Assumed",
}
# The longer side of a page as it is shown, in pixels: enough to read its questions by.
SHEET_SIDE = 1400
_MEASURE = re.compile(r"[\d.π]*[\dπ)] (?:[mcdk]?m|in|ft|yd|mi|units?)(?![a-z])")


def notices(sentences: Iterable[str]) -> str:
    return "".join(f'<p class="notice">{escape(text)}</p>' for text in sentences)


def shrunk(picture: Image.Image, side: int) -> Image.Image:
    return ImageOps.contain(picture, (side, side)) if max(picture.size) > side else picture


def sheet(page: Page, choice: int | None) -> str:
    """The picture, with a button for each of its file's pages and for each of its problems."""
    width, height = page.image.size

    def style(box: Box) -> str:
        across = f"left:{box.left / width:.2%};width:{box.width / width:.2%}"
        return f"{across};top:{box.top / height:.2%};height:{box.height / height:.2%}"

    rows, boxes, buttons = [], [], []
    if page.of > 1:
        rows.append(
            f'<p class="row"><button data-page="{page.number - 1}" aria-label="Previous page"'
            f"{' disabled' * (page.number == 1)}>‹</button>"
            f'<label>Page <input id="page" type="number" min="1" max="{page.of}" '
            f'value="{page.number}"> of {page.of}</label>'
            f'<button data-page="{page.number + 1}" aria-label="Next page"'
            f"{' disabled' * (page.number == page.of)}>›</button></p>"
        )
    for index, each in enumerate(page.choices):
        state = f'data-choice="{index}" aria-pressed="{str(index == choice).lower()}"'
        buttons.append(f"<button {state}>{escape(each.label)}</button>")
        boxes.append(f'<span class="box" {state} style="{style(each.box)}"></span>')
    if buttons:
        lead = "Choose a problem:" if choice is None else "Problem:"
        rows.append(f'<p class="row choices"><span>{lead}</span>{"".join(buttons)}</p>')
    if page.crop:
        boxes.append(f'<span class="box cropped" style="{style(page.crop)}"></span>')
    preview = io.BytesIO()
    shrunk(page.image, SHEET_SIDE).save(preview, "WEBP", method=0)
    is_open = bool(page.choices) and choice is None
    return (
        f'{"".join(rows)}<div class="paper{" unchosen" * is_open}" style="--shape:{width / height}"'
        f' data-width="{width}" data-height="{height}">'
        f"{_image('Your picture', preview.getvalue(), 'webp')}{''.join(boxes)}</div>"
    )


def strokes(figure: Figure, picture: Image.Image) -> str:
    content = figure.export("animation", original=picture)
    return _image("The figure traced stroke by stroke", content, "gif")


def drawings(figure: Figure, picture: Image.Image, traced: str) -> dict[str, str]:
    overlay = figure.export("overlay", original=picture)
    read = _image("The points, lines and measures that were read", overlay, "png")
    return {
        "overlay": f'<div data-width="{figure.width}" data-height="{figure.height}">{read}</div>',
        "redrawn": _image("The figure redrawn", figure.to_svg(), "svg"),
        "strokes": traced,
    }


def downloads(figure: Figure) -> str:
    files = {label: (name, figure.export(name)) for label, name in FIGURE_FORMATS.items()}
    return _links("Download the figure", "figure", files)


def answer(solution: Solution, question: str) -> str:
    """Each part's answer, with its figure beside its steps; and the worked page to take away."""
    blocks = [_part(part) for part in solution.parts or (solution,)]
    if any(part.status != "unsolved" or part.is_refuted for part in solution.parts or (solution,)):
        entries = [KeyEntry("", question, solution)]
        files = {
            label: (name, PAGES[f".{name}"](entries, "Worked solution"))
            for label, name in PAGE_FORMATS.items()
        }
        blocks.append(_links("Download the solution", "solution", files))
    return "".join(blocks)


def _part(part: Solution) -> str:
    headline = part.labelled_headline.replace("Answer: ", "", 1).removesuffix(f" ({part.status})")
    steps = "".join(
        f"<li><span>{_text(step.statement)}</span> <small>{escape(step.reason)}</small></li>"
        for step in part.steps
    )
    steps = steps and f'<ol class="steps">{steps}</ol>'
    drawing = ""
    if part.figure:
        names = ", ".join(sorted(f"{letter} is {name}" for name, letter in part.letters.items()))
        is_pictured = any(fact.origin in ("picture", "user") for fact in part.facts)
        caption = f"<figcaption>In what was read, {escape(names)}.</figcaption>"
        drawing = _image("The figure, lettered as in the steps", part.figure.to_svg(), "svg")
        drawing = f"<figure>{drawing}{caption * bool(names and is_pictured)}</figure>"
    facts, shown = "", part.shown_facts
    for origin, title in ORIGINS.items():
        if listed := [fact.fact for fact in shown if fact.origin == origin]:
            items = "".join(f"<span>{_text(fact)}</span> " for fact in listed)
            facts += f'<dt class="{origin}">{title}</dt><dd>{items}</dd>'
    program = ""
    if part.program:
        numbers = f", with the numbers {', '.join(part.numbers)}" if part.numbers else ""
        program = f"<code>{escape(part.program)}</code>{escape(numbers)}"
        program = f"<details><summary>Program</summary><p>{program}</p></details>"
    return (
        f'<article class="solution"><h2><span class="answer">{_text(headline)}</span> '
        f'<span class="status {part.status}">{part.status}</span></h2>'
        f'<p class="why {part.status}">{escape(part.why or MEANINGS[part.status])}</p>'
        f'<div class="worked">{drawing}<div>{steps}<dl>{facts}</dl>{program}</div></div></article>'
    )


def _text(text: str) -> str:
    """Escaped text, in which no line breaks between a number and its unit.

    >>> _text("AC = 15 cm < 2 m")
    'AC = <span class="measure">15 cm</span> &lt; <span class="measure">2 m</span>'
    """
    return _MEASURE.sub(r'<span class="measure">\g<0></span>', escape(text))


def _links(title: str, stem: str, files: Mapping[str, tuple[str, str | bytes]]) -> str:
    links = "".join(
        f'<a download="{stem}.{ending}" href="{_data(content, ending)}">{label}</a>'
        for label, (ending, content) in files.items()
    )
    return f'<p class="row downloads"><span>{title}:</span>{links}</p>'


def _image(label: str, content: str | bytes, ending: str) -> str:
    return f'<img alt="{label}" draggable="false" src="{_data(content, ending)}">'


def _data(content: str | bytes, ending: str) -> str:
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    return f"data:{MEDIA[ending]};base64,{base64.b64encode(raw).decode()}"
