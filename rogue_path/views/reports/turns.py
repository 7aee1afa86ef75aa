"""One turn of a chase, as a scene."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from functools import cache

from rogue_path.grid import SMALL_SIDE, Box, Grid, Point
from rogue_path.monsters.chase import Turn
from rogue_path.monsters.events import is_built_in
from rogue_path.views.locale import Language
from rogue_path.views.reports.turn_words import NUMBERED, choice_lines, event_lines, kind_in_words, state_in_words
from rogue_path.views.scene import marks, monster_marks
from rogue_path.views.scene.blocks import Scene
from rogue_path.views.scene.board import Board
from rogue_path.views.scene.key import Key, map_key
from rogue_path.views.scene.marks import Mark
from rogue_path.views.scene.monster_marks import marks_of
from rogue_path.wording import xy

TRAIL_TURNS = 6
MARGIN = 4

_numbered = cache(marks.numbered)


def everyone(turn: Turn) -> list[Point]:
    return [turn.player, *(monster.at for monster in turn.monsters)]


def as_drawn(grid: Grid, first: Turn) -> Grid:
    """The map without its goal if someone began there, since the goal was then only their marker."""
    return replace(grid, goal=None) if grid.goal in everyone(first) else grid


def view_of(grid: Grid, turn: Turn, width: int = SMALL_SIDE, height: int = SMALL_SIDE) -> Box:
    """The part to show: the whole map if it fits, or else everyone if they fit, or else the player's surroundings."""
    if grid.width <= width and grid.height <= height:
        return grid.box
    box = grid.around(map(grid.cell, everyone(turn)), MARGIN)
    if box.width <= width and box.height <= height:
        return box
    return grid.box.part_around(*grid.position(turn.player), width, height)


def visited_box(grid: Grid, turns: Iterable[Turn]) -> Box:
    """The part to show for a whole run."""
    return grid.worth_drawing(grid.around({grid.cell(at) for turn in turns for at in everyone(turn)}), MARGIN)


def turn_scene(language: Language, grid: Grid, recent: Iterable[Turn], box: Box) -> Scene:
    """The last of the `recent` turns, with the others as trails."""
    turns = list(recent)
    turn = turns[-1]
    board = Board(grid, box)
    _put_trails(board, turns[:-1])
    _put_places(board, turns)
    key = [(marks.PLAYER, f"{language.say('player')} {xy(turn.player)} hp {turn.hp}")]
    are_numbered = len(turn.monsters) <= NUMBERED
    for number, monster in enumerate(turn.monsters):
        mark = marks_of(monster.kind).monster
        if are_numbered:
            mark = _numbered(mark, number)
            kind, state = kind_in_words(language, monster.kind), state_in_words(language, monster.state)
            key.append((mark, f"{kind} {xy(monster.at)} hp {monster.hp} {state}"))
        if monster.hp > 0:
            board.put(mark, [grid.cell(monster.at)])
    board.put_points(marks.PLAYER, [turn.player])
    notes = [*choice_lines(language, grid, turn), *event_lines(language, turn)]
    scene = Scene(board, language.say("Turn {turn}", turn=turn.number), key, notes)
    scene.step = turn.number
    return scene


def _put_trails(board: Board, earlier: Sequence[Turn]) -> None:
    """Where trails cross, the later one shows."""
    kind_at = {each.at: each.kind for past in earlier for each in past.monsters if each.hp > 0}
    for kind in dict.fromkeys(kind_at.values()):
        board.put_points(marks_of(kind).trail, (at for at, its_kind in kind_at.items() if its_kind == kind))
    board.put_points(marks.PLAYER_TRAIL, {past.player for past in earlier})


def _put_places(board: Board, turns: Sequence[Turn]) -> None:
    for event in (event for turn in turns for event in turn.events):
        if is_built_in(event) and event["type"] == "teleport":
            board.put_points(monster_marks.TELEPORTED_FROM, [event["from"]])
            board.put_points(monster_marks.TELEPORTED_TO, [event["to"]])
    grid, last = board.grid, turns[-1]
    if last.choices:
        # A user's kind may head for a point off the map.
        targets = [each.target for each in last.choices if each.target and grid.is_on_map(each.target)]
        board.put_points(monster_marks.TARGET, targets)
    if grid.goal:
        board.put(marks.GOAL, [grid.cell(grid.goal)])
    for name, at in last.landmarks:
        board.put_points(monster_marks.CRYSTAL if name == "crystal" else monster_marks.LAKE, [at])


def turn_picture(language: Language, grid: Grid, recent: Iterable[Turn], box: Box) -> Scene:
    """A `turn_scene` whose key also has the trails, places and terrain that its board shows."""
    scene = turn_scene(language, grid, recent, box)
    scene.key += passing_key(language, scene.board) + terrain_key(language, scene.board)
    return scene


def passing_key(language: Language, board: Board, but: Container[Mark] = ()) -> Key:
    """A key to the marks that come and go, such as trails, as far as the board shows them."""
    labels = _passing_labels(language)
    return [(mark, labels[mark]) for mark in board.marks if mark in labels and mark not in but and board.shows(mark)]


def terrain_key(language: Language, board: Board) -> Key:
    labelled = (marks.PLAYER, *_passing_labels(language))
    return [(mark, label) for mark, label in map_key(language, board) if mark not in labelled]


@cache
def _passing_labels(language: Language) -> dict[Mark, str]:
    kinds = {kind_in_words(language, kind): each for kind, each in monster_marks.BY_KIND.items()}
    kinds[language.say("another kind")] = monster_marks.OTHER_KINDS
    return {
        **{each.monster: kind for kind, each in kinds.items()},
        marks.PLAYER_TRAIL: language.say("player's trail"),
        **{each.trail: language.say("trail of {kind}", kind=kind) for kind, each in kinds.items()},
        monster_marks.TELEPORTED_FROM: language.say("teleported from here"),
        monster_marks.TELEPORTED_TO: language.say("teleported to here"),
        monster_marks.TARGET: language.say("a monster's target"),
        monster_marks.CRYSTAL: language.say("crystal"),
        monster_marks.LAKE: language.say("lake"),
        marks.GOAL: language.say("goal"),
    }
