"""A server's rules: its emulator's set, with the limits that its owner has changed.

`max_walk_path` bounds a click and a monster's idle stroll. A monster that goes after an attacker never meets it, so
the monster's own limits do not follow it.
"""

import re

from rogue_path.formats.athena.files import Fault, ServerFiles
from rogue_path.grid import OwnRules
from rogue_path.server.build import limits_walks_round_obstacles
from rogue_path.server.layout import Emulator

_WANTED = ("max_walk_path", "area_size", "monster_ai")
_DEFAULT_STEPS, _MOST_STEPS, _BLOCKED_STEPS = 17, 32, 14
_DEFAULT_AREA_SIZE = 14


def server_rules(files: ServerFiles, emulator: Emulator, uses_libconfig: bool) -> OwnRules:
    settings = battle_settings(files, uses_libconfig)
    # For a value out of bounds both servers take the default, with a warning.
    steps, area_size = settings.get("max_walk_path", 0), settings.get("area_size", -1)
    if not 1 <= steps <= _MOST_STEPS:
        steps = _DEFAULT_STEPS
    changes: dict[str, int | None] = {"max_distance": steps}
    changes["area_size"] = _DEFAULT_AREA_SIZE if area_size < 0 else max(area_size, 1)  # a neighbour can always be hit
    if not limits_walks_round_obstacles(files):
        changes |= {"max_distance_blocked": None, "monster_max_distance_blocked": None}
    elif emulator is Emulator.HERCULES:
        changes["max_distance_blocked"] = steps // _DEFAULT_STEPS * _BLOCKED_STEPS
    return OwnRules(emulator.value, tuple(changes.items()))


def battle_settings(files: ServerFiles, uses_libconfig: bool) -> dict[str, int]:
    return _libconfig_settings(files) if uses_libconfig else _athena_settings(files)


def _athena_settings(files: ServerFiles) -> dict[str, int]:
    """The last that is read counts."""
    from rogue_path.formats.athena.conf import read_entries

    mains = list(filter(files.has, ("conf/battle_athena.conf", "conf/battle.conf")))
    sources = mains[:1] or ["conf/battle/client.conf", "conf/battle/monster.conf", "conf/import/battle_conf.txt"]
    faults: list[Fault] = []
    entries = [entry for file in sources for entry in read_entries(files, file, faults) if entry.key in _WANTED]
    files.require_readable(faults)
    return {entry.key: _leading_number(entry.value) for entry in entries}


def _leading_number(text: str) -> int:
    """As C's `strtol` reads it: 0x begins hexadecimal and 0 octal, and what is no number is 0."""
    for pattern, base in (("0[xX][0-9a-fA-F]{1,9}", 16), ("0[0-7]{0,9}", 8), ("[0-9]{1,9}", 10)):
        if number := re.match(pattern, text[text.startswith(("+", "-")) :]):
            return int(number[0], base) * (-1 if text.startswith("-") else 1)
    return 0


def _libconfig_settings(files: ServerFiles) -> dict[str, int]:
    """Each file overrides the one that imports it."""
    from rogue_path.formats.athena.libconfig import with_its_imports

    main = next(filter(files.has, ("conf/map/battle.conf", "conf/import/battle.conf")), None)
    faults: list[Fault] = []
    roots = list(with_its_imports(files, main, faults)) if main else []
    imports = {key.place for root in roots if (key := root.find("import"))}
    files.require_readable([fault for fault in faults if fault.place not in imports])  # the server skips a bad import
    values = ((key, root.get("battle_configuration", key)) for root in roots for key in _WANTED)
    return {key: int(value) for key, value in values if isinstance(value, int)}
