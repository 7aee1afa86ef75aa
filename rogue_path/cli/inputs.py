"""The maps that a command line names: files, folders, servers, `PATH:NAME`, and standard input."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from rogue_path.formats.atlas import is_glob
from rogue_path.formats.content import ReadOptions
from rogue_path.loading.sources import Source, find, is_folder, split_name

if TYPE_CHECKING:
    from rogue_path.cli.output.guard import Guard

_SECONDS_AHEAD = 0.016


class Inputs:
    def __init__(self, maps: Sequence[str], others: Sequence[str], reading: ReadOptions) -> None:
        self.maps = maps
        self.others = others
        self.reading = reading
        self._opened: dict[str, list[Source]] = {}
        self._are_several: bool | None = None

    def are_several(self) -> bool:
        """Whether there may be more than one map. No file is opened until that is asked, as it may be a long script."""
        if self._are_several is None:
            self._are_several = len(self.maps) > 1 or any(map(self._stands_for_several, self.maps))
        return self._are_several

    def sources(self, argument: str) -> Iterable[Source]:
        self.are_several()  # while a pipe can still be read
        return self._opened.pop(argument, None) or _in_batches(find(argument, self.reading))

    def guard(self) -> Guard:
        from rogue_path.cli.output.guard import Guard

        return Guard(self.maps, self.others, self.reading)

    def _stands_for_several(self, argument: str) -> bool:
        """Whether the argument may give several maps. A file is opened to tell, and kept, as a pipe opens only once."""
        path, name = split_name(argument)
        if name is not None:
            return is_glob(name)
        if is_folder(path):
            return True
        sources = self._opened[argument] = list(find(argument, self.reading))
        return len(sources) > 1


def _in_batches(sources: Iterator[Source]) -> Iterator[Source]:
    """Open small files in batches, which keeps the reader in the processor's cache. A large file ends its batch."""
    while True:
        batch, deadline = [], perf_counter() + _SECONDS_AHEAD
        for source in sources:
            batch.append(source)
            if perf_counter() > deadline:
                break
        if not batch:
            return
        yield from batch
