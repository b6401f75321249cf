"""What a language model's reply comes to: a program, or an answer that it states."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from geotrace.errors import ProgramError
from geotrace.solver.programs import OPERATORS, execute

_OPERATORS = {name for table in OPERATORS.values() for name in table}
_STATED = re.compile(
    r"\\boxed\{((?:[^{}]|\{[^{}]*\})+)\}|<answer>(.*?)</answer>|\b[Aa]nswer(?: is:?|:)([^\n]+)",
    re.S,
)


def final_part(reply: str) -> str:
    """A reply less its reasoning: the last fenced block, or else what follows `</think>`."""
    reply = reply.rpartition("</think>")[2]
    blocks = re.findall(r"```[^\n`]*\n(.*?)```", reply, re.S)
    return (blocks[-1] if blocks else reply).strip()


def program_in(reply: str) -> str | None:
    """The program that a reply is, if it begins as one does.

    >>> program_in("<think>Halve it.</think>Program: g_half  N_0"), program_in("It is 25.")
    ('g_half N_0', None)
    """
    words = final_part(reply).rpartition("Program:")[2].split()
    return " ".join(words) if words and words[0] in _OPERATORS else None


def program_result(program: str | None, numbers: Sequence[str | float]) -> float | None:
    """What a program gives on a problem's numbers; None if it does not run."""
    try:
        value = execute(program, numbers).value if program else math.nan
    except ProgramError:
        return None
    return value if math.isfinite(value) else None


def stated_answer(reply: str) -> float | None:
    r"""The last value in `\boxed{}`, in `<answer>` tags or after "answer is"; or a bare one.

    >>> stated_answer(r"So it is \boxed{\frac{5}{2}}."), stated_answer("The answer is 65°.")
    (2.5, 65.0)
    >>> stated_answer(r"\boxed{\angle ACB = 55^{\circ}}"), stated_answer(r"<think>\boxed{55}")
    (55.0, None)
    """
    if reply.count("<think>") > reply.count("</think>"):
        return None
    stated = ["".join(groups) for groups in _STATED.findall(reply)]
    text = (stated[-1] if stated else final_part(reply)).strip(" \n.$*")
    text = re.sub(r"^(?:m? ?\\angle|∠)? *[A-Za-z]{1,3} *= *", "", text)
    text = re.sub(r"\s*(?:°|\^\{?\\circ\}?|degrees|[cdkm]?m[²2]?)$", "", text)
    return program_result("g_equal N_0", [text])
