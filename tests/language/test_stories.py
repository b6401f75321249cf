"""Stories, from their words to their answers. Each value is worked out here by trigonometry."""

from __future__ import annotations

from math import atan, cos, degrees, hypot, pi, radians, sin, sqrt, tan

import pytest

import geotrace


def slope(size: float) -> float:
    return tan(radians(size))


LEANING = {
    "A ladder is 13 m long, and its foot is 5 m from a wall. How high does it reach?": 12,
    "A skateboard ramp rises 40 cm over a horizontal distance of 3 m. What angle does it make "
    "with the ground?": degrees(atan(0.4 / 3)),
    "A 17 ft ladder rests against a wall with its foot 8 ft from the wall. The top slips down "
    "7 ft. How far does the foot slide?": 7,
    "A cable is fixed 3 m below the top of a 15 m mast and anchored in the ground 5 m from its "
    "base. How long is the cable?": 13,
    "A ladder 13 m long reaches a window 12 m high on one side of a street. It is turned to the "
    "other side to reach a window 5 m high. Find the width of the street.": 17,
    "A tree breaks 6 m above the ground and its top touches the ground 8 m from its foot. Find "
    "the height of the tree before it broke.": 16,
    "Two masts of heights 10 m and 18 m stand on level ground 15 m apart. Find the distance "
    "between their tops.": 17,
    "A 10 m pole leans against a wall at 60° to the ground. How far is its foot from the wall?": 5,
}
LIGHT = {
    "A girl is 1.5 m tall, her shadow is 2 m long, and the shadow of a tower is 40 m. How high "
    "is the tower?": 30,
    "A metre stick casts a shadow 50 cm long when a baobab tree casts a shadow 9 m long. How "
    "tall is the tree?": 18,
    "The shadow of a mast is twice as long as the mast. Find the angle of elevation of the "
    "sun.": degrees(atan(0.5)),
    "A boy 1.6 m tall walks away from a lamp post at 2 m/s. The lamp is 4.8 m above the ground. "
    "Find the length of his shadow after 3 seconds.": 3,
    "Ana puts a mirror on the ground 15 m from the foot of a tower. She stands 2 m further back "
    "from the mirror and sees the top of the tower in it. Her eyes are 1.6 m above the ground. "
    "Find the height of the tower.": 12,
}
SIGHTINGS = {
    "At a distance of 7 m from a mast, the angle of elevation is 45°. Find its height.": 7,
    "From the top of a 40 m cliff, the angle of depression of a dinghy is 20°. How far is the "
    "dinghy from the foot of the cliff?": 40 / slope(20),
    "From the top of a 10 m building, the angle of elevation of the top of a radio mast is 50° "
    "and the angle of depression of its foot is 20°. Find the height of the mast.": 10
    + 10 / slope(20) * slope(50),
    "The angles of elevation of the top of a mast from two points P and Q on opposite sides of "
    "it are 25° and 40°. If PQ = 90 m, find the height of the mast.": 90
    / (1 / slope(25) + 1 / slope(40)),
    "The angles of elevation of the top of a tower from two points 4 m and 16 m from its foot, "
    "on the same side, are complementary. Find the height of the tower.": 8,
    "The angle of elevation of a jet is 60°. After 10 seconds the angle of elevation is 30°. The "
    "jet is flying at a height of 900 m. Find its speed.": 60 * sqrt(3),
    "The angle of elevation of a cloud from a point 20 m above a lake is 30°, and the angle of "
    "depression of its reflection is 60°. Find the height of the cloud.": 40,
}
SLANTED = {
    "A jet takes off at an angle of 11° with the runway. How high is it after it has flown "
    "1800 m?": 1800 * sin(radians(11)),
    "A plane climbs at an angle of 8° at 90 m/s. How much altitude does it gain in 30 "
    "seconds?": 2700 * sin(radians(8)),
    "A plane climbs at an angle of 8° with a ground speed of 90 m/s. How high is it after 30 "
    "seconds?": 2700 * slope(8),
    "A diver descends at an angle of 30° and swims 18 m. How far below the surface is she?": 9,
    "A road has a 9% grade. What angle does the road make with the horizontal?": degrees(
        atan(0.09)
    ),
    "A loading ramp is 2 m high and has an incline of 20°. How long is the base of the ramp?": 2
    / slope(20),
    "A man walks 60 m up a ramp that is inclined at 30° to the horizontal. How high is he?": 30,
    "A boy holds a kite string 1 m above the ground. The string is 70 m long and makes an angle "
    "of 30° with the horizontal. How high is the kite?": 36,
    "Two masts of heights 3 m and 6 m stand on level ground. A wire runs from the top of each "
    "mast to the foot of the other. How high above the ground do the wires cross?": 2,
    "A pole leans 6° from the vertical, towards the sun. Its shadow is 9 m long when the "
    "elevation of the sun is 35°. How long is the pole?": 9 * sin(radians(35)) / sin(radians(49)),
    "A pole leans 6° from the vertical, away from the sun. Its shadow is 9 m long when the "
    "elevation of the sun is 35°. How long is the pole?": 9 * sin(radians(35)) / sin(radians(61)),
    "A pendulum 90 cm long is pulled aside until it makes an angle of 60° with the vertical. "
    "How far does the bob rise?": 45,
}
ALOFT = {
    "An escalator carries you 7 m up and is inclined at 30° to the horizontal. How long is the "
    "ride?": 14,
    "From a point 8 m from the base of a climbing wall, the angle of elevation of its top is "
    "45°. How high is the wall?": 8,
    "A plane climbs at an angle of 30°. How far has it flown when it reaches an altitude of "
    "400 m?": 800,
    "From a balcony 9 m above the ground, Uma sees the top of a mast at an angle of elevation of "
    "45° and its base at an angle of depression of 45°. How tall is the mast?": 18,
    "From the top of a 25 m tower, the angle of depression of the foot of a tree is 30°. Find "
    "the distance from the top of the tower to the foot of the tree.": 50,
    "A drone hovers 70 m above a buoy. The pilot sees a raft at an angle of depression of 25°. "
    "How far is the raft from the buoy?": 70 / slope(25),
    "A balloon rises straight up from a point 80 m from an observer. The angle of elevation "
    "changes from 30° to 45°. How far does the balloon rise?": 80 - 80 * slope(30),
    "Two observers 2 km apart see a balloon between them, at angles of elevation of 30° and "
    "60°. How far is the balloon from the second observer?": 1,
    "Ivo is 6 feet tall and casts an 8 foot shadow. Pia's shadow is 6 feet long. How tall is "
    "Pia?": 4.5,
}
SURVEYS = {
    "Oakby is 30 km from New Haven and 80 km from Elton. The angle at Oakby is 60°. How far is "
    "New Haven from Elton?": 70,
    "A hut is 3 km from a lake, which is 5 km from a tower. The angle at the lake is 120°. How "
    "far is the hut from the tower?": 7,
    "A surveyor stands 50 m from one end of a pond and 80 m from the other end. The angle "
    "between the two lines of sight is 60°. How long is the pond?": 70,
    "A boat is 30 m from a pier and 50 m from a buoy. At the pier, the angle between the lines "
    "of sight is 90°. How far is the pier from the buoy?": 40,
    "Points P and Q are 90 m apart on one bank of a river. A tree T stands on the opposite "
    "bank. Angle TPQ is 45° and angle TQP is 45°. Find the width of the river.": 45,
    "Two huts are 40 m apart. The lines of sight from the huts to a deer make angles of 30° and "
    "60° with the line joining the huts. How far is the deer from the nearer hut?": 20,
    "Lena stands directly opposite a tree on the far bank of a river, walks 35 m downstream, "
    "and measures the angle between the bank and her line of sight to the tree to be 50°. How "
    "wide is the river?": 35 * slope(50),
    "Two vans leave a depot on straight roads that form a 60° angle. One travels at 15 km/h and "
    "the other at 40 km/h. How far apart are they after 2 hours?": 70,
    "A ship sailing due east sights a beacon on a bearing of 050°. After sailing 6 km, the "
    "bearing of the beacon is 010°. How far is the ship from the beacon?": 6,
    "A hiker walks 3 km from her tent, turns 60°, and walks 5 km. How far is she from her tent?": 7,
}
TRIANGLES = {
    "Use the Law of Sines to find the indicated angle. Find the obtuse value of angle C when "
    "b = 4, c = 4√2, B = 30°.": 135,
    "Solve for the unknown side. a = 3, c = 5, β = 120°": 7,
    "Find the largest angle of the triangle with a = 3, b = 7, c = 5.": 120,
    "A triangle has α = 45°, β = 45°, and the side between these angles is 6. Find its area.": 9,
    "Two angles of a triangle are 30° and 60°, and the side between them is 8. Find the "
    "shortest side.": 4,
    "If a = 7, b = 8 and A = 60°, find the smaller possible value of c.": 3,
    "A right triangle has hypotenuse 13 and one leg of length 5. Find cos θ, where θ is the "
    "angle opposite that leg.": 12 / 13,
    "The terminal side of θ passes through the point (-8, -6). Find sin θ.": -0.6,
}
JOURNEYS = {
    "A farm Y is 6 km east and 8 km north of a town X. Find the distance XY.": 10,
    "Obi walks 4 km due north from a village X and then 4 km due east to a village Y. Find the "
    "bearing of Y from X.": 45,
    "Ada walks 9 km due north, then 8 km due east and finally 3 km due south. How far is she "
    "from her starting point?": 10,
    "A plane flies 80 km from P to Q on a bearing of 020°, and then 60 km from Q to R on a "
    "bearing of 110°. Find the bearing of R from P.": 20 + degrees(atan(0.75)),
    "A kayaker paddles 6 km on a bearing of S35°W. How far west of her starting point is she?": 6
    * sin(radians(35)),
    "Town B is 30 km from town A on a bearing of 050°. How far north of A is B?": 30
    * cos(radians(50)),
    "The bearing of a buoy from a jetty is 072°. Find the bearing of the jetty from the buoy.": 252,
    "Two boats leave a port at the same time. One sails north at 9 km/h and the other sails "
    "east at 12 km/h. How far apart are they after 3 hours?": 45,
    "A man walks 5 km, turns left and walks 12 km. How far is he from his starting point?": 13,
    "Oakham is 7 km due west of Tilby. Norby is 4 km due south of Tilby. How far is Norby from "
    "Oakham?": hypot(7, 4),
}
SWEEPS = {
    "The minute hand of a clock is 9 cm long. Find the area swept by it between 4.05 p.m. and "
    "4.45 p.m.": 54 * pi,
    "The hour hand of a clock is 4 cm long. How far does its tip move in 6 hours?": 4 * pi,
    "A pendulum 80 cm long swings through an angle of 18°. Find the length of the arc.": 8 * pi,
    "A sprinkler throws water 6 m and turns through 150°. What area is watered?": 15 * pi,
    "A goat is tied by a 4 m rope to a corner of a square field of side 10 m. Find the area "
    "that it can graze.": 4 * pi,
    "A dog is tied by a 2 m chain to an outside corner of a 5 m by 6 m shed. Find the area that "
    "it can cover.": 3 * pi,
    "Find the angle between the hands of a clock at 7:20.": 100,
    "What is the reflex angle between the hands of a clock at half past one?": 225,
}
ARCHES = {
    "The water in a pipe is 24 wide, and its depth is 8. Find the radius of the pipe.": 13,
    "A pipe of radius 13 cm holds water 18 cm deep. How wide is the surface of the water?": 24,
    "A circular arch has a span of 16 m and a height of 4 m. Find its radius.": 10,
}
SCALES = {
    "A map has a scale of 1 cm to 3 km. What distance on the map represents 21 km?": 7,
    "A map has a scale of 1 : 20 000. A road is 7 cm long on the map. Find its real length in "
    "kilometres.": 1.4,
    "On a plan, 2 cm represents 5 m. A hall is 30 m long. How long is it on the plan, in cm?": 12,
    "On a plan with a scale of 1 : 50, a room measures 8 cm by 6 cm. Find the actual area of "
    "the room in square metres.": 12,
    "The scale of a map is 1 : 10 000. A park has an area of 5 hectares. Find its area on the "
    "map in cm².": 5,
}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        *(LEANING | LIGHT | SIGHTINGS | SLANTED | ALOFT | SURVEYS | TRIANGLES).items(),
        *(JOURNEYS | SWEEPS | ARCHES | SCALES).items(),
    ],
)
def test_a_story_is_solved_and_verified(question: str, answer: float) -> None:
    solution = geotrace.solve(None, question, geox=False)
    assert solution.status == "verified", solution.reason
    assert solution.answer == pytest.approx(answer)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("A cone has a base radius of 5 and a height of 12. Find its lateral area.", 65 * pi),
        (
            "A sector with a central angle of 90° and a radius of 8 is rolled into a cone. Find "
            "the radius of its base.",
            2,
        ),
        (
            "The angles of elevation of the top of a mast from two points 20 m apart are 30° and "
            "60°. Find the height of the mast.",
            10 * sqrt(3),
        ),
    ],
)
def test_a_solid_or_a_guess_is_answered_but_not_verified(question: str, answer: float) -> None:
    solution = geotrace.solve(None, question, geox=False)
    assert (solution.status, solution.answer) == ("unverified", pytest.approx(answer))


@pytest.mark.parametrize(
    "question",
    [
        "A ladder is 13 m long, its foot is 5 m from a wall and slips 2 m. How high is it?",
        "A plane descends at an angle of 4°. How high is it after it has flown 900 m?",
        "A plane climbs at an angle of 9° and travels 900 m over the ground. How high is it?",
        "A car drives 300 m along a road and then climbs at an angle of 6°. How high is it?",
        "A boy holds a kite string 1 m above the ground. The string is 70 m long and makes an "
        "angle of 30° with the horizontal. How high is the kite above his hand?",
        "A pole leans 6° from the vertical. Its shadow is 9 m long when the elevation of the sun "
        "is 35°. How long is the pole?",
        "Oakby is 30 km from Ware and 80 km from Elton. The angle at Oakby is 60°. How far is it "
        "from Ware to Elton and back?",
        "A and B are on opposite banks of a river. C is 30 m from A and 80 m from B. Angle ACB "
        "is 60°. How wide is the river?",
        "From a window of a building 24 m tall, the angle of depression of a car is 30°. How far "
        "is the car from the building?",
        "A goat is tied by a 30 m rope to a corner of a square field of side 20 m. Find the area "
        "that it can graze.",
        "A mast stands on a slope. From a point 40 m from its foot, the angle of elevation of the "
        "top is 30°. Find the height of the mast.",
        "A pole 6 m high casts a shadow 4 m long. Later a tower casts a shadow 28 m long. Find "
        "the height of the tower.",
        "A tree 10 m high casts a shadow 10 m long on a wall. Find the elevation of the sun.",
        "From the top of a 50 m tower the angle of depression of a car is 30°. How far is a bus "
        "from the foot of the tower?",
        "A goat is tied by a 5 m rope to a tree beside a river. Find the area it can graze.",
        "A goat is tied to a wall by a 3 m rope. Find the area that it can graze.",
        "A leaning tower is 50 m from a point. The angle of elevation of its top from the point "
        "is 40°. Find the height of the tower.",
        "The angle of elevation of the middle of a tower from a point 50 m from its foot is 40°. "
        "Find the height of the tower.",
        "A boat sails 3 km north and then 4 km east against a current of 2 km/h. How far is it "
        "from its starting point?",
    ],
)
def test_a_story_that_no_figure_fits_is_not_verified(question: str) -> None:
    assert geotrace.solve(None, question, geox=False).status != "verified"
