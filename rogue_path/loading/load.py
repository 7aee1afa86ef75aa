"""The library's ways to read maps, in any format."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rogue_path.account import Account
from rogue_path.errors import MapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.lines import parse_range
from rogue_path.grid import Grid
from rogue_path.loading.sources import Source, find, is_plain_folder, split_name

ErrorTaker = Callable[[RoguePathError | OSError], object]


def load(
    path: str | os.PathLike[str],
    *,
    legend: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    mode: str | None = None,
    layer: str | Sequence[str] | None = None,
    lines: str | None = None,
    stored: bool = False,
) -> Grid:
    """Read one map: a file, standard input ("-"), or "PATH:NAME" in a server folder or a file that holds several.

    `legend` says what symbols mean, as in "wall=X,start=A". `format` is as for `--input-format`, or else detected.
    `mode` is "re" or "pre-re", for a server folder, and `stored` takes its map from the cache alone, without what
    its scripts add at the start. `layer` names the layer, or the layers, of a Tiled map that hold its walls.
    `lines`, as in "3-12" or "3-", are the rows of a text map. A grid of digits that may be inside out gives a warning.

    >>> grid = rogue_path.load("maps/sample.txt")
    >>> grid.width, grid.height, grid.start
    (16, 9, (3, 4))
    """
    options = _checked(layer, stored, legend=legend, encoding=encoding, format=format, mode=mode, lines=lines)
    return load_reading(_path_text(path), options).grid


def load_reading(argument: str, options: ReadOptions) -> Reading:
    """Read one map for a function of the library. That function's caller gets the reader's notes as warnings."""
    return _with_warnings(only_map(argument, options), argument, stacklevel=4)


def only_map(argument: str, options: ReadOptions) -> Reading:
    """Read the map that an argument stands for, and refuse an argument that stands for several."""
    if is_plain_folder(argument):
        remedy = "name one map in it as FOLDER:NAME, or read them all with load_all"
        raise MapError(f"this is a folder; {remedy}", source=argument)
    first, *others = find(argument, options)
    if others and first.name is not None:
        count = 1 + sum(other.name is not None for other in others)
        remedy = f"name one, as in {first.label!r}, or read them all with load_all"
        if count > 1:
            raise MapError(f"this stands for {count} maps; {remedy}", source=argument)
        others[0].read()  # raises the damage that may have cost the list its other maps
    return first.read()


class LoadedMaps(Iterator[tuple[str, Grid]]):
    """The iterator that `load_all` gives. Its `account` lists the files that it has passed by so far, and why."""

    def __init__(self, sources: Iterator[Source], on_error: ErrorTaker | None) -> None:
        self._sources, self._on_error = sources, on_error
        self.account = Account()

    def __next__(self) -> tuple[str, Grid]:
        for source in self._sources:
            try:
                reading = source.read()
            except (RoguePathError, OSError) as error:
                if omission := source.passed_by_for(error):
                    self.account.enter(*omission)
                elif self._on_error is None:
                    raise
                else:
                    self._on_error(error)
            else:
                return source.short_name, _with_warnings(reading, source.label).grid
        raise StopIteration


def load_all(
    path: str | os.PathLike[str],
    *,
    legend: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    mode: str | None = None,
    layer: str | Sequence[str] | None = None,
    lines: str | None = None,
    stored: bool = False,
    on_error: ErrorTaker | None = None,
) -> LoadedMaps:
    """The name and grid of each map in a server, a file, a folder or "PATH:GLOB". Each is read when its turn comes.

    A name is the NAME of "PATH:NAME". In a folder it is the path from there, and for a file of one map the file's name.
    A map that cannot be read raises its error, unless `on_error` is given to take it. Other options are `load`'s.
    The iterator's `account` has the files in a folder that were passed by, each with its `file` and `reason`.

    >>> {name: grid.width for name, grid in rogue_path.load_all("docs/examples/server")}
    {'cliff': 25, 'market': 26, 'pond': 12}
    >>> maps = rogue_path.load_all("maps")
    >>> "sample.txt" in dict(maps), [(each.file, each.reason.name) for each in maps.account]
    (True, [('.server', 'hidden')])
    """
    options = _checked(layer, stored, legend=legend, encoding=encoding, format=format, mode=mode, lines=lines)
    return LoadedMaps(find(_path_text(path), options), on_error)


def parse(
    data: str | bytes | bytearray | memoryview | Sequence[str],
    *,
    legend: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    layer: str | Sequence[str] | None = None,
    lines: str | None = None,
) -> Grid:
    """Read one map from its text, its bytes, or a list of its rows as text. The options are those of `load`.

    >>> grid = rogue_path.parse(["A.X", "..."], legend="wall=X,start=A")
    >>> grid.start, grid.floor_count
    ((0, 0), 5)
    """
    options = _checked(layer, legend=legend, encoding=encoding, format=format, lines=lines)
    held = registry.read_data(_text_or_bytes(data), options)
    if isinstance(held, Atlas):
        if held.faults:
            raise held.faults[0]
        if len(held.maps) != 1:
            raise MapError(
                f"this holds {len(held.maps)} maps; save it as a file, for load('FILE:NAME') or load_all('FILE')"
            )
        held = held.read(*held.maps)
    return _with_warnings(held).grid


def _with_warnings(reading: Reading, name: str | None = None, stacklevel: int = 3) -> Reading:
    for note in reading.to_tell():
        warnings.warn(f"{name}: {note}" if name else str(note), stacklevel=stacklevel)
    return reading


def _path_text(path: str | os.PathLike[str]) -> str:
    try:
        text = os.fsdecode(path)
    except TypeError:
        raise MapError(f"a {type(path).__name__} is not a path; give a file's name, or its contents to parse") from None
    if "\0" in text or ("\n" in text and not os.path.exists(split_name(text)[0])):
        raise MapError("this looks like the contents of a map, not its path; give it to parse")
    return text


def _text_or_bytes(data: object) -> str | bytes:
    if isinstance(data, str | bytes):
        return data
    if isinstance(data, bytearray | memoryview):
        return bytes(data)
    if isinstance(data, list | tuple) and all(isinstance(row, str) for row in data):
        return "\n".join(row.rstrip("\r\n") for row in data)
    raise MapError(
        f"parse takes text, bytes or a list of rows as text, and not this {type(data).__name__}; "
        "give a path to load, and rows of numbers to Grid.from_array"
    )


def _checked(layer: str | Sequence[str] | None, stored: bool = False, **texts: Any) -> ReadOptions:
    is_layer_list = isinstance(layer, list | tuple) and all(isinstance(each, str) for each in layer)
    for name, value in (texts if is_layer_list else texts | {"layer": layer}).items():
        if value is not None and not isinstance(value, str):
            example = {"legend": ", as in 'wall=X,start=A'", "lines": ", as in '3-12'"}.get(name, "")
            raise MapError(f"{name} must be text{example}, not a {type(value).__name__}")
    if texts["lines"] is not None:
        parse_range(texts["lines"])
    return ReadOptions(**texts, layer=(layer,) if isinstance(layer, str) else tuple(layer or ()), stored=bool(stored))
