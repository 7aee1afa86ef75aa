"""The clicks that lead from a start to a goal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rogue_path.analysis.clicking import Aim
from rogue_path.analysis.route import Route
from rogue_path.grid import Grid, Point
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.views.locale import Language
from rogue_path.views.points import points
from rogue_path.views.report import Record, attributes
from rogue_path.views.reports import rules
from rogue_path.views.reports.common import ResultReport, map_record
from rogue_path.views.reports.verdict import ends_notes, ends_record
from rogue_path.views.safe import printable
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import ListedCell, Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.wording import xy

if TYPE_CHECKING:
    from rogue_path.pathfinding.obstacles import Ends

MARGIN = 4


class RouteReport(ResultReport[Route]):
    def record(self) -> Record:
        found = self.found
        return map_record(
            self.name,
            found.rules,
            **attributes(found, "start", "goal", "verdict", "clicks", "waypoints", "steps"),
            path=None if found.cells is None else points(found.grid, found.cells, len(found.cells)),
            **ends_field(found.ends),
            **({"touches": found.touches} if found.touches else {}),
            **aim_fields(Aim(found.within, found.in_sight)),
        )

    def scene(self, language: Language) -> Scene:
        found, waypoints = self.found, self.found.waypoints or []
        grid, cells = found.grid, found.cells or ()
        box = grid.worth_drawing(grid.around([grid.cell(found.start), grid.cell(found.goal), *cells]), MARGIN)
        board = with_clicks(Board(grid, box), found.start, found.goal, cells, waypoints)
        notes = [language.say("Click {number}: {point}", number=n, point=xy(at)) for n, at in enumerate(waypoints, 1)]
        notes += [*touch_notes(language, found.touches), *ends_notes(language, found.ends)]
        move = with_aim(language, language.move(found.start, found.goal), Aim(found.within, found.in_sight))
        title = f"{move}: {_outcome(language, found)}"
        return Scene(board, title, key(language, board), notes + rules.notes(language, found.rules))

    def still(self, language: Language) -> Scene:
        """In a picture the clicks are a list of cells, and not a note each."""
        scene = self.scene(language)
        if places := listed_clicks(language, self.found.grid, self.found.waypoints or ()):
            scene.places = language.say("Clicks"), places
            del scene.notes[: len(places)]
        return scene


def with_clicks(board: Board, start: Point, goal: Point, cells: Sequence[int], waypoints: Sequence[Point]) -> Board:
    board.put_route(cells)
    board.arrows.clear()
    put_clicks(board, waypoints)
    board.put_ends(start, goal)
    return board


def put_clicks(board: Board, waypoints: Sequence[Point]) -> None:
    for number, point in enumerate(waypoints, 1):
        board.put_points(marks.numbered(marks.CLICK, number % 10), [point])
        board.labels[board.grid.cell(point)] = str(number)


def key(language: Language, board: Board) -> Key:
    click = marks.numbered(marks.CLICK, 1), language.say("the clicks, in order")
    return [click, (marks.ROUTE, language.say("route")), *map_key(language, board)]


def listed_clicks(language: Language, grid: Grid, waypoints: Sequence[Point]) -> list[ListedCell]:
    return [
        ListedCell(grid.cell(at), f"{number}: {xy(at)}", language.say("click {number}", number=number))
        for number, at in enumerate(waypoints, 1)
    ]


def touch_notes(language: Language, touches: Sequence[str]) -> Iterator[str]:
    if touches:
        names = ", ".join(map(printable, touches))
        yield language.say("The way crosses the touch area of {names}, which may send you elsewhere.", names=names)


def ends_field(ends: "Ends | None") -> Record:
    return {"ends": ends_record(ends)} if ends else {}


def aim_fields(aim: Aim) -> Record:
    return {name: value for name, value in aim._asdict().items() if value}


def with_aim(language: Language, move: str, aim: Aim) -> str:
    if aim.in_sight:
        return language.say("{move}, or within {cells} of it and in sight", move=move, cells=aim.within)
    return language.say("{move}, or within {cells} of it", move=move, cells=aim.within) if aim.within else move


def why_blocked(language: Language, grid: Grid, goal: Point | None, aim: Aim) -> str:
    if aim.in_sight:
        return language.say("no cell that near has a line of fire to the goal")
    if goal and not aim.within and grid.is_floor(goal):
        return language.say("an NPC stands on the goal; --within N accepts cells near it")
    return language.say("the goal is not walkable; --within N accepts cells farther from it")


def clicks_and_steps(language: Language, clicks: int, steps: int) -> str:
    return language.say(
        "{clicks}, {steps}",
        clicks=language.say_counted("{count} click", "{count} clicks", clicks),
        steps=language.say_counted("{count} step", "{count} steps", steps),
    )


def _outcome(language: Language, found: Route) -> str:
    if found:
        return clicks_and_steps(language, found.clicks or 0, found.steps or 0)
    if found.verdict == Verdict.GOAL_BLOCKED:
        return why_blocked(language, found.grid, found.goal, Aim(found.within, found.in_sight))
    if fixtures := found.grid.fixtures:
        goal = f"{printable(fixtures.map)}:{found.goal[0]},{found.goal[1]}"
        return language.say("no series of clicks gets there; --goal {goal} also tries warps and NPCs", goal=goal)
    return language.say("no series of clicks gets there")
