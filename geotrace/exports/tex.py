"""A figure's writing as TeX that prints it, and does nothing else."""

from __future__ import annotations

import re
import unicodedata

from geotrace.figure.drafting.typesetting import is_formula, runs_of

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
    **{"∆": r"\triangle", "▱": r"\diamond", "⌒": r"\frown", "→": r"\to", "µ": r"\mu"},
    **{"º": r"{}^\circ", "⅓": r"\frac13", "⅔": r"\frac23", "∦": r"\not\parallel"},
    "∴": r"\ldotp\raise.8ex\hbox{.}\ldotp",
    **{sign: sign for sign in "<>|"},
}
TEXT = {
    **{sign: "\\" + sign for sign in "#%&_"},
    **{"$": r"{\upshape\char36}", "^": r"\^{}", "~": r"\~{}", '"': "''", "`": "{`}", "-": "{-}"},
    **{"“": "``", "”": "''", "‘": "{`}", "’": "'", "–": "{--}", "—": "{---}"},
    **{"£": r"\pounds{}", "€": r"\texteuro{}", "₦": r"\textnaira{}", "₹": "Rs~"},
    **{"¥": r"\textyen{}", "¢": r"\textcent{}"},
}
# Accents that every TeX engine takes as they are typed.
ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"
_TOKEN = re.compile("√[0-9.]+|[₀-₉]+|[²³]+|.")


def typeset(text: str) -> str:
    r"""A name or a measure in maths mode, and anything else as text.

    >>> print(typeset("4√3 cm²"), typeset("(2x + 5)°"), typeset("A₁₂"), typeset("not to scale"))
    $4\sqrt{3}\,\mathrm{cm}^{2}$ $(2x + 5)^\circ$ $A_{12}$ not to scale
    """
    if not is_formula(text) or not re.search(r"[\d₀-₉α-ω]|^[^ ]{,2}$|^. ", text):
        return escape(text)
    pieces: list[str] = []
    for words, italic in runs_of(text):
        is_word = words.isascii() and words.isalpha() and not italic
        pieces += [rf"\mathrm{{{words}}}"] if is_word else map(_in_maths, _TOKEN.findall(words))
    formula = ""
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece == " " and not {before, after} & set("+-="):
            piece = r"\,"
        # A second script, as in 5°′, needs something of its own to stand on.
        is_script = piece[0] in "^_'" and before[:1] in ("^", "_", "'") and piece + before != "''"
        is_run_on = piece[0].isalpha() and re.search(r"\\[a-z]+$", formula)
        formula += "{}" * is_script + " " * bool(is_run_on) + piece
    return f"${formula}$"


def _in_maths(token: str) -> str:
    if token[0] == "√" and token[1:]:
        return rf"\sqrt{{{token[1:]}}}"
    if token[0] in "²³₀₁₂₃₄₅₆₇₈₉":
        return f"{'^' if token[0] in '²³' else '_'}{{{unicodedata.normalize('NFKC', token)}}}"
    return token if token.isascii() else MATH.get(token, "?").removeprefix("{}")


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
    if char in TEXT:
        return TEXT[char]
    letters = unicodedata.normalize("NFD", char)
    base, accents = letters[0], letters[1:]
    if char.isascii() or (ord(char) < 0x180 and accents and accents[0] in ACCENTS):
        return char
    # XeTeX and LuaTeX print any character; pdfTeX would stop at it.
    stand_in = base if base.isalpha() and base.isascii() else "?"
    return rf"\ifdefined\Umathcode {char}\else {stand_in}\fi{{}}"
