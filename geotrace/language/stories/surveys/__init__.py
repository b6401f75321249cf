"""Three places, and the distances and angles that were measured between them."""
