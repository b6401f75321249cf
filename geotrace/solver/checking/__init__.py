"""Measure each fact and the goal afresh on a built figure, with no formula of the lowering."""
