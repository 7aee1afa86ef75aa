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
from rogue_path.server.statements import Warp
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
        for map, at in ((start.map, start.at), PRONTERA):
            counts = [len(reached & lively) for reached in maps_reached(server, map, at)]
            row(checkout.name, map, len(lively), *(f"{count} ({count / len(lively):.0%})" for count in counts))


def maps_reached(server, first_map, start):
    """The maps that a route leads to by warps alone, and those with NPCs too. Each door is flooded once."""
    travel, grid = Travel(server), server.map(first_map).grid
    itinerary, leads_to = Itinerary(travel, rules_for(grid, None), first_map, start), defaultdict(list)
    for name in server.checkout.stored_maps.maps:
        if opened := server.map(name):
            for stage in (
                stage_within(name, opened.grid, opened.grid.box),
                *map(itinerary.stage_at, itinerary.doors_on(name)),
            ):
                for *_, earlier in itinerary.legs_to(stage, None):
                    leads_to[earlier].append(stage.door or name)
    for takes_npcs in (False, True):
        reached = [None]
        seen = {None}
        for stop in reached:
            if takes_npcs or stop is None or isinstance(stop, str) or isinstance(stop.standing, Warp):
                reached += set(leads_to[stop]) - seen
                seen.update(leads_to[stop])
        yield {stop for stop in reached if isinstance(stop, str)}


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
