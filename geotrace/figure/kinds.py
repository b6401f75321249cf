"""The kinds of part, measure and relation: what each takes, and how it is written.

`solver.kinds` lowers and checks each measure and relation, under the same name.
"""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.algebra.expression import COUNTED

# Each kind of part, and what its `names` are.
PARTS = {
    "point": "(A,)",
    "segment": "(A, B); in ∥, ⊥, tangents and distances it stands for its whole line",
    "ray": "(A, B): from A through B",
    "line": "(A, B), or the line's own name: (l,)",
    "angle": "(A, B, C) with the vertex in the middle, the vertex alone (B,), or a number (1,)",
    "arc": "(A, B), the minor arc, or (A, C, B), from A through C to B",
    "major_arc": "(A, B)",
    "circle": "its centre (O,), that and a point on it (O, A), three points on it, or ()",
    "semicircle": "the ends of its diameter (A, B), or () for the figure's",
    "polygon": "its vertices in order, or () for the figure's polygon",
    COUNTED: "(n,): the unknown that counts its sides. It has no points",
    "sector": "(A, O, B) with the centre in the middle, or () for the figure's sector",
    "circular_segment": "the ends of its chord (A, B), or () for the figure's",
    "major_sector": "as a sector: the one with the reflex angle",
    "major_segment": "as a circular segment: the one that holds the centre",
    "figure": "(): the whole figure",
    "shaded": "() for all the shading, or indices of the problem's regions: (0, 2)",
    "unshaded": "(): the figure less its shading",
}

LINES = ("segment", "ray", "line")
ARCS = ("arc", "major_arc")
SECTORS = ("sector", "major_sector")
SLICES = ("semicircle", *SECTORS, "circular_segment", "major_segment")
REGIONS = ("polygon", "circle", *SLICES, "figure", "shaded", "unshaded")

# Each kind of measure, and the kinds of part that each of its arguments may be.
MEASURES: dict[str, tuple[tuple[str, ...], ...]] = {
    "length": (("segment",),),
    "angle": (("angle",),),  # degrees, up to 180
    "reflex_angle": (("angle",),),  # the rest of the full turn
    "exterior": (("angle",),),  # between one arm and the other's extension
    "bearing": (("segment",),),  # degrees clockwise from north, which is up, from 0 to 360
    "abscissa": (("point",),),
    "ordinate": (("point",),),  # upwards
    "arc": (ARCS,),  # degrees
    "arc_length": (ARCS,),
    "radius": (("circle", "polygon", "semicircle", *SECTORS),),  # of a polygon: to a vertex
    "diameter": (("circle", "semicircle"),),
    "perimeter": (REGIONS,),  # of a circle: its circumference
    "area": (REGIONS,),
    "distance": (("point", *LINES), LINES),  # to a line, from a point or a parallel line
    "height": (("polygon",),),  # above the base, as drawn
    "side": (("polygon",),),  # of a polygon whose sides are equal
    "apothem": (("polygon",),),
    "scale": (("polygon",), ("polygon",)),  # a side of the first over its match in the second
    "altitude": (("polygon",), ("segment",)),  # of a triangle or a parallelogram, on that side
    "interior_sum": ((COUNTED,),),  # of its angles
    "exterior_sum": ((COUNTED,),),
    "each_interior": ((COUNTED,),),  # where its angles are equal
    "each_exterior": ((COUNTED,),),
    "each_central": ((COUNTED, "polygon"),),  # that a side of a regular one makes at the centre
    "diagonals": ((COUNTED,),),  # how many
    "fan_diagonals": ((COUNTED,),),  # how many leave one vertex
    "fan_triangles": ((COUNTED,),),  # how many those cut it into
}
# What an answer is called where its measure has no short name of its own, such as AB or ∠C.
SPOKEN = {
    "exterior": "exterior angle",
    "altitude": "height",
    "interior_sum": "angle sum",
    "exterior_sum": "sum of the exterior angles",
    "each_interior": "interior angle",
    "each_exterior": "exterior angle",
    "each_central": "central angle",
    "diagonals": "number of diagonals",
    "fan_diagonals": "number of diagonals",
    "fan_triangles": "number of triangles",
}

_POINT, _POLYGON, _CIRCLE = ("point",), ("polygon",), ("circle",)


@dataclass(frozen=True)
class RelationForm:
    """How a relation is written, and the kinds of part that each of its arguments may be.

    `corners` is how many its polygon must have.
    """

    template: str
    args: tuple[tuple[str, ...], ...]
    symmetric: bool = False
    corners: int | None = None


RELATIONS = {
    "parallel": RelationForm("{} ∥ {}", (LINES, LINES), symmetric=True),
    "perpendicular": RelationForm("{} ⊥ {}", (LINES, LINES), symmetric=True),
    # On a segment means between its ends. "D is on AB extended" is "B on AD".
    "on": RelationForm("{} on {}", (_POINT, (*LINES, *ARCS, "circle"))),
    "center": RelationForm("{} is the center of {}", (_POINT, ("circle", "polygon"))),
    "midpoint": RelationForm("{} is the midpoint of {}", (_POINT, ("segment", *ARCS))),
    # The line passes through the angle's vertex, which need not be its first point.
    "bisects": RelationForm("{} bisects {}", (LINES, ("angle",))),
    "diameter": RelationForm("{} is a diameter of {}", (("segment",), _CIRCLE)),
    "tangent": RelationForm("{} is tangent to {}", ((*LINES, "circle"), _CIRCLE)),
    "tangent_at": RelationForm("{} is tangent to {} at {}", ((*LINES, "circle"), _CIRCLE, _POINT)),
    "tangent_inside": RelationForm("{} is internally tangent to {}", (_CIRCLE, _CIRCLE), True),
    "tangent_outside": RelationForm("{} is externally tangent to {}", (_CIRCLE, _CIRCLE), True),
    "inside": RelationForm("{} is inside {}", (_POINT, ("polygon", "circle"))),
    "outside": RelationForm("{} is outside {}", (_POINT, ("polygon", "circle"))),
    "same_side": RelationForm("{} and {} are on the same side of {}", (_POINT, _POINT, LINES)),
    "opposite_sides": RelationForm(
        "{} and {} are on opposite sides of {}", (_POINT, _POINT, LINES)
    ),
    "anticlockwise": RelationForm("{} runs anticlockwise", (_POLYGON,)),
    "incircle": RelationForm("{} is inscribed in {}", (_CIRCLE, _POLYGON)),
    # Vertices correspond in order.
    "congruent": RelationForm("{} ≅ {}", (_POLYGON, _POLYGON), symmetric=True),
    "similar": RelationForm("{} ∼ {}", (_POLYGON, _POLYGON), symmetric=True),
    "centroid": RelationForm("{} is the centroid of {}", (_POINT, _POLYGON)),
    "incenter": RelationForm("{} is the incenter of {}", (_POINT, _POLYGON)),
    "circumcenter": RelationForm("{} is the circumcenter of {}", (_POINT, _POLYGON)),
    "orthocenter": RelationForm("{} is the orthocenter of {}", (_POINT, _POLYGON), corners=3),
    "polygon": RelationForm("{} is a polygon", (_POLYGON,)),
    "regular": RelationForm("{} is regular", (_POLYGON,)),
    "equilateral": RelationForm("{} is equilateral", (_POLYGON,)),
    "equiangular": RelationForm("{} is equiangular", (_POLYGON,)),
    "acute": RelationForm("{} is acute", (_POLYGON,), corners=3),
    "scalene": RelationForm("{} is scalene", (_POLYGON,), corners=3),
    "parallelogram": RelationForm("{} is a parallelogram", (_POLYGON,), corners=4),
    "rectangle": RelationForm("{} is a rectangle", (_POLYGON,), corners=4),
    "rhombus": RelationForm("{} is a rhombus", (_POLYGON,), corners=4),
    "square": RelationForm("{} is a square", (_POLYGON,), corners=4),
    # These leave it to the other facts, or to the drawing, which sides or which corner.
    "trapezoid": RelationForm("{} is a trapezoid", (_POLYGON,), corners=4),
    "isosceles_trapezoid": RelationForm("{} is an isosceles trapezoid", (_POLYGON,), corners=4),
    "kite": RelationForm("{} is a kite", (_POLYGON,), corners=4),
    "isosceles": RelationForm("{} is isosceles", (_POLYGON,)),
    "obtuse": RelationForm("{} is obtuse", (_POLYGON,), corners=3),
    "right": RelationForm("{} is a right triangle", (_POLYGON,), corners=3),
}
