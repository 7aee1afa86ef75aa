"""A file for each medium that a scene can be drawn in."""

SIGNATURE = "Drawn by rogue-path"
"""Near the start of a file in any medium, which tells it from the user's own pictures and pages."""
