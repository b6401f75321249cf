"""What a row of print says. Its mathematics is lifted out and read by itself, and the rest comes
from the PDF's text layer where that covers the ink, or else from OCR."""

from __future__ import annotations

import bisect
import re
import statistics
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, union, window
from geotrace.perception.annotation.recognition import load_recognizer
from geotrace.perception.annotation.spelling import written
from geotrace.perception.layout import ocr
from geotrace.perception.layout.blots import Blot, PageInk, corners, linked, overlapping, square
from geotrace.perception.layout.maths import (
    holes_in,
    is_arc,
    is_degree,
    is_stroke,
    sign_of,
    under_root,
)
from geotrace.perception.layout.mending import END, OVER, mended
from geotrace.perception.layout.typeface import Characters, Typeface
from geotrace.perception.layout.wording import UNREAD
from geotrace.processing.pdf import Letter

# In capitals' heights: the paper that OCR sees above and below the baseline, and the least space.
ABOVE, BELOW, SPACE = 1.4, 0.45, 0.3
# OCR's time goes by the width of a line, and it reads one narrowed to this share no worse.
NARROWED = 0.8
# A row of no more blots than this is read whole, and is not narrowed.
FEW_BLOTS = 8
# The least confidence at which the figures' recogniser is believed, for a few characters alone.
SURE = 0.85
# In capitals' heights: a small letter such as x is lower than this.
SMALL_LETTER = 0.8
# Likewise, the least by which a power stands above the line.
RAISED_BY = 0.33
# A blot that is this many capitals high and wide is a fraction whose parts have run together.
STACKED = 1.42, 0.42
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PART = re.compile(r"[1-9]\d*|[A-Z]{2}|[a-km-zπ]")


class Baseline(NamedTuple):
    """The line that a row stands on, through (0, y), and the height of its capitals."""

    y: float
    slope: float
    capital: float

    def at(self, x: float) -> float:
        return self.y + self.slope * x


class Transcriber:
    def __init__(self, ink: PageInk, letters: Sequence[Letter] = ()) -> None:
        self.ink, self.letters = ink, letters
        self.boxes = corners(letter.box for letter in letters)
        self.typeface = Typeface(ink)

    def read(self, blots: Sequence[Blot]) -> str:
        text = mended(self._read(blots, self.ink.unit))
        if len(blots) <= 2 and not re.search(r"[A-Za-z\d°=∠△⊥∥⊙]", text):
            # OCR may make nothing of a digit that stands alone.
            alone = read_alone(self._darkness(blots, grown(union(b.box for b in blots), 1)))
            return alone if alone.isdigit() else text
        return text

    def _read(self, blots: Sequence[Blot], usual: float = 0.0) -> str:
        line = _baseline(blots, usual)
        lifted = self._lifted(blots, line)
        taken = {blot for group, _ in lifted for blot in group}
        rest = [blot for blot in blots if blot not in taken]
        characters = self._from_layer(rest, line) if rest else []
        if rest and not characters:
            for stack in _stacks(rest, line) if usual else ():
                if text := self._run_together(stack, line):
                    lifted.append((stack, text))
                    rest = [blot for blot in rest if blot not in stack]
            if (
                not usual
                and not lifted
                and (text := read_alone(self._darkness(rest, grown(union(b.box for b in rest), 1))))
            ):
                return text
            characters = self._from_print(rest, line) if rest else []
            if lifted and all(blot.box.height < SPACE * line.capital for blot in rest):
                characters = [(x, text) for x, text in characters if text != UNREAD]
        standing = [blot.box for blot in blots if blot.form != "overline"]
        for group, text in lifted:
            box = union(blot.box for blot in group)
            if group[0].form == "overline":
                characters += [(box.left, text), (box.right, END)]
            else:
                characters = _with_insert(characters, box, text, standing, line.capital)
        return "".join(text for _, text in sorted(characters, key=lambda pair: pair[0]))

    def _lifted(self, blots: Sequence[Blot], line: Baseline) -> list[tuple[list[Blot], str]]:
        """The blots that are not plain characters on the line, and what they say."""
        lifted: list[tuple[list[Blot], str]] = []
        powers: list[list[Blot]] = []
        ordered = sorted(blots, key=lambda blot: blot.box.left)
        # A problem's number may stand higher than a first line that has a root or a fraction.
        first = next((k for k, blot in enumerate(ordered) if not _is_raised(blot, (), line)), 0)
        for index, blot in enumerate(ordered):
            box = blot.box
            if blot.form != "plain":
                after = ordered[index + 1 : index + 2]
                close = bool(after) and after[0].box.left - box.right < 1.5 * SPACE * line.capital
                is_factor = close and after[0].box.height > 0.5 * line.capital
                lifted.append(([blot], self._compound(blot, is_factor)))
            elif index > first and _is_raised(blot, ordered[max(0, index - 2) : index + 3], line):
                if is_degree(self.ink.shape(blot), line.capital):
                    lifted.append(([blot], "°"))
                elif box.height >= 0.47 * line.capital and box.width >= 0.27 * line.capital:
                    if powers and powers[-1][-1] is ordered[index - 1]:
                        powers[-1].append(blot)
                    else:
                        powers.append([blot])
            elif index and self._are_parallels(ordered[index - 1], blot, line):
                lifted.append(([ordered[index - 1], blot], "∥"))
            elif box.height >= 0.55 * line.capital and (sign := sign_of(self.ink.shape(blot))):
                # A small a may pass for a triangle, but no name in capitals follows it.
                heights = [b.box.height / line.capital for b in ordered[index : index + 3]]
                is_large = max(heights[0], min(heights[1:], default=0)) > SMALL_LETTER
                # A z that has lost its top is an angle, with a scrap over it.
                is_whole = not any(
                    _is_over(other, blot) for other in ordered[index - 1 : index + 2]
                )
                if (sign != "△" or is_large) and (is_large or is_whole):
                    lifted.append(([blot], sign))
        for power in powers:
            text = self._read(power).strip()
            if text in ("0", "o", "O") or text.isdigit():
                lifted.append((power, "°" if text in "0oO" else text.translate(RAISED)))
            elif (
                re.fullmatch(r"(?!st|nd|rd|th)[a-z\d]+", text)
                and line.at(power[0].box.left) - power[0].box.top > 1.1 * line.capital
            ):
                lifted.append((power, f"^{text}" if len(text) == 1 else f"^({text})"))
        return lifted

    def _are_parallels(self, first: Blot, second: Blot, line: Baseline) -> bool:
        """Two like strokes that reach below the line, as "ll" does not."""
        one, other, slack = first.box, second.box, 0.1 * line.capital
        return (
            first.form == "plain"
            and max(abs(one.top - other.top), abs(one.bottom - other.bottom)) <= slack
            and other.height >= 0.9 * line.capital
            and other.bottom > line.at(other.left) + slack
            and all(is_stroke(self.ink.shape(blot)) for blot in (first, second))
        )

    def _compound(self, blot: Blot, is_factor: bool) -> str:
        if blot.form == "overline":
            return f" arc {OVER}" if is_arc(self.ink.shape(blot)) else OVER
        dot = min(0.35 * blot.box.height, 0.55 * self.ink.unit)
        if blot.form == "ring" and all(inner.box.height < dot for inner in blot.inner[0]):
            return "⊙"
        parts = [self._read(part).strip() for part in blot.inner]
        if blot.form == "ring" and (digits := re.fullmatch(r"[0O]? ?(\d) ?(\d?)", parts[0])):
            return f"({digits[1]}{digits[2]})"
        if blot.form != "fraction":
            return f"{'√' if blot.form == 'root' else ''}({parts[0]})"
        over, under = (
            p if re.fullmatch(r"[\d.]+|\w|[A-Z]+|√\([\d.]+\)", p) else f"({p})" for p in parts
        )
        # The space keeps a mixed number's whole part from running into its numerator.
        return f" ({over}/{under})" if is_factor else f" {over}/{under}"

    def _from_layer(self, blots: Sequence[Blot], line: Baseline) -> Characters:
        """Nothing, unless the layer has a sound character for every letter of the ink."""
        if not self.letters:
            return []
        whole, own = union(blot.box for blot in blots), corners(blot.box for blot in blots)
        near = np.flatnonzero(
            (self.boxes[:, :2] <= whole[2:]).all(1) & (self.boxes[:, 2:] >= whole[:2]).all(1)
        )
        theirs = self.boxes[near]
        meets = _holds_middle(own, theirs) | _holds_middle(theirs, own).T
        sized = (own[:, 2:] - own[:, :2]).max(1) > 0.3 * line.capital
        mine = np.zeros(self.ink.count, bool)
        mine[[blot.labels[0] for blot in blots]] = True
        chosen = []
        for letter in (self.letters[index] for index in near[meets.any(0)]):
            under = self.ink.labels[window(grown(letter.box, 1))]
            if 2 * mine[under].sum() >= np.count_nonzero(under):
                chosen.append(letter)
        if (sized & ~meets.any(1)).any() or not all(_is_sound(c.text) for c in chosen):
            return []
        # A power that touches its letter was not lifted out.
        return [
            (c.box.center.x, c.text.translate(RAISED))
            if c.text.isdigit() and c.box.bottom < line.at(c.box.left) - RAISED_BY * line.capital
            else (c.box.center.x, " " * c.spaced + _plain(c.text))
            for c in chosen
        ]

    def _darkness(self, blots: Sequence[Blot], box: Box) -> np.ndarray:
        """These blots alone, from 0 for paper to 1."""
        own = cv2.dilate(self.ink.mask(blots, box).view(np.uint8), square(3))
        darkness = (self.ink.darkness[window(box)] * own).astype(np.float32)
        return darkness / max(float(darkness.max()), 1)

    def _run_together(self, blots: Sequence[Blot], line: Baseline) -> str:
        """Of blots over one another: a root or a fraction whose parts touch its bar, or a number in
        larger print than its line; or else nothing."""
        box = union(blot.box for blot in blots)
        shape, darkness = self.ink.mask(blots, box), self.ink.darkness[window(box)] / 255
        if corner := under_root(shape, line.capital):
            covered = _read_part(darkness[corner[0] + 1 :, corner[1] :])
            return f"√({covered})" if covered else UNREAD
        high, wide = (side * line.capital for side in STACKED)
        if box.height < high or not wide <= box.width <= 2 * box.height:
            return ""
        if len(blots) == 1 and abs(box.bottom - line.at(box.center.x)) < 0.12 * line.capital:
            return digits if (digits := read_alone(darkness)).isdigit() else ""
        heights = (line.at(box.center.x) - box.top - np.arange(len(darkness))) / line.capital
        bar = np.flatnonzero((shape.mean(1) > 0.92) & (heights > 0.2) & (heights < 0.6))
        if not 0 < len(bar) <= 0.2 * line.capital + 1 or heights[0] < 1.02:
            return ""
        parts = [_read_part(darkness[: bar[0] - 1]), _read_part(darkness[bar[-1] + 2 :])]
        return " " + "/".join(parts) if all(parts) else UNREAD

    def _from_print(self, blots: Sequence[Blot], line: Baseline) -> Characters:
        """The words whose letters the page has shown before, and the rest by OCR."""
        if len(blots) <= FEW_BLOTS:
            return self._from_ocr(blots, line)
        glyphs = self.typeface.glyphs(blots, line[:2])
        if is_usual := abs(line.capital / self.ink.unit - 1) < 0.2:
            self.typeface.note_gaps(glyphs)
        words = self.typeface.words(glyphs)
        # OCR tells O from 0, and l from 1, by the word before.
        for index, word in enumerate(words[1:]):
            if not word.text and len(word.glyphs) <= 2:
                words[index] = words[index]._replace(text="")
        lefts = [float(glyphs.boxes[word.glyphs[0], 0]) for word in words]
        rights = [float(glyphs.boxes[word.glyphs, 2].max()) for word in words]
        read: Characters = []
        skipped = []
        for is_known, run in groupby(range(len(words)), lambda k: bool(words[k].text)):
            if is_known:
                known = list(run)
                # One of the two spaces round them is enough.
                stop = [*lefts, np.inf][known[-1] + 1] - 2
                skipped.append((lefts[known[0]], stop))
                for k in known:
                    read += [(lefts[k], " "), (lefts[k] + 1, words[k].text), (rights[k], " ")]
        if unknown := [index for word in words if not word.text for index in word.glyphs]:
            rest = [blot for index in unknown for blot in glyphs.blots[index]]
            seen = self._from_ocr(rest, line, skipped) + [(x, " ") for x, _ in skipped]
            seen.sort(key=lambda pair: pair[0])
            seen = self.typeface.respaced(glyphs, unknown, seen) if is_usual else seen
            self.typeface.learn(glyphs, unknown, seen)
            read += seen
        return read

    def _from_ocr(
        self, blots: Sequence[Blot], line: Baseline, skipped: Sequence[tuple[float, float]] = ()
    ) -> Characters:
        """The line is closed up over the `skipped` stretches, each from one x to another."""
        box = grown(union(blot.box for blot in blots), 2)
        left, top = max(0, round(box.left)), max(0, round(box.top))
        darkness = self._darkness(blots, box)
        scale = ocr.HEIGHT / ((ABOVE + BELOW) * line.capital)
        if scale < 0.7:
            darkness = cv2.GaussianBlur(darkness, (0, 0), 0.35 / scale)
        across, margin = scale * (NARROWED if len(blots) > FEW_BLOTS else 1), ocr.HEIGHT / 6
        rise = scale * (top - line.at(left) + ABOVE * line.capital)
        warp = np.array([[across, 0, margin], [-scale * line.slope, scale, rise]])
        size = round(across * darkness.shape[1] + 2 * margin), ocr.HEIGHT
        strip = cv2.warpAffine(darkness, warp, size, flags=cv2.INTER_CUBIC)
        places = left + (np.arange(size[0]) - margin) / across
        kept = np.ones(size[0], bool)
        for start, stop in skipped:
            if left < start < box.right:
                kept &= (places < start) | (places > stop)
        places = places[kept]
        read = [
            (float(places[min(round(x), len(places) - 1)]), _plain(character))
            for x, character in ocr.read_line(strip[:, kept].clip(0, 1))
        ]
        return self._checked(read or [(box.center.x, UNREAD)], blots, line)

    def _checked(self, read: Characters, blots: Sequence[Blot], line: Baseline) -> Characters:
        """What OCR read, held against the ink. It goes by context, so it mistakes the case of a
        lone x, takes θ for 0, and passes over what it does not expect."""
        shown = [index for index, (_, character) in enumerate(read) if character != " "] or [0]
        spots, capital = np.array([read[index][0] for index in shown]), line.capital
        missed, small = [], SMALL_LETTER * min(capital, self.ink.unit)
        for blot in blots:
            box = blot.box
            distances = np.abs(spots - box.center.x)
            x, character = read[index := shown[distances.argmin()]]
            rise = line.at(box.center.x) - box.top
            if max(box.width, box.height) > 0.5 * capital and rise > 0.3 * capital:
                if distances.min() > box.width / 2 + 0.55 * capital:
                    missed.append((box.center.x, UNREAD))
                elif not box.left <= x <= box.right:
                    continue
                elif character in "COSUVWXZ" and 0.5 * capital < box.height < small:
                    read[index] = x, character.lower()
                elif character in "0O" and box.width < 0.8 * box.height and self._is_theta(blot):
                    read[index] = x, "θ"
            elif (
                0.1 * capital <= min(box.width, box.height, rise)
                and box.height <= 0.3 * capital >= rise
            ):
                near = (c for x, c in read if 0 < box.center.x - x < 1.5 * capital)
                before = "".join(near).rstrip()[-1:]
                after = "".join(c for x, c in read if x >= box.center.x).lstrip()[:1]
                # The foot of a thin 4 may break off, but it lies under the rest.
                is_clear = sum(b.box.left < box.center.x < b.box.right for b in blots) == 1
                if before.isalnum() and (not after or ((before + after).isdigit() and is_clear)):
                    missed.append((box.center.x, "."))
        return read + missed + _missed_spaces(read, blots, capital)

    def _is_theta(self, blot: Blot) -> bool:
        """Its bar is level, where that of a slashed zero is not."""
        shape = self.ink.shape(blot)
        middle = shape[len(shape) * 2 // 5 : len(shape) * 3 // 5 + 1]
        return holes_in(shape) == 2 and bool(middle.mean(1).max() > 0.75)


def _missed_spaces(read: Characters, blots: Sequence[Blot], capital: float) -> Characters:
    """A space for each wide gap after a word where OCR left none, as it may before italics."""
    boxes = corners(sorted(blot.box for blot in blots))
    ends = np.maximum.accumulate(boxes[:-1, 2])
    gaps = boxes[1:, 0] - ends
    wide = gaps > max(SPACE * capital, 2.5 * np.median(gaps)) if len(gaps) > 5 else gaps > np.inf
    places = [x for x, _ in read]
    return [
        (x, " ")
        for x in (ends + gaps / 2)[wide].tolist()
        if 0 < (index := bisect.bisect(places, x)) < len(read)
        and read[index - 1][1].islower()
        and read[index][1].isalnum()
    ]


def _cropped(darkness: np.ndarray) -> np.ndarray | None:
    """Ink with a margin round it, and as dark as 1."""
    if not darkness.size or not darkness.any():
        return None
    left, top, width, height = cv2.boundingRect((darkness > 0.25 * darkness.max()).view(np.uint8))
    crop = np.pad(darkness[top : top + height, left : left + width], max(1, round(0.2 * height)))
    return np.asarray(crop / crop.max(), np.float32)


def read_alone(darkness: np.ndarray) -> str:
    """A few characters with no words round them, if the figures' recogniser is sure of them."""
    if (crop := _cropped(darkness)) is None:
        return ""
    (reading,) = load_recognizer().read([(255 - 255 * crop).astype(np.uint8)])
    plain = not re.search("[A-Zo]", reading.spelling)
    return written(reading.spelling) if plain and reading.confidence >= SURE else ""


def _read_part(darkness: np.ndarray) -> str:
    """A number, a letter or a length's name that was cut from under a root or from a fraction."""
    text = read_alone(darkness)
    if not _PART.fullmatch(text) and (crop := _cropped(darkness)) is not None:
        size = round(crop.shape[1] * ocr.HEIGHT / len(crop)), ocr.HEIGHT
        strip = cv2.resize(crop, size, interpolation=cv2.INTER_CUBIC).clip(0, 1)
        text = "".join(character for _, character in ocr.read_line(strip)).replace(" ", "")
    return text if _PART.fullmatch(text) else ""


def _stacks(blots: Sequence[Blot], line: Baseline) -> list[list[Blot]]:
    """Blots over one another that together are taller than a capital, and not narrow."""
    boxes = corners(blot.box for blot in blots)
    columns = boxes * (1, 0, 1, 0) + (0.15 * line.capital, 0, -0.15 * line.capital, 1)
    stacks = ((s, union(blot.box for blot in s)) for s in linked(blots, *overlapping(columns)))
    return [
        stack
        for stack, box in stacks
        if box.height > 1.05 * line.capital and box.width >= STACKED[1] * line.capital
    ]


def _baseline(blots: Sequence[Blot], usual: float) -> Baseline:
    """`usual` is the height of the page's capitals, for a row that may have none."""
    plain = [blot.box for blot in blots if blot.form in ("plain", "fraction")]
    boxes = plain or [blot.box for blot in blots]
    least = 0.45 * min(max(box.height for box in boxes), usual or np.inf)
    letters = sorted(box for box in boxes if box.height >= least)
    half = len(letters) // 2
    slopes = [
        (b.bottom - a.bottom) / max(b.center.x - a.center.x, 1)
        for a, b in zip(letters, letters[half:], strict=False)
    ]
    slope = statistics.median(slopes) if half >= 6 else 0.0
    y = statistics.median_high(box.bottom - slope * box.center.x for box in letters)
    heights = sorted(y + slope * box.center.x - box.top for box in letters)
    capital = max(heights[len(heights) * 7 // 8], 3)
    if heights[0] > 0.85 * heights[-1]:
        capital = max(capital, min(usual, capital / 0.68))
    return Baseline(y, slope, capital)


def _is_raised(blot: Blot, neighbours: Sequence[Blot], line: Baseline) -> bool:
    """Whether it hangs above the line with nothing under it, as the dot of an i has."""
    is_high = blot.box.bottom <= line.at(blot.box.center.x) - RAISED_BY * line.capital
    return is_high and not any(_is_over(blot, other) for other in neighbours)


def _is_over(blot: Blot, other: Blot) -> bool:
    box = blot.box
    shared = min(other.box.right, box.right) - max(other.box.left, box.left)
    least = min(0.3 * box.width, 0.9 * other.box.width)
    return other is not blot and other.form != "overline" and shared > least


def _with_insert(
    characters: Characters, box: Box, text: str, standing: list[Box], capital: float
) -> Characters:
    """Put back what was lifted out, with a space on each side only where the print has one."""
    x = box.center.x
    ordered = sorted(characters, key=lambda pair: pair[0])
    before, after = [c for c in ordered if c[0] < x], [c for c in ordered if c[0] >= x]
    while before and before[-1][1] == " ":
        before.pop()
    while after and after[0][1] == " ":
        after.pop(0)
    if after and "/" not in after[0][1]:
        after[0] = after[0][0], after[0][1].lstrip()
    gaps = (
        min((box.left - b.right for b in standing if b.center.x < box.left), default=0),
        min((b.left - box.right for b in standing if b.center.x > box.right), default=0),
    )
    lead, trail = (" " * (gap > SPACE * capital) for gap in gaps)
    is_power = text[0] in "°^⁰¹²³⁴⁵⁶⁷⁸⁹"
    return [*before, (x, ("" if is_power else lead) + text + trail), *after]


def _holds_middle(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    middles = (others[:, :2] + others[:, 2:]) / 2
    return ((boxes[:, None, :2] - 1 <= middles) & (middles <= boxes[:, None, 2:] + 1)).all(-1)


def _is_sound(character: str) -> bool:
    """A font of symbols with no table of their meanings gives these in their place."""
    return unicodedata.category(character)[0] != "C" and character not in "\ufffdÐÖ¹^@"


def _plain(character: str) -> str:
    """Ligatures, full-width forms, mathematical italics and letters that a speck has given a rare
    accent, as ordinary letters."""
    if "\u0100" <= character <= "\u024f":
        return unicodedata.normalize("NFD", character)[0].replace("ı", "i")
    return unicodedata.normalize("NFKC", character) if character >= "\ufb00" else character
