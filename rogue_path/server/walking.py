"""A server's rules: its emulator's set, with the limits that its owner has changed.

`max_walk_path` bounds a click and a monster's idle stroll. A monster that goes after an attacker never meets it, so
the monster's own limits do not follow it.
"""

from rogue_path.grid import OwnRules
from rogue_path.server.configuration import Configuration
from rogue_path.server.layout import Emulator

_STOCK_STEPS, _BLOCKED_STEPS = 17, 14


def server_rules(configuration: Configuration, emulator: Emulator) -> OwnRules:
    steps, longest = configuration.battle["max_walk_path"], configuration.longest_walk
    changes: dict[str, int | None] = {"max_distance": steps, "node_table": longest, "monster_max_distance": longest}
    changes["area_size"] = max(configuration.battle["area_size"], 1)  # A neighbour can always be hit.
    if not configuration.switches.get("OFFICIAL_WALKPATH", True):
        changes |= {"max_distance_blocked": None, "monster_max_distance_blocked": None}
    elif emulator is Emulator.HERCULES:
        changes["max_distance_blocked"] = steps // _STOCK_STEPS * _BLOCKED_STEPS
    return OwnRules(emulator.value, tuple(changes.items()))
