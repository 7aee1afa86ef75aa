"""Part of the engine: a sought command, as one path has come to it."""

from typing import Any

import cython

from rogue_path.formats.athena.faults import Place

if not cython.compiled:
    from rogue_path.server.code._compiled.body import Body
    from rogue_path.server.code._compiled.terms import Term

UNGUARDED = cython.declare(frozenset, frozenset())


@cython.final
@cython.no_gc
@cython.freelist(1024)
@cython.cclass
class CommandSighting:
    term: Term
    body: Body
    values = cython.declare(tuple, visibility="readonly")
    """The values of the arguments that matter."""
    guards: Any
    """The arms of the tests of the build that the path has passed, or None if those are not known."""
    calls: tuple[Any, ...]
    """The calls that led to it, the innermost first, each with the body that it stands in."""
    hash: cython.size_t

    def __hash__(self) -> int:
        return self.hash >> 1

    def __eq__(self, given: Any) -> bool:
        other: CommandSighting = given
        is_the_same_command = self.term is other.term and self.values == other.values
        return is_the_same_command and self.guards == other.guards and self.calls == other.calls

    @property
    def command(self) -> bytes:
        return self.term.name

    @property
    def place(self) -> Place:
        return Place(self.body.program.file, self.term.line)

    def without_calls(self) -> Any:
        return new_sighting(self.term, self.body, self.values, self.guards, ())


@cython.cfunc
def new_sighting(
    term: Term, body: Body, values: tuple[Any, ...], guards: Any, calls: tuple[Any, ...]
) -> CommandSighting:
    sighting: CommandSighting = CommandSighting.__new__(CommandSighting)
    sighting.term, sighting.body, sighting.values, sighting.guards, sighting.calls = term, body, values, guards, calls
    sighting.hash = hash(values) ^ hash(term) ^ (hash(calls) if calls else 0)
    if guards is not UNGUARDED and guards != UNGUARDED:
        sighting.hash ^= hash(guards)
    return sighting
