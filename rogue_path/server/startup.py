"""What the `OnInit` labels of a server's scripts do as it starts: the cells that they change, and whom they hide.

A command counts if every path through the label performs it with the same values. The events that it sets off by
`donpcevent` are followed too. A change of cells that may or may not happen is entered in the account.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rogue_path.account import Reason
from rogue_path.formats.athena._compiled.word_finder import WordFinder
from rogue_path.formats.athena.faults import Place
from rogue_path.formats.athena.script import Code
from rogue_path.grid import Grid, Point
from rogue_path.server.checkout import Checkout
from rogue_path.server.code._compiled.engine import Follower, is_exact
from rogue_path.server.code.commands import CELL_SHOOTABLE, CELL_WALKABLE, LoadedCode, NameSet, Program
from rogue_path.server.code.signatures import signatures
from rogue_path.server.code.values import GAP
from rogue_path.server.layout import Emulator, map_name
from rogue_path.server.occupancy import fixtures_of, scripted_warps
from rogue_path.server.scripted_cells import ScriptedCells
from rogue_path.server.scripts import Scripts
from rogue_path.server.statements import Npc, Warp
from rogue_path.wording import counted

UNSURE_CELLS = Reason(
    "unsure_cells",
    lambda count: counted(
        "Left out: {count} command that may change this map's cells as the server starts",
        "Left out: {count} commands that may change this map's cells as the server starts",
        count,
    ),
    names_files=True,
)

_SETS = {b"disablenpc": "disabled", b"unloadnpc": "unloaded", b"hideonnpc": "hidden", b"cloakonnpc": "cloaked"}
_CLEARS = {b"enablenpc": "disabled", b"hideoffnpc": "hidden", b"cloakoffnpc": "cloaked"}
_OF_CELLS = (b"setcell", b"setwall", b"delwall")
_SOUGHT = (*_SETS, *_CLEARS, *_OF_CELLS, b"movenpc", b"donpcevent")
_Events = tuple[tuple[str, str], ...]
"""The NPCs and labels of the events that are running, the outermost first."""

_STRONGEST_FIRST = ("disabled", "cloaked", "hidden", "")
_BEGINS_ALONE, _MAY_LEAD_BACK = re.compile(rb"\s*OnInit:"), re.compile(rb"(?i)goto|callsub|menu|\*/")
_DEEPEST_EVENT = 20


class Startup:
    def __init__(self, checkout: Checkout, scripts: Scripts) -> None:
        self._checkout, self._scripts = checkout, scripts
        self._is_rathena = checkout.emulator is Emulator.RATHENA
        every = signatures(checkout.emulator)
        code = replace(scripts.code, texts=scripts.code.texts.copy())
        self._follower = Follower(checkout, code, {name: every[name] for name in _SOUGHT}, keeps_order=True)
        self._states: dict[Warp | Npc, set[str]] = {}
        self._changes: defaultdict[str, list[tuple[bytes, tuple[Any, ...]]]] = defaultdict(list)
        """By map, the commands that change its cells, in order and with their other arguments."""
        self._map_of_wall: dict[str, str] = {}
        self._unsure: dict[tuple[Place, str], None] = {}
        """The commands that may change cells, each with what is known of its map's name."""
        self._moved: dict[Warp | Npc, Point] = {}
        starting = dict(_starting_code(code))
        for npc in scripts.npcs:
            if program := starting.get(npc.program):
                self._follower.allow_work_for(program, 1)
                self._run(npc, program, "OnInit", ())
        del self._follower
        self._scripted_warps = scripted_warps(scripts)

    def state_of(self, standing: Warp | Npc) -> str:
        """How a warp or an NPC stands: "disabled", "cloaked", "hidden", or "" for as usual."""
        states = self._states.get(standing, (standing.state,))
        return "disabled" if "unloaded" in states else min(states, key=_STRONGEST_FIRST.index, default="")

    def started(self, name: str, stored: Grid, warps: list[Warp], npcs: list[Npc]) -> Grid:
        """A stored map with its cells changed and its fixtures set. `warps` and `npcs` are those on the map."""
        moved = {each: each._replace(at=self._moved.get(each, each.at)) for each in npcs}
        there: dict[Any, Any] = {now: was for was, now in moved.items() if "unloaded" not in self._states.get(was, ())}
        fixtures = fixtures_of(
            self._checkout, name, warps, there, lambda each: self.state_of(there.get(each, each)), self._scripted_warps
        )
        changes = self._changes.get(name)
        return stored.altered(
            fixtures=fixtures, cells=ScriptedCells(stored).after(changes) if changes else stored.cells
        )

    def unsure_on(self, name: str) -> Iterator[Place]:
        """The commands that may change a map's cells, though the text does not settle it."""
        places = (place for place, map in self._unsure if map == GAP or name in NameSet([map]))
        return iter(dict.fromkeys(places))

    def _run(self, npc: Npc, program: Program, label: str, within: _Events) -> None:
        if (npc.name, label) in within:
            return  # an event that sets itself off again only does the same once more
        if not (run := self._follower.run_event(program, label, npc)):
            return
        is_whole = run.is_whole and len(within) < _DEEPEST_EVENT
        if not is_whole:
            self._follower.note_too_long(program)
        first_path, *others = [ending or () for ending in run.endings] if is_whole and run.endings else [()]
        on_every_path = set(first_path).intersection(*others)
        for sighting in first_path:
            if sighting in on_every_path and all(map(is_exact, sighting.values)):
                self._perform(sighting.command, sighting.values, npc, (*within, (npc.name, label)))
        for sighting in run.sightings:
            values = sighting.values
            is_performed = sighting.without_calls() in on_every_path and all(map(is_exact, values))
            if not is_performed and _may_change_floor(sighting.command, values):
                known = map_name(values[0]) if values and isinstance(values[0], str) else GAP
                self._unsure[sighting.place, known] = None

    def _perform(self, command: bytes, values: tuple[Any, ...], npc: Npc, within: _Events) -> None:
        name = str(values[0]) if values else ""
        if command == b"donpcevent":
            target, _, label = name.partition("::")
            if isinstance(named := self._scripts.find(target), Npc) and named.program:
                self._run(named, named.program, label, within)
        elif command == b"delwall":
            if map := self._map_of_wall.pop(name, None):
                self._changes[map].append((command, values))
        elif command in _OF_CELLS:
            self._change_cells(command, map_name(name), values[1:])
        elif standing := self._scripts.find(name) if values else npc:
            self._switch(command, standing, values[1:])

    def _change_cells(self, command: bytes, map: str, values: tuple[Any, ...]) -> None:
        numbers = values if command == b"setcell" else values[:-1]
        if len(values) < 6 or not all(isinstance(number, int) for number in numbers):
            return  # the server refuses the command
        if command == b"setwall" and self._map_of_wall.setdefault(values[-1], map) != map:
            return  # a wall of that name stands on another map
        self._changes[map].append((command, values))

    def _switch(self, command: bytes, standing: Warp | Npc, values: tuple[Any, ...]) -> None:
        states = self._states.setdefault(standing, {standing.state} - {""})
        if command == b"movenpc":
            if len(values) == 2 and all(isinstance(number, int) for number in values):
                self._moved[standing] = values
        elif command in _SETS:
            states |= {_SETS[command], "hidden"} if self._is_rathena and command == b"disablenpc" else {_SETS[command]}
        else:
            states -= (
                {_CLEARS[command], "hidden"} if self._is_rathena and command == b"enablenpc" else {_CLEARS[command]}
            )


def _starting_code(code: LoadedCode) -> Iterator[tuple[Program | None, Program]]:
    """Each program that has an `OnInit`, with the part of it that has to be parsed.

    The label mostly stands last, below a long dialogue. If nothing there can lead back, the dialogue is left out.
    """
    finder = WordFinder([b"OnInit", b"oninit", b"Oninit", b"onInit", b"ONINIT"])
    for program, ((file, line), text) in list(code.texts.items()):
        if not (offsets := finder.offsets_in(text)):
            continue
        start = text.rfind(b"\n", 0, offsets[0]) + 1
        if not _BEGINS_ALONE.match(text, start) or _MAY_LEAD_BACK.search(text, start) or b"function" in text:
            yield program, program
        else:
            code.texts[tail := Program(file)] = Code(Place(file, line + text.count(b"\n", 0, start)), text[start:])
            yield program, tail


def _may_change_floor(command: bytes, values: tuple[Any, ...]) -> bool:
    is_of_the_floor = values[5:6] in ((CELL_WALKABLE,), (CELL_SHOOTABLE,), (None,))
    return command == b"setwall" or (command == b"setcell" and is_of_the_floor)
