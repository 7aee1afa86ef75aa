"""The visible part of the sketch as a board, with the answers on it and in words."""

from rogue_path.errors import for_command_line
from rogue_path.grid import FLOOR, GAP, WALL, Box, Grid, Point
from rogue_path.pathfinding.obstacles import Obstacles
from rogue_path.pathfinding.verdict import Verdict
from rogue_path.screens.explore.answers import SketchAnswers
from rogue_path.screens.explore.sketch import Sketch
from rogue_path.views.locale import Language
from rogue_path.views.reports.reach import Group
from rogue_path.views.reports.route import clicks_and_steps, put_clicks
from rogue_path.views.reports.verdict import where_it_ends
from rogue_path.views.scene import marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import TERRAIN, Board, terrain_codes
from rogue_path.views.scene.key import Key, map_key, map_labels
from rogue_path.wording import xy

# These lie among the reach and its reasons, where the colour of a symbol alone is easily lost.
ROUTE = marks.ROUTE._replace(style="color(16) on color(215)")
SPOT = marks.SPOT._replace(style="bold color(88) on color(217)")
WALK = marks.ROUTE._replace(ascii=":", style="color(16) on color(153)")
"""The way that a click on the cursor takes."""
WARP = marks.TRIGGER._replace(ascii="W", style="bold color(231) on color(163)")
"""A cell of a warp's trigger. Its symbol in printouts is the one that the spots have here."""
AWAITED = "..."


def _groups(language: Language, answers: SketchAnswers) -> list[Group]:
    groups = []
    if reached := answers.reach.answer:
        groups.append(Group(marks.REACHED, language.say("reached"), reached))
    groups += answers.reasons.answer or []
    if spots := answers.spots.answer:
        groups.append(Group(SPOT, language.say("spots"), spots))
    return groups


def board_of(
    language: Language, grid: Grid, box: Box, sketch: Sketch, answers: SketchAnswers, live: bool = True
) -> Board:
    """Draw the answers on a part of `grid`, the terrain as the rules walk it.

    A `live` board also has the way to the cursor, and marks the triggers, which a saved picture outlines by itself.
    """
    board = Board(grid, box)
    for group in _groups(language, answers):
        board.put_area(group.mark, group.area)
    if live and (click := answers.click.answer):
        board.put(WALK, click.result.route or ())
    if found := answers.route.answer:
        board.put(ROUTE, found.cells or ())
    if live and (obstacles := grid.fixtures and grid.derived(Obstacles)):
        board.put(WARP, obstacles.triggers)
    if found:
        put_clicks(board, found.waypoints or ())
    # Fresh paint shows at once, over the answers from just before it.
    board.put_where(marks.WALL, grid.cells, WALL)
    board.put_where(marks.GAP, grid.cells, GAP)
    start, goal, monsters = sketch.markers
    board.put_points(marks.MONSTER, monsters)
    board.put_points(marks.PLAYER, [sketch.player])
    board.put_ends(start, goal)
    return board


def snapshot(language: Language, grid: Grid, box: Box, sketch: Sketch, answers: SketchAnswers) -> Scene:
    """A part of the sketch with the answers that are shown on it, to be saved as a picture."""
    board = board_of(language, grid, box, sketch, answers, live=False)
    key = [(group.mark, group.counted(language)) for group in _groups(language, answers)]
    key += [(ROUTE, language.say("route")), (marks.numbered(marks.CLICK, 1), language.say("the clicks, in order"))]
    if answers.route.answer is not None:
        title = route_words(language, sketch, answers)
    else:
        title = language.say("One click from {start}", start=xy(sketch.markers.start))
    return Scene(board, title, key + map_key(language, board))


def key_of(language: Language, grid: Grid, answers: SketchAnswers) -> Key:
    """The key, with counts over the whole map. An empty group is left out, except the spots, where 0 is news."""
    groups = _groups(language, answers)
    key = [(each.mark, f"{each.count} {each.label}") for each in groups if each.count or each.mark == SPOT]
    return [*key, (WARP, language.say("warp"))] if grid.fixtures and grid.fixtures.triggers else key


def cursor_words(language: Language, grid: Grid, cursor: Point, answers: SketchAnswers) -> str:
    cell = grid.cell(cursor)
    terrain = map_labels(language)[TERRAIN[terrain_codes(grid)[cell]]]
    if grid.costs and grid.costs[cell] > 1:
        terrain = language.say("{label}, cost {cost}", label=terrain, cost=grid.costs[cell])
    click = answers.click.answer
    if answers.problem:
        return f"{xy(cursor)} {terrain}: {for_command_line(answers.problem, language)}"
    if grid.cells[cell] != FLOOR:
        return f"{xy(cursor)} {terrain}"
    words = f"{xy(cursor)} {terrain}: {click.words if click and click.result.goal == cursor else AWAITED}"
    if answers.spots.answer and cursor in answers.spots.answer:
        words += "; " + language.say("a hit from here makes it teleport")
    return words


def route_words(language: Language, sketch: Sketch, answers: SketchAnswers) -> str:
    start, goal, _ = sketch.markers
    if goal is None:
        return language.say("From {start}. For a route, put a goal with g.", start=xy(start))
    found = answers.route.answer
    if found is None:
        return language.move(start, goal) + (f": {AWAITED}" if answers.route.is_waiting else "")
    if found:
        outcome = clicks_and_steps(language, found.clicks or 0, found.steps or 0)
        if found.ends:
            outcome += language.say("; {outcome}", outcome=where_it_ends(language, found.ends))
    elif found.verdict == Verdict.GOAL_BLOCKED:
        outcome = language.say("the goal is not walkable")
    else:
        outcome = language.say("no series of clicks gets there")
    return f"{language.move(found.start, found.goal)}: {outcome}"
