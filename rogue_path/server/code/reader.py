"""Reading code for its commands. Only what it says is kept, and not its text."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rogue_path.formats.athena.calls import Argument, Expression, arguments_after, words
from rogue_path.formats.athena.files import Place
from rogue_path.formats.athena.script import COMMENT, Code
from rogue_path.server.code.branches import Branches, Runs
from rogue_path.server.code.commands import Command, Program
from rogue_path.server.code.signatures import Effect, Signature, signatures
from rogue_path.server.code.switches import SWITCHES, Switches, may_be_its_own_name
from rogue_path.server.code.values import Values, instance_variables
from rogue_path.server.dialects import DIALECTS
from rogue_path.server.layout import Emulator, Mode

_RUNS_OTHER_CODE = (
    "donpcevent doevent cmdothernpc addtimer atcommand charcommand useatcmd callfunctionofnpc "
    "instance_create instance_attach instance_init"
)
_WAITS = ("sleep2", "attachnpctimer")
_CALLS = ("callfunc", "callsub")
_PARAMETER = re.compile(r"getarg\s*\(\s*(\d{1,2})\s*(?:,[^()]*)?\)")
_LABEL_OR_FUNCTION = re.compile(rb"^[ \t]*+(?:function\s++(\w++)\s*+\{|(\w++):)", re.MULTILINE)
_BEGINS_WITH_AN_EVENT = re.compile(rb"\{ (?:\s++ | %b | end;)*+ On\w++:" % COMMENT, re.VERBOSE)
_ASKS_FOR_RANK = re.compile(rb"F_GM_NPC|getgmlevel|getgroupid")
_OPENING_BYTES = 300
_MOST_INFERRED = 100_000

Routine = tuple[Program | None, str]
"""A function or a label that takes arguments: the program that it is private to, if any, and its name."""


class _Call(NamedTuple):
    offset: int
    place: Place
    name: str
    arguments: list[Argument]
    runs: Runs


@dataclass
class _Calls:
    """Those of one body of code."""

    all: list[_Call] = field(default_factory=list)
    routines: set[str] = field(default_factory=set)
    """The names of its own functions and of the labels that it calls."""


class CodeReader:
    """Give it the code in the server's order: a function can be called by its bare name only once it is loaded."""

    def __init__(self, emulator: Emulator, mode: Mode) -> None:
        self.switches = Switches()
        self._mode, self._signatures, self._fold = mode, signatures(emulator), DIALECTS[emulator].fold
        self._ignores_case = self._fold("A") == "a"
        names = (*self._signatures, *SWITCHES, *_CALLS, *_WAITS, *_RUNS_OTHER_CODE.split())
        self._wanted = {name.encode() for name in names}
        self._commands: list[Command] = []
        self._templates: defaultdict[Routine, list[Command]] = defaultdict(list)
        """Commands that take their place from the arguments of the routine that they are in."""
        self._routine_calls: list[tuple[Routine, _Call, Program]] = []
        self._shared: defaultdict[tuple[str, Argument | None], set[Argument]] = defaultdict(set)
        """What each file puts in each of its instance's variables."""

    def read(self, code: Code, function: str = "") -> Program:
        """`function` is the name of one that all scripts can call."""
        only_runs_events = bool(_BEGINS_WITH_AN_EVENT.match(code.text)) and b"OnTouch" not in code.text
        program = Program(
            only_runs_events, is_for_game_masters=bool(_ASKS_FOR_RANK.search(code.text, 0, _OPENING_BYTES))
        )
        values = Values(code.text)
        calls = self._calls_in(code)
        entries = _Entries(code.text, program, calls.routines, (None, self._fold(function)), self._fold)
        for variable, value in instance_variables(code.text):
            self._shared[code.place.file, Expression(variable)].add(value)
        for call in calls.all:
            program.keeps_hold_of_players |= call.name in (*_WAITS, "addtimer")
            if signature := self._signatures.get(call.name):
                for command in _commands(call, signature, program, values):
                    self._add(command, entries, call.offset)
                    if len(self._commands) > _MOST_INFERRED:
                        break
            elif switch := SWITCHES.get(call.name):
                name = values.of(call.arguments[0], call.offset) if call.arguments else ""
                self.switches.add(switch, name)
                if may_be_its_own_name(name):
                    program.own_switches.add(switch)
            elif call.name not in _WAITS:
                self._add_call(call, calls.routines, program)
        if function:
            self._wanted.add(self._fold(function).encode(errors="surrogateescape"))
        return program

    def commands(self) -> list[Command]:
        """Once all is read. A routine's command stands at each call that gives it a place, and not in the routine."""
        followed: list[Command] = []
        for routine, call, caller in self._routine_calls:
            if len(followed) < _MOST_INFERRED:
                followed += (_as_called(template, call, caller) for template in self._templates.get(routine, ()))
        return [*map(self._in_its_instance, self._commands), *(command for command in followed if command.map)]

    def _in_its_instance(self, command: Command) -> Command:
        match list(self._shared.get((command.place.file, command.arguments.get("map")), ())):
            case [str(name)]:
                return command.inferred_on(name)
        return command

    def _calls_in(self, code: Code) -> _Calls:
        calls, branches = _Calls(), Branches(code.text, self._mode)
        text = code.text.lower() if self._ignores_case else code.text
        own = {found[1] for found in re.finditer(rb"function\s++(\w++)", text)}
        calls.routines.update(name.decode() for name in own)
        wanted, line, counted_to = self._wanted, code.place.line, 0
        for word in words(text):
            if word[1] not in wanted and word[1] not in own:
                continue
            offset, arguments = word.start(1), arguments_after(code.text, word.end())
            if arguments is not None and (runs := branches.at(offset)) is not Runs.NEVER:
                line, counted_to = line + text.count(b"\n", counted_to, offset), offset
                calls.all.append(_Call(offset, Place(code.place.file, line), word[1].decode(), arguments, runs))
                if word[1] == b"callsub" and arguments and isinstance(arguments[0], Expression):
                    calls.routines.add(self._fold(arguments[0].text))
        return calls

    def _add(self, command: Command, entries: "_Entries", offset: int) -> None:
        command.program.may_move_players |= command.effect is Effect.SENDS
        self._commands.append(command)
        if any(_parameter(argument) is not None for argument in command.arguments.values()):
            self._templates[entries.at(offset)].append(command)

    def _add_call(self, call: _Call, own_routines: set[str], program: Program) -> None:
        if call.name in _CALLS and call.arguments:
            called, *rest = call.arguments
            name = called.text if isinstance(called, Expression) else str(called)
            is_own, call = call.name == "callsub", call._replace(name=self._fold(name), arguments=rest)
        else:
            is_own = call.name in own_routines
        program.may_move_players |= not is_own
        if not all(isinstance(argument, Expression) for argument in call.arguments):
            self._routine_calls.append(((program if is_own else None, call.name), call, program))


class _Entries:
    """Where each routine of a body of code begins."""

    def __init__(
        self, code: bytes, program: Program, names: set[str], whole: Routine, fold: Callable[[str], str]
    ) -> None:
        self._code, self._program, self._names, self._whole, self._fold = code, program, names, whole, fold

    def at(self, offset: int) -> Routine:
        offsets, routines = self._found
        return routines[bisect_right(offsets, offset)]

    @cached_property
    def _found(self) -> tuple[list[int], list[Routine]]:
        offsets, routines = [], [self._whole]
        for found in _LABEL_OR_FUNCTION.finditer(self._code):
            if (name := self._fold((found[1] or found[2]).decode())) in self._names:
                offsets.append(found.start())
                routines.append((self._program, name))
        return offsets, routines


def _commands(call: _Call, signature: Signature, program: Program, values: Values) -> Iterator[Command]:
    written = {name: value for name, value in zip(signature.arguments, call.arguments, strict=False) if name != "-"}
    if written.pop("monster", 0) != 0:
        return
    is_unsure = call.runs is Runs.PERHAPS
    for arguments in values.spelt_out(written, call.offset):
        yield Command(call.place, call.name, signature, arguments, program, is_unsure, is_inferred=arguments != written)


def _parameter(argument: Argument) -> int | None:
    found = _PARAMETER.fullmatch(argument.text) if isinstance(argument, Expression) else None
    return int(found[1]) if found else None


def _as_called(template: Command, call: _Call, caller: Program) -> Command:
    def given(argument: Argument) -> Argument:
        number = _parameter(argument)
        return argument if number is None or number >= len(call.arguments) else call.arguments[number]

    arguments: Mapping[str, Argument] = {name: given(argument) for name, argument in template.arguments.items()}
    is_unsure = template.depends_on_mode or call.runs is Runs.PERHAPS
    return Command(call.place, template.name, template.signature, arguments, caller, is_unsure, is_inferred=True)
