"""Which warps fire and which NPCs take up their cell, by each emulator's rules."""

import os
import re
from collections.abc import Callable, Iterable, Mapping

from rogue_path.fixtures import Fixtures, Occupant, Trigger
from rogue_path.formats.athena.script import COMMENT
from rogue_path.grid import Point
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import Program
from rogue_path.server.layout import Emulator, map_name
from rogue_path.server.scripts import Scripts
from rogue_path.server.statements import ANYWHERE, Npc, Warp

# Hercules' `map_count_oncell` lets a player stop on NPCs with these sprites.
_NO_BODY = {"-1", "FAKE_NPC", "139", "HIDDEN_WARP_NPC"}
_WARPS_AT_A_TOUCH = re.compile(
    rb"""\bOnTouch_?: \s*+ warp [\s(]*+ "([\w@.-]++)" \s*+,\s*+ (\d{1,4}) \s*+,\s*+ (\d{1,4}) [\s)]*+ ;""",
    re.VERBOSE,
)
_MAY_WARP_AT_A_TOUCH = re.compile(rb"OnTouch_?:\s*+(?:warp|/)")  # This spares most scripts the search for comments.
_STRING_OR_COMMENT = re.compile(rb'("(?:[^"\\\n]|\\.)*+") | %b' % COMMENT, re.VERBOSE)

ScriptedWarps = Mapping[Program | None, tuple[str, Point]]


def scripted_warps(scripts: Scripts) -> ScriptedWarps:
    """The scripts that are warps in all but name, since a touch begins with a `warp`; and the place that it names."""
    found: dict[Program | None, tuple[str, Point]] = {}
    for program in {npc.program for npc in scripts.npcs if npc.spans}:
        text = scripts.code.texts[program].text if program else b""
        if _MAY_WARP_AT_A_TOUCH.search(text) and (
            warp := _WARPS_AT_A_TOUCH.search(_STRING_OR_COMMENT.sub(rb"\1", text))
        ):
            found[program] = map_name(warp[1].decode()), (int(warp[2]), int(warp[3]))
    return found


def fixtures_of(
    checkout: Checkout,
    map: str,
    warps: Iterable[Warp],
    npcs: Iterable[Npc],
    state_of: Callable[[Warp | Npc], str],
    scripted: ScriptedWarps,
) -> Fixtures:
    """`state_of` says how each stands once the server has started: "hidden", "cloaked", "disabled" or ""."""
    is_rathena = checkout.emulator is Emulator.RATHENA
    triggers, touch_areas, occupants = [], [], []
    standing: list[Warp | Npc] = [*warps, *npcs]
    for each in standing:
        state = state_of(each)
        if each.spans and min(each.spans) >= 0 and fires(state, is_rathena):
            to_map, to = (
                (each.to_map, each.to) if isinstance(each, Warp) else scripted.get(each.program, ("", ANYWHERE))
            )
            if isinstance(each, Warp) or to_map in checkout.stored_maps.maps:
                triggers.append(Trigger(each.name, each.at, each.spans, to_map, None if to == ANYWHERE else to))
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
