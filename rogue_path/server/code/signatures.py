"""The commands that name a map: what each does there, and which argument is which.

In a signature, `-` is an argument that does not matter. Words after a `|` may stand in place of that map.
`from` is a map whose players are taken, `other` any further map, and `copy` one that the command makes.
`x2 y2` is the far corner of a box, and `rx ry` the reach of one round `x y`.
With a `monster` to look for, the map is only a label.
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from rogue_path.server.layout import Emulator


class Effect(Enum):
    SENDS = auto()
    """Moves players there."""
    SAVES = auto()
    """Has players come back there, when they die or log in."""
    SPAWNS = auto()
    SETS_CELLS = auto()
    MARKS = auto()
    NAMES = auto()
    """Only needs the map to exist."""


class Signature(NamedTuple):
    effect: Effect
    arguments: tuple[str, ...]
    not_maps: frozenset[str]


_SAVED = "map|Random|SavePoint"
_SHARED = {
    Effect.SENDS: {
        "warp": f"{_SAVED}|Save x y",
        "warpwaitingpc": f"{_SAVED} x y",
        "areawarp": "from - - - - map|Random x y x2 y2",
        "mapwarp": "from map x y",
        "warppartner instance_warpall": "map x y",
        "bg_warp waitingroom2bg_single": "- map x y",
        "warpportal": "portal_x portal_y map x y",
        "unitwarp": "unit map|this x y",
    },
    Effect.SAVES: {"waitingroom2bg": "map|- x y", "setmapflagnosave": "other map x y"},
    Effect.SPAWNS: {
        "monster": "map|this x y",
        "areamonster": "map|this x y x2 y2",
        "guardian clone": "map x y",
        "bg_monster": "- map x y",
    },
    Effect.SETS_CELLS: {"setcell": "map x y x2 y2 type flag", "setwall": "map x y"},
    Effect.NAMES: {
        "areaannounce areamobuseskill areapercentheal bg_updatescore checkcell cleanarea cleanmap getareadropitem "
        "getareausers getcastledata getcastlename getmapflag getmapguildusers getmapusers guardianinfo gvgoff gvgon "
        "instance_mapname killmonster killmonsterall mapannounce pvpoff pvpon removemapflag setcastledata "
        "setmapflag": "map",
        "navigateto": "map - - - - monster",
        "maprespawnguildid": "from",
        "mobcount": "map|this",
        "bg_getareausers playbgmall": "- map",
        "soundeffectall": "- - map",
        "makeitem": "- - map|this",
    },
}
_OWN = {
    Emulator.RATHENA: {
        Effect.SENDS: {
            "warpchar": f"{_SAVED}|Save x y",
            "warpparty": f"{_SAVED}|SavePointAll|Leader|RandomAll x y - from rx ry",
            "warpguild": f"{_SAVED}|SavePointAll x y",
            "bg_join": "- map x y",
            "instance_enter": "instance x y",
        },
        Effect.SAVES: {"savepoint save": "map x y rx ry", "bg_create": "map|- x y"},
        Effect.NAMES: {
            "bg_reserve bg_unbook gvgoff3 gvgon3 instance_list jobcanentermap viewpointmap": "map",
            "addrid": "- - map",
            "getfreecell": "map|this",
            "duplicate getareaunits getmapunits naviregisterwarp": "- map",
            "makeitem2 makeitem3 makeitem4": "- - map|this",
            "searchstores": "- - map|this|all",
            "recovery": "- map - other",
        },
    },
    Emulator.HERCULES: {
        Effect.SENDS: {
            "warpchar": f"{_SAVED} x y",
            "warpparty": f"{_SAVED}|SavePointAll|Leader x y - from other",
            "warpguild": f"{_SAVED}|SavePointAll x y - from other",
        },
        Effect.SAVES: {"savepoint instance_set_respawn": "map x y", "bg_create_team": "map|- x y"},
        Effect.NAMES: {
            "has_instance has_instance2 instance_detachmap recovery": "map",
            "instance_attachmap": "map - - copy",
            "mesnavigation": "- map - - - monster",
            "playbgmall2": "- - map",
            "getunits soundeffectall2": "- - - map",
            "makeitem2": "- - - - - - - - - map|this",
        },
    },
}


@cache
def signatures(emulator: Emulator) -> dict[str, Signature]:
    return {
        name: _parsed(effect, written)
        for table in (_SHARED, _OWN[emulator])
        for effect, commands in table.items()
        for names, written in commands.items()
        for name in names.split()
    }


def _parsed(effect: Effect, written: str) -> Signature:
    arguments = [argument.split("|") for argument in written.split()]
    not_maps = frozenset(word for _, *words in arguments for word in words)
    return Signature(effect, tuple(name for name, *_ in arguments), not_maps | {""})
