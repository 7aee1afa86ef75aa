"""A file for each medium that a scene can be drawn in."""

from rogue_path.files import SIGNATURE

_SIGNED_WITHIN = 1024


def is_signed(path: str) -> bool:
    with open(path, "rb") as file:
        return SIGNATURE.encode() in file.read(_SIGNED_WITHIN)
