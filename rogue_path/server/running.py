"""A server as it is once it has started: what stands on each of its maps, and what its scripts may do there."""

import copy
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Fault, Place, damaged, made
from rogue_path.grid import Grid
from rogue_path.server.build import narrows_spawn_areas
from rogue_path.server.checkout import Checkout
from rogue_path.server.code._compiled.engine import CodeReader
from rogue_path.server.code.commands import Command, Expression, NameSet, NameUse, Program, Runner, Sort
from rogue_path.server.code.signatures import Effect
from rogue_path.server.code.values import GAP
from rogue_path.server.entrances import Entrances
from rogue_path.server.focus import Bearing, Focus
from rogue_path.server.islands import Islands
from rogue_path.server.items import item_scripts
from rogue_path.server.layout import Emulator, Mode
from rogue_path.server.map_list import MapList
from rogue_path.server.maps import MapScripts, ServerMap
from rogue_path.server.mobs.database import read_mob_table
from rogue_path.server.mobs.mob import MobTable
from rogue_path.server.rings import Rings
from rogue_path.server.script_files import ScriptFiles, collector_paused
from rogue_path.server.startup import Startup
from rogue_path.server.statements import Arrival, Npc, Warp

StageProgress = Callable[[str, int, int], object]
"""A function that is given what is being read, "scripts" or "maps", how many are done, and how many there are."""
Prepare = Callable[[str, Grid], Grid]
"""A function that is given a map's name and grid, and gives the grid to go by."""

_MAPS_KEPT = 3
# Asking an enum for a member is slow, and a server has 90,000 commands and names.
_EVENT, _NAMES, _PLACING_PLAYERS = Sort.EVENT, Effect.NAMES, (Effect.SENDS, Effect.SAVES)
_THE_PLAYER = ("getcharid(", "playerattached(")
_TURNS_OFF, _MOVES = ("disablenpc", "unloadnpc", "cloakonnpc"), ("movenpc", "npcwalkto")
_SWITCHES = frozenset((*_TURNS_OFF, *_MOVES, "hideonnpc", "cloakonnpcself", "setnpcdisplay"))
_ONLY_ASK_ABOUT_EVENTS = ("killmonster", "mobcount")


class Server:
    """`extra` scripts are loaded last. With `about`, only the scripts that bear on that map are loaded.

    The maps are as stored, since scripts raise and remove walls in play. With `is_started` they are as `OnInit` leaves
    them, and have their fixtures. Without `follows_code`, the server knows no commands until `follow_code` is called.
    """

    def __init__(
        self,
        checkout: Checkout,
        prepare: Prepare,
        progress: StageProgress,
        extra: Sequence[str] = (),
        *,
        about: str | None = None,
        is_started: bool = False,
        follows_code: bool = True,
    ) -> None:
        self.checkout, self._prepare, self._is_started = checkout, prepare, is_started
        self.damaged_maps: dict[str, Fault] = {}
        self.map_list = MapList(checkout)
        self.narrows_spawn_areas = narrows_spawn_areas(checkout.files, checkout.emulator)
        self.is_rathena = checkout.emulator is Emulator.RATHENA
        self._own_rules = checkout.salvaged_rules
        self._progress = progress
        self._followed: frozenset[Program] = frozenset()
        self._read_mobs = cache(partial(read_mob_table, checkout, lambda: self.scripts.flags))
        self.islands = Islands(lambda name: self.map(name))
        with collector_paused():
            self._read_scripts(ScriptFiles(checkout, self.map_list, extra), about)
            self.follow_code(None if follows_code else set())

    def _read_scripts(self, files: ScriptFiles, about: str | None) -> None:
        checkout = self.checkout
        self.script_files = files.names
        self.scripts = files.load_all() if about is None else files.load_about(about, follows_commands=True)
        files.forget_texts()
        for script in item_scripts(checkout):
            if about is None or about.encode(errors="replace") in script.text:
                self.scripts.code.add(script)
        self._scripts_without = cache(self.scripts.without)
        self.entrances = Entrances(checkout, self.scripts.flags)

    def follow_code(self, programs: Set[Program] | None = None) -> None:
        """Find the commands and names of some programs, or of all, in place of those that were found before."""
        if programs and programs == self._followed:
            return
        self._followed = frozenset(programs or ())
        self._make_caches(keeping=("_startup",))
        reader = CodeReader(self.checkout, self.scripts.code, self.scripts.npcs_with)
        in_file = self.scripts.code.in_file
        with collector_paused():
            for done, (file, own) in enumerate(in_file.items(), 1):
                if chosen := [program for program in own if programs is None or program in programs]:
                    for program in chosen:
                        reader.read(program)
                    reader.end_file(file)
                    self._progress("scripts", done, len(in_file))
            reader.finish()
        self.commands: list[Command] = [
            self._entering(command) if command.name == "instance_enter" else command
            for command in reader.found.commands
            if not command.is_dormant or self._is_on_loaded_maps(command)
        ]
        self.names: list[NameUse] = reader.found.names
        self._other_names: list[NameUse] = reader.found.other_names
        self.focus = Focus(self.scripts.spawns, self.commands, self.names)

    def _is_on_loaded_maps(self, command: Command) -> bool:
        """A setting may be off just because its maps are not loaded, so only the cells that it names are checked."""
        return not command.is_worked_out and not any(map(self.map_list.why_not_loaded, command.maps()))

    def _make_caches(self, keeping: Collection[str]) -> None:
        for name, attribute in vars(Server).items():
            if isinstance(attribute, cached_property) and name not in keeping:
                vars(self).pop(name, None)
        self.map = lru_cache(_MAPS_KEPT)(self._open_if_loaded)
        """Opens a map. It gives None for one that is not loaded, or is damaged."""
        self.links = cache(lambda name: self.islands.links(name, self.scripts_on(name)))
        self.rings = Rings(self._warp_fired_after)
        self._named_by = cache(self._find_named_by)

    def bearing_of(self, files: Collection[str]) -> Bearing:
        return Bearing(files, self.scripts, self.commands, self.names + self._other_names)

    def without(self, added: Bearing) -> "Server":
        """The server as it would be if some scripts were not listed. Nothing is read again."""
        other, left_out = copy.copy(self), added.files
        other._make_caches(keeping=())
        other.script_files = [file for file in self.script_files if file not in left_out]
        other.scripts = self._scripts_without(left_out)
        other.commands = added.left_of(self.commands)
        other.names, other._other_names = added.left_of(self.names), added.left_of(self._other_names)
        spawns = [spawn for spawn in self.focus.spawns if spawn.place.file not in left_out]
        other.focus = Focus(spawns, added.left_of(self.focus.commands), added.left_of(self.focus.names))
        other.entrances = copy.copy(self.entrances)
        other.entrances.arrivals = [each for each in self.entrances.arrivals if each.place.file not in left_out]
        other.entrances.mentions = [each for each in self.entrances.mentions if each.place.file not in left_out]
        return other

    def lacks_map(self, name: str) -> bool:
        return self.map_list.why_not_loaded(name) is not None and name not in self._copied_maps

    @property
    def mobs(self) -> MobTable:
        return self._read_mobs()

    @cached_property
    def attachments(self) -> list[Command]:
        """The commands by which Hercules' scripts add a map to an instance."""
        return [command for command in self.commands if command.name == "instance_attachmap"]

    @cached_property
    def setting_off_events(self) -> set[Program]:
        return {use.program for use in self.names if use.sort is _EVENT}

    @cached_property
    def maps_flagged(self) -> defaultdict[str, set[str]]:
        """By a flag's name, the maps on which some line turns it on."""
        maps = defaultdict(set)
        for flag in self.scripts.flags:
            if flag.value != "off":
                maps[flag.name].add(flag.map)
        return maps

    @cached_property
    def made_names(self) -> NameSet:
        """The names of the NPCs that scripts make in play."""
        return NameSet(use.name for use in self._other_names if use.sort is Sort.MADE)

    def scripts_on(self, name: str) -> MapScripts:
        return self._by_map.get(name) or MapScripts()

    def callers(self, runner: Runner) -> list[Runner]:
        """The runs that set off the event at which this run begins, by a command or by a monster's death."""
        return self._callers.get(f"{runner.npc.name}::{runner.label}".lower(), []) if runner.npc else []

    def state_at_start(self, standing: Npc | Warp) -> str:
        """How `OnInit` leaves a warp or an NPC: "disabled", "cloaked", "hidden", or "" for as usual."""
        return self._startup.state_of(standing)

    def is_instance_map(self, name: str) -> bool:
        return "@" in name or name in self._instance_maps

    def is_emptied(self, name: str) -> bool:
        """Whether a command takes players off the map."""
        return name in self._emptied_maps

    def is_switched(self, standing: Npc | Warp) -> bool:
        """Whether a warp or an NPC is ever hidden, disabled, cloaked or moved."""
        return bool(standing.state) or standing.name in self._named_by(_SWITCHES)

    def is_moved(self, npc: Npc) -> bool:
        return npc.name in self._named_by(_MOVES)

    def is_always_on(self, warp: Warp) -> bool:
        """Whether a warp always fires, as a hidden one does. No warp of an instance is taken to."""
        is_ever_off = warp.name in self._named_by((*_TURNS_OFF, *_MOVES)) or self.is_instance_map(warp.map)
        return warp.state in ("", "hidden") and not is_ever_off

    def warp_fired_by(self, arrival: Arrival, map: ServerMap) -> Warp | None:
        """The warp in whose trigger an arrival lies, if that warp is always on."""
        warp = map.warp_fired_at(arrival.at)
        return warp if warp and arrival.is_fixed and self.is_always_on(warp) else None

    def suits_other_mode(self, command: Command) -> bool:
        """Whether a guarded command names a place that is sound in the other mode, and so is probably meant for it.

        For example, `if (checkre(3)) warp "izlude",128,146;` is not reported if that cell is floor only in Renewal.
        """
        if not command.depends_on_mode or command.place.file.startswith(f"npc/{self.checkout.mode}/"):
            return False
        with suppress(RoguePathError, OSError):  # the other mode may have no maps, and then the command is reported
            maps = self._other_mode.stored_maps.maps
            if all(name in maps for name in command.maps()):
                if not (command.map and command.corners):
                    return True
                other = ServerMap(command.map, maps[command.map]().with_edge_walled(), MapScripts())
                return other.has_floor(other.box_between(command.corners))
        return False

    def _find_named_by(self, commands: Collection[str]) -> NameSet:
        """The NPCs that these commands may name. Where no name is given or known, that is the NPC that runs them."""
        names = []
        for use in self._switches:
            if use.command in commands:
                names += [use.name] if use.name.strip(GAP) else [npc.name for npc, _ in use.runners if npc]
        return NameSet(names)

    def _warp_fired_after(self, warp: Warp) -> Warp | None:
        map = self.map(warp.to_map) if self.is_always_on(warp) else None
        return self.warp_fired_by(_arrival_of(warp), map) if map else None

    def _open_if_loaded(self, name: str) -> ServerMap | None:
        return None if self.lacks_map(name) else self.open(name, self.scripts_on(name))

    def open(self, name: str, scripts: MapScripts) -> ServerMap | None:
        """Open a map anew. Unlike `map`, this may be called while another thread follows the code."""
        if (opener := self.checkout.stored_maps.maps.get(name)) is None:
            return None
        try:
            grid = opener().altered(own_rules=self._own_rules._replace(map=name))
        except (RoguePathError, OSError) as error:
            file = self.checkout.file_of_map(name)
            self.damaged_maps[name] = damaged(Place(file, 1), name, self.checkout.files.fault_of(error, file).problem)
            return None
        if self._is_started:
            grid = self._startup.started(name, grid, scripts.warps, scripts.npcs)
        return ServerMap(name, self._prepare(name, grid), scripts)

    def _entering(self, command: Command) -> Command:
        """`instance_enter` names an instance and no map. With no cell, or a negative one, it takes the database's."""
        instance = command.arguments["instance"]
        if not (map := self.entrances.map_of_instance.get(str(instance))):
            return command
        if "y" in command.arguments and min(command.at or (0, 0)) >= 0:
            return replace(command, arguments={**command.arguments, "map": map})
        x, y = next((each.at for each in self.entrances.arrivals if (each.name, each.map) == (instance, map)), (0, 0))
        return replace(command, arguments={"instance": instance, "map": map, "x": x, "y": y}, is_inferred=True)

    @cached_property
    def _switches(self) -> list[NameUse]:
        return [use for use in self.names + self._other_names if use.command in _SWITCHES]

    @cached_property
    def _startup(self) -> Startup:
        return Startup(self.checkout, self.scripts)

    @cached_property
    def _other_mode(self) -> Checkout:
        checkout = self.checkout
        return Checkout(checkout.files, checkout.emulator, Mode.PRE_RE if checkout.mode is Mode.RE else Mode.RE)

    @cached_property
    def _callers(self) -> dict[str, list[Runner]]:
        by_event: defaultdict[str, list[Runner]] = defaultdict(list)
        for use in self.names + self._other_names:
            if use.sort is _EVENT and use.command not in _ONLY_ASK_ABOUT_EVENTS:
                by_event[use.name.lower()] += use.runners
        return by_event

    @cached_property
    def _copied_maps(self) -> set[str | None]:
        """The maps that Hercules' scripts make, as copies of others."""
        return {command.map_in("copy") for command in self.attachments}

    @cached_property
    def _instance_maps(self) -> set[str | None]:
        return {command.map for command in self.attachments} | self.entrances.instance_maps

    @cached_property
    def _emptied_maps(self) -> set[str | None]:
        """The maps that commands take players from. One whose name is not known is taken to be the NPC's own."""
        taking = [command for command in self.commands if "from" in command.arguments]
        unsure = (command for command in taking if isinstance(command.arguments["from"], Expression))
        return {command.map_in("from") for command in taking} | {npc.map for each in unsure for npc in each.npcs}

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
        for arrival in map(_arrival_of, self.scripts.warps):
            on[arrival.map].arrivals.append(arrival)
        for command in self.commands:
            if command.corners and (name := command.map) and (effect := command.effect) is not _NAMES:
                on[name].commands.append(command)
                if effect in _PLACING_PLAYERS and command.at and _places_players(command):
                    on[name].arrivals.append(Arrival(command.place, command.name, name, command.at, command))
            if command.name == "warpportal" and (portal := command.point_in("portal_x", "portal_y")):
                for name in {npc.map for npc in command.npcs}:
                    on[name].portals.append((command, portal))
        for arrival in self.entrances.arrivals:
            on[arrival.map].arrivals.append(arrival)
        return on


def _arrival_of(warp: Warp) -> Arrival:
    return made(Arrival, (warp.place, warp.name, warp.to_map, warp.to, warp))


def _places_players(command: Command) -> bool:
    """`unitwarp` may move a monster or an NPC instead, and takes a negative cell for a random one."""
    if (unit := command.arguments.get("unit")) is None:
        return True
    is_the_player = unit.text in _THE_PLAYER if isinstance(unit, Expression) else unit == 0
    return is_the_player and min(command.at or (0, 0)) >= 0
