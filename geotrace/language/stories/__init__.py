"""Stories that are lowered to figures: ladders, sightings, journeys, clocks, maps and cones."""
