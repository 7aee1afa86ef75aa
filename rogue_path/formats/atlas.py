"""Several named maps in one file or server, each read only when it is asked for."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rogue_path.errors import MapError
from rogue_path.formats.reading import Reading
from rogue_path.grid import Grid

Opener = Callable[[], Grid]

_MOST_NAMES_OFFERED = 5


class Atlas:
    def __init__(
        self,
        maps: Mapping[str, Opener],
        faults: Sequence[MapError] = (),
        sizes: Mapping[str, tuple[int, int]] | None = None,
    ) -> None:
        self.maps = maps
        self.sizes = sizes or {}
        """The width and height of each map, where the list states them."""
        self.faults = faults
        """Damage to the list of maps itself. The maps that are listed can be read in spite of it."""

    def read(self, name: str) -> Reading:
        return Reading(self.maps[name]())

    def matching(self, pattern: str) -> list[str]:
        """The names that a name or a glob stands for."""
        if pattern in self.maps:
            return [pattern]
        from fnmatch import fnmatchcase

        return [name for name in self.maps if fnmatchcase(name, pattern)]

    def unknown(self, pattern: str) -> MapError:
        """The error for a name or glob that matches nothing, with the nearest names."""
        from difflib import get_close_matches

        problem = f"no map {'matches' if is_glob(pattern) else 'is named'} {pattern!r}"
        names = list(self.maps)
        if len(names) > 1 and names == [str(number) for number in range(1, len(names) + 1)]:
            return MapError(f"{problem}; they are numbered from 1 to {len(names)}")
        if len(names) <= _MOST_NAMES_OFFERED:
            return MapError(f"{problem}; this holds {', '.join(names)}")
        nearest = get_close_matches(pattern.lower(), names, _MOST_NAMES_OFFERED)
        nearest = nearest or get_close_matches(pattern.lower(), names, _MOST_NAMES_OFFERED, cutoff=0)
        return MapError(f"{problem}; the nearest names are {', '.join(nearest)}")


class NotedAtlas(Atlas):
    """An atlas whose maps come with their reader's notes."""

    def __init__(self, readers: Mapping[str, Callable[[], Reading]], faults: Sequence[MapError] = ()) -> None:
        super().__init__({name: partial(_grid_of, reader) for name, reader in readers.items()}, faults)
        self._readers = readers

    def read(self, name: str) -> Reading:
        return self._readers[name]()


def _grid_of(reader: Callable[[], Reading]) -> Grid:
    return reader().grid


def is_glob(name: str) -> bool:
    return any(symbol in name for symbol in "*?[")
