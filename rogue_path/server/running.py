"""A server as it is once it has started: what stands on each of its maps. No code is run to find that out."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.calls import Expression
from rogue_path.formats.athena.files import Fault, Place, damaged
from rogue_path.grid import Grid, OwnRules
from rogue_path.server.build import narrows_spawn_areas
from rogue_path.server.checkout import Checkout
from rogue_path.server.code.commands import Command, NameUse, Program, Runner
from rogue_path.server.code.reader import CodeReader
from rogue_path.server.code.signatures import Effect
from rogue_path.server.code.switches import Switch
from rogue_path.server.entrances import Entrances
from rogue_path.server.items import item_scripts
from rogue_path.server.layout import Emulator, Mode
from rogue_path.server.lists import MapList, listed_scripts
from rogue_path.server.maps import MapScripts, ServerMap
from rogue_path.server.mobs.database import read_mob_table
from rogue_path.server.mobs.mob import MobTable
from rogue_path.server.rings import Rings
from rogue_path.server.scripts import ScriptLoader
from rogue_path.server.statements import Arrival, Npc, Warp

StageProgress = Callable[[str, int, int], object]
"""Is given what is being read, "scripts" or "maps", how many are done, and how many there are."""
Prepare = Callable[[str, Grid], Grid]
"""Is given a map's name and its grid as stored, and gives the grid to go by."""

_MAPS_KEPT = 3
_THE_PLAYER = ("getcharid", "playerattached")
_OWN_MAP = re.compile(r"strnpcinfo\s*\(\s*(?:4|NPC_MAP)\s*\)")


class Server:
    def __init__(
        self, checkout: Checkout, prepare: Prepare, progress: StageProgress, extra: Sequence[str] = ()
    ) -> None:
        self.checkout, self._prepare = checkout, prepare
        self.faults = [checkout.files.fault_of(error, "db") for error in checkout.stored_maps.faults]
        """Of all that has been read so far."""
        self.damaged_maps: dict[str, Fault] = {}
        self.map = lru_cache(_MAPS_KEPT)(self._open)
        """None for one that is not loaded, or is damaged."""
        self.map_list = MapList(checkout, self.faults)
        self.narrows_spawn_areas = narrows_spawn_areas(checkout.files, checkout.emulator)
        self.is_rathena = checkout.emulator is Emulator.RATHENA
        self.rings = Rings(self._warp_fired_after)
        self._own_rules = self._read_rules()
        self._copies: set[str] = set()
        """The maps that scripts make, as copies of others."""

        code = CodeReader(checkout.emulator, checkout.mode)
        loader = ScriptLoader(checkout, self.map_list, code.read, self.faults)
        files = self.script_files = list(dict.fromkeys([*listed_scripts(checkout, self.faults), *extra]))
        for done, file in enumerate(files, 1):
            loader.load(file, checkout.files.try_binary(file, self.faults))
            progress("scripts", done, len(files))
        for script in item_scripts(checkout, self.faults):
            code.read(script)
        self.scripts, self._switches = loader.scripts, code.switches
        self.entrances = Entrances(checkout, self.scripts.flags, self.faults)
        self.commands = [self._on_its_own_map(self._with_its_instance(command)) for command in code.commands()]
        self._copies.update(filter(None, (command.map_in("copy") for command in self.commands)))
        for command in self.commands:
            command.runners[:] = [Runner(npc) for npc in self.npcs_that_run(command.program)] or [Runner(None)]
        self.names: list[NameUse] = []
        self.made_names: Container[str] = ()

    def callers(self, runner: Runner) -> list[Runner]:
        return []

    def state_at_start(self, standing: Npc | Warp) -> str:
        return standing.state

    def without(self, files: Sequence[str]) -> "Server":
        return Server(self.checkout, self._prepare, lambda *_: None)

    def lacks_map(self, name: str) -> bool:
        return name not in self._copies and self.map_list.why_not_loaded(name) is not None

    @cached_property
    def mobs(self) -> MobTable:
        table = read_mob_table(self.checkout, lambda: self.scripts.flags)
        self.faults += table.faults
        return table

    @cached_property
    def maps_with_a_load_event(self) -> set[str]:
        """Scripts hear of each player who arrives on one."""
        return {flag.map for flag in self.scripts.flags if flag.name == "loadevent" and flag.value != "off"}

    def scripts_on(self, name: str) -> MapScripts:
        return self._by_map.get(name) or MapScripts()

    def npcs_that_run(self, program: Program) -> list[Npc]:
        """Those that stand on a map."""
        return self._npcs_by_program.get(program, [])

    def is_instance_map(self, name: str) -> bool:
        return "@" in name or name in self._instance_maps

    def is_emptied(self, name: str) -> bool:
        """Whether a command takes players off it."""
        return name in self._emptied_maps

    def is_switched(self, standing: Npc | Warp) -> bool:
        """Whether it is ever hidden, disabled, cloaked or moved."""
        return bool(standing.state) or any(self._does(switch, standing) for switch in Switch)

    def is_moved(self, npc: Npc) -> bool:
        return self._does(Switch.MOVED, npc)

    def is_always_on(self, warp: Warp) -> bool:
        """A hidden warp still fires. An instance's are switched by names that are worked out."""
        is_ever_off = self._does(Switch.OFF, warp) or self._does(Switch.MOVED, warp) or self.is_instance_map(warp.map)
        return warp.state in ("", "hidden") and not is_ever_off

    def warp_fired_by(self, arrival: Arrival, map: ServerMap) -> Warp | None:
        """One that is always on, and in whose trigger the arrival lies."""
        warp = map.warp_fired_at(arrival.at) if arrival.is_fixed else None
        return warp if warp and self.is_always_on(warp) else None

    def suits_other_mode(self, command: Command) -> bool:
        """Whether a test of the mode may guard it, and its place is sound in the other mode."""
        if not command.depends_on_mode or command.place.file.startswith(f"npc/{self.checkout.mode}/"):
            return False
        with suppress(RoguePathError, OSError):  # the other mode may have no maps
            maps = self._other_mode.stored_maps.maps
            if all(name in maps for name in command.maps()):
                if not (command.map and command.corners):
                    return True
                other = ServerMap(command.map, maps[command.map]().with_edge_walled(), MapScripts())
                return other.has_floor(other.box_between(command.corners))
        return False

    def _does(self, switch: Switch, standing: Npc | Warp) -> bool:
        program = standing.program if isinstance(standing, Npc) else None
        return bool(program and switch in program.own_switches) or self._switches.may_name(switch, standing.name)

    def _warp_fired_after(self, warp: Warp) -> Warp | None:
        map = self.map(warp.to_map) if self.is_always_on(warp) else None
        return self.warp_fired_by(_arrival_of(warp), map) if map else None

    def _read_rules(self) -> OwnRules:
        try:
            return self.checkout.rules
        except (RoguePathError, OSError) as error:
            self.faults.append(self.checkout.files.fault_of(error, "conf"))
            return OwnRules(self.checkout.emulator.value)

    def _open(self, name: str) -> ServerMap | None:
        opener = self.checkout.stored_maps.maps.get(name)
        if opener is None or self.lacks_map(name):
            return None
        try:
            grid = replace(opener(), own_rules=self._own_rules._replace(map=name))
        except (RoguePathError, OSError) as error:
            file = self.checkout.file_of_map(name)
            self.damaged_maps[name] = damaged(Place(file, 1), name, self.checkout.files.fault_of(error, file).problem)
            return None
        return ServerMap(name, self._prepare(name, grid), self.scripts_on(name))

    def _with_its_instance(self, command: Command) -> Command:
        """`instance_enter` names an instance and no map. With a negative cell it takes the database's."""
        map = self.entrances.map_of_instance.get(str(command.arguments.get("instance")))
        if map and command.at and min(command.at) >= 0:
            return replace(command, arguments={**command.arguments, "map": map})
        return command

    def _on_its_own_map(self, command: Command) -> Command:
        """Code that NPCs on several maps share tends to ask which it is on, and is left alone."""
        written = command.arguments.get("map")
        if not (isinstance(written, Expression) and _OWN_MAP.fullmatch(written.text)):
            return command
        maps = {npc.map for npc in self.npcs_that_run(command.program)}
        return command.inferred_on(*maps) if len(maps) == 1 else command

    @cached_property
    def _other_mode(self) -> Checkout:
        checkout = self.checkout
        return Checkout(checkout.files, checkout.emulator, Mode.PRE_RE if checkout.mode is Mode.RE else Mode.RE)

    @cached_property
    def _npcs_by_program(self) -> dict[Program, list[Npc]]:
        by_program = defaultdict(list)
        for npc in self.scripts.npcs:
            if npc.program and npc.map:
                by_program[npc.program].append(npc)
        return by_program

    @cached_property
    def _instance_maps(self) -> set[str | None]:
        attached = {command.map for command in self.commands if command.name == "instance_attachmap"}
        return attached | self.entrances.instance_maps

    @cached_property
    def _emptied_maps(self) -> set[str | None]:
        """A map that is worked out is taken to be the NPC's own."""
        emptied = {command.map_in("from") for command in self.commands}
        unsure = {command.program for command in self.commands if isinstance(command.arguments.get("from"), Expression)}
        return emptied | {npc.map for program in unsure for npc in self.npcs_that_run(program)}

    @cached_property
    def _by_map(self) -> dict[str, MapScripts]:
        on: defaultdict[str, MapScripts] = defaultdict(MapScripts)
        for warp in self.scripts.warps:
            on[warp.map].warps.append(warp)
        for npc in self.scripts.npcs + self.entrances.barters:
            on[npc.map].npcs.append(npc)
        for spawn in self.scripts.spawns:
            on[spawn.map].spawns.append(spawn)
        for statement in self.scripts.off_map:
            on[statement.map].off_map.append(statement)
        for arrival in (*map(_arrival_of, self.scripts.warps), *self._commanded_arrivals(), *self.entrances.arrivals):
            on[arrival.map].arrivals.append(arrival)
        for command in self.commands:
            if command.effect is not Effect.NAMES and (name := command.map) and command.corners:
                on[name].commands.append(command)
            if portal := command.point_in("portal_x", "portal_y"):
                for name in {npc.map for npc in self.npcs_that_run(command.program)}:
                    on[name].portals.append((command, portal))
        return on

    def _commanded_arrivals(self) -> Iterator[Arrival]:
        for command in self.commands:
            if command.corners and command.map and command.at and _places_players(command):
                yield Arrival(command.place, command.name, command.map, command.at, command)


def _arrival_of(warp: Warp) -> Arrival:
    return Arrival(warp.place, warp.name, warp.to_map, warp.to, warp)


def _places_players(command: Command) -> bool:
    """`unitwarp` may move a monster or an NPC instead, and takes a negative cell for a random one."""
    unit = command.arguments.get("unit")
    if unit is None:
        return command.effect in (Effect.SENDS, Effect.SAVES)
    is_the_player = unit.text.startswith(_THE_PLAYER) if isinstance(unit, Expression) else unit == 0
    return is_the_player and min(command.at or (0, 0)) >= 0
