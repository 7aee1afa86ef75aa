"""The code of a script. It stays bytes, which is quicker and smaller than text."""

from typing import NamedTuple

from rogue_path.formats.athena.faults import Place

COMMENT = rb"//[^\n]*+ | /\*(?s:.*?)(?:\*/|\Z)"


class Code(NamedTuple):
    place: Place
    """The place of its first byte."""
    text: bytes
