"""Stories that are lowered to figures: ladders, sightings, shadows, journeys and cones."""
