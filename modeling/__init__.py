"""Model configs and networks."""
