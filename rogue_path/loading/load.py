"""The library's ways to read maps, in any format."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence

from rogue_path.errors import MapError, RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.formats.text.lines import parse_range
from rogue_path.grid import Grid
from rogue_path.loading.sources import Source, find, is_plain_folder, split_name


def load(
    path: str | os.PathLike[str],
    *,
    legend: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    mode: str | None = None,
    layer: str | None = None,
    lines: str | None = None,
) -> Grid:
    """Read one map: a file, standard input ("-"), or "PATH:NAME" in a server folder or a file that holds several.

    `legend` says what symbols mean, as in "wall=X,start=A". `format` is as for `--input-format`, or else detected.
    `mode` is "re" or "pre-re", for a server folder. `layer` names the layer of a Tiled map that holds its walls.
    `lines`, as in "3-12" or "3-", are the rows of a text map. A grid of digits that may be inside out gives a warning.

    >>> grid = rogue_path.load("maps/sample.txt")
    >>> grid.width, grid.height, grid.start
    (16, 9, (3, 4))
    """
    options = _checked(ReadOptions(legend, encoding, format, mode, layer, lines))
    return load_one(_path_text(path), options)


def load_one(argument: str, options: ReadOptions) -> Grid:
    """For a function of the library, whose caller is given any warnings."""
    return _with_warning(only_map(argument, options), argument, stacklevel=4)


def only_map(argument: str, options: ReadOptions) -> Grid:
    if is_plain_folder(argument):
        raise _error_at(argument, "this is a folder; name one map in it as FOLDER:NAME, or read them all with load_all")
    first, *others = find(argument, options)
    if others and first.name is not None:
        count = 1 + sum(other.name is not None for other in others)
        remedy = f"name one, as in {first.label!r}, or read them all with load_all"
        if count > 1:
            raise _error_at(argument, f"this stands for {count} maps; {remedy}")
        others[0].read()  # raises the damage that may have cost the list its other maps
    return first.read()


def load_all(
    path: str | os.PathLike[str],
    *,
    legend: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    mode: str | None = None,
    layer: str | None = None,
    lines: str | None = None,
    on_error: Callable[[RoguePathError | OSError], object] | None = None,
) -> Iterator[tuple[str, Grid]]:
    """The name and grid of each map in a server, a file, a folder or "PATH:GLOB". Each is read when its turn comes.

    A name is the NAME of "PATH:NAME". In a folder it is the path from there, and for a file of one map the file's name.
    A map that cannot be read raises its error, unless `on_error` is given to take it. Other options are `load`'s.

    >>> {name: grid.width for name, grid in rogue_path.load_all("docs/examples/server")}
    {'cliff': 25, 'market': 26, 'pond': 12}
    """
    for source in find(_path_text(path), _checked(ReadOptions(legend, encoding, format, mode, layer, lines))):
        try:
            grid = source.read()
        except (RoguePathError, OSError) as error:
            if source.is_passed_by(error):
                continue
            if on_error is None:
                raise
            on_error(error)
        else:
            yield _short_name(source), _with_warning(grid, source.label)


def parse(
    data: str | bytes | bytearray | memoryview | Sequence[str],
    *,
    legend: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    layer: str | None = None,
    lines: str | None = None,
) -> Grid:
    """Read one map from its text, its bytes, or a list of its rows as text. The options are those of `load`.

    >>> grid = rogue_path.parse(["A.X", "..."], legend="wall=X,start=A")
    >>> grid.start, grid.floor_count
    ((0, 0), 5)
    """
    held = registry.read(
        _text_or_bytes(data), _checked(ReadOptions(legend, encoding, format, layer=layer, lines=lines))
    )
    if not isinstance(held, Atlas):
        return _with_warning(held)
    if held.faults:
        raise held.faults[0]
    if len(held.maps) != 1:
        raise MapError(
            f"this holds {len(held.maps)} maps; save it as a file, for load('FILE:NAME') or load_all('FILE')"
        )
    (opener,) = held.maps.values()
    return _with_warning(opener())


def _with_warning(grid: Grid, name: str | None = None, stacklevel: int = 3) -> Grid:
    for note in filter(None, (grid.left_out, grid.doubt)):
        warnings.warn(f"{name}: {note}" if name else note, stacklevel=stacklevel)
    return grid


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


def _checked(options: ReadOptions) -> ReadOptions:
    for name, value in options._asdict().items():
        if value is not None and not isinstance(value, str):
            example = {"legend": ", as in 'wall=X,start=A'", "lines": ", as in '3-12'"}.get(name, "")
            raise MapError(f"{name} must be text{example}, not a {type(value).__name__}")
    if options.lines is not None:
        parse_range(options.lines)
    return options


def _short_name(source: Source) -> str:
    if source.folder is not None:
        return os.path.relpath(source.path, source.folder) + source.label.removeprefix(source.path)
    return os.path.basename(source.path) if source.name is None else source.name


def _error_at(path: str, problem: str) -> MapError:
    error = MapError(problem)
    error.source = path
    return error
