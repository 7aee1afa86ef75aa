"""A server's settings, in whichever syntax it keeps them. Each file is read when it is first needed."""

from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from rogue_path.account import Reason
from rogue_path.formats.athena.conf import ConfLine, first_word, read_conf, switch_value, whole_rest
from rogue_path.formats.athena.faults import Fault, Loss, Place
from rogue_path.formats.athena.files import ServerFiles
from rogue_path.server.build import built_number, core_switches, source_file
from rogue_path.server.layout import EARLY_HERCULES_SETTINGS, HERCULES_SETTINGS, RATHENA_SETTINGS, Emulator
from rogue_path.wording import counted, phrase

if TYPE_CHECKING:
    from rogue_path.formats.athena.libconfig import Setting

READS_CLIENT = Reason(
    "reads_client",
    lambda _: phrase(
        "The server reads its maps from a client (use_grf), but its caches were used here; "
        "audit --client compares the two"
    ),
)
UNMODELLED = Reason(
    "unmodelled_setting",
    lambda count: counted(
        "{count} setting changes ranges, spawns or skills, and was taken to be stock",
        "{count} settings change ranges, spawns or skills, and were taken to be stock",
        count,
    ),
    names_files=True,
)

_ANY = range(2**31)
_SWITCH = range(2)
_BATTLE_KEYS = {
    "max_walk_path": (17, _ANY),  # The bounds of these two depend on the server.
    "monster_ai": (0, _ANY),
    "area_size": (14, _ANY),
    "mob_skill_rate": (100, _ANY),
    "pk_mode": (0, range(3)),
    "force_random_spawn": (0, _SWITCH),
    "randomize_center_cell": (1, _SWITCH),
    "official_cell_stack_limit": (1, range(256)),
    "check_occupied_cells": (1, _SWITCH),
    "keep_dir_free_cell": (0, _SWITCH),
    "skill_wall_check": (1, _SWITCH),
}
"""Each key that is read, with its default and the values that it may have. Any other value gives the default."""
_UNMODELLED_WHEN_OFF = ("randomize_center_cell", "skill_wall_check")
_UNMODELLED_SWITCHES = ("CIRCULAR_AREA", "CELL_NOSTACK")
_SQL_KEYS = {
    "mob_db": ("use_sql_db", "use_sql_mob_db"),
    "mob_skill_db": ("use_sql_db", "use_sql_mob_skill_db"),
    "item_db": ("use_sql_db", "use_sql_item_db"),
}


class GivenValue(NamedTuple):
    """The value that a key was last given, and where."""

    value: object
    place: Place


class MapSettings(NamedTuple):
    """What the map server's main file and its imports hold. A checkout has `lines` or `groups`, by its syntax."""

    main: str | None
    lines: list[ConfLine]
    groups: "list[Setting]"
    is_whole: bool


class Configuration:
    def __init__(self, files: ServerFiles, emulator: Emulator) -> None:
        self._files, self._emulator = files, emulator
        is_early = files.has(EARLY_HERCULES_SETTINGS) and not files.has(HERCULES_SETTINGS)
        self.uses_libconfig = emulator is Emulator.HERCULES and not is_early
        """Whether the settings and lists are in libconfig. Otherwise they have a `key: value` a line."""

    @cached_property
    def map_server(self) -> MapSettings:
        files, lines, groups = self._files, [], []
        with files.watching() as faults:
            if self.uses_libconfig:
                main = files.first_of(HERCULES_SETTINGS, "conf/map/maps.conf")
                groups = [root.find("map_configuration") or root for root in self._roots(main)]
            elif main := files.first_of(RATHENA_SETTINGS, EARLY_HERCULES_SETTINGS, "conf/maps_athena.conf"):
                lines = list(read_conf(files, main))
        return MapSettings(main, lines, groups, is_whole=not any(fault.hides_others for fault in faults))

    @cached_property
    def db_path(self) -> str:
        """The folder of the databases. The map caches do not move with it."""
        choice = self._map_choice("database", "db_path")
        return choice.value.rstrip("/\\") if choice and isinstance(choice.value, str) else "db"

    @cached_property
    def index_files(self) -> list[str]:
        """rAthena's index lies with its databases. Hercules has a setting of its own for it."""
        if self._emulator is Emulator.RATHENA:
            return [f"{self.db_path}/map_index.txt", f"{self.db_path}/import/map_index.txt"]
        paths = [root.get("mapindex_configuration", "file_path") for root in self._roots("conf/common/map-index.conf")]
        return [paths[0] if paths and isinstance(paths[0], str) else "db/map_index.txt"]

    @cached_property
    def reads_client(self) -> bool:
        """Whether the server takes its maps from a client's archives. If so, that is entered in the account."""
        choice = self._map_choice("use_grf")
        if not choice or not (choice.value is True if self.uses_libconfig else switch_value(str(choice.value))):
            return False
        self._files.account.enter(READS_CLIENT, *choice.place, "use_grf")
        return True

    def sql_setting(self, database: str) -> Place | None:
        """The line that has the server read "mob_db", "mob_skill_db" or "item_db" from SQL, if there is one."""
        chosen = [line for line in self._inter_server if line.key in _SQL_KEYS[database]]
        return chosen[-1].place if chosen and switch_value(chosen[-1].value) else None

    @cached_property
    def longest_walk(self) -> int:
        """The most steps that any route has, a monster's included."""
        return max(built_number(self._files, "src/map/path.h", "MAX_WALKPATH", 32), 1)

    @cached_property
    def switches(self) -> dict[str, bool]:
        """The `#define` switches of the source's core configuration."""
        switches = core_switches(self._files)
        for name in filter(switches.get, _UNMODELLED_SWITCHES):
            self._files.account.enter(UNMODELLED, source_file(self._files, "src/config/core.h") or "src", None, name)
        return switches

    @cached_property
    def battle(self) -> dict[str, int]:
        """The value of each key of `_BATTLE_KEYS`, from as much of the settings as the server reads."""
        choices, _ = self._battle_choices
        most_ai = 0x3FFF if self._emulator is Emulator.RATHENA else 0x77F
        bounds = {"max_walk_path": range(1, self.longest_walk + 1), "monster_ai": range(most_ai + 1)}
        values = {}
        for key, (default, allowed) in _BATTLE_KEYS.items():
            value = choices[key].value if key in choices else None
            values[key] = int(value) if isinstance(value, int) and value in bounds.get(key, allowed) else default
        for key in filterfalse(values.get, _UNMODELLED_WHEN_OFF):
            self._files.account.enter(UNMODELLED, *choices[key].place, key)
        return values

    def require_readable_battle_settings(self) -> None:
        """Raise if a file of them cannot be read. An import that is missing is no error, as the server goes on."""
        for fault in self._battle_choices[1]:
            if fault.loss in (Loss.DAMAGED_FILE, Loss.REFUSED_FILE, Loss.ENDLESS_IMPORT):
                raise self._files.error(fault.problem, fault.place)

    @cached_property
    def _battle_choices(self) -> tuple[dict[str, GivenValue], list[Fault]]:
        files = self._files
        with files.watching() as faults:
            if not self.uses_libconfig:
                lines = (line for line in self._battle_lines() if line.key in _BATTLE_KEYS)
                return {line.key: GivenValue(switch_value(line.value), line.place) for line in lines}, faults
            roots = list(self._roots(files.first_of("conf/map/battle.conf", "conf/import/battle.conf")))
        members = (root.find("battle_configuration", key) for root in roots for key in _BATTLE_KEYS)
        choices = {str(it.key): GivenValue(it.value, it.place) for it in members if it and isinstance(it.value, int)}
        imports = {key.place for root in roots if (key := root.find("import"))}  # Hercules skips one that loops.
        return choices, [fault for fault in faults if fault.place not in imports]

    def _battle_lines(self) -> Iterator[ConfLine]:
        """A part of a checkout may have the owner's overrides without the main file that imports them."""
        main = self._files.first_of("conf/battle_athena.conf", "conf/battle.conf")
        parts = ["conf/battle/client.conf", "conf/battle/monster.conf", "conf/import/battle_conf.txt"]
        for file in [main] if main else parts:
            yield from read_conf(self._files, file, first_word)

    @cached_property
    def _inter_server(self) -> list[ConfLine]:
        """Hercules had dropped its SQL databases before it took up libconfig."""
        main = None if self.uses_libconfig else self._files.first_of("conf/inter_athena.conf", "conf/inter-server.conf")
        return list(read_conf(self._files, main, whole_rest)) if main else []

    def _map_choice(self, *keys: str) -> GivenValue | None:
        """`keys` is the setting's path in libconfig. The other syntax has only the last of them."""
        settings = self.map_server
        choices = [GivenValue(line.value, line.place) for line in settings.lines if line.key == keys[-1]]
        choices += [GivenValue(found.value, found.place) for group in settings.groups if (found := group.find(*keys))]
        return choices[-1] if choices else None

    def _roots(self, main: str | None) -> "Iterator[Setting]":
        from rogue_path.formats.athena.libconfig import read_with_imports  # A click on rAthena needs none of it.

        return read_with_imports(self._files, main) if main else iter(())
