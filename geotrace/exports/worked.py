"""Worked pages and answer keys, in HTML, Markdown and LaTeX."""

from __future__ import annotations

import base64
import html
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from geotrace.errors import FigureError
from geotrace.exports.svg import to_svg
from geotrace.exports.tex import escape
from geotrace.exports.tikz import to_tikz
from geotrace.figure.drafting.shapes import printable
from geotrace.figure.files import write_whole

if TYPE_CHECKING:
    from geotrace.figure.figure import Figure
    from geotrace.solver.solution import Solution

# What stands out beside a problem that must not be handed out as it is.
WARNINGS = {"unverified": "UNVERIFIED: check this one", "unsolved": "UNSOLVED"}

STYLE = """\
body { font: 16px/1.45 Georgia, serif; max-width: 62em; margin: 2em auto; padding: 0 1em }
section { border-top: 1px solid #8886; padding: .4em 0 1em; break-inside: avoid }
:root { color-scheme: light dark }"""
LATEX = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,longtable,tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\begin{document}
\section*{%s}
%s
\end{document}"""
_UNBROKEN = "\n\n\\nopagebreak\n"
_COLUMNS = r"r>{\raggedright}p{0.58\linewidth}>{\raggedright\arraybackslash\small}p{0.3\linewidth}"


class KeyEntry(NamedTuple):
    """A problem of a worksheet, by the `number` that it has there, with its own `figure`.

    One with no `solution` is left for the pupil.
    """

    number: str
    question: str | None
    solution: Solution | None
    figure: Figure | None = None


def save_key(
    path: str | os.PathLike[str], entries: Sequence[KeyEntry], title: str = "Answer key"
) -> None:
    """Write many problems' solutions, whole or not at all, in the format that `path` ends in."""
    check_ending(path)
    write_whole(path, PAGES[PurePath(path).suffix.lower()](entries, title) + "\n")


def save_solution(path: str | os.PathLike[str], solution: Solution, question: str | None) -> None:
    """Write one worked page or, to a file that ends in .svg, the solution's figure."""
    check_ending(path, figure_too=True)
    if PurePath(path).suffix.lower() != ".svg":
        save_key(path, [KeyEntry("", question, solution)], "Worked solution")
    elif figures := [part.figure for part in (solution, *solution.parts) if part.figure]:
        write_whole(path, to_svg(figures[0]) + "\n")
    else:
        raise FigureError(f"{path}: this problem has no figure; write .html, .md or .tex instead")


def check_ending(path: str | os.PathLike[str], figure_too: bool = False) -> None:
    """Refuse a file that no page is written to."""
    endings = [*PAGES, *[".svg"] * figure_too]
    if PurePath(path).suffix.lower() not in endings:
        raise FigureError(
            f"{path}: name a file that ends in {', '.join(endings[:-1])} or {endings[-1]}"
        )


def _summary(entries: Sequence[KeyEntry]) -> list[str]:
    """Which problems of a key need the teacher's eye."""
    numbers = {
        status: [
            str(entry.number)
            for entry in entries
            if entry.solution and entry.solution.status == status
        ]
        for status in WARNINGS
    }
    found = [f"{status.capitalize()}: {', '.join(n)}." for status, n in numbers.items() if n]
    return [" ".join(found)] if found and len(entries) > 1 else []


def _shown(solution: Solution | None) -> Iterator[tuple[Solution, list[tuple[str, bool]], str]]:
    """Each part, its opening lines with whether they are bold, and the facts that it rests on."""
    for part in (solution.parts or (solution,)) if solution else ():
        lines = [
            (WARNINGS.get(part.status), True),
            (part.labelled_headline, True),
            (part.why, False),
        ]
        facts = "; ".join(f"{fact.fact} [{fact.origin}]" for fact in part.shown_facts)
        yield part, [(text, bold) for text, bold in lines if text], facts and f"Facts: {facts}"


def _heading(entry: KeyEntry) -> str:
    number = f"{str(entry.number).rstrip('.')}." if entry.number != "" else ""
    question = entry.question or (entry.solution and entry.solution.question) or ""
    return printable(f"{number} {question}")


def _inline_svg(figure: Figure | None) -> str:
    drawing = to_svg(figure) if figure else ""
    return drawing.replace('style="', 'role="img" style="max-width:100%;height:auto;', 1)


def html_fragment(solution: Solution | None) -> str:
    """A solution with its figure beside its steps, styled in place so that a notebook shows it."""
    blocks = []
    for part, lines, facts in _shown(solution):
        text = []
        for line, bold in lines:
            color = ' style="color:#d9480f"' * (line in WARNINGS.values())
            inner = html.escape(printable(line))
            text.append(f"<p{color}><strong>{inner}</strong></p>" if bold else f"<p>{inner}</p>")
        cell = '<td style="text-align:left;vertical-align:top;padding:.2em .8em .2em 0{}">{}</td>'
        rows = [
            cell.format("", f"{n}.")
            + cell.format("", html.escape(printable(step.statement)))
            + cell.format(";opacity:.75", html.escape(printable(step.reason)))
            for n, step in enumerate(part.steps, 1)
        ]
        text += [f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"] * bool(rows)
        text += [f"<p><small>{html.escape(printable(facts))}</small></p>"] * bool(facts)
        drawing = _inline_svg(part.figure)
        blocks.append(
            '<div style="display:flex;flex-wrap:wrap;gap:0 1.5em;align-items:flex-start">'
            f'<div style="flex:1 1 24em">{"".join(text)}</div>{drawing}</div>'
        )
    return "\n".join(blocks)


def to_html(entries: Sequence[KeyEntry], title: str) -> str:
    name = html.escape(printable(title))
    body = [
        f"<h1>{name}</h1>",
        *(f"<p><strong>{html.escape(s)}</strong></p>" for s in _summary(entries)),
    ]
    body += [
        f"<section><p>{html.escape(_heading(entry))}</p>\n"
        f"{_inline_svg(entry.figure)}{html_fragment(entry.solution)}</section>"
        for entry in entries
    ]
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"<title>{name}</title><style>\n{STYLE}\n</style>"
    return "\n".join(
        ['<!DOCTYPE html>\n<html lang="en">', f"<head>{head}</head><body>", *body, "</body></html>"]
    )


def _markdown(text: str) -> str:
    r"""Markdown that shows this text, and does nothing else.

    >>> print(_markdown("a|b <i> *2*"))
    a\|b &lt;i&gt; \*2\*
    """
    return re.sub(r"[\\`*_\[\]|#$~]", r"\\\g<0>", html.escape(printable(text), quote=False))


def _embedded(figure: Figure | None) -> Iterator[str]:
    if figure:
        data = base64.b64encode(to_svg(figure).encode()).decode()
        yield f"![The figure](data:image/svg+xml;base64,{data})"


def to_markdown(entries: Sequence[KeyEntry], title: str) -> str:
    blocks = [f"# {_markdown(title)}", *(f"**{_markdown(line)}**" for line in _summary(entries))]
    for entry in entries:
        if heading := _heading(entry):
            blocks.append(f"## {_markdown(heading)}")
        blocks += _embedded(entry.figure)
        for part, lines, facts in _shown(entry.solution):
            blocks += [
                f"**{_markdown(line)}**" if bold else _markdown(line) for line, bold in lines
            ]
            blocks += _embedded(part.figure)
            rows = [
                f"| {n} | {_markdown(step.statement)} | {_markdown(step.reason)} |"
                for n, step in enumerate(part.steps, 1)
            ]
            blocks += ["\n".join(["| | Statement | Reason |", "|---|---|---|", *rows])] * bool(rows)
            blocks += [_markdown(facts)] * bool(facts)
    return "\n\n".join(blocks)


def to_latex(entries: Sequence[KeyEntry], title: str) -> str:
    def tex(text: str) -> str:
        return escape(printable(text))

    blocks = [rf"\textbf{{{tex(line)}}}" for line in _summary(entries)]
    for entry in entries:
        # A question stays on one page with its figure and its first answer.
        head = [rf"\bigskip\hrule\nopagebreak {{}}{tex(_heading(entry))}"]
        head += [to_tikz(entry.figure)] if entry.figure else []
        for part, lines, facts in _shown(entry.solution):
            head += [rf"\textbf{{{tex(line)}}}" if bold else tex(line) for line, bold in lines]
            head += [to_tikz(part.figure)] if part.figure else []
            blocks.append(_UNBROKEN.join(head))
            head = []
            rows = [
                rf"{n}. & {tex(step.statement)} & {tex(step.reason)} \\"
                for n, step in enumerate(part.steps, 1)
            ]
            table = [rf"\begin{{longtable}}[l]{{{_COLUMNS}}}", *rows, r"\end{longtable}"]
            blocks += ["\n".join(table)] * bool(rows)
            blocks += [rf"{{\footnotesize {tex(facts)}\par}}"] * bool(facts)
        blocks += [_UNBROKEN.join(head)] * bool(head)
    return LATEX % (tex(title), "\n\n".join(blocks))


PAGES: dict[str, Callable[[Sequence[KeyEntry], str], str]] = {
    ".html": to_html,
    ".md": to_markdown,
    ".tex": to_latex,
}
