"""Draw a story about upright things as a figure in a vertical plane."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Part,
    Unknown,
    angle,
    apply,
    evaluate,
    is_constant,
    length,
    walk,
)
from geotrace.algebra.units import bare
from geotrace.figure.facts import Equation, Relation, sides_of
from geotrace.figure.geometry import Point
from geotrace.language.discourse import Discourse, Misfit, require, segment
from geotrace.language.lexicon import FLYERS
from geotrace.language.stories.told import Link, Site, Told
from geotrace.language.words import PERSON

Key = tuple[str, str]
SIGHTINGS = ("elevation", "depression", "sun")
STEP = 100.0  # the sketch's pixels between two things, and between two levels
_OBSERVER = Site("point")


@dataclass
class _Sketch:
    """Columns that stand on a level ground line, each with its points from the ground up."""

    state: Discourse
    spots: dict[str, Point] = field(default_factory=dict)
    lines: list[tuple[str, ...]] = field(default_factory=list)

    def at(self, x: float, y: float) -> str:
        spot = Point(x * STEP, -y * STEP)
        name = next((name for name, other in self.spots.items() if other == spot), None)
        name = name or self.state.new_point()
        self.spots[name] = spot
        return name

    def join(self, *names: str) -> None:
        if not any(set(names) <= set(line) for line in self.lines):
            self.lines.append(names)

    def level(self, low: str, high: str) -> str:
        """The point below `high` that is level with `low`."""
        corner = self.at(self.spots[high].x / STEP, -self.spots[low].y / STEP)
        if self.spots[low].y:
            feet = [self.at(self.spots[name].x / STEP, 0) for name in (corner, low)]
            self.join(low, corner)
            self.state.assume(Relation("rectangle", (Part("polygon", (low, corner, *feet)),)))
        return corner

    def finish(self, *grounds: Sequence[str]) -> None:
        """Draw the ground and the columns, and hand the drawing over."""
        grounds = grounds or [[name for name, spot in self.spots.items() if not spot.y]]
        for ground in grounds:
            ground = sorted(ground, key=lambda name: self.spots[name].x)
            self.join(*ground)
            for foot in ground:
                column = [name for name, spot in self.spots.items() if spot.x == self.spots[foot].x]
                if len(column) > 1:
                    column.sort(key=lambda name: -self.spots[name].y)
                    self.join(*column)
                    along = ground[0] if foot != ground[0] else ground[-1]
                    self.state.assume(
                        Relation("perpendicular", (segment(column[-1], foot), segment(foot, along)))
                    )
        self.state.sketch, self.state.runs = self.spots, tuple(self.lines)


def draw_story(state: Discourse) -> None:
    """Give each of the story's quantities its measure in a figure."""
    expressions = [
        *(side for fact in state.facts for side in sides_of(fact)),
        *(g.value for g in state.goals),
    ]
    found = list(dict.fromkeys(n for e in expressions for n in walk(e) if isinstance(n, Told)))
    found.sort(key=lambda each: each.at)
    if state.drawing.points or not found:
        return _as_pictured(state, found)
    kinds = {each.kind for each in found}
    sightings = [each for each in found if each.kind in SIGHTINGS]
    has_slant = (
        "length" in kinds or kinds & {"ground", "wall"} or state.says("ladder", "ramp", "break")
    )
    heights = {each.sites[0].thing for each in found if each.kind == "height" and each.sites[0]}
    if "shadow" in kinds and len(sightings) < 2:
        meanings = _shadows(state, found)
    elif (
        len(heights) == 2
        and not sightings
        and not kinds & {"ground", "wall"}
        and "ladder" not in state.words
    ):
        meanings = _two_tops(state, found)
    elif has_slant and len(sightings) < 2 or not sightings:
        meanings = _leaning(state, found)
    else:
        meanings = _Sightings(state, found).meanings()
    state.defined = {**state.defined, **meanings}
    state.labels = {**{meaning: each.name for each, meaning in meanings.items()}, **state.labels}  # type: ignore[union-attr]


def _as_pictured(state: Discourse, found: list[Told]) -> None:
    """A story whose measures are all in its picture asks for the one unknown there."""
    if found:
        require(
            len(found) == len(state.drawing.unknowns) == 1
            and state.goals
            and found[0] == state.goals[0].value
        )
        unknown = Unknown(state.drawing.unknowns[0])
        state.warn(f"The {found[0].name} was taken to be the picture's {unknown}.")
        state.defined = {**state.defined, found[0]: unknown}


def _is_aloft(site: Site | None) -> bool:
    return site is not None and (site.end == "top" and site.noun != PERSON or site.noun in FLYERS)


def _leaning(state: Discourse, found: list[Told]) -> dict[Expression, Expression]:
    """One right triangle: a ladder, a ramp, a taut string or a broken tree."""
    sketch = _Sketch(state)
    foot, corner, top = sketch.at(1.5, 0), sketch.at(0, 0), sketch.at(0, 2)
    sketch.join(foot, top)
    sketch.finish()
    meanings: dict[Expression, Expression] = {}
    for each in found:
        site = each.sites[0] if each.sites else None
        require(
            each.kind not in ("nearer", "farther", "shadow")
            and not (
                each.kind == "height"
                and site
                and site.noun == PERSON
                and not state.says("reach", "climb", "walk")
            )
        )
        if each.kind == "height":
            is_whole = (
                state.says("break")
                and site
                and site.is_tall
                and state.words[each.at] != "at"
                and "break" not in state.words[each.at : each.at + 8]
            )
            meanings[each] = (
                apply("+", length(corner, top), length(top, foot))
                if is_whole
                else length(corner, top)
            )
            if (
                site
                and site.is_tall
                and site.noun not in FLYERS
                and not state.says(
                    "top", "reach", "break", "up", "above", "high", "rise", "elevation"
                )
            ):
                state.warn(f"The top of {site} was taken to be where it is touched.")
        elif (
            each.kind in ("length", "direct")
            or each.kind == "distance"
            and sum(map(_is_aloft, each.sites)) == 1
            and not state.says("break")
        ):
            meanings[each] = length(foot, top)
        elif each.kind in ("distance", "run", "apart"):
            meanings[each] = length(foot, corner)
        else:
            meanings[each] = (
                angle(foot, top, corner) if each.kind == "wall" else angle(top, foot, corner)
            )
    _require_distinct(state, meanings)
    return meanings


def _require_distinct(state: Discourse, meanings: dict[Expression, Expression]) -> None:
    """Something that is given is not also what is asked for, or the story has been mistaken."""
    asked = {meanings.get(goal.value) for goal in state.goals}
    given = {meanings.get(side) for fact in state.facts for side in sides_of(fact)} - {None}
    require(not asked & given)


def _two_tops(state: Discourse, found: list[Told]) -> dict[Expression, Expression]:
    """Two uprights, and the line from the top of one to the top of the other."""
    heights = [each for each in found if each.kind == "height"]
    values = [_value(state, each) for each in heights]
    require(len(heights) == 2 and None not in values and values[0] != values[1])
    low, high = sorted(heights, key=lambda each: _value(state, each) or 0)
    sketch = _Sketch(state)
    tops, feet = (sketch.at(0, 1), sketch.at(2, 2.5)), (sketch.at(0, 0), sketch.at(2, 0))
    sketch.level(*tops)
    sketch.join(*tops)
    sketch.finish()
    meanings: dict[Expression, Expression] = {
        low: length(feet[0], tops[0]),
        high: length(feet[1], tops[1]),
    }
    for each in (each for each in found if each.kind != "height"):
        is_direct = each.kind in ("length", "direct") or all(map(_is_aloft, each.sites or [None]))
        meanings[each] = length(*tops) if is_direct else length(*feet)
    _require_distinct(state, meanings)
    return meanings


def _value(state: Discourse, quantity: Told) -> float | None:
    for fact in state.facts:
        if isinstance(fact, Equation) and fact.left == quantity and is_constant(fact.right):
            return evaluate(bare(fact.right, {}))
    return None


def _shadows(state: Discourse, found: list[Told]) -> dict[Expression, Expression]:
    """Each thing and its shadow make a right triangle, and the light makes them similar."""
    owners = [each.sites[0] for each in found if each.kind in ("height", "shadow")]
    require(all(owners))
    things = list(dict.fromkeys(site.thing for site in owners if site))
    gaps = [each for each in found if each.kind in ("distance", "run", "apart")]
    require(len(things) in (1, 2) and (not gaps or len(things) == 2))
    sketch, meanings = _Sketch(state), dict[Expression, Expression]()
    if gaps:
        things.sort(key=lambda thing: thing[0] == PERSON)
        require(things[1][0] == PERSON)
        feet, tops = [sketch.at(0, 0), sketch.at(2, 0)], [sketch.at(0, 3), sketch.at(2, 1)]
        tips = [sketch.at(3, 0)] * 2
        sketch.join(*tops, tips[0])
        sketch.finish()
        if not state.says("lamp", "lamppost", "streetlight", "light", "tip", "coincide", "fall"):
            state.warn("The two shadows were taken to end at one point.")
        meanings |= dict.fromkeys(gaps, length(*feet))
    else:
        sizes = [(3.0 * i, 2 - 0.7 * i) for i in range(len(things))]
        feet, tops = [sketch.at(x, 0) for x, _ in sizes], [sketch.at(x, h) for x, h in sizes]
        tips = [sketch.at(x + 0.8 * h, 0) for x, h in sizes]
        for top, tip in zip(tops, tips, strict=True):
            sketch.join(top, tip)
        sketch.finish(*zip(feet, tips, strict=True))
        for first, second in pairwise(zip(tops, tips, feet, strict=True)):
            state.assume(Equation(angle(*first), angle(*second)))
    for each in found:
        if each.kind in (*SIGHTINGS, "ground"):
            meanings[each] = angle(tops[0], tips[0], feet[0])
        elif each not in meanings:
            require(each.kind in ("height", "shadow") and each.sites[0])
            index = things.index(each.sites[0].thing)  # type: ignore[union-attr]
            meanings[each] = length(feet[index], (tops if each.kind == "height" else tips)[index])
    _require_distinct(state, meanings)
    return meanings


class _Sightings:
    """Lines of sight, each between a higher place and a lower one."""

    def __init__(self, state: Discourse, found: list[Told]) -> None:
        self.state, self.found = state, found
        self.links = [link for link in state.links if isinstance(link, Link)]
        self.stacked: dict[Key, Key] = dict(state.stacked)  # type: ignore[arg-type]
        self.measured = {
            each.sites[0].thing for each in found if each.kind == "height" and each.sites[0]
        }
        self.sights: dict[Told, tuple[Site, Site]] = {}
        for each in (each for each in found if each.kind in SIGHTINGS):
            self.sights[each] = self._ends(each)
        require(len(self.sights) < 3)

    def _linked(self, sighting: Told, *words: str) -> list[Site]:
        """The places that follow some words in a sighting's sentence, the likeliest first."""
        later = [
            other.at
            for other in self.found
            if other.kind in SIGHTINGS and other.at > sighting.at + 1
        ]
        links = [
            link for link in self.links if link.sentence == sighting.sentence and link.word in words
        ]
        after = [
            link
            for link in links
            if sighting.at < link.at < min(later, default=len(self.state.words))
        ]
        before = [link for link in links if link.at < sighting.at]
        is_opening = (
            words[0] == "from"
            and any(link.at < sighting.at for link in links)
            and not any(
                link.at - sighting.at < 8 and self.state.words[link.at] == "from" for link in after
            )
        )
        return [
            link.site for link in (before[::-1] + after if is_opening else after + before[::-1])
        ]

    def _settled(self, site: Site) -> Site:
        """Someone of no stated height who stands on a thing is at its top."""
        if site.thing in self.stacked and not site.is_tall and site.thing not in self.measured:
            noun, which = self.stacked[site.thing]
            return Site(noun, "top", which)
        is_bare = not site.is_tall and site.thing not in self.measured
        if (
            is_bare
            and (PERSON, "") in self.measured
            and site.noun in (PERSON, "point", "ground")
            and self._looks_up
        ):
            return Site(PERSON, "top", site.which if site.noun == "point" else "")
        return replace(site, end="foot" if is_bare else site.end or "top", plural=False)

    def _ends(self, sighting: Told) -> tuple[Site, Site]:
        """The higher place and the lower."""
        self._looks_up = sighting.kind != "depression"
        origins, targets = self._linked(sighting, "from", "on"), self._linked(sighting, "of")
        is_second = any(other.at == sighting.at - 1 for other in self.sights)
        if (
            is_second
            and len(targets) > 1
            and targets[0].thing == targets[1].thing
            or is_second
            and len(targets) > 1
            and targets[0].is_tall == targets[1].is_tall
            and targets[0].thing != targets[1].thing
            and targets[1].end
        ):
            targets = targets[1:]
        highs, lows = (targets, origins) if self._looks_up else (origins, targets)
        highs = [
            site for site in map(self._settled, highs) if site.is_tall or site.thing in self.stacked
        ]
        highs = [s for s in highs if s.end == "top" or s.thing in self.stacked] or highs
        last = list(self.sights.values())[-1:]
        if last and not self._looks_up and list(self.sights)[-1].kind == "elevation":
            highs = highs[:1] if highs and highs[0].thing == last[0][1].thing else [last[0][1]]
        named = [self._settled(link.site) for link in self.links if link.site.is_tall]
        person = self._settled(Site(PERSON))
        defaults = [
            *(ends[0] for ends in last),
            *[person]
            * (not self._looks_up and person.end == "top" and (PERSON, "") in self.stacked),
            *named,
        ]
        require(highs or defaults or self.state.says("shadow"))
        high = (highs or defaults)[0]
        high = high if high.thing in self.stacked else replace(high, end="top")
        lows = [
            site
            for site in map(self._settled, lows)
            if self._column(site.thing) != self._column(high.thing)
        ]
        if not lows and last and (last[0][0] != high):
            lows = [
                last[0][1]
                if self._column(last[0][1].thing) != self._column(high.thing)
                else replace(last[0][0], end="foot")
            ]
        low = lows[0] if lows else self._settled(_OBSERVER if self._looks_up else Site("object"))
        if self._looks_up and not lows and self.stacked.get((PERSON, "")) not in (None, high.thing):
            low = person
        if (high, low) in self.sights.values():
            low = replace(low, which="second")
        return high, low

    def _column(self, thing: Key) -> Key:
        return self._column(self.stacked[thing]) if thing in self.stacked else thing

    def _places(self) -> dict[Key, float]:
        """How far along the ground each column stands."""
        state, sights = self.state, list(self.sights.values())
        columns = list(dict.fromkeys(self._column(site.thing) for ends in sights for site in ends))
        if len(columns) == 2:
            return dict(zip(columns, (0.0, 2.0), strict=True))
        require(len(columns) == 3)
        pairs = [{self._column(site.thing) for site in ends} for ends in sights]
        (shared,) = pairs[0] & pairs[1]
        first, second = (next(iter(pair - {shared})) for pair in pairs)
        moves = {each.kind for each in self.found} & {"nearer", "farther"}
        is_across = (
            state.says("opposite", "either", "between") and not moves and not state.says("behind")
        )
        is_across = (
            is_across
            and (not state.says("same") or state.says("opposite", "either"))
            and not (
                state.says("between")
                and not state.says("opposite", "either")
                and shared == self._column(sights[0][0].thing)
            )
        )
        if is_across:
            return {shared: 0.0, first: -2.0, second: 3.0}
        if not (
            moves
            or state.says("same", "behind", "towards", "approach", "shadow", "increase", "change")
        ):
            state.warn("The two places were taken to be in line, on the same side.")
        sizes = [_value(state, each) for each in self.sights]
        is_first_nearer = "farther" in moves if moves else None not in sizes and sizes[0] > sizes[1]  # type: ignore[operator]
        require(moves or None not in sizes)
        return {
            shared: 0.0,
            first: 3.0 - 1.5 * is_first_nearer,
            second: 1.5 + 1.5 * is_first_nearer,
        }

    def _tops(self) -> dict[Key, float]:
        """How high each thing's top is drawn."""
        things = (
            {site.thing for ends in self.sights.values() for site in ends}
            | set(self.stacked)
            | set(self.stacked.values())
        )
        tops = {thing: 0.5 if thing[0] == PERSON else 1.2 for thing in things}
        for _ in range(3):
            for high, low in self.sights.values():
                thing = self.stacked[high.thing] if high.end == "foot" else high.thing
                tops[thing] = max(tops[thing], 1.2 + (tops[low.thing] if low.end == "top" else 0))
            for thing, under in self.stacked.items():
                tops[thing] = max(tops[thing], tops[under] + 0.7)
        return tops

    def meanings(self) -> dict[Expression, Expression]:
        self.places, self.tops, self.sketch = self._places(), self._tops(), _Sketch(self.state)
        meanings: dict[Expression, Expression] = {}
        for each, (high, low) in self.sights.items():
            upper, lower = self._point(high), self._point(low)
            self.sketch.join(lower, upper)
            meanings[each] = angle(upper, lower, self.sketch.level(lower, upper))
        for place in self.places.values():
            self.sketch.at(place, 0)
        meanings |= {each: self._measure(each) for each in self.found if each not in meanings}
        people = [
            site for _, site in self.sights.values() if site.noun == PERSON and site.end == "top"
        ]
        for first, _second in pairwise(dict.fromkeys(people)):
            self.sketch.lines = [
                line
                for line in self.sketch.lines
                if not all(
                    self.sketch.spots[n].y == self.sketch.spots[line[0]].y != 0 for n in line
                )
            ]
            eyes = sorted(
                (
                    n
                    for n, spot in self.sketch.spots.items()
                    if spot.y == self.sketch.spots[self._point(first)].y
                ),
                key=lambda n: self.sketch.spots[n].x,
            )
            self.sketch.join(*eyes)
        self.sketch.finish()
        _require_distinct(self.state, meanings)
        return meanings

    def _known(self, site: Site | None) -> Site | None:
        """The site as the sightings know it, if they do: "the tower" may be "the tower AB"."""
        known = [each for ends in self.sights.values() for each in ends] + [
            Site(n, "", w) for n, w in (*self.stacked, *self.stacked.values())
        ]
        if site is None:
            return None
        if site.thing in self.stacked and not site.is_tall and site.thing not in self.measured:
            return self._settled(site)
        same = [each for each in known if each.thing == site.thing] or [
            each for each in known if each.noun == site.noun and not site.which
        ]
        return replace(site, which=same[0].which) if same else None

    def _point(self, site: Site) -> str:
        place = self.places[self._column(site.thing)]
        if site.end == "top":
            return self.sketch.at(place, self.tops[site.thing])
        return self.sketch.at(
            place, self.tops[self.stacked[site.thing]] if site.thing in self.stacked else 0
        )

    def _measure(self, each: Told) -> Expression:
        highs = list(dict.fromkeys(high.thing for high, _ in self.sights.values()))
        known = [self._known(site) for site in each.sites]
        if each.kind == "height":
            site = known[0] if known[0] and (known[0].is_tall or known[0].noun == PERSON) else None
            if site is None:
                require(
                    len(highs) == 1
                    and not (each.sites[0] and each.sites[0].noun == PERSON and self._looks_up)
                )
                if each.sites[0] and each.sites[0].is_tall:
                    self.state.warn(
                        f"The height of {each.sites[0]} was taken to be that of what is sighted."
                    )
                site = Site(highs[0][0], "", highs[0][1])
            top = self._point(replace(site, end="top"))
            is_from_ground = site.end == "top" and site.noun != PERSON
            return length(
                self.sketch.at(self.places[self._column(site.thing)], 0)
                if is_from_ground
                else self._point(replace(site, end="foot")),
                top,
            )
        is_aloft = [_is_aloft(site) for site in each.sites]
        is_flying = any(site and site.noun in FLYERS for site in each.sites)
        if (
            each.kind in ("direct", "length")
            or each.kind == "distance"
            and any(is_aloft)
            and (
                is_flying
                or len(each.sites) == len([s for s in each.sites if s])
                and not any(s and s.end == "foot" for s in each.sites)
                and self.state.words[each.at] in ("distance", "how")
            )
        ):
            require(len(self.sights) == 1)
            if is_flying and each.kind == "distance":
                self.state.warn("The distance was taken along the line of sight.")
            return length(*map(self._point, next(iter(self.sights.values()))))
        require(
            each.kind not in ("ground", "wall", "shadow")
            or each.kind == "shadow"
            and len(self.places) == 2
        )
        return length(*(self.sketch.at(place, 0) for place in self._ground_between(each, known)))

    def _ground_between(self, each: Told, known: list[Site | None]) -> list[float]:
        places = list(self.places.values())
        if len(places) == 2:
            return places
        if each.kind in ("apart", "nearer", "farther"):
            return places[1:]
        named = list(dict.fromkeys(self.places[self._column(site.thing)] for site in known if site))
        if len(named) == 2 and (
            0.0 not in named
            or not self.state.goals
            or each.at < list(self.sights)[-1].at
            or any(s and s.which for s in known)
        ):
            return named
        sites = [site for site in each.sites if site]
        if pick := next(
            (site.which for site in sites if site.which in ("nearer", "farther")), None
        ):
            return [0.0, (min if pick == "nearer" else max)(places[1:], key=abs)]
        if each.at > list(self.sights)[-1].at:
            self.state.warn("The distance was taken from the place first spoken of.")
        if 0.0 not in named:
            raise Misfit
        return places[:2]
