"""A route across a server's maps, leg by leg."""

from collections.abc import Iterator
from dataclasses import dataclass

from rogue_path.analysis.journey import Journey, Leg, Sender
from rogue_path.grid import Grid
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.views.display import Display
from rogue_path.views.locale import Language
from rogue_path.views.report import Picture, Record, Report, attributes
from rogue_path.views.reports import route, rules, verdict
from rogue_path.views.reports.common import map_record
from rogue_path.views.safe import printable
from rogue_path.views.scene.blocks import ListedCell, Panels, Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import map_key
from rogue_path.wording import xy

_MOST_SENDERS_SHOWN = 10
_MARGIN = 15


@dataclass
class JourneyReport(Report):
    pictures = (Picture.STILL,)

    name: str
    found: Journey

    def records(self) -> Iterator[Record]:
        found = self.found
        leads_there = {"leads_there": [sender._asdict() for sender in found.leads_there]}
        yield map_record(
            self.name,
            found.rules,
            start=found.start,
            goal_map=found.goal.map,
            goal=found.goal.at,
            **attributes(found, "verdict", "clicks", "steps"),
            legs=None if found.legs is None else list(map(_leg_record, found.legs)),
            **(leads_there if found.verdict == Verdict.NO_ROUTE else {}),
            **route.ends_field(found.ends),
            **route.aim_fields(found.aim),
        )

    def text(self, display: Display) -> Iterator[str]:
        language = display.language
        yield self._title(language)
        for number, leg in enumerate(self.found.legs or (), 1):
            yield _heading(language, number, leg)
            if leg.waypoints:
                yield "   " + language.say("Click {points}", points=" ".join(map(xy, leg.waypoints)))
            yield from (f"   {note}" for note in _notes(language, leg))
        yield from self._closing_notes(language)

    def still(self, language: Language) -> Scene | Panels:
        found, title = self.found, self._title(language)
        if found.legs is None:
            grid, at = found.goal_grid, found.goal.at
            board = _board_round(grid, [grid.cell(at)]) if at else Board(grid)
            board.put_ends(None, at)
            return Scene(board, title, map_key(language, board), self._closing_notes(language))
        scenes = [_leg_scene(language, number, leg) for number, leg in enumerate(found.legs, 1)]
        return Panels(title, scenes, notes=self._closing_notes(language))

    def _title(self, language: Language) -> str:
        found, goal = self.found, self.found.goal
        move = language.say(
            "{start} to {goal}",
            start=f"{printable(found.map)} {xy(found.start)}",
            goal=printable(goal.map) + (f" {xy(goal.at)}" if goal.at else ""),
        )
        if found.legs is not None:
            outcome = route.clicks_and_steps(language, found.clicks or 0, found.steps or 0)
        elif found.verdict == Verdict.NO_ROUTE:
            outcome = language.say("no series of clicks, warps and NPCs gets there")
        else:
            outcome = route.why_blocked(language, found.goal_grid, goal.at, found.aim)
        return f"{route.with_aim(language, move, found.aim)}: {outcome}"

    def _closing_notes(self, language: Language) -> Iterator[str]:
        yield from verdict.ends_notes(language, self.found.ends)
        senders = self.found.leads_there
        if senders:
            yield language.say("These lead to the goal's island:")
            yield from (f"   {_described(language, sender)}" for sender in senders[:_MOST_SENDERS_SHOWN])
            if others := senders[_MOST_SENDERS_SHOWN:]:
                yield "   " + language.say("and {count} more, which JSON lists", count=len(others))
        elif self.found.verdict == Verdict.NO_ROUTE:
            yield language.say("No warp or command is known to lead to the goal's island.")
        yield from rules.notes(language, self.found.rules)


def _leg_record(leg: Leg) -> Record:
    walk = attributes(leg, "map", "start", "end", "steps", "waypoints")
    by = leg.by and attributes(leg.by, "type", "name", "file", "line")
    cautions = {key: value for key, value in attributes(leg, "lands_at_random", "touches").items() if value}
    return {**walk, "by": by, **cautions}


def _heading(language: Language, number: int, leg: Leg) -> str:
    walk = route.clicks_and_steps(language, len(leg.waypoints), leg.steps)
    return f"{number}. {printable(leg.map)} {language.move(leg.start, leg.end)}: {walk}"


def _notes(language: Language, leg: Leg) -> Iterator[str]:
    if leg.lands_at_random:
        yield language.say("You land on a random cell, and these clicks are from a typical one.")
    yield from route.touch_notes(language, leg.touches)
    if not (by := leg.by):
        return
    values = {"name": printable(by.shown_name or by.name), "at": xy(by.at or leg.end), "source": _source(by)}
    if by.type == "warp":
        yield language.say("Take the warp {name} ({source}).", **values)
    elif leg.is_touched:
        yield language.say("Walk into {name} at {at} ({source}). It may ask for a fee or a quest.", **values)
    else:
        yield language.say("Talk to {name} at {at} ({source}), who may ask for a fee or a quest.", **values)


def _source(sender: Sender) -> str:
    return f"{printable(sender.file)}:{sender.line}"


def _described(language: Language, sender: Sender) -> str:
    values = {"name": printable(sender.name), "source": _source(sender)}
    if sender.at is None:
        return language.say("{name} ({source}), which is no warp or NPC on a map", **values)
    place = f"{printable(sender.map or '')} {xy(sender.at)}"
    if sender.is_open:
        return language.say("{name} at {place} ({source}), to which there is no route either", place=place, **values)
    if sender.type == "warp":
        return language.say("{name} at {place} ({source}), which is off at the start", place=place, **values)
    return language.say(
        "{name} at {place} ({source}), but not by a click or a touch at the start", place=place, **values
    )


def _leg_scene(language: Language, number: int, leg: Leg) -> Scene:
    grid, by = leg.grid, leg.by
    npc = by.at if by and by.at and by.type == "npc" and grid.is_on_map(by.at) else None
    board = _board_round(grid, [*leg.cells, grid.cell(npc or leg.end)])
    route.with_clicks(board, leg.start, npc or leg.end, leg.cells, leg.waypoints)
    scene = Scene(board, _heading(language, number, leg), route.key(language, board), _notes(language, leg))
    places = route.listed_clicks(language, grid, leg.waypoints)
    if by and npc:
        name = printable(by.shown_name or by.name)
        places.append(ListedCell(grid.cell(npc), f"{name}: {xy(npc)}", name))
    if places:
        scene.places = language.say("Clicks"), places
    return scene


def _board_round(grid: Grid, cells: list[int]) -> Board:
    """A square with some room round the cells, so that even a straight or short walk shows its surroundings."""
    box = grid.around(cells)
    side = max(box.width, box.height) + 2 * _MARGIN
    return Board(grid, grid.box.part_around((box.left + box.right) // 2, (box.top + box.bottom) // 2, side, side))
