"""A server folder: which emulator it is, the mode that it runs in, its maps, and the rules that they go by."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from rogue_path.errors import MapError, RoguePathError
from rogue_path.formats.athena.files import ServerFiles
from rogue_path.formats.atlas import Atlas, Opener
from rogue_path.formats.content import Content, ReadOptions
from rogue_path.grid import Grid, OwnRules
from rogue_path.server.build import built_mode
from rogue_path.server.layout import (
    EARLY_HERCULES_SETTINGS,
    HERCULES_SETTINGS,
    Emulator,
    Mode,
    cache_files,
    checked_mode,
    emulator_of,
    has_mcaches,
    mcache_folder,
)
from rogue_path.server.walking import server_rules

_MCACHE = ".mcache"


class Checkout:
    """Each part is read when it is first asked for, and kept."""

    def __init__(self, files: ServerFiles, emulator: Emulator, mode: Mode) -> None:
        self.files, self.emulator, self.mode = files, emulator, mode
        self._cache_of_map: dict[str, str] = {}
        self._sizes: dict[str, tuple[int, int] | None] = {}

    @cached_property
    def uses_libconfig(self) -> bool:
        """For its settings and lists. Otherwise they have a `key: value` a line."""
        is_early = self.files.has(EARLY_HERCULES_SETTINGS) and not self.files.has(HERCULES_SETTINGS)
        return self.emulator is Emulator.HERCULES and not is_early

    @cached_property
    def _uses_mcaches(self) -> bool:
        return self.emulator is Emulator.HERCULES and has_mcaches(self.files.root)

    @cached_property
    def rules(self) -> OwnRules:
        return server_rules(self.files, self.emulator, self.uses_libconfig)

    @cached_property
    def atlas(self) -> Atlas:
        """By name, in order. Every grid has the server's rules as its own."""
        stored = self.stored_maps
        maps = {
            name: partial(_under_rules, stored.maps[name], self.rules._replace(map=name))
            for name in sorted(stored.maps)
        }
        return Atlas(maps, stored.faults)

    def lacks_map(self, name: str) -> bool:
        """A damaged cache may have had any map."""
        return name not in self.stored_maps.maps and not self.stored_maps.faults

    def map_size(self, name: str) -> tuple[int, int] | None:
        """Its width and height, without unpacking it. None where damage hides them."""
        if name in self.stored_maps.maps and name not in self._sizes:
            from rogue_path.formats.ragnarok import mcache

            self._sizes[name] = mcache.stated_size(self.files.try_binary(self.file_of_map(name), []))
        size = self._sizes.get(name)
        return size if size and min(size) > 0 else None

    def file_of_map(self, name: str) -> str:
        if self._uses_mcaches:
            return f"{mcache_folder(self.mode)}/{name}{_MCACHE}"
        return self._cache_of_map[name]

    def input_files(self) -> Iterator[str]:
        """The paths of the files that hold its maps, their rules and its monsters, in either mode."""
        from glob import iglob

        with suppress(RoguePathError, OSError):  # which is reported when the maps are read
            _ = self.rules
        yield from self.files.opened
        for pattern in ("db/mob*_db*", "db/*/mob*_db*"):
            yield from map(self.files.path, iglob(pattern, root_dir=self.files.root))
        for mode in Mode:
            yield from map(self.files.path, cache_files(mode))
            yield from map(self.files.path, self._mcache_files(mode).values())

    @cached_property
    def stored_maps(self) -> Atlas:
        """Without the server's rules."""
        stored = self._maps_in_mcaches() if self._uses_mcaches else self._maps_in_caches()
        if not stored.maps and not stored.faults:
            raise MapError(self._why_no_maps())
        return stored

    def _why_no_maps(self) -> str:
        if self._uses_mcaches or any(self.files.has(file) for mode in Mode for file in cache_files(mode)):
            return f"this server has no maps for the mode {self.mode}; try another --mode"
        expected = f"{mcache_folder(self.mode)}/*{_MCACHE}" if self.uses_libconfig else f"db/{self.mode}/map_cache.dat"
        return f"this server has no map cache; copy {expected} here from where the server runs"

    def _maps_in_caches(self) -> Atlas:
        """Each from the first cache that has it. One that breaks off may have overridden any map of those behind it."""
        from rogue_path.formats.ragnarok import map_cache

        maps: dict[str, Opener] = {}
        faults: list[MapError] = []
        for file in filter(self.files.has, cache_files(self.mode)):
            try:
                cache = map_cache.read(Content(self.files.binary(file), ReadOptions()))
            except MapError as error:
                cache = Atlas({}, [map_cache.LostMapsError(error.problem)])
            maps = {**cache.maps, **maps}
            self._cache_of_map = dict.fromkeys(cache.maps, file) | self._cache_of_map
            self._sizes = {**cache.sizes, **self._sizes}
            for fault in cache.faults:
                fault.source = self.files.path(file)
                faults.append(fault)
            if any(isinstance(fault, map_cache.LostMapsError) for fault in faults):
                break
        return Atlas(maps, faults)

    def _maps_in_mcaches(self) -> Atlas:
        return Atlas({name: partial(self._read_mcache, file) for name, file in self._mcache_files(self.mode).items()})

    def _mcache_files(self, mode: Mode) -> dict[str, str]:
        folder = mcache_folder(mode)
        path = self.files.path(folder)
        names = os.listdir(path) if os.path.isdir(path) else []
        return {name.removesuffix(_MCACHE): f"{folder}/{name}" for name in names if _is_mcache(name)}

    def _read_mcache(self, file: str) -> Grid:
        from rogue_path.formats.ragnarok import mcache

        return mcache.read(Content(self.files.binary(file), ReadOptions()))


def open_checkout(folder: str, mode: str | None = None, confined: bool = False) -> Checkout:
    """`mode` is by default the one that the source is set to build. `confined` follows no list out of the folder."""
    emulator = emulator_of(folder)
    if emulator is None:
        raise MapError("this is no rAthena or Hercules checkout; give the folder that holds db/ and conf/")
    files = ServerFiles(folder, confined)
    return Checkout(files, emulator, built_mode(files) if mode is None else checked_mode(mode))


def _is_mcache(name: str) -> bool:
    return name.endswith(_MCACHE) and not name.startswith(".")


def _under_rules(opener: Opener, rules: OwnRules) -> Grid:
    return replace(opener(), own_rules=rules)
