"""A fit's Jacobian is the derivative of its residuals, for every kind of measure."""

import numpy as np
import pytest

from geotrace.language.posing import pose
from geotrace.solver.construction.arrangement import openings
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.construction.system import System
from geotrace.solver.resolving.lowering import resolve


@pytest.mark.parametrize(
    "question",
    [
        "In triangle ABC, AB = 2x + 1, BC = x², ∠B = 40° and AC < AB. Find AC.",
        "The area of parallelogram ABCD is 30 and AB - BC = 2. Find AB.",
        "A, B and C lie on circle O. ∠AOB = 70° and AB = 4. Find AC.",
        "A(1, 2) and B(4, 6). Find AB.",
        "The bearing of B from A is 040°. Find the bearing of A from B.",
    ],
)
def test_the_jacobian_agrees_with_finite_differences(question):
    problem = pose(None, question)
    resolved = resolve(next(sketches(problem, 1)), frozenset(missing_points(problem)))
    system = System(resolved, openings(resolved))
    figure = system.start(3.0) + np.random.default_rng(1).normal(0, 0.2, system.size)
    nudges = 1e-6 * np.eye(system.size)
    differences = (system.residuals(figure + nudges) - system.residuals(figure - nudges)) / 2e-6
    jacobian = system.linearized(figure[None])[1]()[0]
    assert jacobian.any()
    assert jacobian == pytest.approx(differences.T, abs=1e-5)
