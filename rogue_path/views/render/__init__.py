"""A file for each medium that a scene can be drawn in."""

SIGNATURE = "Drawn by rogue-path"
"""Near the start of a file in any medium, which tells it from the user's own pictures and pages."""
_SIGNED_WITHIN = 1024


def is_signed(path: str) -> bool:
    with open(path, "rb") as file:
        return SIGNATURE.encode() in file.read(_SIGNED_WITHIN)
