"""What stands over a page's problems, or over a section of them, under no number."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from geotrace.perception.annotation.boxes import share_inside
from geotrace.perception.layout import wording
from geotrace.perception.layout.headings import heading_of, matter_in
from geotrace.perception.layout.parts import Run
from geotrace.perception.layout.passages import with_answer_unit, without_furniture
from geotrace.perception.layout.relevance import conventions_set_by

_BULLET = re.compile(rf"^(?:[•●▪*·{wording.UNREAD}-] ?|\(?(?:\d\d?|[ivxIVX]+)[.)] )")
# A heading that leaves its lines as much a part of the text as any.
_ASIDE = re.compile(r"\W*(?:notes?|hints?)\W*", re.I)


class Preamble(NamedTuple):
    """`heading` is a section's, or empty at the top of a page. `notes` are lines that stand in a
    list of directions or under a heading such as "Formulae", and `lines` are the rest."""

    heading: str
    top: float
    lines: list[str]
    notes: list[str]


def preambles_in(lines: Sequence[Run], listed: Collection[Run]) -> list[Preamble]:
    """One for what is before the first section's heading, and then one for each. Examples and
    answers are left out. The `listed` runs are numbered entries that are no problems."""
    starts = [k for k, line in enumerate(lines) if heading_of(line.text) == "problems"]
    found = []
    for start, end in zip([-1, *starts], [*starts, len(lines)], strict=True):
        own = lines[start + 1 : end]
        stretches = [s for s in matter_in(own, is_front=True) if not _ASIDE.fullmatch(s[0].text)]
        under = {line: heading_of(stretch[0].text) for stretch in stretches for line in stretch}
        free, notes = [], []
        for line in own:
            is_listed = any(share_inside(run.box, line.box) > 0.9 for run in listed)
            if line in under or is_listed:
                notes += [_BULLET.sub("", line.text)] * (under.get(line, "notes") == "notes")
            elif not heading_of(line.text):
                free.append(line)
        texts = with_answer_unit([line.text for line in without_furniture(free)], free)
        heading, top = (lines[start].text, lines[start].box.top) if start >= 0 else ("", 0.0)
        # A heading may run on into a direction, as in "Section B: give answers in mm".
        tail = re.split(r"[:.(-] ?", heading, maxsplit=1)[-1].rstrip(")")
        notes += [tail] * bool(conventions_set_by(tail))
        found.append(Preamble(heading, top, texts, notes))
    return found
