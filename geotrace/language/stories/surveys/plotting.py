"""Draw a survey: its places must come to three, which are the corners of a triangle."""

from __future__ import annotations

from collections.abc import Sequence, Set

from geotrace.algebra.expression import Expression, Measure, Part, angle, length
from geotrace.figure.facts import Relation, parts_of
from geotrace.language.discourse import Discourse, only, point, require, segment
from geotrace.language.stories.sites import Site, listed, with_place_names
from geotrace.language.stories.story import Story
from geotrace.language.stories.surveys import readings
from geotrace.language.stories.surveys.landmarks import (
    RULES,
    SHORES,
    STATION,
    Abreast,
    Alias,
    Spoken,
    Twosome,
)
from geotrace.language.stories.told import (
    Told,
    amount,
    define,
    need,
    notes,
    quantities_of,
    value_of,
)

# Importing this gives the story its other rules.
_RULE_MODULES = (readings,)
# These run between straight banks, so that their width is measured square to those.
_CHANNELS = listed("river canal gorge canyon ravine stream creek channel road highway valley")
_FOREIGN = listed(
    """elevation depression bearing shadow ladder circle radius chord rectangle square polygon
    parallelogram rhombus trapezoid trapezium quadrilateral midpoint bisector tangent axis map
    north south east west vertical horizontal back return turn total around"""
)
_SURVEYED = _CHANNELS | listed("lake pond tunnel surveyor town city cities village station")
_FAR = listed("mile km kilometer kilometre meter metre m yard yd feet ft")


class _Plot:
    """The corners by their places."""

    def __init__(self, state: Discourse, found: Sequence[Told]) -> None:
        self._state, self._found = state, found
        self._points: dict[Site, str] = {}
        placed = (e for e in found if e.kind not in ("width", "length"))
        sites = [site for each in placed for site in each.sites if site]
        sites += [s.site for s in notes(state, Spoken) if s.role == "far"]
        sites += [each.far for each in notes(state, Abreast)]
        sites = [site for site in sites if site.which not in ("nearer", "farther")]
        names = [self._point(site) for site in sites if not self._is_shore(site)]
        measured = (*state.facts, *(goal.value for goal in state.goals))
        names += [name for each in measured for part in parts_of(each) for name in part.names]
        self.corners = tuple(dict.fromkeys(names))
        require(len(self.corners) == 3)

    def _is_shore(self, site: Site) -> bool:
        return site.noun in SHORES and any(s.role == "near" for s in notes(self._state, Spoken))

    def _point(self, site: Site) -> str:
        if site.which in ("nearer", "farther"):
            return self._nearer_or_farther(site)
        spoken = notes(self._state, Spoken)
        places = {each.place for each in notes(self._state, Alias) if each.site == site} - {site}
        places = places or {s.site for s in spoken if s.site.letter and s.site.noun == site.noun}
        if site == STATION and STATION not in {each.site for each in notes(self._state, Alias)}:
            places = {s.site for s in spoken if s.role == "origin"} - {site}
        if not site.which and places:
            site = only(list(places))
        if site not in self._points:
            self._points[site] = site.letter or self._state.new_point()
        return self._points[site]

    def _nearer_or_farther(self, site: Site) -> str:
        """Of a baseline's two ends, the one with the larger angle is nearer to the third corner."""
        pair = only(list({e.places for e in notes(self._state, Twosome) if e.noun == site.noun}))
        sizes = {
            self._vertex(each): amount(need(value_of(self._state, each)))
            for each in self._found
            if each.kind == "corner"
        }
        require(sizes.keys() == set(map(self._point, pair)))
        return (max if site.which == "nearer" else min)(sizes, key=sizes.__getitem__)

    def _ends(self, each: Told) -> list[str]:
        return [self._point(need(site)) for site in each.sites]

    def _others(self, *names: str) -> list[str]:
        return [name for name in self.corners if name not in names]

    def _vertex(self, each: Told) -> str:
        ends = self._ends(each)
        if each.kind == "facing":
            return only(self._others(*ends))
        if each.kind == "included":
            given = [e for e in self._found if e.kind == "distance" and value_of(self._state, e)]
            ends = [name for side in given for name in self._ends(side)]
            require(len(given) == 2)
        return ends[0] if each.kind == "corner" else only(list({*ends[:2]} & {*ends[2:]}))

    def _from_the_shore(self, far: str) -> Expression:
        """The perpendicular from a corner to the line of the other two, which are on a shore."""
        near = {self._point(s.site) for s in notes(self._state, Spoken) if s.role == "near"}
        require(near == set(self._others(far)))
        foot, ends = self._state.new_point(), self._others(far)
        self._state.assume(
            Relation("on", (point(foot), Part("line", tuple(ends)))),
            Relation("perpendicular", (segment(far, foot), segment(*ends))),
        )
        return length(far, foot)

    def _across(self, each: Told) -> Expression:
        noun = need(each.site).noun
        if noun in _CHANNELS:
            require(each.kind == "width")
            for abreast in notes(self._state, Abreast):
                return length(*sorted(map(self._point, (abreast.near, abreast.far))))
            far = {self._point(s.site) for s in notes(self._state, Spoken) if s.role == "far"}
            return self._from_the_shore(only(list(far)))
        pair = only(list({e.places for e in notes(self._state, Twosome) if e.noun == noun}))
        ends = set(map(self._point, pair))
        require(len(ends) == 2 and ends < set(self.corners))
        return length(*sorted(ends))

    def measure(self, each: Told) -> Expression:
        if each.kind in ("area", "perimeter"):
            return Measure(each.kind, (Part("polygon", self.corners),))
        if each.kind in ("width", "length"):
            return self._across(each)
        if each.kind != "distance":
            vertex = self._vertex(each)
            start, end = self._others(vertex)
            return angle(start, vertex, end)
        ends = {self._point(site) for site in each.sites if site and not self._is_shore(site)}
        if any(site and self._is_shore(site) for site in each.sites):
            return self._from_the_shore(only(list(ends)))
        require(len(ends) == 2)
        return length(*sorted(ends))


def _draw(state: Discourse) -> None:
    found = quantities_of(state)
    has_moved = state.says("walk", "drive", "fly")
    require(not (has_moved and any(STATION in each.sites for each in found)))
    plot = _Plot(state, found)
    require(not state.drawing.points or state.drawing.has(*plot.corners))
    meanings = {each: plot.measure(each) for each in found}
    require(len(set(meanings.values())) == len(meanings))
    state.assume(Relation("polygon", (Part("polygon", plot.corners),)))
    define(state, meanings)


def _fits(words: Set[str]) -> bool:
    has_a_way = (
        words & {"from", "apart", "distance", "across", "end", "away", "opposite"} and words & _FAR
    )
    is_measured = has_a_way and words & {"angle", "triangle", "sight", *_SURVEYED}
    return bool(is_measured) and not words & _FOREIGN


SURVEY = Story("survey", RULES, _fits, _draw, rename=with_place_names)
