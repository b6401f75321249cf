"""Ways to write a Figure out. Drawings share one `scene`; `formats` is the table of them all."""
