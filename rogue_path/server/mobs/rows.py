"""Monsters and their skills as rows between commas: rAthena's skills, and both in either emulator's earlier years."""

import re
from collections.abc import Iterator

from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.files import Import, whole_number
from rogue_path.server.checkout import Checkout
from rogue_path.server.mobs.mob import BOSS_BIT, Mob, incomplete, mob_with_modes

_ID, _NAME, _RANGE, _MODE = 0, 1, 9, 25
_LABEL, _STATE, _SKILL, _CONDITION = 1, 2, 3, 10
_IDLE_STATES = ("any", "idle", "walk")
_TELEPORT = 26
# rAthena split the boss's bit into three: detector, and immune to knockback and to status.
_SPLIT_BOSS_BITS = 0x6200000
_MODE_BITS = re.compile(r"0[xX][0-9a-fA-F]{1,16}|[1-9][0-9]{0,17}|0")


def stock_file(checkout: Checkout, database: str) -> str | None:
    """The file in the mode's folder, or else the one that eAthena keeps above it."""
    return checkout.files.first_of(*map(checkout.database, (f"{checkout.mode}/{database}.txt", f"{database}.txt")))


def _rows(checkout: Checkout, database: str, words: tuple[str, ...] = ("",)) -> Iterator[tuple[Place, list[str]]]:
    """The rows that hold one of the words, in the stock file and then in the owner's."""
    files = checkout.files
    stock = stock_file(checkout, database) or checkout.database(f"{checkout.mode}/{database}.txt")
    own = files.first_of(checkout.database(f"import/{database}.txt"), checkout.database(f"{database}2.txt"))
    holds_a_word = re.compile("|".join(words)).search
    for file in filter(None, (stock, own)):
        if files.may_follow(Import(file, Place(file, 1))):
            for number, line in enumerate(files.lines_in(file, files.read(file)), 1):
                if holds_a_word(line) and (row := line.removeprefix("\ufeff").partition("//")[0].strip()):
                    yield Place(file, number), row.split(",")


def read_mobs(checkout: Checkout) -> dict[int, Mob]:
    """A later row with the same id replaces the earlier."""
    mobs: dict[int, Mob] = {}
    for place, row in _rows(checkout, "mob_db"):
        number = whole_number(row[_ID])
        if number is None or len(row) <= _MODE:
            name = "".join(row[_NAME:][:1]).strip()
            checkout.files.note(incomplete(place, number, name, "ID" if number is None else "Mode"))
            continue
        written = _MODE_BITS.match(row[_MODE].strip())
        bits = int(written[0], 0) if written else 0
        if bits & _SPLIT_BOSS_BITS == _SPLIT_BOSS_BITS:
            bits |= BOSS_BIT
        mobs[number] = mob_with_modes(number, row[_NAME].strip(), whole_number(row[_RANGE]) or 1, bits)
    return mobs


def read_teleporting(checkout: Checkout) -> set[int]:
    teleporting: set[int] = set()
    for _, row in _rows(checkout, "mob_skill_db", ("rudeattacked", "clear")):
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
