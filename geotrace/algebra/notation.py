"""Turn geometry as people type it (Unicode, LaTeX, keyboard stand-ins) into one set of tokens.

Every spelling of a sign becomes the same token: `∠`, `\\angle`, `<` and `Angle` are all the word
`angle`. Tokens keep their place in the original text.
"""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

TokenKind = Literal["number", "name", "word", "sign"]


@dataclass(frozen=True)
class Token:
    """A number, a run of point names, a lower-case word or a sign, and where it was written."""

    kind: TokenKind
    text: str
    start: int
    end: int

    @property
    def names(self) -> tuple[str, ...]:
        """The points of a name: A′ and B for A′B."""
        return _names_in(self.text) if self.kind == "name" else ()


@lru_cache(maxsize=1024)
def _names_in(text: str) -> tuple[str, ...]:
    return tuple(_ONE_NAME.findall(text))


# Each token, and its other spellings.
_SPELLINGS = {
    "angle": r"∠ ∡ ∢ \measuredangle \sphericalangle",
    "triangle": r"△ Δ ∆ ▵ ▲ ⊿ \bigtriangleup \Delta \vartriangle",
    "circle": r"⊙ ⨀ ☉ ◯ ○ ⦿ \odot \bigodot",
    "parallelogram": "▱ ▰",
    "quadrilateral": r"□ ◻ \square \Box",
    "arc": r"⌒ ⁀ ⌢ ◠ \widehat \overarc \frown \wideparen \overparen",
    "ray": r"\overrightarrow \vec",
    "line": r"\overleftrightarrow",
    "parallel": r"∥ ‖ || // \| ⫽ \parallel",
    "perpendicular": r"⊥ ⟂ 丄 ┴ _|_ \perp \bot",
    "congruent": r"≅ ≌ ≡ ~= =~ \cong \equiv",
    "similar": r"∼ ∽ ~ \sim \backsim",
    "sqrt": r"√ \surd",
    "frac": r"\dfrac \tfrac \cfrac",
    "pi": "π",
    "l": r"ℓ \ell",
    "°": r"º ˚ ∘ \circ \degree \textdegree",
    "*": r"× · ⋅ • ∙ ∗ \times \cdot \ast",
    "/": r"÷ ⁄ ∕ \div",
    "-": "− – — ‐ ‑ ‒ ―",
    ":": r"∶ \colon",
    "^": "**",
    "=": "==",
    "≈": r"\approx",
    "≠": r"!= \ne \neq",
    "≤": r"<= ⩽ \le \leq",
    "≥": r">= ⩾ \ge \geq",
    "<": r"\lt",
    ">": r"\gt",
    ",": "、",
    ".": "。",
    "%": r"\%",
    "α": r"\alpha",
    "β": r"\beta",
    "γ": r"\gamma",
    "θ": r"\theta",
    "φ": r"\phi \varphi",
}
_STANDARD = {other: token for token, others in _SPELLINGS.items() for other in others.split()}
_STANDARD |= {other[1:]: _STANDARD[other] for other in (r"\alpha", r"\beta", r"\gamma", r"\theta")}
_STANDARD |= {other[1:]: _STANDARD[other] for other in (r"\cdot", r"\odot", r"\perp", r"\widehat")}
_SILENT_SPELLINGS = (
    r"$ \( \) \[ \] \, \; \: \! \\ \quad \qquad \left \right \overline \bar \text \textrm \textit"
    r" \textbf \mathrm \mathit \mathbf \operatorname \mbox \rm \displaystyle \overset \stackrel"
    r' \big \Big " “ ” ` ‾ ¯'
)
_SILENT = frozenset(_SILENT_SPELLINGS.split())
_PRIMES = {"′": "′", "'": "′", "’": "′", "‘": "′", "´": "′", "ʹ": "′", "ʼ": "′", "″": "′′"}
_CIRCLE_LETTERS = {"omega": "ω", "Omega": "Ω", "Gamma": "Γ"}
_DIGITS = "0123456789"
_TO_SUBSCRIPT = str.maketrans(_DIGITS, "₀₁₂₃₄₅₆₇₈₉")
_FROM_SCRIPT = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", _DIGITS * 2)
# Signs that compatibility folding would destroy: it makes 2² into 22, and º into o.
_UNFOLDED = frozenset("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹º˚ℓ‾¯")
# Machine translation glues these to the word before: Rttriangle, sinangle, iffrac.
_GLUED = re.compile(
    r"(?!incircle)(rt|sin|cos|tan|if|is|of|and|then|to|in|the|m|parallel|perpendicular|similar|congruent)"
    r"(triangle|angle|frac|sqrt|circle|arc|sin|cos|tan)(angle)?"
)

_ONE_NAME = re.compile(r"[A-Z][0-9₀-₉]*′*")
_INDEX = r"(?:[₀-₉]+|\s*_\s*\{\s*[0-9.]+\s*\}|_[0-9]+|~[0-9.]+~)"
_PRIME = r"(?:\s?′(?![a-z]{2}|s\b)|\s*\^\s*\{\s*(?:(?:\\prime|′)\s*)+\}|\^?\\prime)"
_POINT = rf"[A-Z]{_PRIME}*(?:{_INDEX}|[0-9]+(?![0-9]*\.[0-9]))?{_PRIME}*"
_SCANNER = re.compile(
    rf"""(?P<degree>\^\s*(?:\{{\s*(?:\\circ|[°∘o])\s*\}}|\\circ|[°∘]|o\b))
    |(?P<tie>(?<=[{{,])~|(?<=[0-9])~(?=[a-z\\]{{2}}))
    |(?P<greek>(?:\\(?:[oO]mega|Gamma)(?![a-zA-Z])|[ΩΓ]){_INDEX}?)
    |(?P<short_fraction>\\[dt]?frac\s*[0-9]\s*[0-9])
    |(?P<number>(?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?
        (?:[eE](?:-0)?[0-9]{{1,2}}(?![0-9]))?|(?<![\w.)])\.[0-9]+)
    |(?P<letter>[a-zα-ορ-ωℓ]{_INDEX}|[a-zℓ][0-9](?![0-9.])(?<!m[23]))
    |(?P<word>(?:(?<![A-Z])[A-Z])?[a-z]+(?:′[st]\b)?|[α-ορ-ω])
    |(?P<name>(?:{_POINT})+)
    |(?P<power>[⁰¹²³⁴-⁹]+)
    |(?P<sign>\\[a-zA-Z]+|\\\S|_\|_|\|\||//|\*\*|~=|=~|[=!<>]=|_+|[^\s\\])""",
    re.VERBOSE,
)
_ENTITY = re.compile(r"&#?\w{2,8};|.", re.DOTALL)


def tokenize(text: str) -> list[Token]:
    """The tokens of a text.

    >>> [token.text for token in tokenize(r"m \\angle A B C' = 50^{\\circ}")]
    ['m', 'angle', 'ABC′', '=', '50', '°']
    """
    return list(_tokens(text))


# A question is read once for each kind of story that it could be.
@lru_cache(maxsize=16)
def _tokens(text: str) -> tuple[Token, ...]:
    folded, spans = _fold(text)
    tokens = [
        Token(kind, spelling, spans[match.start()][0], spans[match.end() - 1][1])
        for match in _SCANNER.finditer(folded)
        for kind, spelling in _spelt(match.lastgroup or "", match.group())
    ]
    return tuple(_mark_angles(_join_names(_drop_idle_braces(tokens))))


def _fold(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Plain forms for wide, styled and escaped characters, and where each came from."""
    if text.isascii() and "&" not in text:
        return text.replace("'", "′"), [(at, at + 1) for at in range(len(text))]
    pieces, spans, start = [], [], 0
    for written in _ENTITY.findall(text):
        pieces.append(piece := _plain(written))
        spans += [(start, start := start + len(written))] * len(piece)
    return "".join(pieces), spans


@lru_cache(maxsize=1024)
def _plain(written: str) -> str:
    return "".join(map(_fold_character, html.unescape(written)))


def _fold_character(character: str) -> str:
    if character in _PRIMES or character in _UNFOLDED:
        return _PRIMES.get(character, character)
    if unicodedata.category(character) in ("Cf", "Mn"):
        return ""
    folded = unicodedata.normalize("NFKC", character)
    return f" {folded}" if "⁄" in folded else _PRIMES.get(folded, folded)


@lru_cache(maxsize=4096)
def _spelt(group: str, text: str) -> tuple[tuple[TokenKind, str], ...]:
    return tuple(_read(group, text))


def _read(group: str, text: str) -> Iterator[tuple[TokenKind, str]]:
    if group == "degree":
        yield "sign", "°"
    elif group == "short_fraction":
        top, bottom = re.findall("[0-9]", text)
        yield from (("word", "frac"), ("number", top), ("number", bottom))
    elif group == "number":
        yield "number", text.replace(",", "")
    elif group == "power":
        yield from (("sign", "^"), ("number", text.translate(_FROM_SCRIPT)))
    elif group == "letter":
        yield "word", _STANDARD.get(text[0], text[0]) + _index(text).translate(_TO_SUBSCRIPT)
    elif group == "greek":
        letter = next((sign for name, sign in _CIRCLE_LETTERS.items() if name in text), text[0])
        yield "word", letter + _index(text).translate(_TO_SUBSCRIPT)
    elif group == "name":
        yield "name", "".join(map(_point, re.findall(_POINT, text)))
    elif text not in _SILENT and group != "tie":
        spelling = text.lower() if group == "word" else text
        spelling = _STANDARD.get(spelling, "_" if text[0] == "_" else spelling.lstrip("\\"))
        glued = _GLUED.fullmatch(spelling)
        for word in filter(None, glued.groups() if glued else [spelling]):
            yield "word" if word[0].isalpha() else "sign", word


def _index(text: str) -> str:
    digits = re.search("[0-9]+", text.translate(_FROM_SCRIPT))
    return digits.group() if digits else ""


def _point(text: str) -> str:
    """O₁ for O1, O_1 and O_{1}. Only P1, P2, …, the points with no label, keep plain digits."""
    index = _index(text)
    if not text.startswith(f"P{index}"):
        index = index.translate(_TO_SUBSCRIPT)
    return text[0] + index + "′" * (text.count("′") + text.count("prime"))


def _drop_idle_braces(tokens: list[Token]) -> list[Token]:
    """Drop braces that only dress their contents, as in \\overline{AB} and \\text{ cm}."""
    opened: list[int] = []
    idle: set[int] = set()
    second_operands: set[int] = set()
    for index, token in enumerate(tokens):
        if token.text == "{":
            opened.append(index)
        elif token.text == "}" and opened:
            start = opened.pop()
            before = tokens[start - 1].text if start else ""
            if before == "frac":
                second_operands.add(index + 1)
            is_operand = before in ("frac", "sqrt", "^", "/") or start in second_operands
            if not is_operand and not any(t.text in "+-" for t in tokens[start:index]):
                idle |= {start, index}
    return [token for index, token in enumerate(tokens) if index not in idle]


def _join_names(tokens: list[Token]) -> list[Token]:
    """Close up letters that are written apart: A B C is ABC."""
    joined: list[Token] = []
    after_letter = False
    for token in tokens:
        is_letter = token.kind == "name" and len(token.names) == 1
        if is_letter and after_letter:
            joined[-1] = replace(joined[-1], text=joined[-1].text + token.text, end=token.end)
        else:
            joined.append(token)
        after_letter = is_letter
    return joined


def _mark_angles(tokens: list[Token]) -> list[Token]:
    """Read < as the angle sign, unless it stands between two things that it could compare."""
    for index, token in enumerate(tokens[:-1]):
        if token.text != "<":
            continue
        before, after = tokens[index - 1] if index else None, tokens[index + 1]
        compares = before is not None and (
            before.kind in ("number", "name")
            or before.text in ("°", ")", "}")
            or (before.kind == "word" and len(before.text) == 1 and before.text != "m")
        )
        if len(after.names) == 3 or not compares:
            tokens[index] = replace(token, kind="word", text="angle")
    return tokens
