"""As much of a Tiled map as says where its tiles are, whether it came as XML or as JSON."""

from dataclasses import dataclass, field

from rogue_path.errors import MapError


@dataclass
class Chunk:
    """A rectangle of tiles, still packed. A layer has one, or any number if the map is infinite."""

    x: int
    y: int
    width: int
    height: int
    data: str | list[int] = ""


@dataclass
class Layer:
    name: str
    chunks: list[Chunk] = field(default_factory=list)
    encoding: str = ""
    compression: str = ""


@dataclass
class Document:
    orientation: str = "orthogonal"
    layers: list[Layer] = field(default_factory=list)
    """Those of tiles, in groups or not."""
    object_layers: list[str] = field(default_factory=list)
    colliding: set[int] = field(default_factory=set)
    """The tiles to which a tileset in this file gives a true `collides`."""


def says_it_collides(name: object, value: object) -> bool:
    """Whether a tile's property does. Old versions of Tiled write every value as text."""
    return str(name).lower() == "collides" and str(value).lower() == "true"


def damaged(problem: str, line: int | None = None, column: int | None = None) -> MapError:
    return MapError(f"{problem}; save the map again from Tiled", line, column)
