"""An NPC that is meant to be clicked stands on an island or a map that nothing leads to from the start point.

A warp or a command that should lead there is missing, or names the wrong place, so players never meet the NPC. There
is one finding for each island, at its first NPC. It is a note if players meet duplicates of them all on the same map.
Nothing is reported where a command that could not be followed may lead, where a script opens a wall, or within a
battleground. NPCs that are invisible or that move do not count. Nor does a whole map that has an NPC for game masters,
or only duplicates.

Faulty:
    town,1,1,0⇥warp⇥to_cave⇥0,0,cave,3,3
    cave,1,1,0⇥warp⇥to_town⇥0,0,town,9,8
    keep,2,2,4⇥script⇥Smith⇥100,{ mes "Hello."; }
Fixed:
    town,1,1,0⇥warp⇥to_keep⇥0,0,keep,3,3
    keep,1,1,0⇥warp⇥to_town⇥0,0,town,9,8
    keep,2,2,4⇥script⇥Smith⇥100,{ mes "Hello."; }
"""

from collections import defaultdict
from collections.abc import Iterator

from rogue_path.auditing import highlights
from rogue_path.auditing.check import Check, CheckSettings
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.commands import Program
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import Arrival, Npc, Warp
from rogue_path.server.travel import HopefulTravel, Island, is_walked_into
from rogue_path.wording import Phrase, counted, phrase


class Unreachable(Check):
    title = phrase("unreachable NPC")

    def __init__(self, settings: CheckSettings) -> None:
        super().__init__(settings)
        self._homes: dict[str, set[int]] = {}
        """By map, the islands that its NPCs belong to."""

    def obstacle(self, server: Server | None) -> str | None:
        if server and not server.entrances.has_start_point:
            return "the server has no start point"
        return super().obstacle(server)

    def on_map(self, server: Server, map: ServerMap) -> tuple[()]:
        if not self.obstacle(server):
            self._homes[map.name] = {map.island_of(npc) for npc in map.scripts.npcs if npc.is_visible} - {0}
            server.links(map.name)  # The search after the last map then opens none of them again.
        return ()

    def on_server(self, server: Server) -> Iterator[Finding]:
        travel = HopefulTravel(server)
        # A battleground's script names each team's graveyard by its cell alone, so its islands cannot be told apart.
        battlegrounds = server.maps_flagged["battleground"]
        for name, homes in self._homes.items():
            if name in battlegrounds and travel.reaches(Island(name)):
                continue
            cut_off = {home for home in homes if not travel.reaches(Island(name, home))}
            is_set_aside = cut_off and not travel.reaches(Island(name)) and _is_set_aside(server, name)
            if cut_off and not is_set_aside and (map := server.map(name)):
                yield from self._findings(travel, map, cut_off)

    def _findings(self, travel: HopefulTravel, map: ServerMap, cut_off: set[int]) -> Iterator[Finding]:
        lost: defaultdict[int, list[Npc]] = defaultdict(list)
        met: set[Program | None] = set()
        # An island's finding stands at its first NPC, and an old finding there may not hide an added NPC.
        for npc in sorted(map.scripts.npcs, key=lambda npc: npc.place.file not in travel.server.focus.files):
            if not _is_for_players(travel.server, npc) or not (home := map.island_of(npc)):
                continue
            if home in cut_off and not any(
                travel.reaches(Island(map.name, near)) for near in map.islands_that_use(npc)
            ):
                lost[home].append(npc)
            elif npc.program:
                met.add(npc.program)
        is_map_reached = travel.reaches(Island(map.name))
        for home, (npc, *others) in lost.items():
            if is_map_reached and not others and _is_a_parked_switch(travel.server, map, npc):
                continue
            if is_map_reached:
                words = counted(
                    "{subject} at {place} is on an island of {count} cell that nothing leads to from the start",
                    "{subject} at {place} is on an island of {count} cells that nothing leads to from the start",
                    map.size_of({home}),
                )
            else:
                words = phrase("{subject} at {place} is on a map that nothing leads to from the start")
            if others:
                words += counted("; so is {count} more NPC", "; so are {count} more NPCs", len(others))
            shaded = highlights.islands(phrase("the island"), [map.point_on(home)])
            remedy = _remedy(travel, map, Island(map.name, home))
            yield self.at_cell(
                Severity.NOTE if met.issuperset(each.program for each in lost[home]) else Severity.WARNING,
                npc,
                map,
                npc.at,
                words,
                remedy=remedy,
                cause=map.name,
                highlights=(shaded,),
            )


def _is_a_parked_switch(server: Server, map: ServerMap, npc: Npc) -> bool:
    """Whether an NPC sets off events from the empty outside of a map, where scripts keep their reset switches."""
    return map.size_of({map.island_of(npc)}) > map.grid.floor_count / 2 and npc.program in server.setting_off_events


def _is_for_players(server: Server, npc: Npc) -> bool:
    if npc.program and (npc.program.only_runs_events or npc.program.is_for_game_masters):
        return False
    return npc.is_visible and not (is_walked_into(npc) or npc.name.startswith("#") or server.is_moved(npc))


def _is_set_aside(server: Server, map: str) -> bool:
    """Whether a map is the game masters' room, or a spare whose NPCs all stand on other maps too."""
    programs = {npc.program for npc in server.scripts_on(map).npcs if npc.is_visible}
    is_a_spare = all(program and _stands_on_several_maps(server, program) for program in programs)
    return is_a_spare or any(program and program.is_for_game_masters for program in programs)


def _stands_on_several_maps(server: Server, program: Program) -> bool:
    maps = (npc.map for npc in server.scripts.npcs_with[program] if npc.map)
    first = next(maps)
    return any(map != first for map in maps)


def _is_sent_from(map: ServerMap, island: Island, arrival: Arrival) -> bool:
    senders = [arrival.by] if isinstance(arrival.by, Warp) else arrival.by.npcs if arrival.by else []
    return any(each.map == map.name and island.number in map.islands_that_use(each) for each in senders)


def _remedy(travel: HopefulTravel, map: ServerMap, island: Island) -> Phrase:
    if arrivals := [arrival for arrival in travel.arrivals_on(island) if not _is_sent_from(map, island, arrival)]:
        file, line = arrivals[0].place
        return phrase(
            "Look at {name} in {file}:{line}, which leads there, but which no player can use.",
            name=arrivals[0].name,
            file=file,
            line=line,
        )
    return phrase("Add or correct the warp that should lead there, or move the NPC.")
