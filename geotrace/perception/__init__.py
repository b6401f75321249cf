"""From a picture to a Figure."""
