"""`explore`, driven by keys and the mouse. What it draws is read back, and set against the library."""

import os
import threading
from dataclasses import replace
from random import Random

import pytest
from support.helpers import ROOT, corpus, grid_of, run
from support.piloting import piloted, using
from textual import events

import rogue_path
from rogue_path.cli.commands.explore import OFFER, MapFiles
from rogue_path.cli.run import Run
from rogue_path.cli.shared import SharedOptions
from rogue_path.errors import MapError
from rogue_path.fixtures import Fixtures, Occupant, Trigger
from rogue_path.grid import FLOOR, GAP, WALL
from rogue_path.pathfinding.spotter import Ranges
from rogue_path.rules import rules_for
from rogue_path.screens.explore import answers
from rogue_path.screens.explore.hand import line_between
from rogue_path.screens.explore.page import ExplorePage
from rogue_path.screens.explore.saving import MapSaver, PictureSaver
from rogue_path.screens.explore.sketch import Sketch, Tool, empty_room, first_markers
from rogue_path.views.display import Display
from rogue_path.views.locale import Language

ROOM = empty_room(30, 12)
START, GOAL = (10, 6), (20, 6)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sample(name):
    return rogue_path.load(ROOT / "maps" / f"{name}.txt")


def page_of(grid, rules=None, name="map", inputs=(), language=Language.ENGLISH, **markers):
    given = {"start": None, "goal": None, "monster": None, **markers}
    display, files = Display(language), MapFiles(Run(SharedOptions(maps=inputs), [], OFFER))
    savers = MapSaver(display, files, "out.txt"), PictureSaver(display, files, "out.png")
    return ExplorePage(name, Sketch(grid, first_markers(grid, **given)), rules_for(grid, rules), Ranges(9, 1), *savers)


async def settled(user):
    await user.until(lambda: not user.app.page.answers.are_awaited)
    await user.pilot.pause()


async def shows_the_answers(user, grid, start, goal=None, monster=None, rules=None):
    """Every visible cell has the symbol that the library's answers give it."""
    await settled(user)
    (cursor,) = (point for point, text in user.cells.items() if text[1] == "<")
    why = rogue_path.explain(grid, start, rules)
    expected = {point: ".#~"[why.reach.grid.cells[grid.cell(point)]] for point in user.cells}
    layers = [("o", why.reach.cells), ("x", why.node_limit), ("^", why.too_far), ("?", why.cut_off)]
    if monster:
        layers.append(("!", rogue_path.spots(grid, monster, rules).cells))
    layers.append((":", rogue_path.search(grid, start, cursor, rules).path or ()))
    if goal and (found := rogue_path.route(grid, start, goal, rules)):
        layers += [("*", found.path), *((str(n % 10), [at]) for n, at in enumerate(found.waypoints, 1))]
        assert f": {found.clicks} click" in user.text
    for symbol, points in (*layers, ("M", [monster]), ("G", [goal]), ("S", [start])):
        expected.update((point, symbol) for point in points if point in expected)
    assert {point: text[0] for point, text in user.cells.items()} == expected
    assert f"o {why.reach.count} reached" in user.text


@piloted
async def test_the_answers_follow_the_keys():
    async with using(page_of(ROOM)) as user:
        await shows_the_answers(user, ROOM, START, GOAL)
        await user.press("right", "l", "k", "k", "w", "space", "j", "down", "j", "j", "space", "j", "x")
        edited = ROOM.with_cells(wall=[(12, 4, 12, 8)], gap=[(12, 9)])
        await shows_the_answers(user, edited, START, GOAL)
        await user.press("L", "g", "h", "h", "m", "H", "H", "H", "l", "s", "L")
        await shows_the_answers(user, edited, (1, 9), (22, 9), (20, 9))
        await user.press("end", "delete")
        await shows_the_answers(user, edited, (1, 9), None, (20, 9))


@piloted
async def test_the_mouse_drags_markers_paints_and_rubs_out():
    async with using(page_of(ROOM)) as user:
        await user.drag((15, 2), (15, 9))
        await user.drag(START, (8, 5), (7, 3))
        await user.drag(GOAL, (15, 6))  # a wall, so the goal stays
        await shows_the_answers(user, ROOM.with_cells(wall=[(15, 2, 15, 9)]), (7, 3), GOAL)
        await user.drag((15, 2), (15, 3))
        await user.drag((15, 9), button=3)
        await user.click_on("x: gap")
        await user.drag((3, 3), (9, 3))  # round the start
        edited = ROOM.with_cells(wall=[(15, 4, 15, 8)], gap=[(3, 3, 6, 3), (8, 3, 9, 3)])
        await shows_the_answers(user, edited, (7, 3), GOAL)


@piloted
async def test_a_held_start_follows_the_cursor():
    async with using(page_of(ROOM)) as user:
        await user.press("space")
        await user.mouse(events.MouseMove, *user.places[4, 2])
        await shows_the_answers(user, ROOM, (4, 2), GOAL)
        await user.press("space", "l", "u")
        assert user.marked("S") == {START}


@piloted
async def test_a_dragged_monster_passes_another_and_a_dialog_lets_go_of_the_tool():
    async with using(page_of(replace(ROOM, monsters=((3, 3), (5, 3))))) as user:
        await user.drag((5, 3), (4, 3), (3, 3), (2, 3))
        assert user.marked("M") == {(2, 3), (3, 3)}
        await user.press("space", "question_mark", "q", "j")
        assert user.marked("M") == {(2, 3), (3, 3)}


@piloted
async def test_the_verdict_is_that_of_the_cell_under_the_pointer():
    grid = sample("market")
    why = rogue_path.explain(grid)
    async with using(page_of(grid), (120, 40)) as user:
        for x, y in (why.reach.cells[0], why.node_limit[0], why.node_limit[-1]):
            await user.mouse(events.MouseMove, *user.places[x, y])
            found = rogue_path.search(grid, goal=(x, y))
            figures = f"{found.nodes} nodes" if found else f"needs {found.needs.nodes} nodes"
            await user.sees(rf"\({x},{y}\) floor: {found.verdict}, {figures}")


@piloted
async def test_spots_and_layers_and_rule_sets():
    grid = sample("cliff")
    start, monster = grid.player, grid.only_monster
    async with using(page_of(grid, "rathena")) as user:
        for key, rules in (("l", "rathena"), ("r", "one-click"), ("r", "ragnarok"), ("R", "one-click")):
            await user.press(key)
            await shows_the_answers(user, grid, start, None, monster, rules)
            assert user.lines[0].endswith(f"Rules: {rules}") and user.marked("!")
        await user.press("3")
        assert not user.marked("!") and user.marked("o")
        await user.press("1", "2")
        assert not user.marked("ox^?")
        await user.press(*"123")
        await shows_the_answers(user, grid, start, None, monster)


@piloted
async def test_a_servers_field_scrolls_in_game_coordinates_under_its_own_rules():
    grid = rogue_path.load(f"{corpus('servers/rathena')}:prt_fild08")
    async with using(page_of(grid, start=(200, 199), goal=(50, 340))) as user:
        assert "400x400  Rules: rathena" in user.lines[0]
        await user.press("K", "up")
        assert user.cells[200, 210][1] == "<"
        await shows_the_answers(user, grid, (200, 199), (50, 340))
        await user.press("colon")
        await user.enter("52 338")
        await user.sees(r"\(52,338\) floor")
        await shows_the_answers(user, grid, (200, 199), (50, 340))
        left, top = next(iter(user.cells))
        await user.mouse(events.MouseScrollDown, 20, 5)
        await user.mouse(events.MouseScrollDown, 20, 5, shift=True)
        assert next(iter(user.cells)) == (left + 3, top - 3)


@piloted
async def test_bad_places_are_refused_in_words():
    async with using(page_of(ROOM)) as user:
        for typed, words in (("99,1", "off the map"), ("3", "two whole numbers")):
            await user.press("colon")
            await user.enter(typed)
            await user.sees(words)
        for keys in (["g"], ["w"], ["H", "s"]):
            await user.press(*keys)
            assert "needs a floor cell to itself" in user.text
        await shows_the_answers(user, ROOM, START, GOAL)


@piloted
async def test_costs_are_shown_and_painted_away():
    async with using(page_of(grid_of("S.7../.3..G"))) as user:
        await user.sees("cost")
        assert (user.cells[2, 0][1], user.cells[1, 1][1]) == ("7", "3")
        await user.press("l", "l")
        await user.sees(r"\(2,0\) floor, cost 7: reachable")
        await user.press("f", "l")
        assert user.cells[2, 0][1] == " "


@piloted
async def test_a_slow_answer_holds_nothing_up_and_a_stale_one_is_dropped(monkeypatch):
    may_answer, asked = threading.Event(), []

    def slow_route(*move, progress):
        asked.append(move[2])
        may_answer.wait(60)
        return rogue_path.route(*move)

    monkeypatch.setattr(answers, "route", slow_route)
    async with using(page_of(ROOM)) as user:
        await user.press("j", "g", "j", "g", "j", "g", "l")
        await user.sees(r"\(10,9\): \.\.\.\n\(11,9\) floor: reachable")
        may_answer.set()
        await shows_the_answers(user, ROOM, START, (10, 9))
        assert asked == [GOAL, (10, 9)]


@piloted
async def test_t_steps_through_the_search_on_the_edited_map_and_comes_back():
    async with using(page_of(ROOM)) as user:
        await user.press("l", "w", "j")
        edited = ROOM.with_cells(wall=[(11, 6)])
        for key, goal in (("t", GOAL), ("enter", (11, 7))):
            await user.press(key)
            await user.sees(f"step 1 of {len(list(rogue_path.trace(edited, START, goal)))},")
            await user.press("q")
            await user.sees("not saved")


@pytest.mark.parametrize("language", Language)
@piloted
async def test_everything_fits_80_by_24_and_names_stay_text(language):
    name = "[bold]a[/x]\x1b[2J\\"
    async with using(page_of(empty_room(38, 16), name=name, language=language)) as user:
        await settled(user)
        assert user.lines[0].startswith("[bold]a[/x]\\x1b[2J\\  38x16") and len(user.cells) >= 38 * 15
        assert "?: " in user.text and "q: " in user.lines[-1]
        assert language is Language.JAPANESE or user.text.isascii()
        await user.press("question_mark")
        assert "S  Ctrl-S" in user.text and language.say("the way to the cursor") in user.text
        await user.press("q", "S")
        await user.enter("[red]x[/]/y")
        await user.sees(r"cannot write \[red\]x\[/\]/y.txt")


@piloted
async def test_a_tiny_terminal_still_works():
    async with using(page_of(sample("dungeon")), (12, 4)) as user:
        await user.press(*"LJw?qS", "escape")
        await user.pilot.resize_terminal(100, 30)
        await user.sees("q: quit")
        assert any(text[1] == "<" for text in user.cells.values())


def test_undo_and_redo_retrace_any_edits():
    rng = Random(1)
    sketch = Sketch(ROOM, first_markers(ROOM, None, None, None))
    states, now = [sketch.grid], 0
    for _ in range(400):
        points = [(rng.randrange(1, 5), rng.randrange(1, 5)) for _ in range(3)]
        if (strokes := rng.choice((0, 0, -1, -1, 1))) == 0:
            if rng.random() < 0.7:
                terrain = rng.choice((FLOOR, WALL, GAP))
                for point in points:
                    sketch.paint(terrain, [point])
            else:
                sketch.put(rng.choice((Tool.START, Tool.GOAL, Tool.MONSTER)), points[0])
            sketch.end_stroke()
            if sketch.grid != states[now]:
                now += 1
                states[now:] = [sketch.grid]
        else:
            is_possible = 0 <= now + strokes < len(states)
            assert sketch.travel(strokes) == is_possible
            now += strokes * is_possible
        assert sketch.grid == states[now] and sketch.has_unsaved_paint == (sketch.grid.cells != ROOM.cells)


def test_a_drag_leaves_no_hole():
    for end in ((x, y) for x in range(-6, 7) for y in range(-6, 7)):
        line = line_between((0, 0), end)
        assert (line[0], line[-1]) == ((0, 0), end)
        assert all(abs(x - line[n][0]) + abs(y - line[n][1]) == 1 for n, (x, y) in enumerate(line[1:]))


def test_a_map_without_a_start_gets_one_in_its_largest_region():
    assert first_markers(grid_of("..G.#.#../....#####"), None, None, None).start == (3, 1)
    with pytest.raises(MapError, match="no floor"):
        first_markers(grid_of("##"), None, None, None)
    with pytest.raises(MapError, match=r"monster \(9,9\) is off the map"):
        first_markers(grid_of(".."), None, None, (9, 9))


@pytest.mark.parametrize(
    "grid",
    [sample("pen"), replace(grid_of("S.7../.3~.G/#...."), top_left=(40, 90), y_up=True, start=(40, 90), goal=None)],
)
@pytest.mark.parametrize("language", Language)
@piloted
async def test_a_saved_map_reads_back(grid, language):
    async with using(page_of(grid, language=language)) as user:
        await user.press("l", "x", "ctrl+s", "enter")
        await user.until(lambda: os.path.exists("out.txt"))
        x, y = grid.start or grid.player
        assert rogue_path.load("out.txt") == grid.with_cells(gap=[(x + 1, y)])
        await user.press("q")
        assert user.status == 0 and os.listdir() == ["out.txt"]


@piloted
async def test_the_map_is_written_over_only_when_asked(tmp_path):
    own = tmp_path / "own.txt"
    own.write_text("S...G\n")
    async with using(page_of(rogue_path.load(own), inputs=["own.txt"])) as user:
        await user.press("l", "w", "S")
        await user.enter("own")
        await user.sees("own.txt exists")
        await user.press("enter", "n")
        await user.sees("Save the map as")
        assert own.read_text() == "S...G\n"
        await user.press("enter")
        await user.sees("exists")
        await user.click_on("y: save")
        await user.sees("Saved own.txt")
        assert rogue_path.load(own) == grid_of("S#..G")


@piloted
async def test_saving_refuses_to_lose_other_maps_and_asks_before_losing_a_part_of_this_one(tmp_path):
    levels = "#####\n#S.G#\n#####\n\n#####\n#G.S#\n#####\n"
    (tmp_path / "levels.txt").write_text(levels)
    async with using(page_of(ROOM, inputs=["levels.txt:2"], monster=(0, 0))) as user:
        await user.press("l", "x", "S")
        for name, words in (("levels.txt", "one of the inputs"), ("a.gat", "not saved under that extension")):
            await user.enter(name)
            await user.sees(words)
        await user.enter("a.txt")
        await user.sees(r"(?s)cannot hold the wall or gap under the marker at.*\(0,0\)")
        await user.press("n")
        await user.enter("a.map")
        await user.sees("cannot hold gaps")
        assert os.listdir() == ["levels.txt"]
        await user.press("y")
        await user.sees("Saved a.map")
    assert (tmp_path / "levels.txt").read_text() == levels
    assert rogue_path.load("a.map").cells == ROOM.with_cells(wall=[(11, 6)]).cells


@pytest.mark.parametrize(
    ("keys", "status", "files"),
    [
        ("q", 0, []),
        ("ctrl+c", 130, []),
        ("l s q", 0, []),
        ("l w u q", 0, []),
        ("l w q", None, []),
        ("l w ctrl+q", None, []),
        ("l w ctrl+c", None, []),
        ("l w q n", None, []),
        ("l w q s escape", None, []),
        ("l w q y", 0, []),
        ("l w ctrl+c y", 130, []),
        ("l w ctrl+c ctrl+c", 130, []),
        ("l w question_mark ctrl+c ctrl+c", 130, []),
        ("l w q s enter", 0, ["out.txt"]),
        ("l w question_mark ctrl+c s enter", 130, ["out.txt"]),
    ],
)
@piloted
async def test_leaving_asks_if_paint_would_be_lost(keys, status, files):
    async with using(page_of(ROOM)) as user:
        await user.press(*keys.split())
        await user.until(lambda: user.status == status)
        assert os.listdir() == files


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("explore", "explore needs a terminal"),
        ("explore maps", "explore opens one map"),
        ("explore maps/pen.txt --size 9,9", "without a MAP"),
        ("explore --set nonsense=1", "not a rule"),
    ],
)
def test_the_command_says_what_it_cannot_do(words, message):
    done = run(*words.split())
    assert done.status == 2 and message in done.err and not done.out


@piloted
async def test_a_picture_has_the_answers_saves_no_edit_and_never_replaces_the_map(tmp_path):
    (tmp_path / "own.png").write_bytes(b"the map")
    async with using(page_of(ROOM, name="private/own.png", inputs=["own.png"])) as user:
        await user.press("l", "w", "p")
        for name, refusal in (("own", "is one of the inputs"), ("a.txt", "not saved under that extension")):
            await user.enter(name)
            await user.sees(refusal)
        await user.enter("a.svg")
        await user.sees("Saved a.svg")
        assert "(not saved)" in user.text
        await user.press("p")
        await user.enter("b")
        await user.sees("Saved b.png")
    picture, reached = (tmp_path / "a.svg").read_text(), rogue_path.reach(ROOM.with_cells(wall=[(11, 6)]))
    assert f"reached: {reached.count} cells" in picture and "own.png (rules" in picture and "private" not in picture
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG") and (
        tmp_path / "own.png"
    ).read_bytes() == b"the map"


@piloted
async def test_a_servers_map_shows_its_triggers_and_where_a_click_ends():
    gate, guide = Trigger("gate", (13, 6), (0, 1), "field", (5, 7)), Occupant("Guide", (10, 3), True)
    town = replace(ROOM, fixtures=Fixtures((gate,), (guide,), "town", "", "", False, 1, True))
    async with using(page_of(town), size=(110, 30)) as user:
        await settled(user)
        assert user.marked("W") == {(13, 5), (13, 6), (13, 7)}
        assert "W warp" in user.text and "gate" not in user.text
        await user.press(*"kkk")
        await user.sees("Guide stands on the goal")
        await user.press("home", *"lllll")
        await user.sees(r"the warp gate takes the player to field \(5,7\)")
        await user.press("h", "h", "g")
        await user.sees(r"1 click, 3 steps; the warp gate")


@piloted
async def test_an_ice_wall_that_the_server_would_not_cast_is_refused_in_words():
    async with using(page_of(ROOM, "hercules")) as user:
        await user.press("K", "i")
        await user.sees("is on a wall, where Hercules")
