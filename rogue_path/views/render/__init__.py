"""A file for each medium that a scene can be drawn in."""
