"""Monsters and their skills as rows between commas: rAthena's skills, and both in either emulator's earlier years."""

import re
from collections.abc import Iterator

from rogue_path.formats.athena.files import Fault, Import, Place, ServerFiles, as_text, whole_number
from rogue_path.server.layout import Mode
from rogue_path.server.mobs.mob import BOSS_BIT, Mob, incomplete, with_modes

_ID, _NAME, _RANGE, _MODE = 0, 1, 9, 25
_LABEL, _STATE, _SKILL, _CONDITION = 1, 2, 3, 10
_IDLE_STATES = ("any", "idle", "walk")
_TELEPORT = 26
# rAthena split the boss's bit into three: detector, and immune to knockback and to status.
_SPLIT_BOSS_BITS = 0x6200000
_MODE_BITS = re.compile(r"0[xX][0-9a-fA-F]{1,16}|[1-9][0-9]{0,17}|0")


def stock_file(files: ServerFiles, mode: Mode, database: str) -> str | None:
    """eAthena has no folders for modes."""
    return next(filter(files.has, (f"db/{mode}/{database}.txt", f"db/{database}.txt")), None)


def _rows(files: ServerFiles, mode: Mode, database: str, faults: list[Fault]) -> Iterator[tuple[Place, list[str]]]:
    """The stock file's, then the owner's. The folder `import` took the place of the second file."""
    stock = stock_file(files, mode, database) or f"db/{mode}/{database}.txt"
    own = next(filter(files.has, (f"db/import/{database}.txt", f"db/{database}2.txt")), None)
    for file in filter(None, (stock, own)):
        if files.may_follow(Import(file, Place(file, 1)), faults):
            for number, line in enumerate(as_text(files.try_binary(file, faults)).split("\n"), 1):
                if row := line.partition("//")[0].strip():
                    yield Place(file, number), row.split(",")


def read_mobs(files: ServerFiles, mode: Mode, faults: list[Fault]) -> dict[int, Mob]:
    """A later row with the same id replaces the earlier."""
    mobs: dict[int, Mob] = {}
    for place, row in _rows(files, mode, "mob_db", faults):
        number = whole_number(row[_ID])
        if number is None or len(row) <= _MODE:
            faults.append(incomplete(place, number))
            continue
        written = _MODE_BITS.match(row[_MODE].strip())
        bits = int(written[0], 0) if written else 0
        if bits & _SPLIT_BOSS_BITS == _SPLIT_BOSS_BITS:
            bits |= BOSS_BIT
        attack_range = max(whole_number(row[_RANGE]) or 1, 1)
        mobs[number] = with_modes(Mob(number, row[_NAME].strip(), attack_range), bits)
    return mobs


def read_teleporting(files: ServerFiles, mode: Mode, faults: list[Fault]) -> set[int]:
    teleporting: set[int] = set()
    for _, row in _rows(files, mode, "mob_skill_db", faults):
        number = whole_number(row[_ID])
        if number is None or len(row) <= _LABEL:
            continue
        if row[_LABEL] == "clear":
            teleporting.discard(number)
        elif _is_idle_teleport(row):
            teleporting.add(number)
    return teleporting


def _is_idle_teleport(row: list[str]) -> bool:
    is_teleport = len(row) > _CONDITION and row[_CONDITION] == "rudeattacked" and whole_number(row[_SKILL]) == _TELEPORT
    return is_teleport and row[_STATE] in _IDLE_STATES
