"""The theorems, one a row. Their equations are written in the grammar of facts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from geotrace.figure.problem import CONGRUENCE_TESTS, Method
from geotrace.solver.derivation import area_patterns as areas
from geotrace.solver.derivation import circle_patterns as circle
from geotrace.solver.derivation import patterns as on
from geotrace.solver.derivation import quadrilateral_patterns as quads
from geotrace.solver.derivation.patterns import Pattern


@dataclass(frozen=True, eq=False)
class Theorem:
    """Wherever the pattern is found and all that is `given` has been shown, it `gives` more.

    Equations are parted by semicolons. `states` is said on the way, and an equation may begin
    with a reason of its own and a colon. Letters in braces are the pattern's points.

    A teacher would rather take `detour` more steps than use it. `method` is what a question may
    call it by. The conditions of a `quiet` one are plain from its name, and what an `evident`
    one gives needs no step in a calculation. A `shortcut` is often itself set as an exercise, so a
    proof had better do without it. A lemma's `argument` is written before it is used: statements,
    each with its reason.
    """

    name: str
    pattern: Pattern
    given: str
    gives: str
    states: str = ""
    detour: float = 0.0
    method: Method | None = None
    quiet: bool = False
    evident: bool = False
    shortcut: bool = False
    argument: tuple[tuple[str, str], ...] = ()


_ISOSCELES = "the height, median and bisector of an isosceles triangle coincide"
_SHORTCUTS = (
    _ISOSCELES,
    "the altitude to the hypotenuse",
    "opposite sides of a rectangle",
    "the distance between parallels",
)
_METHODS: dict[str, Method] = {
    "Pythagoras": "pythagoras",
    "sine rule": "sine rule",
    "cosine rule": "cosine rule",
    "right △{ABC}": "trigonometry",
    **{test: test for test in CONGRUENCE_TESTS},
}


def table(*rows: tuple, detour: float = 0.0, **traits: Any) -> tuple[Theorem, ...]:
    """Of two rows that serve as well, the earlier is used."""
    theorems = (
        replace(Theorem(*row, **traits), detour=detour + i / 10**4) for i, row in enumerate(rows)
    )
    return tuple(
        replace(
            t,
            method="similarity" if "∼" in t.states else _METHODS.get(t.name),
            shortcut=t.name in _SHORTCUTS,
        )
        for t in theorems
    )


_OPPOSITE = "opposite sides of a parallelogram"
_PARALLELOGRAM = (
    f"{_OPPOSITE}: AB = DC; {_OPPOSITE}: AD = BC; "
    "opposite angles of a parallelogram: ∠DAB = ∠BCD; "
    "opposite angles of a parallelogram: ∠ABC = ∠CDA"
)
_IS_PARALLELOGRAM = "{ABCD} is a parallelogram"
_ANGLES = "; ".join(
    f"corresponding angles: {equation}"
    for equation in ("∠BAC = ∠EDF", "∠ABC = ∠DEF", "∠ACB = ∠DFE")
)
_CONGRUENT = _ANGLES + "".join(
    f"; corresponding sides: {equation}" for equation in ("AB = DE", "BC = EF", "AC = DF")
)
_SIMILAR = _ANGLES + "".join(
    f"; corresponding sides: {equation}"
    for equation in ("AB/DE = AC/DF", "AB/DE = BC/EF", "AC/DF = BC/EF")
)
_CONGRUENT += "; equal areas: area(△ABC) = area(△DEF)"
_SIMILAR += "".join(
    f"; areas are as the squares of the sides: area(△ABC)/area(△DEF) = ({ratio})^2"
    for ratio in ("AB/DE", "BC/EF", "AC/DF")
)
_SIMILAR += "".join(
    f"; perimeters are as the sides: perimeter(△ABC)/perimeter(△DEF) = {ratio}"
    for ratio in ("AB/DE", "BC/EF", "AC/DF")
)
HAS_PARALLELS = "AB ∥ DC; AD ∥ BC"
IS_RECTANGLE = "∠DAB = 90; ∠ABC = 90; ∠BCD = 90"
_TOUCHES = "∠ODB = 90; ∠OEC = 90; ∠OFA = 90"
_IS_BRIDGED = "∠OAP = 90; ∠OBQ = 90; ∠APQ = 90; ∠BQP = 90"
_BRIDGED = (
    "PQ = 2OA; PQ = 2OB; opposite sides of a rectangle: AB = PQ; "
    "opposite sides of a rectangle: AP = BQ; ∠PAB = 90; ∠QBA = 90; "
    "parallel tangents touch at the ends of a diameter: ∠AOB = 180"
)
_MIDSEGMENT = "AB ∥ DC; AE = ED; BF = FC"
_IS_RHOMBUS = "AB = BC; BC = CD; CD = DA"
IS_SQUARE = f"{_IS_RHOMBUS}; ∠DAB = 90"
IS_EQUILATERAL = "AB = AC; AB = BC"
_ARE_CONGRUENT, _ARE_SIMILAR = "△{ABC} ≅ △{DEF}", "△{ABC} ∼ △{DEF}"

# fmt: off
ELEMENTARY = table(
    ("{M} lies on {AB}", on.in_line, "", "AM + MB = AB"),
    ("a diameter is twice the radius", circle.diameter, "", "AB = 2OA; AB = 2OB"),
    ("{M} is the midpoint of {AB}", on.halved, "AM = MB", "AB = 2AM; AB = 2MB"),
    ("{OB} bisects ∠{AOC}", on.bisected, "∠AOB = ∠BOC", "∠AOC = 2∠AOB; ∠AOC = 2∠BOC"),
    ("adjacent angles", on.adjacent_angles, "", "∠AOB + ∠BOC = ∠AOC"),
    ("angles around a point", on.full_turn, "", "∠AOB + ∠BOC + ∠COA = 360"),
    ("angles on a straight line", on.linear_pair, "", "∠AOC + ∠COB = 180"),
    ("angles on a straight line", on.straight_fan, "", "∠AOC + ∠COD + ∠DOB = 180"),
    ("angles around a point", on.four_ways, "", "∠AOB + ∠BOC + ∠COD + ∠DOA = 360"),
    ("vertically opposite angles", on.crossing_lines, "", "∠AOC = ∠BOD; ∠AOD = ∠BOC"),
    ("a straight angle", on.seemingly_in_line, "∠AOX + ∠XOB = 180", "∠AOB = 180"),
    ("rays {AO} and {AB} coincide", on.seemingly_in_line, "∠XAO = ∠XAB", "∠AOB = 180"),
    ("{O} lies on {AB}", on.seemingly_in_line, "∠AOB = 180",
     "AO + OB = AB; ∠AOX + ∠XOB = 180; ∠XAO = ∠XAB; AO ∥ AB"),

    ("alternate angles", on.alternate_angles, "AE ∥ FC", "∠AEF = ∠EFC"),
    ("co-interior angles", on.co_interior_angles, "AE ∥ CF", "∠AEF + ∠EFC = 180"),
    ("corresponding angles", on.corresponding_angles, "AE ∥ CF", "∠GEA = ∠EFC"),
    ("alternate angles are equal", on.alternate_angles, "∠AEF = ∠EFC", "AE ∥ FC"),
    ("corresponding angles are equal", on.corresponding_angles, "∠GEA = ∠EFC", "AE ∥ CF"),
    ("co-interior angles are supplementary", on.co_interior_angles, "∠AEF + ∠EFC = 180",
     "AE ∥ CF"),
    ("alternate angles with the parallel through {P}", on.inward_bend, "AE ∥ CF",
     "∠EPF = ∠AEP + ∠PFC"),
    ("co-interior angles with the parallel through {P}", on.outward_bend, "AE ∥ CF",
     "∠AEP + ∠EPF + ∠PFC = 360"),

    ("acute angles of right △{ABC}", on.right_triangle, "∠ACB = 90", "∠BAC + ∠ABC = 90"),
    ("both are 90° − ∠{BAC}", on.leg_in_right_angle, "∠ACB = 90; ∠BAD = 90", "∠CAD = ∠ABC"),
    ("both are 90° − ∠{BAC}", on.leg_beyond_right_angle, "∠ACB = 90; ∠BAD = 90", "∠DAE = ∠ABC"),
    ("both are 90° − ∠{BOC}", on.overlapping_right_angles, "∠AOC = 90; ∠BOD = 90", "∠AOB = ∠COD"),
    ("angle sum of △{ABC}", on.triangle, "", "∠BAC + ∠ABC + ∠ACB = 180"),
    ("exterior angle of △{ABC}", on.exterior_angle, "", "∠ACD = ∠BAC + ∠ABC"),
    ("angle sum of {ABCD}", quads.quadrilateral, "", "∠DAB + ∠ABC + ∠BCD + ∠CDA = 360"),
    ("exterior angles on either side of {AP}", on.inner_point, "", "∠BPC = ∠BAC + ∠ABP + ∠ACP"),
    ("base angles of an isosceles triangle", on.corner, "AB = AC", "∠ABC = ∠ACB"),
    ("angles of an isosceles triangle", on.isosceles, "AB = AC",
     "∠BAC + 2∠ABC = 180; ∠BAC + 2∠ACB = 180"),
    ("angle sum of △{ABC}", on.isosceles, "∠ABC = ∠ACB", "∠BAC + 2∠ABC = 180; ∠BAC + 2∠ACB = 180"),
    ("a diagonal of a square bisects its angles", quads.rectangle, IS_SQUARE,
     "∠BAC = 45; ∠DAC = 45"),
    ("angles of an equilateral triangle", on.isosceles, IS_EQUILATERAL,
     "∠BAC = 60; ∠ABC = 60; ∠ACB = 60"),
    ("sides opposite equal angles", on.corner, "∠ABC = ∠ACB", "AB = AC"),
    (_ISOSCELES, on.cevian, "AB = AC; ∠ADB = 90",
     "BD = DC; ∠BAD = ∠CAD; BC = 2BD; BC = 2DC; ∠BAD = ∠BAC/2; ∠CAD = ∠BAC/2"),
    (_ISOSCELES, on.cevian, "AB = AC; BD = DC", "∠ADB = 90; ∠ADC = 90; ∠BAD = ∠CAD"),
    (_ISOSCELES, on.cevian, "AB = AC; ∠BAD = ∠CAD", "∠ADB = 90; ∠ADC = 90; BD = DC"),
    ("{A} is on the perpendicular bisector of {BC}", on.cevian, "BD = DC; ∠ADB = 90", "AB = AC"),
    ("median to the hypotenuse", on.cevian, "∠BAC = 90; BD = DC", "AD = BC/2; AD = BD; AD = DC"),
    ("∠{BAC} is the sum of the base angles at {B} and {C}, and so half of 180°", on.even_median,
     "AD = BD; AD = DC", "∠BAC = 90"),
    ("Pythagoras", on.corner, "∠BAC = 90", "BC^2 = AB^2 + AC^2"),
    ("converse of Pythagoras", on.corner, "AB^2 + AC^2 = BC^2", "∠BAC = 90"),
    ("an isosceles right triangle", on.right_triangle, "∠ACB = 90; AC = BC", "AB = AC × √2"),
    ("a 45°, 45°, 90° triangle", on.right_triangle, "∠ACB = 90; ∠BAC = 45",
     "AC = BC; AB = AC × √2; AB = BC × √2"),
    ("the altitude to the hypotenuse", on.hypotenuse_altitude, "∠BAC = 90; ∠ADB = 90",
     "AD^2 = BD × DC; AB^2 = BD × BC; AC^2 = DC × BC; AB × AC = BC × AD"),
    ("the side opposite 30° is half the hypotenuse", on.right_triangle, "∠ACB = 90; ∠BAC = 30",
     "BC = AB/2"),
    ("a 30°, 60°, 90° triangle", on.right_triangle, "∠ACB = 90; ∠BAC = 30",
     "AC = BC × √3; AC = AB × √3/2"),
    ("a 30°, 60°, 90° triangle", on.right_triangle, "∠ACB = 90; ∠BAC = 60",
     "BC = AC × √3; BC = AB × √3/2; AC = AB/2"),
    ("midsegment of △{ABC}", on.cut_triangle, "AD = DB; AE = EC", "DE = BC/2; DE ∥ BC"),
    ("a parallel through the midpoint of a side", on.cut_triangle, "DE ∥ BC; AD = DB",
     "AE = EC; DE = BC/2"),
    ("a parallel through the midpoint of a side", on.cut_triangle, "DE ∥ BC; AE = EC",
     "AD = DB; DE = BC/2"),
    ("halves of equal lengths", on.halved_pair, "AB = CD; AM = MB; CN = ND",
     "AM = CN; AM = ND; MB = CN; MB = ND"),
    ("parallels make equal intercepts", on.two_transversals, "AD ∥ BE; BE ∥ CF; AB = BC",
     "DE = EF"),
    ("parallels make equal intercepts", on.two_transversals, "AD ∥ BE; BE ∥ CF; DE = EF",
     "AB = BC"),
    ("a parallel cuts the sides in proportion", on.cut_triangle, "DE ∥ BC",
     "AD/DB = AE/EC; AD/AB = AE/AC; DB/AB = EC/AC"),
    ("parallels cut transversals in proportion", on.two_transversals, "AD ∥ BE; BE ∥ CF",
     "AB/BC = DE/EF; AB/AC = DE/DF; BC/AC = EF/DF"),
    ("midsegment of a trapezoid", quads.cut_trapezoid, _MIDSEGMENT,
     "EF = (AB + DC)/2; EF ∥ AB"),

    ("both pairs of opposite sides are parallel", quads.parallelogram, "AB ∥ DC; AD ∥ BC",
     _PARALLELOGRAM, _IS_PARALLELOGRAM),
    ("two opposite sides are equal and parallel", quads.parallelogram, "AB ∥ DC; AB = DC",
     f"{_OPPOSITE}: AD ∥ BC; {_PARALLELOGRAM}", _IS_PARALLELOGRAM),
    ("both pairs of opposite sides are equal", quads.parallelogram, "AB = DC; AD = BC",
     f"{_OPPOSITE}: AB ∥ DC; {_OPPOSITE}: AD ∥ BC; {_PARALLELOGRAM}", _IS_PARALLELOGRAM),
    ("diagonals of a rectangle", quads.parallelogram, "∠DAB = 90; AB ∥ DC; AD ∥ BC", "AC = BD"),
    ("diagonals of a rectangle are equal and bisect each other", quads.rectangle_with_center,
     "∠DAB = 90; AB ∥ DC; AD ∥ BC",
     "OA = OB; OB = OC; OC = OD; OD = OA; OA = BD/2; OC = BD/2; OB = AC/2; OD = AC/2"),
    ("diagonals of a parallelogram bisect each other", quads.parallelogram_with_center,
     "AB ∥ DC; AD ∥ BC", "AO = OC; BO = OD; AO = AC/2; OC = AC/2; BO = BD/2; OD = BD/2"),
    ("diagonals that bisect each other make a parallelogram", quads.parallelogram_with_center,
     "AO = OC; BO = OD", "AB ∥ DC; AD ∥ BC"),

    ("diagonals of a rhombus bisect each other at right angles", quads.kite, _IS_RHOMBUS,
     "∠AOB = 90; ∠AOD = 90; ∠BOC = 90; ∠COD = 90; BO = BD/2; OD = BD/2"),

    ("radii", circle.two_radii, "", "OA = OB"),
    ("an angle at the centre is twice the inscribed angle", circle.on_major_arc, "",
     "∠AOB = 2∠ACB"),
    ("an inscribed angle is half the reflex angle at the centre", circle.on_minor_arc, "",
     "∠ACB = (360 - ∠AOB)/2"),
    ("angle in a semicircle, on diameter {AB}", circle.on_semicircle, "", "∠ACB = 90"),
    ("a right angle at the circumference stands on a diameter", circle.on_circle, "∠ACB = 90",
     "AB = 2OA"),
    ("inscribed angles on the same arc {AB}", circle.on_same_arc, "", "∠ACB = ∠ADB"),
    ("opposite angles of a cyclic quadrilateral", circle.cyclic_quadrilateral, "",
     "∠ABC + ∠ADC = 180"),
    ("the perpendicular from the centre bisects a chord", circle.point_on_chord, "∠OMA = 90",
     "AM = MB; AB = 2AM; AB = 2MB"),
    ("the line from the centre to a chord's midpoint", circle.point_on_chord, "AM = MB",
     "∠OMA = 90; ∠OMB = 90"),
    ("equal chords have equal central angles", circle.two_chords, "AB = CD", "∠AOB = ∠COD"),
    ("equal central angles have equal chords", circle.two_chords, "∠AOB = ∠COD", "AB = CD"),
    ("parallel tangents touch at the ends of a diameter", circle.opposite_tangents,
     "∠OAP = 90; ∠OBQ = 90; AP ∥ BQ", "∠AOB = 180; AB = 2OA; AB = 2OB; ∠PAB = 90; ∠QBA = 90"),
    ("a tangent and a chord make half the chord's central angle", circle.tangent_and_minor_arc,
     "∠OTP = 90", "∠PTA = ∠TOA/2"),
    ("chords cross at half the sum of their arcs", circle.crossing_chords, "",
     "∠APC = (∠AOC + ∠BOD)/2"),
    ("secants meet at half the difference of their arcs", circle.meeting_secants, "",
     "∠APC = (∠BOD - ∠AOC)/2"),
    ("a tangent meets a secant at half the difference of their arcs", circle.secant_over_minor_arcs,
     "∠OTP = 90", "∠TPA = (∠TOB - ∠TOA)/2"),
    ("intersecting chords", circle.two_crossing_chords, "", "PA × PB = PC × PD"),
    ("two secants from {P}", circle.two_outer_secants, "", "PA × PB = PC × PD"),

    ("parts of △{ABC}", areas.split_triangle, "", "area(△ABC) = area(△ABD) + area(△ADC)"),
    ("parts of {ABCD}", quads.quadrilateral, "",
     "area(ABCD) = area(△ABC) + area(△ACD); area(ABCD) = area(△ABD) + area(△BCD)"),
    ("parts of △{ABC}", on.inner_point, "", "area(△ABC) = area(△ABP) + area(△BCP) + area(△CAP)"),
    ("a median halves a triangle's area", areas.median, "BD = DC",
     "area(△ABC) = 2 area(△ABD); area(△ABC) = 2 area(△ADC); area(△ABD) = area(△ADC)"),
    ("a triangle is half the parallelogram with its base and height", areas.in_parallelogram,
     "AB ∥ DC; AD ∥ BC", "area(ABCD) = 2 area(△ABP)"),
    ("a diagonal halves a parallelogram", quads.parallelogram, "AB ∥ DC; AD ∥ BC",
     "area(ABCD) = 2 area(△ABC); area(ABCD) = 2 area(△ABD)"),
) + table(
    ("tangents from {P} are equal", circle.two_tangents, "∠OAP = 90; ∠OBP = 90",
     "PA = PB; {PO} bisects the angle between the tangents: ∠APO = ∠BPO"),
    ("angle between a tangent and a chord (alternate segment)", circle.tangent_and_chord,
     "∠OTP = 90", "∠PTA = ∠TBA"),
    ("a tangent and a secant from {P}", circle.tangent_and_secant, "∠OTP = 90", "PT^2 = PA × PB"),
    ("the circle touches opposite sides, so its diameter is the width between them",
     circle.bridged_tangents, _IS_BRIDGED, _BRIDGED),
    ("the diameter is the width of the rectangle", circle.diameter_on_rectangle, _IS_BRIDGED,
     _BRIDGED),
    ("an equilateral triangle in a circle has sides √3 times the radius", circle.equilateral,
     IS_EQUILATERAL, "AB = OA × √3; BC = OA × √3; AC = OA × √3"),
    ("inradius of a right triangle", circle.incircle, f"∠BAC = 90; {_TOUCHES}",
     "OD = (AB + AC - BC)/2"),
    ("area of a triangle from its inradius", circle.incircle, _TOUCHES,
     "area(△ABC) = 1/2 × perimeter(△ABC) × OD; area(△ABC) = 1/2 × (AB + BC + CA) × OD"),
    ("sides of the square {OAPB}", circle.quadrant_in_square, "∠OAP = 90; ∠OBP = 90; ∠APB = 90",
     "PA = OA; PB = OB"),
    ("two tangents at right angles make a square with their radii", circle.two_tangents,
     "∠OAP = 90; ∠OBP = 90; ∠APB = 90",
     "PA = OA; PB = OB; ∠AOB = 90; area of the square {OAPB}: area(OAPB) = OA^2"),
    ("opposite sides of a rectangle", quads.rectangle, IS_RECTANGLE, "AB = DC; AD = BC"),
    ("area of a square", quads.rectangle, IS_SQUARE,
     "area(ABCD) = AB^2; area of a square from its diagonal: area(ABCD) = 1/2 × AC^2"),
    ("perimeter of a square", quads.rectangle, IS_SQUARE, "perimeter(ABCD) = 4AB"),
    ("area of a rectangle", quads.rectangle, IS_RECTANGLE,
     "area(ABCD) = AB × AD; area(ABCD) = DC × BC; area(ABCD) = AB × BC; area(ABCD) = DC × AD"),
    ("perimeter of a rectangle", quads.rectangle, IS_RECTANGLE,
     "perimeter(ABCD) = 2(AB + AD); perimeter(ABCD) = 2(DC + BC); "
     "perimeter(ABCD) = 2(AB + BC); perimeter(ABCD) = 2(DC + AD)"),
    ("perimeter of a rhombus", quads.parallelogram_corner, _IS_RHOMBUS, "perimeter(ABCD) = 4AB"),
    ("perimeter of a parallelogram", quads.parallelogram_corner, "AB ∥ DC; AD ∥ BC",
     "perimeter(ABCD) = 2(AB + AD)"),
    ("perimeter of an isosceles trapezoid", quads.proper_trapezoid, "AB ∥ DC; AD = BC",
     "perimeter(ABCD) = AB + DC + 2AD; perimeter(ABCD) = AB + DC + 2BC"),
    ("symmetry about {EF}", quads.trapezoid_with_axis, "AE = EB; DF = FC; ∠AEF = 90; ∠DFE = 90",
     "AD = BC; ∠DAB = ∠CBA"),
    ("{EF} is the axis of an isosceles trapezoid", quads.trapezoid_with_axis,
     "AB ∥ DC; AD = BC; DF = FC; ∠DFE = 90", "AE = EB; AB = 2AE; AB = 2EB"),
    ("area of a rhombus", quads.parallelogram, _IS_RHOMBUS, "area(ABCD) = 1/2 × AC × BD"),
    ("area of a parallelogram: base × height", quads.parallelogram_with_height,
     "AB ∥ DC; AD ∥ BC; ∠PHX = 90", "area(ABCD) = AB × PH; area(ABCD) = DC × PH"),
    ("area of a trapezoid", quads.trapezoid_with_height, "AB ∥ DC; ∠PHX = 90",
     "area(ABCD) = 1/2 × (AB + DC) × PH"),
    ("area of a triangle: ½ × base × height", on.corner, "∠BAC = 90", "area(△ABC) = 1/2 × AB × AC"),
    ("area of a triangle: ½ × base × height", areas.altitude, "∠ADB = 90",
     "area(△ABC) = 1/2 × BC × AD"),
    ("area of a triangle: ½ × base × height, and {PH} is the height of △{ABC} as {AP} ∥ {BC}",
     areas.under_parallel, "AP ∥ BC; ∠PHX = 90", "area(△ABC) = 1/2 × BC × PH"),
    ("△{ABC} ≅ △{ADE} (ASA), so the height of each is half of {PH}", areas.apex_to_apex,
     "BC ∥ DE; BC = DE; ∠PHX = 90",
     "area(△ABC) = 1/2 × BC × (PH/2); area(△ADE) = 1/2 × DE × (PH/2)"),
    ("{M} halves {AB}, so the triangle has half the base and the same height",
     quads.halved_side, f"{HAS_PARALLELS}; AM = MB",
     "area(ABCD) = 4 area(△AMD); area(ABCD) = 4 area(△MBC)"),
    ("{M} and {N} halve the sides, so it has half the base and the same height",
     quads.halved_across, f"{HAS_PARALLELS}; AM = MB; DN = NC",
     "area(ABCD) = 2 area(AMND); area(ABCD) = 2 area(AMCN); area(ABCD) = 2 area(MBND)"),
    ("{M} and {N} halve the sides, so it has half the base and half the height", quads.quartered,
     f"{HAS_PARALLELS}; AM = MB; AN = ND; MO ∥ AD; NO ∥ AB", "area(ABCD) = 4 area(AMON)"),
    ("tangents from a point are equal: {DT} = {DA}, {ET} = {EB} and {PB} = {PA}",
     circle.third_tangent, "∠OAP = 90; ∠OBP = 90; ∠OTD = 90", "perimeter(△PDE) = 2PA"),
    ("perimeter of an equilateral triangle", on.isosceles, IS_EQUILATERAL,
     "perimeter(△ABC) = 3BC"),
    ("area of an equilateral triangle", on.isosceles, IS_EQUILATERAL, "area(△ABC) = √3/4 × BC^2"),
    quiet=True,
) + table(
    ("{M} and {N} cut {AB} into thirds", on.in_thirds, "AM = MN; MN = NB",
     "AB = 3AM; AB = 3MN; AB = 3NB"),
    ("{L}, {M} and {N} cut {AB} into quarters", on.in_quarters, "AL = LM; LM = MN; MN = NB",
     "AB = 4AL; AB = 4LM; AB = 4MN; AB = 4NB"),
    ("{OB} and {OC} trisect ∠{AOD}", on.trisected, "∠AOB = ∠BOC; ∠BOC = ∠COD",
     "∠AOD = 3∠AOB; ∠AOD = 3∠BOC; ∠AOD = 3∠COD"),
    ("height of an equilateral triangle", on.cevian, f"{IS_EQUILATERAL}; ∠ADB = 90",
     "AD = √3/2 × BC; AD = √3/2 × AB; AD = √3/2 × AC"),
    ("area of an isosceles right triangle", on.corner, "∠BAC = 90; AB = AC",
     "area(△ABC) = 1/2 × AB^2; area(△ABC) = 1/2 × AC^2"),
    ("perimeter of an isosceles triangle", on.isosceles, "AB = AC",
     "perimeter(△ABC) = 2AB + BC; perimeter(△ABC) = 2AC + BC"),
    ("half the product of perpendicular diagonals", quads.quadrilateral_with_diagonals, "∠AOB = 90",
     "area(ABCD) = 1/2 × AC × BD"),
    ("{AHCD} is a rectangle", quads.trapezoid_with_foot, "AB ∥ DC; ∠DAB = 90; ∠CHB = 90",
     "HB = AB - DC; CH = AD"),
    ("symmetry of an isosceles trapezoid", quads.trapezoid_with_foot,
     "AB ∥ DC; AD = BC; ∠CHB = 90", "HB = (AB - DC)/2; AH = (AB + DC)/2"),
    ("{KHCD} is a rectangle", quads.trapezoid_with_feet, "AB ∥ DC; ∠CHB = 90; ∠DKA = 90",
     "AK + HB = AB - DC; Pythagoras for each of the equal heights: AD^2 - AK^2 = BC^2 - HB^2"),
    ("{ABCD} is a rectangle", quads.rectangle, "∠DAB = 90; ∠ABC = 90; AD = BC",
     "DC = AB; ∠BCD = 90; ∠CDA = 90"),
    ("the distance between parallels", quads.two_heights, "PQ ∥ HK; ∠PHK = 90; ∠QKH = 90",
     "PH = QK; opposite sides of a rectangle: PQ = HK"),
) + table(
    ("right angles on a straight line", on.upright, "∠AOC = 90", "∠COB = 90"),
    ("the fourth angle of a rectangle", quads.rectangle, IS_RECTANGLE, "∠CDA = 90"),
    evident=True,
) + table(
    ("a side that is half the hypotenuse faces 30°", on.right_triangle, "∠ACB = 90; BC = AB/2",
     "∠BAC = 30"),
    ("diagonals of a kite", quads.kite, "AB = AD; CB = CD",
     "∠AOB = 90; ∠BOC = 90; ∠COD = 90; ∠DOA = 90; BO = OD; BO = BD/2; OD = BD/2"),
    ("triangles of the same height are as their bases", areas.split_triangle, "",
     "area(△ABD)/area(△ADC) = BD/DC; area(△ABD)/area(△ABC) = BD/BC; "
     "area(△ADC)/area(△ABC) = DC/BC"),
    ("triangles on the same base {AP} are as their heights", areas.on_cevian, "",
     "area(△ABP)/area(△ACP) = BD/DC"),
    ("triangles on the base {AP}, and those on {PD}, are as {BD} to {DC}", areas.on_two_cevians, "",
     "area(△BPD)/area(△CPD) = area(△ABP)/area(△ACP)"),
    ("triangles with a common angle are as the products of its sides", areas.cut_corner, "",
     "area(△ADE)/area(△ABC) = (AD/AB) × (AE/AC)"),
    ("triangles between the same parallels", areas.between_parallels, "AB ∥ CD",
     "area(△ABC) = area(△ABD); area(△ACD) = area(△BCD)"),
    ("area of a trapezoid: the midsegment halves the height", quads.cut_trapezoid_with_height,
     f"{_MIDSEGMENT}; ∠PHX = 90",
     "area(EFCD) = 1/2 × (EF + DC) × (PH/2); area(ABFE) = 1/2 × (AB + EF) × (PH/2)"),
    ("area of a trapezoid: midsegment × height, which is twice {EK}", quads.halved_height,
     f"{_MIDSEGMENT}; ∠EKB = 90", "area(ABCD) = EF × 2EK"),
    ("a midsegment cuts off a similar triangle of a quarter the area", on.cut_triangle,
     "AD = DB; AE = EC", "area(△ABC) = 4 area(△ADE)"),
    ("the midpoints of the sides cut a triangle into quarters", areas.medial_triangle,
     "BD = DC; AE = EC; AF = FB", "area(△ABC) = 4 area(△DEF)"),
    ("the parallels to the sides cut a triangle into quarters", areas.medial_triangle,
     "DE ∥ AB; EF ∥ BC; FD ∥ AC", "area(△ABC) = 4 area(△DEF)"),
    detour=0.4,
) + table(
    ("triangles of the same height are as their bases, {BD} to {BD} + {DC}", areas.on_two_cevians,
     "", "area(△BPD)/area(△BPC) = area(△ABP)/(area(△ABP) + area(△ACP))"),
    argument=(("{BD} : {DC} = area(△{ABP}) : area(△{ACP})",
               "triangles on the same base {AP} are as their heights"),),
    detour=0.4,
) + table(
    ("triangles between the same parallels are as their bases", areas.between_parallels, "AB ∥ CD",
     "area(△ABC)/area(△ACD) = AB/CD"),
    ("the midsegment halves the height", quads.cut_trapezoid, _MIDSEGMENT,
     "area(EFCD)/area(ABCD) = (EF + DC)/(2(AB + DC)); "
     "area(ABFE)/area(ABCD) = (AB + EF)/(2(AB + DC))"),
    detour=1.2,
)

COMPARING = table(
    ("SSS", on.same_size, "AB = DE; BC = EF; AC = DF", _CONGRUENT, _ARE_CONGRUENT),
    ("SAS", on.same_size, "AB = DE; ∠BAC = ∠EDF; AC = DF", _CONGRUENT, _ARE_CONGRUENT),
    ("ASA", on.same_size, "∠ABC = ∠DEF; BC = EF; ∠ACB = ∠DFE", _CONGRUENT, _ARE_CONGRUENT),
    ("AAS", on.same_size, "∠BAC = ∠EDF; ∠ABC = ∠DEF; BC = EF", _CONGRUENT, _ARE_CONGRUENT),
    ("AAS", on.same_size, "∠BAC = ∠EDF; ∠ACB = ∠DFE; BC = EF", _CONGRUENT, _ARE_CONGRUENT),
    ("HL", on.same_size, "∠BAC = 90; ∠EDF = 90; BC = EF; AB = DE", _CONGRUENT, _ARE_CONGRUENT),
    ("HL", on.same_size, "∠BAC = 90; ∠EDF = 90; BC = EF; AC = DF", _CONGRUENT, _ARE_CONGRUENT),
    ("a parallel to one side", on.cut_triangle_pair, "EF ∥ BC", _SIMILAR, _ARE_SIMILAR),
    ("AA", on.same_shape, "∠BAC = ∠EDF; ∠ABC = ∠DEF", _SIMILAR, _ARE_SIMILAR),
    ("SAS", on.same_shape, "∠BAC = ∠EDF; AB/DE = AC/DF", _SIMILAR, _ARE_SIMILAR),
    ("SSS", on.same_shape, "AB/DE = AC/DF; AB/DE = BC/EF", _SIMILAR, _ARE_SIMILAR),
    ("base angles of an isosceles trapezoid", quads.proper_trapezoid, "AB ∥ DC; AD = BC",
     "∠DAB = ∠CBA; ∠ADC = ∠BCD; diagonals of an isosceles trapezoid: AC = BD"),
    ("legs of an isosceles trapezoid", quads.proper_trapezoid, "AB ∥ DC; ∠DAB = ∠CBA", "AD = BC"),
    ("the centroid cuts a median 2 : 1", on.two_cevians, "BD = DC; AE = EC",
     "AG = 2GD; AG = 2AD/3; GD = AD/3"),
    ("the medians of a triangle meet in a point", on.three_cevians, "BD = DC; AE = EC", "AF = FB"),
    ("the bisectors of a triangle meet in a point", on.inner_point, "∠ABP = ∠PBC; ∠ACP = ∠PCB",
     "∠BAP = ∠PAC"),
    ("triangles of the same height are as their bases, and {BA} : {AE} = {BC} : {EF} as "
     "△{ABC} ∼ △{AEF}", on.crossed_diagonals, "BC ∥ EF",
     "area(△ABF)/area(△EBF) = BC/(BC + EF)"),
    ("a median halves every parallel to its side", on.nested_medians,
     "∠BAC = 90; DE ∥ BC; BM = MC; DN = NE",
     "the medians {AM} and {AN} are half their hypotenuses: MN = BC/2 - DE/2",
     "{AN} lies along {AM}"),
) + table(
    ("angles with parallel arms", on.parallel_arms, "AB ∥ DE; AC ∥ DF", "∠BAC = ∠EDF"),
    ("angle bisector theorem", on.cevian, "∠BAD = ∠CAD",
     "BD/DC = AB/AC; BD/BC = AB/(AB + AC); DC/BC = AC/(AB + AC)"),
    ("{C} and {D} lie on the circle with diameter {AB}", on.same_view, "∠ACB = 90; ∠ADB = 90",
     "∠BAC = ∠BDC; ∠ABD = ∠ACD; ∠CAD = ∠CBD"),
    detour=0.8,
) + table(
    ("the tangents from a corner to the incircle are half the perimeter less the opposite side",
     circle.incircle, _TOUCHES, "AF = (AB + AC - BC)/2; AE = (AB + AC - BC)/2"),
    ("Pythagoras to each corner of the rectangle (the British flag theorem)",
     quads.rectangle_and_point, IS_RECTANGLE, "PA^2 + PC^2 = PB^2 + PD^2"),
    ("the distances to the sides of an equilateral triangle add up to its height (Viviani)",
     areas.three_distances, f"{IS_EQUILATERAL}; ∠PDB = 90; ∠PEC = 90; ∠PFA = 90",
     "PD + PE + PF = √3/2 × AB"),
    detour=0.8, quiet=True,
)

TRIGONOMETRIC = table(
    ("right △{ABC}", on.right_triangle, "∠ACB = 90",
     "sin = opposite/hypotenuse in △{ABC}: sin(∠BAC) = BC/AB; "
     "cos = adjacent/hypotenuse in △{ABC}: cos(∠BAC) = AC/AB; "
     "tan = opposite/adjacent in △{ABC}: tan(∠BAC) = BC/AC"),
)

ADVANCED = table(
    ("{A}, {B}, {C} and {D} lie on a circle", on.same_view, "∠ACB = ∠ADB",
     "∠BAC = ∠BDC; ∠ABD = ∠ACD; ∠CAD = ∠CBD"),
    ("{ABCD} is cyclic", quads.quadrilateral, "∠ABC + ∠CDA = 180",
     "∠BAC = ∠BDC; ∠ABD = ∠ACD; ∠CAD = ∠CBD; ∠ACB = ∠ADB"),
    ("{ABCD} is cyclic", quads.quadrilateral, "∠DAB + ∠BCD = 180",
     "∠BAC = ∠BDC; ∠ABD = ∠ACD; ∠CAD = ∠CBD; ∠ACB = ∠ADB"),
    ("sine rule", on.corner, "", "AB/sin(∠ACB) = AC/sin(∠ABC)"),
    ("cosine rule", on.corner, "", "BC^2 = AB^2 + AC^2 - 2 × AB × AC × cos(∠BAC)"),
    ("length of a median (Apollonius)", on.cevian, "BD = DC", "AB^2 + AC^2 = 2AD^2 + BC^2/2"),
    ("the parallelogram law", quads.oblique_parallelogram, "AB ∥ DC; AD ∥ BC",
     "AC^2 + BD^2 = 2(AB^2 + AD^2)"),
    ("sine rule in a circle", circle.on_circle, "", "AB = 2 × OA × sin(∠ACB)"),
    ("Menelaus", on.two_cevians, "", "AG/GD = AE/EC × BC/BD"),
    detour=1.0,
) + table(
    ("area from two sides and their angle", on.corner, "",
     "area(△ABC) = 1/2 × AB × AC × sin(∠BAC)"),
    ("area of a parallelogram from two sides and their angle", quads.parallelogram_corner,
     "AB ∥ DC; AD ∥ BC", "area(ABCD) = AB × AD × sin(∠DAB)"),
    detour=0.5,
) + table(
    ("Stewart's theorem", circle.center_over_centers, "",
     "AB^2 × DC + AC^2 × BD = BC × (AD^2 + BD × DC)"),
    detour=1.5,
)
# fmt: on
