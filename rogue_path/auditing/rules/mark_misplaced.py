"""A `viewpoint` has an action other than 0, 1 or 2, or a navigation target has no floor within four cells.

The player gets no mark, or is led towards a wall. Targets are those of `navigateto` and of `<NAVI>` links.

Faulty:
    town,1,1,4⇥script⇥Guide⇥100,{ navigateto "keep",20,9; end; }
Fixed:
    town,1,1,4⇥script⇥Guide⇥100,{ navigateto "keep",2,9; end; }
"""

from collections.abc import Iterator

from rogue_path.auditing.check import Check, Depends
from rogue_path.auditing.findings import Finding, Severity
from rogue_path.server.code.signatures import Effect
from rogue_path.server.maps import ServerMap
from rogue_path.server.running import Server
from rogue_path.server.statements import ANYWHERE
from rogue_path.wording import phrase

_ACTIONS = range(3)
_NEAR = (4, 4)


class MarkMisplaced(Check):
    title = phrase("mark misplaced")
    depends_on = Depends.ON_CODE_ABOUT_ITS_MAP

    def on_map(self, server: Server, map: ServerMap) -> Iterator[Finding]:
        for command in map.scripts.commands:
            if command.effect is not Effect.MARKS or "action" in command.arguments or not (at := command.at):
                continue
            near = map.box_round(at, _NEAR)
            if at == ANYWHERE or map.has_floor(near) or server.suits_other_mode(command):
                continue
            words = phrase("{subject} leads to {place}, which has no floor within 4 cells")
            yield self.off_the_floor(Severity.WARNING, command, map, at, words, cause=(map.name, at))

    def on_server(self, server: Server) -> Iterator[Finding]:
        for command in server.focus.commands:
            action = command.arguments.get("action")
            if isinstance(action, int) and action not in _ACTIONS:
                words = phrase(
                    "{subject} has the action {action}, which does not exist; no mark is shown", action=action
                )
                remedy = phrase(
                    "Begin with 0 to show the mark for a while, 1 to keep it or 2 to remove it, then x and y."
                )
                yield Finding(self.kind, Severity.WARNING, *command.place, words, command.name, remedy=remedy)
