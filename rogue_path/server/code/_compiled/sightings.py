"""Part of the engine: turning what runs have sighted into commands and uses of names, with all who run them."""

import re
from typing import Any

import cython

from rogue_path.formats.athena.faults import Fault, Loss, Place, made
from rogue_path.server.code.commands import Command, Expression, NameUse, Sort
from rogue_path.server.code.signatures import Effect
from rogue_path.server.code.values import GAP, Span
from rogue_path.wording import phrase

if not cython.compiled:
    from rogue_path.formats.athena._compiled.terms import CALL, Term, term_of
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.follower import Follower
    from rogue_path.server.code._compiled.paths import DORMANT

_SORTS = {"npc": Sort.NPC, "event": Sort.EVENT, "event2": Sort.EVENT, "function": Sort.FUNCTION, "made": Sort.MADE}
_REFERS = Effect.REFERS
_OF_THE_PLACE = frozenset(("from", "map", "other", "x", "y", "x2", "y2"))
_MAY_BE_A_MAP = rb'"([\w@-]{2,11})(?:\.gat)?"'
_UNKNOWN_GUARDS = frozenset([None])


@cython.final
@cython.cclass
class Sighted:
    """All the sightings of one command with one set of values."""

    body: Body
    caller: Body
    """The body in which the command is reported."""
    runners: list[Any]
    """A list of runners for each run."""
    guards: Any
    """The arms of tests that every path to the command passes."""


@cython.final
@cython.cclass
class SightingLog:
    commands = cython.declare(list, visibility="readonly")
    names = cython.declare(list, visibility="readonly")
    """The uses of names that are wholly known, and that nothing guards."""
    other_names = cython.declare(list, visibility="readonly")
    """The other uses. A name may have gaps, and is empty where the command acts on the NPC that runs it."""
    signatures: dict[Any, Any]
    as_text: dict[Any, Any]
    code: Any
    note: Any
    functions: set[Any]
    in_scripts: dict[Any, Any]
    in_functions: dict[Any, Any]
    """The last two hold what is sighted and not yet closed. Later files may call a function too."""

    def __init__(self, follower: Follower) -> None:
        self.signatures, self.code, self.note = follower.commands, follower.code, follower.checkout.files.note
        self.as_text = {name: name.decode() for name in self.signatures}
        self.commands, self.names, self.other_names = [], [], []
        self.functions, self.in_scripts, self.in_functions = follower.function_programs, {}, {}

    @cython.cfunc
    def enter(self, sightings: dict[Any, Any], runners: list[Any], is_reached: cython.bint) -> cython.void:
        caller: Body
        sighted: Sighted | None
        for term, body, values, guards, calls in sightings:
            site, caller = (self.site_of(term, values, calls) if calls else None) or (term, body)
            guards = guards if is_reached and guards is not None else _UNKNOWN_GUARDS
            key, open = (term, values, site), self.in_functions if caller.program in self.functions else self.in_scripts
            if (sighted := open.get(key)) is None:
                sighted = open[key] = Sighted.__new__(Sighted)
                sighted.body, sighted.caller, sighted.runners, sighted.guards = body, caller, [], guards
            elif is_reached and sighted.guards:
                sighted.guards &= guards
            if DORMANT not in guards and not (sighted.runners and sighted.runners[-1] is runners):
                sighted.runners.append(runners)

    @cython.cfunc
    def close(self, sightings: dict[Any, Any]) -> cython.void:
        """Turn the sightings `in_scripts`, or those `in_functions`, into commands and names."""
        for (term, values, site), sighted in sightings.items():
            self.add(term, values, site, sighted)
        sightings.clear()

    @cython.cfunc
    def site_of(self, term: Term, values: tuple[Any, ...], calls: Any) -> Any:
        """The innermost call that spells out a part of the command's place, or of its names if it has no place."""
        signature, given = self.signatures[term.name], []
        for at, value in enumerate(values):
            counts = signature.arguments[at] in _OF_THE_PLACE or signature.effect is _REFERS
            if counts and type(term.parts[signature.positions[at]]) is Term:
                given.append(value)
        call: Term
        for call, caller in calls if given else ():
            for part in call.parts[call.name == b"callfunc" :]:
                for value in given if type(part) is int or (type(part) is str and part) else ():
                    if part == value or (type(part) is str and isinstance(value, str) and part in value):
                        return call, caller
        return None

    @cython.cfunc
    def add(self, term: Term, values: tuple[Any, ...], site: Term, sighted: Sighted) -> cython.void:
        signature, name, program = self.signatures[term.name], self.as_text[term.name], sighted.caller.program
        effect, roles, positions, least, _ = signature
        place, trees = made(Place, (program.file, site.line)), term.parts
        if len(trees) < least:
            words = phrase("{subject} has too few arguments; the server loads none of the code round it")
            fix = phrase("Give the command all of its {several} arguments.", several=least)
            self.note(Fault(Place(sighted.body.program.file, term.line), Loss.LINE, words, name, fix=fix))
            return
        runners = sighted.runners[0] if len(sighted.runners) == 1 else [one for run in sighted.runners for one in run]
        if "npc" in roles and not values and effect is _REFERS:
            self.other_names.append(NameUse(place, name, Sort.NPC, "", program, runners, False))
        arguments, is_inferred, has_inferred_mob = {}, False, False
        at: cython.int
        for at in range(len(values)):
            role, value, tree = roles[at], values[at], trees[positions[at]]
            if effect is not _REFERS:
                arguments[role] = argument_of(value, tree)
            if type(tree) is Term:
                is_inferred, has_inferred_mob = is_inferred or role in _OF_THE_PLACE, has_inferred_mob or role == "mob"
            if role in _SORTS and not isinstance(value, int) and (role == "npc" or value not in ("", "All", "all")):
                sort, text = _SORTS[role], str(value) if isinstance(value, str) else GAP
                if name == "cmdothernpc":
                    sort, text = Sort.EVENT, f"{text}::OnCommand{values[-1] or GAP}"
                is_checked = text and GAP not in text and not sighted.guards and role != "made"
                use = made(NameUse, (place, name, sort, text, program, runners, type(tree) is Term))
                (self.names if is_checked else self.other_names).append(use)
        if effect is not _REFERS and arguments.pop("monster", 0) == 0:
            is_guarded = bool(sighted.guards)
            command = Command(place, name, signature, arguments, program, runners, is_inferred, is_guarded)
            command.depends_on_mode = is_guarded and sighted.caller.tests_the_mode
            command.has_inferred_mob, command.is_dormant = has_inferred_mob, DORMANT in sighted.guards
            if command.is_worked_out and not command.map and effect is not Effect.SPAWNS:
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
    text = tree if type(tree) is bytes else b"" if term_of(tree, CALL) is None else tree.name + b"("
    return Expression(text.decode(errors="replace"), value if isinstance(value, str) else GAP)
