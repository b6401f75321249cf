"""Ways to write a Figure out, as `figure.drafting` lays it out. `formats` is the table of them."""
