"""What a server's scripts define, each with its place in the source."""

from typing import NamedTuple

from rogue_path.formats.athena.faults import Place
from rogue_path.grid import Point
from rogue_path.server.dialects import Type

_LONGEST_MAP_NAME = 11


class Warp(NamedTuple):
    place: Place
    name: str
    map: str
    at: Point
    spans: Point
    to_map: str
    to: Point
    state: str
    """How it starts: "hidden", "cloaked", "disabled", or "" for as usual."""


class Spawn(NamedTuple):
    place: Place
    name: str
    map: str
    at: Point
    spans: Point
    monster: str
    """An id or a name, as it is written."""
    is_boss: bool


class MapFlag(NamedTuple):
    place: Place
    map: str
    name: str
    """In lower case."""
    value: str


class Mention(NamedTuple):
    """A map that a line names."""

    place: Place
    map: str


class OffMap(NamedTuple):
    """A statement that the server skips, since its position is not on its map."""

    place: Place
    type: Type
    name: str
    map: str
    at: Point


def map_name(written: str) -> str:
    """As both servers look a map up."""
    return (written[:-4] if written.lower().endswith(".gat") else written)[:_LONGEST_MAP_NAME]
