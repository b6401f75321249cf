"""The HTML of the app's results. Pictures and downloads travel inside it, so that the server
keeps no file of one visitor's that another could be given."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL import Image

    from geotrace import Figure, Solution

# Each download's label, and its format and media type.
DOWNLOADS = {
    "SVG": ("svg", "image/svg+xml"),
    "TikZ": ("tex", "application/x-tex"),
    "GeoGebra": ("ggb", "application/vnd.geogebra.file"),
    "JSON": ("json", "application/json"),
}
MEANINGS = {
    "verified": "Two independent routes agree. It follows from the facts below, so check them.",
    "unverified": "This answer could not be checked.",
    "unsolved": "",
}
CSS = """
.gradio-container { max-width: 1180px !important; width: 100% !important; margin: 0 auto; }
@media (max-width: 640px) {
    .gradio-container { padding: 0 !important; }
    .gradio-container .app { padding: 12px !important; }
    .html-container { padding: 0 !important; }
}
.view img { display: block; width: 100%; height: auto; max-height: 330px; object-fit: contain;
    background: #fff; border-radius: 8px; margin: 0; }
.view .hint { padding: 3em 1em; text-align: center; color: var(--body-text-color-subdued); }
.downloads { display: flex; gap: 8px; }
.downloads a { flex: 1; padding: 10px 4px !important; text-align: center; border-radius: 8px;
    white-space: nowrap; text-decoration: none !important; font-weight: 600;
    color: var(--body-text-color) !important; background: var(--button-secondary-background-fill); }
.notice { padding: 10px 14px; border-left: 4px solid #d97706; border-radius: 4px;
    background: rgb(217 119 6 / 12%); overflow-wrap: anywhere; }
.solution { overflow-wrap: anywhere; }
.solution .answer { font-size: 1.9em; font-weight: 700; margin-right: .4em;
    vertical-align: middle; }
.solution .status { padding: 3px 12px; border-radius: 99px; color: #fff; font-weight: 600; }
.status.verified { background: #15803d; }
.status.unverified { background: #b45309; }
.status.unsolved { background: #57534e; }
.solution h3 { margin: 1em 0 .3em; font-size: 1em; }
.solution li, .solution ol, .solution ul { margin-block: .2em; }
.solution .why { color: var(--body-text-color-subdued); }
.solution code { white-space: pre-wrap; }
"""
NOTHING_YET = '<p class="hint">The trace of your figure will appear here.</p>'


def notices(sentences: Iterable[str]) -> str:
    return "".join(f'<p class="notice" role="alert">{escape(text)}</p>' for text in sentences)


def pictures(figure: Figure, original: Image.Image | None) -> list[str]:
    """The strokes as they are drawn, what was read, and the clean drawing."""
    views = {
        "The figure traced stroke by stroke": ("animation", "image/gif"),
        "The points, lines and measures that were read": ("overlay", "image/png"),
        "The figure redrawn": ("svg", "image/svg+xml"),
    }
    return [
        f'<img alt="{label}" src="{_data(figure.export(name, original=original), media)}">'
        for label, (name, media) in views.items()
    ]


def downloads(figure: Figure) -> str:
    links = (
        f'<a download="figure.{name}" href="{_data(figure.export(name), media)}">↓ {label}</a>'
        for label, (name, media) in DOWNLOADS.items()
    )
    return f'<div class="downloads">{"".join(links)}</div>'


def solution(result: Solution) -> str:
    answer = result.headline.removeprefix("Answer: ").removesuffix(f" ({result.status})")
    blocks = [
        f'<p><span class="answer">{escape(answer)}</span> '
        f'<span class="status {result.status}">{result.status}</span></p>',
        f'<p class="why">{escape(result.reason or MEANINGS[result.status])}</p>',
    ]
    if result.question:
        blocks.append(
            f"<h3>Question, as read from the picture</h3><p>{escape(result.question)}</p>"
        )
    if result.steps:
        blocks.append(
            f"<h3>Steps</h3><ol>{_items((s.statement, s.reason) for s in result.steps)}</ol>"
        )
    if result.facts:
        blocks.append(f"<h3>Facts</h3><ul>{_items((f.fact, f.origin) for f in result.facts)}</ul>")
    if result.program:
        numbers = f"numbers: {', '.join(result.numbers)}" if result.numbers else ""
        blocks.append(
            f"<h3>Program</h3><p><code>{escape(result.program)}</code> "
            f'<span class="why">{escape(numbers)}</span></p>'
        )
    return f'<div class="solution">{"".join(blocks)}</div>'


def _items(rows: Iterable[tuple[str, str]]) -> str:
    return "".join(
        f'<li>{escape(text)} <span class="why">{escape(f"({why})" if why else "")}</span></li>'
        for text, why in rows
    )


def _data(content: str | bytes, media: str) -> str:
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    return f"data:{media};base64,{base64.b64encode(raw).decode()}"
