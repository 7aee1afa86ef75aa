"""Routes across whole servers, and the growth of `trap`. ROGUE_PATH_CHECKOUTS lists checkouts, as PATH does folders."""

import os
import struct
import zlib
from collections import defaultdict
from pathlib import Path

from common import (
    COMMAND,
    Absent,
    compared,
    comparison,
    duration,
    heading,
    last_release,
    need,
    process,
    records,
    row,
    side_by_side,
)

from rogue_path.analysis.itinerary import Itinerary, stage_within
from rogue_path.rules import rules_for
from rogue_path.server.checkout import open_checkout
from rogue_path.server.running import Server
from rogue_path.server.travel import Travel

PRONTERA = "prontera", (156, 180)
# The first goes by warps alone, the second needs an NPC, and the third crosses the whole world.
ROUTES = (
    (PRONTERA, "geffen:119,59"),
    (PRONTERA, "ra_san04"),
    (("ama_dun03", (120, 100)), "ra_san05"),
)


def run(scratch):
    trap_growth(scratch)
    if not os.environ.get("ROGUE_PATH_CHECKOUTS"):
        raise Absent("set ROGUE_PATH_CHECKOUTS to whole checkouts of rAthena or Hercules")
    names = os.environ["ROGUE_PATH_CHECKOUTS"].split(os.pathsep)
    checkouts = [need(Path(name), "ROGUE_PATH_CHECKOUTS") for name in names]
    comparison("`route` across a server, whole process", "last release's `audit`")
    for checkout in checkouts:
        routes = [
            [COMMAND, "route", f"{checkout}:{map}", f"--start={x},{y}", f"--goal={goal}", "--format=json"]
            for (map, (x, y)), goal in ROUTES
        ]
        (audit, _), *ours = side_by_side([last_release("rogue-path"), "audit", checkout], *routes, repeat=1)
        for ((map, _), goal), (seconds, output) in zip(ROUTES, ours, strict=True):
            compared(f"{checkout.name}, {map} to {goal}, {len(records(output)[0]['legs'] or ())} legs", audit, seconds)
    heading("Maps with a spawn or an NPC that `route` reaches", "server", "from", "maps", "by warps", "with NPCs")
    for checkout in checkouts:
        server = Server(
            open_checkout(str(checkout)),
            lambda _, grid: rules_for(grid, None).applied_to(grid),
            lambda *_: None,
            is_started=True,
        )
        lively = {each.map for each in (*server.scripts.spawns, *server.scripts.npcs) if each.map}
        start = server.entrances.start_points[0]
        leads_to = legs_from(server, start.map, start.at, server.checkout.stored_maps.maps)
        # The start point leads to the town, so every leg from the town is known already, but for its first.
        from_town = leads_to | {None: legs_from(server, *PRONTERA, PRONTERA[:1])[None]}
        for map, legs in ((start.map, leads_to), (PRONTERA[0], from_town)):
            counts = [len(maps_reached(legs, takes_npcs) & lively) for takes_npcs in (False, True)]
            row(checkout.name, map, len(lively), *(f"{count} ({count / len(lively):.0%})" for count in counts))


def legs_from(server, first_map, start, maps):
    """For the start, None, and for each door: the doors and maps that one leg on one of `maps` leads to."""
    itinerary = Itinerary(Travel(server), rules_for(server.map(first_map).grid, None), first_map, start)
    leads_to = defaultdict(list)
    for opened in filter(None, map(server.map, maps)):
        anywhere = stage_within(opened.name, opened.grid, opened.grid.box)
        for stage in (anywhere, *map(itinerary.stage_at, itinerary.doors_on[opened.name])):
            for *_, earlier in itinerary.legs_to(stage):
                leads_to[earlier].append(stage.door or opened.name)
    return leads_to


def maps_reached(leads_to, takes_npcs):
    reached, seen = [None], {None}
    for stop in reached:
        if takes_npcs or not getattr(stop, "is_npc", False):
            reached += set(leads_to[stop]) - seen
            seen.update(leads_to[stop])
    return {stop for stop in reached if isinstance(stop, str)}


def trap_growth(scratch):
    heading("`audit --only trap`: calls of a function that warps into a sealed room", "calls", "time")
    cells = zlib.compress(bytes(110 * 110))
    body = b"".join(struct.pack("<12shhi", name, 110, 110, len(cells)) + cells for name in (b"town", b"pit"))
    for count in (1_000, 10_000):
        calls = "".join(f'callfunc "F","pit",{1 + n % 100},{1 + n // 100};\n' for n in range(count))
        script = "function\tscript\tF\t{ warp getarg(0),getarg(1),getarg(2); return; }\n"
        script += f"town,5,5,4\tscript\tGuide\t100,{{\n{calls}}}\n"
        files = {
            "db/map_cache.dat": struct.pack("<IH2x", 8 + len(body), 2) + body,
            "conf/char_athena.conf": b"start_point: town,3,3\n",
            "npc/re/scripts_main.conf": b"npc: npc/a.txt\n",
            "npc/a.txt": script.encode(),
        }
        for name, data in files.items():
            (path := Path(scratch, f"calls{count}", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        seconds, output = process(COMMAND, "audit", Path(scratch, f"calls{count}"), "--only=trap", "--format=json")
        assert len(records(output)) == count
        row(f"{count:,}", duration(seconds))
