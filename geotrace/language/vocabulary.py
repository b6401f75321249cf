"""The tables that bring English, a textbook's or a machine translation's, down to a few words.

A phrase is replaced only by one that means the same. Where a word means more, or sometimes means
something else, it keeps its own spelling and gains the other as a further sense.
"""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(rows: dict[str, str]) -> dict[tuple[str, ...], tuple[str, ...]]:
    return {
        tuple(phrase.split()): tuple(meaning.split())
        for meaning, phrases in rows.items()
        for phrase in phrases.split(",")
    }


# What each phrase becomes. Phrases are matched longest first, in the singular, without articles.
_SAME = {
    ",": """it is known that, it is known, known that, knowing that, knowing, given that, we know
        that, suppose that, suppose, assume that, assume, assuming that, assuming, let, so that,
        such that, in such way that, so, where, in which, but, thus, therefore, hence, because,
        since, it is measured that, measured that, it is found that, provided that, satisfying,
        satisfies, satisfy, among them, and make, in addition, moreover, furthermore, additionally,
        at same time, at that time, at this time, at same time of day, as result, whereas,
        it is given that, we have, we get, in turn, while, you are given that, note that,
        we know, meanwhile, lastly, further suppose that, suppose further that, we are told that,
        we are also told that, it follows that""",
    "if": "when, whenever",
    "in_order": "in order, in sequence, in that order, in this order, taken in order",
    "to": "in order to, so as to",
    "and": "as well as, &",
    "is": """are, be, was, were, being, is located, are located, is situated, are situated, lie,
        lying, located, situated, is known to be, is measured as, is measured to be, is about,
        are about, is found to be, are found to be, was found to be, is said to be, is set to,
        is denoted as, is called, ie, i . e ., that is to say, namely, serve as, is to be,
        has to be, have to be, need to be, has been, have been, is given by, is given as, is represented by,
        are represented by, is observed to be, is observed as, are observed to be, happen to be,
        happens to be, come to, amount to, is measured, are measured, can be represented by,
        is expressed as""",
    "=": """is equal to, are equal to, equal to, is same as, is equivalent to, ≈, equals,
        is approximately equal to, be equal to, is equal in length to, is numerically equal to""",
    "is =": """are equal, is equal, are equal in length, are of equal length, are same, be equal,
        are equally big, are equally large, are equally long, are all equally big""",
    "≤": "is at most, is no more than, is not more than, is not greater than, does not exceed",
    "≥": "is at least, is no less than, is not less than",
    "≠": "is not equal to, does not equal",
    "what": "( ), _, ( _ ), ( ? ), which of following, which one of following, which of these",
    "is bound what": "is at least ( ), is at most ( ), be at least ( ), be at most ( )",
    "how_many": "how many, how much",
    "what is": "what it, what′s, how large is, how big is, which of following is closest to",
    "find": """calculate, compute, determine, solve for, evaluate, work out, find out, fnd,
        estimate, to find, express ratio of, determine and state, write down, obtain value of,
        calculate value for""",
    "prove": """prove that, show that, complete proof that, verify that, demonstrate that,
        explain why, to prove, prove :, write proof that""",
    "it": "they, which, them, that it",
    "its": "their",
    "this": "these, those, such, said",
    "with": "whose, having",
    "has": "have, had",
    "each_other": "each other, one another",
    "other": "another",
    "each": "every",
    "on": "onto, upon",
    "towards": "toward",
    "around": "all around, all round, all way around, all way round",
    "point": "moving point, fixed point, dot",
    "endpoint": "end point, end - point",
    "vertex": "vertices, vertexes",
    "line": "straight line, transversal, transversal line",
    "secant": "secant line, secant segment",
    "segment": "line segment, interval, directed segment, directed line segment",
    "ray": "radial, radial line, half line",
    "angle": "angle angle, angle of angle, m angle, corner angle, non - reflex angle",
    "interior angle": "inner angle, internal angle, inside angle",
    "opposite interior": """remote interior, interior opposite, non - adjacent interior,
        nonadjacent interior""",
    "base_angle": "base angle, bottom angle",
    "vertex_angle": "vertex angle, apex angle, top angle, angle at vertex, angle at apex",
    "inscribed_angle": """inscribed angle, circumferential angle, angle of circumference,
        circumference angle, circular angle, peripheral angle, circle angle""",
    "central_angle": """central angle, center angle, angle of center, centre angle,
        angle at center, angle at centre, sector angle, sectorial angle""",
    "exterior_angle": "exterior angle, outer angle, external angle, outside angle",
    "right_angle": "right angle",
    "arc": "arc arc, m arc, circular arc, minor arc, inferior arc, minor arc arc, inferior arc arc",
    "major_arc": "major arc, superior arc, major arc arc, superior arc arc, excellent arc",
    "arc_length": "arc length, arc - length",
    "circle": "circle circle, moving circle",
    "on circle": "on circumference of circle, on circumference, on its circumference",
    "on circumference of": "on circumference of",
    "semicircle": "semi - circle, half circle, half - circle, semi circle",
    "semicircular": "semi - circular, semi circular",
    "quadrant": "quarter circle, quarter - circle, quarter of circle",
    "sector": "fan shape, fan - shaped, circular sector, sector - shaped, minor sector",
    "circular_segment": "circular segment, minor segment, bow shape",
    "major circular_segment": "major segment",
    "annulus": "circular ring, annular ring",
    "cross_section": "cross - section, cross section",
    "shaded": "shadowed, colored, coloured, hatched, darkened, dark",
    "shaded part": "shadow part",
    "shaded area": "shadow area",
    "area of shaded": "area of shaded area",
    "unshaded": "non - shaded, un - shaded, not shaded, blank",
    "radius": "radii, radiuses, radius length",
    "diameter": "diameter length",
    "width": "breadth, breath",
    "wide": "broad",
    "high": "tall",
    "common_chord": "common chord",
    "center": "centre, center point, centre point",
    "with center": "centered at, centred at, centered on, centred on",
    "midpoint": "middle point, mid - point, mid point",
    "diagonal": "diagonal line",
    "hypotenuse": "oblique side, oblique edge",
    "leg": """waist, right - angle side, right - angled side, right angle side, right - angle edge,
        right - angled edge, non - parallel side, nonparallel side, non parallel side, lateral side,
        side containing right angle, perpendicular side""",
    "base": "bottom side, bottom edge, base side, base length",
    "upper base": "upper bottom, top base, upper side, top side",
    "lower base": "lower bottom, bottom base, lower side",
    "altitude": "high line, height line, altitude line, altitude drawn",
    "height": "perpendicular height, vertical height",
    "slant_height": "slant height, generatrix, generator, busbar, bus bar, generatrix length",
    "median": "median line",
    "midline": "center line, centerline, middle line, mid - line, central line, neutral line",
    "midsegment": "mid - segment",
    "bisector": """angle bisector, angular bisector, bisecting line, bisector line, bisectrix,
        interior angle bisector, internal angle bisector, inner angle bisector,
        internal bisector""",
    "outer_bisector": """exterior angle bisector, external angle bisector, outer angle bisector,
        external bisector, exterior bisector, exterior angular bisector""",
    "perpendicular_bisector": """perpendicular bisector, vertical bisector, mid - perpendicular,
        mid - perpendicular line, mid - vertical line, midperpendicular, right bisector""",
    "perpendicularly_bisect": """perpendicularly bisect, perpendicular bisect, vertically bisect,
        perpendicularly bisected""",
    "perpendicularly": "at right angle",
    "perpendicular": """perpendicular line, vertical line, perpendicular segment, orthogonal,
        perpendicular perpendicular""",
    "parallel": "parallel line, parallel parallel, parallel straight line",
    "tangent": "tangent line, tangential, tangent segment, touch, touching",
    "tangent_point": """tangent point, point of tangency, point of contact, contact point,
        cut point, tangency point, cutting point""",
    "foot": """foot of perpendicular, feet of perpendicular, perpendicular foot, vertical foot,
        perpendicular feet, vertical feet, foot point, foot of perpendicular line""",
    "projection": "orthogonal projection, perpendicular projection",
    "axis_of_symmetry": "axis of symmetry, line of symmetry, symmetry axis, mirror line",
    "isosceles": "isoceles, iscoceles, isoscles",
    "concave": "non - convex, nonconvex",
    "intersection": "intersection point, point of intersection, crossing point of, meeting point",
    "extension": """extended line, extension line, prolongation, extended line segment,
        extension cord""",
    "reverse_extension": "reverse extension, reverse extended line, reverse extension line",
    "intersect": """meet, intersect with, to intersect, are intersected, to meet, concur,
        are concurrent, is concurrent""",
    "through": """passing, passing through, pass through, passes through, passes, pass,
        going through, goes through, go through, passed, passed through, via""",
    "connect": "join, link, connection",
    "draw": "construct, to draw, to construct",
    "extend": "prolong, produce",
    "take": "choose, chosen, pick, select",
    "marked": "labelled, labeled, indicated, denoted, designated, lettered",
    "missing": "unknown",
    "inscribed_in": "inscribed in, inscribed into, inscribed to, inscribed on, inscribed inside, "
    "inscribed within",
    "circumscribe": """circumscribed about, circumscribed around, circumscribed to,
        circumscribed on, circumscribed in, circumscribing""",
    "circumcircle": "circumscribed circle",
    "incircle": "inscribed circle, in - circle",
    "incenter": """incentre, inner center, inner heart, center of inscribed circle,
        center of incircle""",
    "circumcenter": """circumcentre, outer center, outer heart, center of circumscribed circle,
        center of circumcircle, circumscribed center""",
    "centroid": "center of gravity, barycenter, center of mass, gravity center",
    "orthocenter": "orthocentre",
    "golden_point": "golden section point, golden ratio point, golden section, golden point",
    "trisection_point": "trisection point, three equal point, trisecting point",
    "collinear": """on same line, on same straight line, on straight line together, in same line,
        in straight line, on one line, on one straight line, in same straight line, in one line,
        on same horizontal line, aligned, in line, colinear, co - linear""",
    "concyclic": "on same circle",
    "rhombus": "diamond, rhombic, rhombuses, rhombi, lozenge, diamond - shaped",
    "trapezoid": "trapezium, trapezia",
    "rectangle": "oblong",
    "triangle": "triangle triangle",
    "quadrilateral": "quadrangle, quad",
    "parallelogram": "parallelogram parallelogram, parallel quadrilateral",
    "heptagon": "septagon",
    "right": "rt, right - angled, right angled, right - angle",
    "right triangle": "right angle triangle, right triangle triangle",
    "acute": "acute - angled, acute angled",
    "obtuse": "obtuse - angled, obtuse angled",
    "shaped": """shaped like, shape like, in shape of, in form of, - shaped, is shaped as,
        shaped as, has shape of, take shape of, take form of, into shape of, into form of""",
    "measure": """degree measure, angle measure, size, magnitude, number of degree, measurement,
        number of degree in measure, measuring""",
    "value": "numerical value, ratio value",
    "perimeter": "perimeter or circumference, girth, preimeter, distance around, distance round",
    "side_length": "side length, edge length, side - length",
    "scale": """scale factor, similarity ratio, ratio of similarity, similar ratio,
        ratio of similitude, similarity factor, homothety ratio, linear scale factor""",
    "sin": "sine, sine value",
    "cos": "cosine, cosine value",
    "tan": "tangent value",
    "slope": "gradient, slope ratio",
    "+": "plus, and plus",
    "-": "minus",
    "/": "divided by",
    "%": "per cent, percent",
    "times": "multiplied by",
    "sqrt": "square root of, root",
    "fold": "fold up, fold over, flip",
    "crease": "fold line, folding line, crease line",
    "fall": "coincide, move to, is moved to, is folded to",
    "get": "obtain, to get, to obtain, to give, resulting in, to position of",
    "rotate": "revolve",
    "translate": "shift",
    "anticlockwise": """counterclockwise, counter - clockwise, anti - clockwise,
        in counterclockwise direction, in anticlockwise direction""",
    "clockwise": "in clockwise direction",
    "increase": "enlarge, lengthen, widen, expand",
    "decrease": "reduce, diminish, shorten, reduction",
    "triple": "treble",
    "remove": "cut out, cut off, cut away, take away, take out, punch out",
    "bend": "rebend, rebent, re - bent, reshape, re - shaped, bent",
    "remaining": "leftover, left over, rest of, remainder of, uncovered",
    "identical": "equal - sized, same - sized",
    "original": "initial, old",
    "new": "resulting, resultant",
    "average": "mean, arithmetic mean",
    "line_of_sight": "line of sight",
    "set_square": """set square, triangle plate, triangular plate, triangle board, triangle ruler,
        triangular board, triangular ruler, triangle rule, set - square""",
    "straightedge": "straight edge, straight ruler",
}
PHRASES = _table(_SAME)

# The further senses that a rule may take a word in.
SENSES: dict[str, tuple[str, ...]] = {
    word: tuple(senses.split())
    for senses, words in {
        "perimeter": "circumference",
        "side": "edge",
        "point": "vertex corner endpoint",
        "point vertex": "apex",
        "line": "secant",
        "chord": "string",
        "midpoint": "middle",
        "median": "midline midsegment",
        "perpendicular": "vertical normal",
        "perpendicularly": "vertically",
        "intersect": "cross intercept hit",
        "through": "over contain crossing",
        "beyond": "past",
        "draw": "make drop",
        "take": "mark use",
        "find": "give express state",
        "fold": "reflect",
        "fall": "land overlap reach",
        "rotate": "turn",
        "translate": "slide",
        "around": "about round",
        "in": "within into",
        "inscribed": "cyclic",
        "more": "larger greater longer bigger higher taller wider",
        "less": "smaller shorter lower fewer narrower",
        "twice": "double",
        "=": "equal",
        "is": "remain become denote",
        "it": "its that",
        "this": "that",
        "figure": "shape",
        "value": "result",
        "straightedge": "ruler",
        "maximum": "greatest largest longest max biggest",
        "minimum": "least smallest shortest min",
    }.items()
    for word in words.split()
}
IRREGULAR = {
    "drawn": "draw",
    "drew": "draw",
    "made": "make",
    "taken": "take",
    "took": "take",
    "fell": "fall",
    "met": "intersect",
    "ran": "run",
    "stood": "stand",
    "swept": "sweep",
    "flew": "fly",
    "flown": "fly",
    "drove": "drive",
    "rode": "ride",
    "went": "go",
    "goes": "go",
    "swam": "swim",
    "leant": "lean",
    "broke": "break",
    "broken": "break",
    "wound": "wind",
    "held": "hold",
    "sat": "sit",
    "seen": "see",
    "saw": "see",
    "paid": "pay",
    "spent": "spend",
}

# Clauses end at these.
SEPARATORS = _words(", . ; ? ! : ( ) and if then with")
# Small words that may be passed over between two phrases, since those say all that there is.
GLUE = _words(
    """is has of in on for to it its this that as at by from measure make use draw take put place
    get form shaped into all both one figure each set represent show contain about
    in_order"""
)
# After one of these, a or A is a name and not the article.
AFTER_NAME = _words(
    """and is are at in on of to or if then so with respectively as has intersect intersects meets
    cuts lies lie falls coincides bisects passes equals such when where the from by degrees be
    draw does moves are that but along around for onto into through measures cm"""
)
# Words that change the meaning of their clause, so that no part of it is read without them.
GUARDS = _words(
    """not no never cannot except unless minimum maximum min max smallest largest least most
    shortest longest range times twice half third quarter sum difference product ratio more less
    than squared cube reciprocal complement supplement between distance area perimeter sin
    cos tan sqrt frac or false incorrect wrong wrongly prove increase decrease non neither nor
    nobody maybe perhaps almost nearly whether isn′t aren′t doesn′t don′t without volume average
    harmonic geometric
    + - * / ^ = < > ≤ ≥ ≠ ± %"""
)
# The grammar's own words that may stand in the prose around a measure without changing it.
PROSE = _words(
    """of on in at to from between this it its point center circle side base line segment for by
    bottom end horizontal vertical level large small long short low high upper new original circular
    elevation depression shadow straight inclined above foot image"""
)
