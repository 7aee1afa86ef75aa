"""Which warps fire and which NPCs take up their cell, by each emulator's rules."""

import os
from collections.abc import Callable, Iterable

from rogue_path.fixtures import Fixtures, Occupant, Trigger
from rogue_path.server.checkout import Checkout
from rogue_path.server.layout import Emulator
from rogue_path.server.statements import ANYWHERE, Npc, Warp

# Hercules' `map_count_oncell` lets a player stop on NPCs with these sprites.
_NO_BODY = {"-1", "FAKE_NPC", "139", "HIDDEN_WARP_NPC"}


def fixtures_of(
    checkout: Checkout, map: str, warps: Iterable[Warp], npcs: Iterable[Npc], state_of: Callable[[Warp | Npc], str]
) -> Fixtures:
    """`state_of` says how each stands once the server has started: "hidden", "cloaked", "disabled" or ""."""
    is_rathena = checkout.emulator is Emulator.RATHENA
    triggers, touch_areas, occupants = [], [], []
    standing: list[Warp | Npc] = [*warps, *npcs]
    for each in standing:
        state = state_of(each)
        if each.spans and min(each.spans) >= 0 and fires(state, is_rathena):
            if isinstance(each, Warp):
                to = None if each.to == ANYWHERE else each.to
                triggers.append(Trigger(each.name, each.at, each.spans, each.to_map, to))
            else:
                touch_areas.append(Trigger(each.name, each.at, each.spans, "", None))
        if not is_rathena:
            occupants.append(Occupant(each.name, each.at, isinstance(each, Warp) or str(each.sprite) not in _NO_BODY))
        elif state not in ("hidden", "disabled"):
            occupants.append(Occupant(each.name, each.at))
    settings = checkout.battle_settings
    return Fixtures(
        tuple(triggers),
        tuple(occupants),
        map,
        os.path.abspath(checkout.files.root),
        checkout.mode.value,
        is_rathena,
        stack_limit=settings["official_cell_stack_limit"],
        steps_aside=is_rathena or bool(settings["check_occupied_cells"]),
        keeps_direction=not is_rathena and bool(settings["keep_dir_free_cell"]),
        encoding=checkout.files.encoding,
        touch_areas=tuple(touch_areas),
    )


def fires(state: str, is_rathena: bool) -> bool:
    """Whether a warp or a touch area works in this state (`npc_touch_areanpc`)."""
    return state != "disabled" and not (is_rathena and state == "cloaked")
