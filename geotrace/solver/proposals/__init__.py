"""The solver's side of GeoX: how a problem is put to it, and which programs it may write."""
