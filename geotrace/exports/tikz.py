"""A Figure as a TikZ picture that needs only `\\usepackage{tikz}`, drawn through named points."""

from __future__ import annotations

import math
import re
import unicodedata

from geotrace.exports.scene import LINE_WIDTH, bounds, lay_out, writing_size
from geotrace.exports.shapes import Curve, Dot, Fill, Line, Pen, Shape, Writing, short
from geotrace.figure.figure import BLACK, Figure
from geotrace.figure.geometry import Point, polar
from geotrace.figure.incidence import tolerance

# The picture is scaled so that its writing has the size of a 10 pt document's.
FONT_CM = 0.37
DOCUMENT = """\
\\documentclass{article}
\\usepackage{tikz}
\\pagestyle{empty}
\\begin{document}
%s
\\end{document}"""

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi"
_MORE_GREEK = "pi rho varsigma sigma tau upsilon phi chi psi omega"
MATH = {
    **{chr(ord("α") + i): "\\" + name for i, name in enumerate(_GREEK.split())},
    **{chr(ord("π") + i): "\\" + name for i, name in enumerate(_MORE_GREEK.split())},
    **{digit: f"{{}}_{i}" for i, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{digit: f"{{}}^{i}" for i, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{"°": r"{}^\circ", "′": "{}'", "″": "{}''", "−": "-", "×": r"\times", "·": r"\cdot"},
    **{"÷": r"\div", "±": r"\pm", "≈": r"\approx", "≅": r"\cong", "≤": r"\le", "≥": r"\ge"},
    **{"∠": r"\angle", "⊥": r"\perp", "∥": r"\parallel", "△": r"\triangle", "⊙": r"\odot"},
    **{"ℓ": r"\ell", "√": r"\surd", "Δ": r"\Delta", "Ω": r"\Omega", "\\": r"\backslash"},
    **{"½": r"\frac12", "¼": r"\frac14", "¾": r"\frac34", "{": r"\{", "}": r"\}"},
    **{"∼": r"\sim", "≠": r"\ne", "⁻": "{}^-", "…": r"\ldots"},
    **{sign: sign for sign in "<>|"},
}
TEXT = {
    **{sign: "\\" + sign for sign in "#%&_"},
    **{"$": r"{\upshape\char36}", "^": r"\^{}", "~": r"\~{}", '"': "''", "`": "{`}", "-": "{-}"},
    **{"“": "``", "”": "''", "‘": "{`}", "’": "'", "–": "{--}", "—": "{---}"},
}
# Accents that every TeX engine takes as they are typed.
ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"


def to_tikz(figure: Figure, document: bool = False) -> str:
    """A `tikzpicture`, or with `document` a whole LaTeX file round it."""
    canvas = _Canvas(figure)
    rows = [r"\begin{tikzpicture}[line cap=round, line join=round, inner sep=0pt]"]
    rows += [rf"  \coordinate ({name}) at {canvas.pair(at)};" for name, at in canvas.names.items()]
    for layer, shapes in lay_out(figure).items():
        if shapes:
            rows += [f"  % {layer}", *(f"  {canvas.command(shape)};" for shape in shapes)]
    picture = "\n".join([*rows, r"\end{tikzpicture}"])
    return DOCUMENT % picture if document else picture


def escape(text: str) -> str:
    r"""TeX that prints this text, and does nothing else.

    >>> print(escape("4√3 & 50%"))
    4$\sqrt{3}$ \& 50\%
    """
    pieces = re.split(r"√(\d+(?:\.\d+)?)", text, flags=re.ASCII)
    return "".join(
        rf"$\sqrt{{{piece}}}$" if index % 2 else "".join(map(_character, piece))
        for index, piece in enumerate(pieces)
    )


def _character(char: str) -> str:
    if char in MATH:
        return f"${MATH[char]}$"
    letters = unicodedata.normalize("NFD", char)
    base, accents = letters[0], letters[1:]
    if char.isascii() or (ord(char) < 0x180 and accents and accents[0] in ACCENTS):
        return TEXT.get(char, char)
    # XeTeX and LuaTeX print any character; pdfTeX would stop at it.
    stand_in = base if base.isalpha() and base.isascii() else "?"
    return rf"\ifdefined\Umathcode {char}\else {stand_in}\fi{{}}"


class _Canvas:
    """Centimetres with y up, and the names by which TikZ knows the points."""

    def __init__(self, figure: Figure) -> None:
        size = writing_size(figure)
        self.scale, self.box, self.reach = FONT_CM / size, bounds(figure), tolerance(figure) / 2
        self.thick = LINE_WIDTH * size
        self.names: dict[str, Point] = {}
        for index, point in enumerate(figure.points, 1):
            name = unicodedata.normalize("NFKC", point.name).replace("′", "'")
            usable = re.fullmatch(r"[A-Z][A-Z0-9']*", name) and name not in self.names
            self.names[name if usable else f"point{index}"] = point.position

    def length(self, pixels: float) -> str:
        return short(self.scale * pixels, 3)

    def pair(self, point: Point) -> str:
        return f"({self.length(point.x - self.box.left)}, {self.length(self.box.bottom - point.y)})"

    def place(self, point: Point) -> str:
        name = min(self.names, key=lambda name: math.dist(self.names[name], point), default=None)
        near = name is not None and math.dist(self.names[name], point) <= self.reach
        return f"({name})" if near else self.pair(point)

    def draw(self, pen: Pen) -> str:
        weight = "thick" if pen.width >= self.thick else "thin"
        return rf"\draw[{weight}{', dashed' if pen.dashed else ''}]"

    def command(self, shape: Shape) -> str:
        match shape:
            case Line(points, pen):
                spell = self.place if pen.width >= self.thick else self.pair
                return f"{self.draw(pen)} {' -- '.join(map(spell, points))}"
            case Curve(center, radius, pen, (first, last)):
                arc = f"({short(first)}:{short(last)}:{self.length(radius)})"
                return f"{self.draw(pen)} {self.pair(polar(center, radius, first))} arc {arc}"
            case Curve(center, radius, pen):
                return f"{self.draw(pen)} {self.place(center)} circle ({self.length(radius)})"
            case Fill(outlines, color):
                paths = (" -- ".join([*map(self.pair, o), "cycle"]) for o in outlines if o)
                return rf"\fill[{_color(color)}, even odd rule] {' '.join(paths)}"
            case Dot(center, radius):
                return rf"\fill {self.place(center)} circle ({self.length(radius)})"
            case Writing(text, center, _, italic):
                font = r"\itshape" if italic else r"\small"
                return rf"\node[font={font}] at {self.pair(center)} {{{escape(text)}}}"


def _color(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return "black" if color == BLACK else f"color={{rgb,255:red,{red};green,{green};blue,{blue}}}"
