"""The tables that bring English, a textbook's or a machine translation's, down to a few words."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What each phrase becomes. Phrases are matched longest first, in the singular, without articles.
_PHRASES = {
    "": """as shown, as shown in figure, as shown in diagram, as shown in picture, shown, below,
        as in figure, in figure, in diagram, in picture, in given figure, in following figure,
        shown in figure, shown in diagram, as pictured, as illustrated, as follows, at right,
        according to figure, from figure, refer to figure, refer to diagram, use figure,
        as shown in right figure, in right figure, on right, is shown, are shown, above,
        is shown in figure, are shown in figure, is as shown in figure, are as shown in figure,
        respectively, exactly, exact, just, all, both, also, any, some, certain, always, still,
        each other, one another, mutually, please, now, already, only, again, itself, there is,
        there are, we have, we get, at this time, in turn, in order, in sequence, successively,
        sequentially, firstly, first, if necessary, approximately, about how, roughly, your,
        possible, use calculator to, use proportion to, use pythagorean theorem to,
        use pythagorean triple to, indicated, variable, variable of, for given information,
        for information, to solve problem, use area to, corresponding, measured, mirror image of,
        unless otherwise stated, round answer, according to perpendicular bisector theorem,
        one of, happen to, happens to, actually, continue to, piece of, sheet of, simultaneously""",
    ",": """it is known that, it is known, known that, known, knowing that, knowing, given that,
        suppose that, suppose, assume that, assume, assuming, let, so that, such that, so, where,
        in which, when, while, but, thus, therefore, hence, because, since, as well as also,
        it is measured that, measured that, is measured, are measured, it is found that, provided,
        satisfying, satisfies, satisfy, among them, and make, in addition, moreover, at same time,
        try to, to make, making, as result, if and only if, whereas, and it is known that""",
    "and": "as well as, &",
    "is": """are, be, was, were, being, is located, are located, is situated, lie, lying, remain,
        should be, must be, will be, would be, can be, may be, could be, become, is known to be,
        is measured as, is measured to be, is about,
        is set to, is denoted as, is called, ie, i . e ., that is, namely, serve as, measuring""",
    "=": """is equal to, are equal to, equal to, equal, is same as, is equivalent to, ≈,
        is approximately equal to, should be equal to, must be equal to, is equal in length to""",
    "is =": "are equal, is equal, are equal in length, have same length, have equal length",
    "what": "( ), _, ( _ ), ( ? ), how much, how many, which of following",
    "is what": "is at least ( ), is at most ( ), should be at least ( ), should be at most ( )",
    "what is": "what it, what′s, how large is, how big is",
    "what is length of": "how long is",
    "what is height of": "how high is, how tall is",
    "what is width of": "how wide is",
    "find": """calculate, compute, determine, solve for, evaluate, work out, find out, fnd, give,
        express, estimate, state, to find, express ratio of""",
    ", nearest": """to nearest, round to nearest, rounded to nearest, round answer to nearest,
        round off to nearest, correct to nearest, as decimal to nearest, round measure to nearest,
        round angle measure to nearest, round side measure to nearest, give answer to nearest,
        round side length to nearest, accurate to, result is accurate to, result accurate to""",
    "it": "they, which, them, its, their, that it",
    "this": "these, that, those, such, said",
    "with": "whose, having",
    "has": "have",
    "in": "within, into",
    "on": "onto, upon",
    "point": "moving point, fixed point, arbitrary point, dot, endpoint, end point, other point,"
    " another point, different point, distinct point, vertex, vertices, vertexes, apex",
    "line": "straight line, transversal, secant, secant line",
    "segment": "line segment",
    "side": "edge",
    "ray": "radial, radial line, half line",
    "angle": """interior angle, inner angle, internal angle, acute angle, obtuse angle,
        angle angle, angle of angle, included angle, m angle, top angle, vertex angle, apex angle,
        corner angle""",
    "base_angle": "base angle, bottom angle",
    "inscribed_angle": """inscribed angle, circumferential angle, angle of circumference,
        circumference angle, circular angle, peripheral angle, circle angle""",
    "central_angle": "central angle, center angle, angle of center, centre angle",
    "exterior_angle": "exterior angle, outer angle, external angle, outside angle",
    "right_angle": "right angle",
    "arc": "arc arc, m arc, circular arc, minor arc, inferior arc, minor arc arc, inferior arc arc",
    "major_arc": "major arc, superior arc, major arc arc, superior arc arc, excellent arc",
    "circle": "circle circle, round, circular paper, moving circle, ring",
    "semicircle": "semi - circle, half circle, semicircle arc, semicircular arc, semi circle",
    "sector": "fan, fan shape, fan - shaped, fan - shaped paper, circular sector, shaded sector,"
    " sector paper, sector - shaped paper, sector cardboard, blue sector, red sector, green sector",
    "circular_segment": "circular segment, shaded segment, red segment, blue segment, bow shape",
    "shaded": """shaded region, shaded part, shaded portion, shaded figure, shadow part,
        shaded section, shadowed part, blue region, red region, green region, yellow region,
        gray region, grey region, colored region, coloured region, shaded shape, shaded triangle""",
    "area of shaded": "shaded area, shadow area, area of shaded area, area of shadow",
    "figure": "composite figure, green figure, blue figure, shape, whole figure, entire figure,"
    " given figure",
    "radius": "radii, radiuses, radius length",
    "diameter": "diameter length",
    "chord": "string, common chord",
    "center": "centre, center point, circle center",
    "midpoint": "middle point, mid - point, mid point, middle",
    "diagonal": "diagonal line",
    "hypotenuse": "oblique side, oblique edge",
    "leg": "waist, right - angle side, right - angled side, right angle side, right - angle edge,"
    " right - angled edge, non - parallel side, lateral side, equal side",
    "base": "bottom side, bottom edge, base side, upper base, lower base, upper bottom,"
    " lower bottom",
    "opposite_side": "opposite side",
    "altitude": "high line, height line, altitude line, altitude drawn",
    "median": "midline, median line, center line, centerline, middle line, mid - line, midsegment,"
    " mid - segment, central line, neutral line",
    "bisector": """angle bisector, angular bisector, bisecting line, bisector line, bisectrix,
        interior angle bisector, internal angle bisector, inner angle bisector,
        internal bisector""",
    "outer_bisector": """exterior angle bisector, external angle bisector, outer angle bisector,
        external bisector, exterior bisector, exterior angular bisector""",
    "perpendicular_bisector": """perpendicular bisector, vertical bisector, mid - perpendicular,
        mid - perpendicular line, mid - vertical line, midperpendicular""",
    "perpendicularly_bisect": """perpendicularly bisect, perpendicular bisect, vertically bisect,
        perpendicularly bisected""",
    "perpendicularly": "vertically, at right angle",
    "perpendicular": "perpendicular line, vertical line, vertical, perpendicular segment, normal,"
    " orthogonal, perpendicular perpendicular",
    "parallel": "parallel line, parallel parallel",
    "tangent": "tangent line, tangential, tangent segment, externally tangent, internally tangent,"
    " common tangent, touch, touching",
    "tangent_point": "tangent point, point of tangency, point of contact, contact point, cut point,"
    " tangency point, cutting point",
    "foot": """foot of perpendicular, feet of perpendicular, perpendicular foot, vertical foot,
        perpendicular feet, vertical feet, foot point, foot of perpendicular line""",
    "intersection": "intersection point, point of intersection, crossing point of, meeting point",
    "extension": "extended line, extension line, prolongation, extended line segment,"
    " extension cord",
    "reverse_extension": "reverse extension, reverse extended line, reverse extension line",
    "intersect": "meet, cross, intersect with, intercept, to intersect, are intersected, hit",
    "through": """passing, passing through, pass through, passes through, passes, pass, crossing,
        going through, goes through, go through, over, passed, passed through, via, contain""",
    "connect": "join, link, connection",
    "draw": "construct, to draw, to construct, make",
    "extend": "prolong, produce, lengthen",
    "take": "choose, pick, select, mark, cut off, use, using",
    "inscribed": "inscribed in, inscribed into, inscribed to, inscribed with, inscribed on, cyclic",
    "circumscribed": "circumscribed about, circumscribed around, circumscribed to, circumscribe,"
    " circumscribed on, circumscribed in",
    "circumcircle": "circumscribed circle, circumscribing circle, outer circle",
    "incircle": "inscribed circle, inner circle",
    "incenter": "incentre, inner center, inner heart, heart, center of inscribed circle,"
    " center of incircle",
    "circumcenter": "circumcentre, outer center, outer heart, center of circumscribed circle,"
    " center of circumcircle, circumscribed center",
    "centroid": "center of gravity, barycenter, center of mass, gravity center",
    "orthocenter": "orthocentre",
    "golden_point": "golden section point, golden ratio point, golden section, golden point",
    "trisection_point": "trisection point, third point, three equal point, trisecting point",
    "collinear": """on same line, on same straight line, on straight line together, in same line,
        in straight line, on one line, on one straight line, in same straight line, in one line,
        on same horizontal line, aligned, in line, colinear""",
    "concyclic": "on same circle",
    "rhombus": "diamond, rhombic, rhombuses, rhombi, lozenge, diamond - shaped",
    "trapezoid": "trapezium, trapezoidal",
    "rectangle": "rectangular, oblong",
    "triangle": "triangular, triangle triangle, acute triangle, obtuse triangle, scalene triangle,"
    " acute - angled triangle, obtuse - angled triangle",
    "quadrilateral": "quadrangle, convex quadrilateral, quad",
    "parallelogram": "parallelogram parallelogram, parallel quadrilateral",
    "right": "rt, right - angled, right angled, right - angle",
    "right triangle": "right angle triangle, right triangle triangle",
    "regular": "equilateral, equiangular",
    "measure": "degree measure, angle measure, size, magnitude, number of degree, measurement,"
    " its measure",
    "value": "numerical value, result, ratio value",
    "perimeter": "circumference, perimeter or circumference, girth, preimeter",
    "area": "total area",
    "side_length": "side length, length of side of, length of one side, length of each side,"
    " edge length, each side",
    "scale": "scale factor, similarity ratio, ratio of similarity, similar ratio,"
    " ratio of similitude, similarity factor, homothety ratio",
    "sin": "sine, sine value",
    "cos": "cosine, cosine value",
    "tan": "tangent value",
    "slope": "gradient, slope ratio",
    "more": "larger, greater, longer, bigger, higher, taller, wider",
    "less": "smaller, shorter, lower, fewer",
    "+": "plus, and plus",
    "-": "minus",
    "/": "divided by",
    "times": "multiplied by, times as long as, times as large as, times that of, times of",
    "twice": "double, twice that of, twice as long as, twice as large as",
    "half": "one half, one - half, half as long as, half that of",
    "sqrt": "square root of, root",
    "fold": "fold up, fold over, flip, folded in half, fold in half, reflect",
    "crease": "fold line, folding line, crease line",
    "fall": "land, coincide, move to, is moved to, is folded to, overlap, reach",
    "get": "obtain, to get, to obtain, to form, to give, resulting in, yield, to position of",
    "rotate": "turn, revolve",
    "translate": "shift, slide",
    "around": "about",
    "clockwise": "counterclockwise, anticlockwise, counter - clockwise, anti - clockwise,"
    " in clockwise direction, in counterclockwise direction",
    "set_square": """set square, triangle plate, triangular plate, triangle board, triangle ruler,
        triangular board, triangular ruler, triangle rule, set - square""",
    "straightedge": "ruler, straight edge, straight ruler",
}
PHRASES = {
    tuple(phrase.split()): tuple(meaning.split())
    for meaning, phrases in _PHRASES.items()
    for phrase in phrases.split(",")
}

NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], start=1
    )
}
IRREGULAR = {"drawn": "draw", "made": "draw", "taken": "take", "fell": "fall", "met": "intersect"}

# Clauses end at these.
SEPARATORS = _words(", . ; ? ! : ( ) and if then given with")
# After one of these, a or A is a name and not the article.
AFTER_NAME = _words(
    """and is are at in on of to or if then so with respectively as has intersect intersects meets
    cuts lies lie falls coincides bisects passes equals such when where the from by degrees be
    draw does moves are that but along around for onto into through"""
)
# Words that change the meaning of what follows them, so that it must not be read without them.
GUARDS = _words(
    """not no never cannot except unless minimum maximum min max smallest largest least most
    shortest longest range times twice half third quarter sum difference product ratio more less
    than square squared cube reciprocal complement supplement between distance area perimeter sin
    cos tan sqrt frac or false incorrect wrong prove increase decrease increased decreased"""
)
# Everyday words that may describe a named point, segment or angle without adding to the facts.
EVERYDAY = _words(
    """actual air aircraft airplane antenna arch arm ball balloon bamboo bank bar beam benchmark
    bench big billboard board boat body book bottom bracket bridge building bulb cable camera
    candle car cardboard ceiling channel child chimney circular city classmate cliff column
    cross-section cylindrical dam deck desk desktop door downstairs drainage elevator embankment
    end escalator eye fence field film fishing flag flagpole flat floor foothill frame front garden
    gate glass goniometer ground hall head highway hill hillside hole horizontal house ice image
    inclination incline inclined inclinometer instrument iron island kite ladder lake lamp lamppost
    land lawn large lens level lever light lighthouse little long low mast metal mirror model
    monument mountain new object observation observer oil original paper park path peak person
    pillar pipe pipeline place plane plank plate platform playground pole pond pool port position
    post pupil rail railing railway ramp river road rod roof room rope route sail school screen sea
    section shadow shelf ship shore short sight sign slide slope small span stair staircase stake
    station statue steel stick stone straight street streetlight student support surface swing
    table tall tank teaching telegraph telephone tip top tower track tree trunk tunnel upper
    utility village wall water well wheel window wire wood wooden elevation depression incident
    incidence reflection reflected viewing visual turning rotation opening"""
)


# The grammar's own words that may stand in the prose around a measure without changing it.
PROSE = _words(
    "of on in at to from between this it point center circle side base line segment for by"
)
