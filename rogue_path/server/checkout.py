"""A server folder: which emulator it is, the mode that it runs in, its maps, and the rules that they go by."""

import os
from functools import cached_property, partial

from rogue_path.errors import MapError, argument
from rogue_path.formats.athena.files import ServerFiles
from rogue_path.formats.atlas import Atlas, Opener
from rogue_path.formats.content import Content, ReadOptions
from rogue_path.formats.ragnarok import map_cache, mcache
from rogue_path.grid import Grid, OwnRules
from rogue_path.server.build import built_mode
from rogue_path.server.configuration import Configuration
from rogue_path.server.layout import (
    Emulator,
    Mode,
    cache_files,
    checked_mode,
    emulator_of,
    has_mcaches,
    mcache_folder,
)
from rogue_path.server.walking import server_rules
from rogue_path.wording import Phrase, phrase

_MCACHE = ".mcache"


class Checkout:
    """A server's folder in one mode. Each part is read when it is first asked for, and kept."""

    def __init__(self, files: ServerFiles, emulator: Emulator, mode: Mode) -> None:
        self.files, self.emulator, self.mode = files, emulator, mode
        self.configuration = Configuration(files, emulator)
        self._cache_of_map: dict[str, str] = {}
        self._sizes: dict[str, tuple[int, int] | None] = {}

    @property
    def battle_settings(self) -> dict[str, int]:
        return self.configuration.battle

    def database(self, name: str) -> str:
        """The path of a file in the folder of databases."""
        return f"{self.configuration.db_path}/{name}"

    @cached_property
    def constants(self) -> dict[str, int]:
        from rogue_path.server.constants import read_constants  # A click on a stored map needs none.

        return read_constants(self)

    @cached_property
    def _uses_mcaches(self) -> bool:
        return self.emulator is Emulator.HERCULES and has_mcaches(self.files.root)

    @property
    def rules(self) -> OwnRules:
        """The server's rules. Battle settings that cannot be read are an error."""
        self.configuration.require_readable_battle_settings()
        return self.salvaged_rules

    @cached_property
    def salvaged_rules(self) -> OwnRules:
        """The server's rules, by as much of the battle settings as can be read. The rest is noted as faults."""
        return server_rules(self.configuration, self.emulator)

    @cached_property
    def atlas(self) -> Atlas:
        """The stored maps in the order of their names, each with the server's rules as its own."""
        stored, rules = self.stored_maps, self.rules
        maps = {name: partial(_under_rules, stored.maps[name], rules, name) for name in sorted(stored.maps)}
        return Atlas(maps, stored.faults)

    def lacks_map(self, name: str) -> bool:
        """Whether no cache has the map. That is never known while a cache is damaged."""
        return name not in self.stored_maps.maps and not self.stored_maps.faults

    def map_size(self, name: str) -> tuple[int, int] | None:
        """A map's width and height, found without unpacking it. None where damage hides them."""
        if name in self.stored_maps.maps and name not in self._sizes:
            self._sizes[name] = mcache.stated_size(self.files.path(self.file_of_map(name)))
        size = self._sizes.get(name)
        return size if size and min(size) > 0 else None

    def file_of_map(self, name: str) -> str:
        if self._uses_mcaches:
            return f"{mcache_folder(self.mode)}/{name}{_MCACHE}"
        return self._cache_of_map[name]

    @cached_property
    def stored_maps(self) -> Atlas:
        """The maps as the caches hold them, without the server's rules."""
        stored = self._maps_in_mcaches() if self._uses_mcaches else self._maps_in_caches()
        if not stored.maps and not stored.faults:
            raise MapError(self._why_no_maps())
        for error in stored.faults:
            self.files.note(self.files.fault_of(error, "db"))
        return stored

    def _why_no_maps(self) -> Phrase:
        if self._uses_mcaches or any(self.files.has(file) for mode in Mode for file in cache_files(mode)):
            other = argument("mode", Mode.PRE_RE.value if self.mode is Mode.RE else Mode.RE.value)
            return phrase("this server has no maps for the mode {mode}; try {other}", mode=self.mode, other=other)
        if self.configuration.reads_client:
            return phrase("this server has no map cache, and reads its maps from a client; name the client's folder")
        in_mcaches = self.configuration.uses_libconfig
        expected = f"{mcache_folder(self.mode)}/*{_MCACHE}" if in_mcaches else f"db/{self.mode}/map_cache.dat"
        return phrase("this server has no map cache; copy {file} here from where the server runs", file=expected)

    def _maps_in_caches(self) -> Atlas:
        """Take each map from the first cache that has it. None is taken from behind a cache that breaks off."""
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
        path = self.files.path(mcache_folder(self.mode))
        names = os.listdir(path) if os.path.isdir(path) else []
        stems = (name.removesuffix(_MCACHE) for name in names if _is_mcache(name))
        return Atlas({name: partial(self._read_mcache, self.file_of_map(name)) for name in stems})

    def _read_mcache(self, file: str) -> Grid:
        return mcache.read(Content(self.files.binary(file), ReadOptions()))


def open_checkout(
    folder: str, mode: str | None = None, confined: bool = False, encoding: str | None = None
) -> Checkout:
    """`mode` is by default the one that the source is set to build. `confined` follows no list out of the folder."""
    emulator = emulator_of(folder)
    if emulator is None:
        raise MapError("this is no rAthena or Hercules checkout; give the folder that holds db/ and conf/")
    files = ServerFiles(folder, confined, encoding)
    return Checkout(files, emulator, built_mode(files) if mode is None else checked_mode(mode))


def _is_mcache(name: str) -> bool:
    return name.endswith(_MCACHE) and not name.startswith(".")


def _under_rules(opener: Opener, rules: OwnRules, name: str) -> Grid:
    return opener().altered(own_rules=rules._replace(map=name))
