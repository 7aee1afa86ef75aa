"""Where the two emulators differ over the first line of a script's statement, which is four fields between tabs."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from rogue_path.server.layout import Emulator

NUMBER = r"\s*([-+]?\d{1,9})"
"""A number as `sscanf` reads it: blanks may come before it. Whatever follows a field's last number is ignored."""


class Type(Enum):
    WARP = auto()
    SCRIPT = auto()
    TRADER = auto()
    SHOP = auto()
    DUPLICATE = auto()
    SPAWN = auto()
    MAP_FLAG = auto()


class Dialect(NamedTuple):
    type_of: Callable[[str], Type | None]
    """Gives the type that a second field stands for."""
    ignores_case: bool
    """Whether the server ignores letter case in its keywords and in the names of commands."""
    spawn_area: re.Pattern[str]
    """Matches the map, x, y, xs and ys of a spawn."""
    spawn_monster: re.Pattern[str]
    """Matches the monster, the count and both delays of a spawn."""
    facings: range | None
    """The facings that an NPC may have, or None where any number will do."""
    turns_copied_warps: bool
    """Whether the duplicate of a warp needs a facing."""
    longest_name: int
    """How many letters of an NPC's name the server keeps."""

    def fold(self, name: str) -> str:
        """The form in which the server compares a keyword or the name of a command."""
        return name.lower() if self.ignores_case else name


_SHOPS = dict.fromkeys(("shop", "cashshop"), Type.SHOP)
_SHARED_TYPES = _SHOPS | {"monster": Type.SPAWN, "boss_monster": Type.SPAWN, "mapflag": Type.MAP_FLAG}
_RATHENA_TYPES = _SHARED_TYPES | dict.fromkeys(("itemshop", "pointshop", "marketshop"), Type.SHOP)
_HERCULES_TYPES = _SHARED_TYPES | {
    "warp": Type.WARP,
    "script": Type.SCRIPT,
    "trader": Type.TRADER,
    "miniboss_monster": Type.SPAWN,
}


def _rathena_type(written: str) -> Type | None:
    word = written.lower()
    if word.startswith("warp"):
        return Type.WARP
    if word.startswith("script"):
        return Type.SCRIPT
    return Type.DUPLICATE if written.startswith("duplicate(") else _RATHENA_TYPES.get(word)


def _hercules_type(written: str) -> Type | None:
    return Type.DUPLICATE if written.startswith("duplicate(") else _HERCULES_TYPES.get(written)


DIALECTS = {
    Emulator.RATHENA: Dialect(
        _rathena_type,
        ignores_case=True,
        spawn_area=re.compile(rf"([^,]+)(?:,{NUMBER}(?:,{NUMBER}(?:,{NUMBER}(?:,{NUMBER})?)?)?)?", re.ASCII),
        spawn_monster=re.compile(rf"\s*([^,\s][^,]*),{NUMBER}(?:,{NUMBER}(?:,{NUMBER})?)?", re.ASCII),
        facings=None,
        turns_copied_warps=True,
        longest_name=50,
    ),
    Emulator.HERCULES: Dialect(
        _hercules_type,
        ignores_case=False,
        spawn_area=re.compile(rf"([^,]+),{NUMBER},{NUMBER},{NUMBER},{NUMBER}", re.ASCII),
        spawn_monster=re.compile(rf"{NUMBER},{NUMBER},{NUMBER},{NUMBER}", re.ASCII),
        facings=range(8),
        turns_copied_warps=False,
        longest_name=24,
    ),
}
