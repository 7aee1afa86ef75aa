"""Part of the engine: turning what runs have sighted into commands and uses of names, with all who run them."""

import re
from typing import Any

import cython

from rogue_path.formats.athena.faults import Fault, Loss, Place, made
from rogue_path.server.code.commands import Command, Expression, NameUse, Sort
from rogue_path.server.code.signatures import Effect, Signature
from rogue_path.server.code.values import GAP, Span
from rogue_path.wording import phrase

if not cython.compiled:
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.follower import Follower
    from rogue_path.server.code._compiled.paths import DORMANT
    from rogue_path.server.code._compiled.sightings import UNGUARDED, CommandSighting, new_sighting
    from rogue_path.server.code._compiled.terms import CALL, Term, term_of
    from rogue_path.server.code._compiled.words import ScriptWord

_SORTS = {"npc": Sort.NPC, "event": Sort.EVENT, "event2": Sort.EVENT, "function": Sort.FUNCTION, "made": Sort.MADE}
_OF_THE_PLACE = frozenset(("from", "map", "other", "x", "y", "x2", "y2"))
_MAY_BE_A_MAP = rb'"([\w@-]{2,11})(?:\.gat)?"'
_UNKNOWN_GUARDS = cython.declare(frozenset, frozenset([None]))


@cython.final
@cython.cclass
class Role:
    """What one of the arguments that matter is to its command."""

    name: str
    position: cython.Py_ssize_t
    sort: Any
    """What it names, if that is an NPC, an event or a function."""
    is_of_the_place: cython.bint

    def __init__(self, name: str, position: int) -> None:
        self.name, self.position = name, position
        self.sort, self.is_of_the_place = _SORTS.get(name), name in _OF_THE_PLACE


@cython.final
@cython.cclass
class Form:
    """A command's signature, in the shape that is quickest to ask."""

    name: str
    signature: Any
    roles: list[Role]
    least: cython.Py_ssize_t
    only_refers: cython.bint

    def __init__(self, name: bytes, signature: Signature) -> None:
        self.name, self.signature, self.least = name.decode(), signature, signature.least
        self.roles = list(map(Role, signature.arguments, signature.positions))
        self.only_refers = signature.effect is Effect.REFERS


@cython.final
@cython.no_gc
@cython.freelist(1024)
@cython.cclass
class Sighted:
    """All the sightings of one command with one set of values."""

    first: CommandSighting
    line: Any
    caller: Body
    """The line and the body at which the command is reported."""
    runners: list[Any]
    """A list of runners for each run."""
    guards: frozenset[Any]
    """The arms of tests that every path to the command passes."""


@cython.final
@cython.cclass
class SightingLog:
    commands = cython.declare(list, visibility="readonly")
    names = cython.declare(list, visibility="readonly")
    """The uses of names that are wholly known, and that nothing guards."""
    other_names = cython.declare(list, visibility="readonly")
    """The other uses. A name may have gaps, and is empty where the command acts on the NPC that runs it."""
    forms: dict[Any, Form]
    code: Any
    note: Any
    in_scripts: dict[Any, Any]
    in_functions: dict[Any, Any]
    """The last two hold what is sighted and not yet closed. Later files may call a function too."""

    def __init__(self, follower: Follower) -> None:
        self.code, self.note = follower.code, follower.checkout.files.note
        self.forms = {name: Form(name, signature) for name, signature in follower.commands.items()}
        self.commands, self.names, self.other_names = [], [], []
        self.in_scripts, self.in_functions = {}, {}

    @cython.cfunc
    def enter(self, sightings: dict[Any, Any], runners: list[Any], is_reached: cython.bint) -> None:
        sighting: CommandSighting
        for sighting in sightings:
            guards = sighting.guards if is_reached and sighting.guards is not None else _UNKNOWN_GUARDS
            sighted = self.sighted_like(sighting, guards)
            if is_reached and sighted.guards and sighted.guards is not guards:
                sighted.guards &= guards
            is_dormant = bool(guards) and DORMANT in guards
            if not is_dormant and not (sighted.runners and sighted.runners[-1] is runners):
                sighted.runners.append(runners)

    @cython.cfunc
    def sighted_like(self, sighting: CommandSighting, guards: Any) -> Sighted:
        """Sightings are one command if they have the same values and are reported at the same site."""
        site: Term = sighting.term
        caller: Body = sighting.body
        key = sighting
        if sighting.calls or sighting.guards is not UNGUARDED:
            call = self.site_of(sighting.term, sighting.values, sighting.calls)
            site, caller = call or (site, caller)
            key = new_sighting(sighting.term, sighting.body, sighting.values, UNGUARDED, (call,) if call else ())
        open = self.in_functions if caller.is_a_function else self.in_scripts
        sighted: Sighted | None = open.get(key)
        if sighted is None:
            sighted = open[key] = Sighted.__new__(Sighted)
            sighted.first, sighted.line, sighted.caller, sighted.runners, sighted.guards = (
                key,
                site.line,
                caller,
                [],
                guards,
            )
        return sighted

    @cython.cfunc
    def close(self, sightings: dict[Any, Any]) -> None:
        """Turn the sightings `in_scripts`, or those `in_functions`, into commands and names."""
        for sighted in sightings.values():
            self.add(sighted)
        sightings.clear()

    @cython.cfunc
    def site_of(self, term: Term, values: tuple[Any, ...], calls: Any) -> Any:
        """The innermost call that spells out a part of the command's place, or of its names if it has no place."""
        form: Form = self.forms[term.name]
        given = []
        at: cython.Py_ssize_t
        for at in range(len(values)):
            role = form.roles[at]
            if (role.is_of_the_place or form.only_refers) and type(term.parts[role.position]) is Term:
                given.append(values[at])
        call: Term
        for call, caller in calls if given else ():
            for part in call.parts[call.name == b"callfunc" :]:
                for value in given if type(part) is int or (type(part) is str and part) else ():
                    if part == value or (type(part) is str and isinstance(value, str) and part in value):
                        return call, caller
        return None

    @cython.cfunc
    def add(self, sighted: Sighted) -> None:
        term = sighted.first.term
        form: Form = self.forms[term.name]
        if len(term.parts) < form.least:
            words = phrase("{subject} has too few arguments; the server loads none of the code round it")
            fix = phrase("Give the command all of its {several} arguments.", several=form.least)
            self.note(Fault(sighted.first.place, Loss.LINE, words, form.name, fix=fix))
            return
        runners = sighted.runners[0] if len(sighted.runners) == 1 else [one for run in sighted.runners for one in run]
        self.add_names(form, sighted, runners)
        if not form.only_refers:
            self.add_command(form, sighted, runners)

    @cython.cfunc
    def add_names(self, form: Form, sighted: Sighted, runners: Any) -> None:
        trees, values, line = sighted.first.term.parts, sighted.first.values, sighted.line
        program = sighted.caller.program
        if not values and form.only_refers and "npc" in form.signature.arguments:
            self.other_names.append(NameUse(program, line, form.name, Sort.NPC, "", runners, False))
        at: cython.Py_ssize_t
        for at in range(len(values)):
            role, value = form.roles[at], values[at]
            if role.sort is None or isinstance(value, int) or (role.name != "npc" and value in ("", "All", "all")):
                continue
            sort, text = role.sort, str(value) if isinstance(value, str) else GAP
            if form.name == "cmdothernpc":
                sort, text = Sort.EVENT, f"{text}::OnCommand{values[-1] or GAP}"
            is_checked = text and GAP not in text and not sighted.guards and role.name != "made"
            use = NameUse(program, line, form.name, sort, text, runners, type(trees[role.position]) is Term)
            if sighted.first.body is not sighted.caller:
                use.written_in = sighted.first.body.program
            (self.names if is_checked else self.other_names).append(use)

    @cython.cfunc
    def add_command(self, form: Form, sighted: Sighted, runners: Any) -> None:
        trees, values, line = sighted.first.term.parts, sighted.first.values, sighted.line
        arguments, is_inferred, has_inferred_mob = {}, False, False
        at: cython.Py_ssize_t
        for at in range(len(values)):
            role = form.roles[at]
            argument = argument_of(values[at], tree := trees[role.position])
            if role.name != "monster":
                arguments[role.name] = argument
            elif argument != 0:
                return
            if type(tree) is Term:
                is_inferred = is_inferred or role.is_of_the_place
                has_inferred_mob = has_inferred_mob or role.name == "mob"
        program, guards = sighted.caller.program, sighted.guards
        place = made(Place, (program.file, line))
        command = Command(
            place, form.name, form.signature, arguments, program, runners, is_inferred, bool(guards), has_inferred_mob
        )
        if sighted.first.body is not sighted.caller:
            command.written_in = sighted.first.body.program
        if guards:
            command.depends_on_mode, command.is_dormant = sighted.caller.tests_the_mode, DORMANT in guards
        if command.is_worked_out and not command.map and command.effect is not Effect.SPAWNS:
            command.strings_nearby = self.strings_in({program, *[npc.program for npc, _ in runners if npc]})
        self.commands.append(command)

    @cython.cfunc
    def strings_in(self, programs: Any) -> Any:
        texts = [self.code.texts[program].text for program in programs]
        return frozenset([found.decode() for text in texts for found in re.findall(_MAY_BE_A_MAP, text)])


@cython.cfunc
def argument_of(value: Any, tree: Any) -> Any:
    if isinstance(value, int):
        return int(value)
    if type(value) is Span or (isinstance(value, str) and GAP not in value):
        return value
    word: ScriptWord | None = tree if type(tree) is ScriptWord else None
    call = term_of(tree, CALL)
    text = word.text if word is not None else b"" if call is None else call.name + b"("
    return Expression(text.decode(errors="replace"), value if isinstance(value, str) else GAP)
