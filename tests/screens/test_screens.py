"""`trace --step`, `chase --play` and `connect-four --play`, driven by keys and the mouse."""

import re
from random import Random

import pytest
from support.helpers import ROOT, grid_of, run
from support.piloting import piloted, using
from textual import events

import rogue_path
from rogue_path.grid import Box
from rogue_path.monsters.chase import Chase
from rogue_path.screens import four_game, walkthrough
from rogue_path.screens.chase import ChasePage
from rogue_path.screens.connect_four import FourPage
from rogue_path.screens.drawing import board_strips
from rogue_path.screens.explore.page import ExplorePage
from rogue_path.screens.four_game import FourGame
from rogue_path.screens.stepper import StepperPage
from rogue_path.screens.walkthrough import Walkthrough
from rogue_path.views.locale import Language
from rogue_path.views.scene.board import Board

ENGLISH = Language.ENGLISH
SAMPLE = rogue_path.load(ROOT / "maps/sample.txt")
CLIFF = rogue_path.load(ROOT / "maps/cliff.txt")


def stepper():
    return StepperPage(Walkthrough(ENGLISH, rogue_path.trace(SAMPLE)))


@pytest.mark.parametrize("size", [(80, 24), (140, 30)])
@piloted
async def test_each_step_shows_what_the_search_did(size):
    async with using(stepper(), size) as user:
        for step in rogue_path.trace(SAMPLE):
            x, y = SAMPLE.point(step.expanded.cell)
            assert user.lines[0] == f"step {step.number} of 16, around ({x},{y}): {step.nodes} nodes"
            row = next(line for line in user.lines if line.startswith(f"{y} "))
            assert row[2 + 3 * x :].startswith(f">{step.expanded.f}")
            changed = sorted(node.f for node in step.registered + step.improved)
            assert sorted(map(int, re.findall(r"\+(\d\d)", user.text))) == changed
            await user.press("space")
        assert "reachable" in user.lines[0] and "Nodes used: 44" in user.lines[1] and user.text.isascii()


@piloted
async def test_the_steppers_keys_wheel_and_buttons():
    async with using(stepper()) as user:
        await user.press("space", "enter", "l", "j", "right", "down")
        assert "step 7 of" in user.text
        await user.press("b", "h", "k", "up", "left")
        assert "step 2 of" in user.text and "Next is (5,4): it has the least f, 30." in user.text
        await user.press("end", "space", "up")
        assert "step 16 of" in user.text
        await user.press("home", "b")
        await user.mouse(events.MouseScrollDown, 5, 5)
        assert "step 2 of" in user.text
        await user.click_on("End: last")
        await user.sees("Nodes used")


@pytest.mark.parametrize(
    ("rules", "grid", "columns", "first"),
    [("one-click", "f", "g h f", "3 27 30"), ("greedy", "h", "g h", "10 90"), ("dijkstra", "g", "g", "10")],
)
@piloted
async def test_the_steppers_grids_and_columns_have_names(rules, grid, columns, first):
    async with using(StepperPage(Walkthrough(ENGLISH, rogue_path.trace(SAMPLE, rules=rules)))) as user:
        lines = [" ".join(line.split()) for line in user.lines]
        assert lines[3] == f"{grid} open list: 8" and any(line.startswith("parent") for line in lines)
        assert lines[4].endswith(f"cell {columns} order") and re.search(rf"\(4,4\) {first} \d$", lines[5])


def test_a_letter_does_one_thing_on_every_screen():
    direction = {"h": "left", "j": "down", "k": "up", "l": "right"}
    meanings = {}
    for page in (StepperPage, ChasePage, FourPage, ExplorePage):
        actions = {key: binding.action for binding in page.BINDINGS for key in binding.key.split(",")}
        for key, action in actions.items():
            if key in direction:
                assert action == actions[direction[key]]
            elif len(key) == 1 and key.isalpha():
                meanings.setdefault(key, set()).add(action)
    assert {key: actions for key, actions in meanings.items() if len(actions) > 1} == {"u": {"undo", "travel(-1)"}}


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("Q", 0), ("escape", 0), ("ctrl+d", 0), ("ctrl+c", 130)])
@piloted
async def test_the_keys_that_quit(key, status):
    async with using(stepper()) as user:
        await user.press(key)
        await user.until(lambda: user.status == status)


def test_a_search_too_large_to_hold_is_refused(monkeypatch):
    monkeypatch.setattr(walkthrough, "MAX_NODES", 44)
    stepper()
    monkeypatch.setattr(walkthrough, "MAX_NODES", 43)
    with pytest.raises(rogue_path.RoguePathError, match="up to 43 nodes"):
        stepper()


def chase_page(grid, most_turns=50, **setup):
    chase = Chase(grid, **setup)
    return ChasePage(ENGLISH, chase, [chase.turn], most_turns)


@piloted
async def test_the_keys_play_the_chase_that_their_letters_script():
    page = chase_page(CLIFF, kind="mob")
    async with using(page) as user:
        await user.press("left", "j", "l", "up", "u", "space", "space", "h", "down", "right", "k", "a")
        expected = list(Chase(CLIFF, kind="mob").run("LDRU..LDRUA", 11))
        assert page.played == expected and user.lines[0] == "Turn 11"
        assert user.marked("@") == {expected[-1].player} and user.marked("0") == {expected[-1].monsters[0].at}


@piloted
async def test_clicks_step_wait_and_hit_until_the_turns_are_up():
    page = chase_page(CLIFF, 4, kind="mob")
    async with using(page) as user:
        for point in ((10, 5), (11, 6), (11, 6)):
            await user.click(*user.places[point])
        await user.click(*user.places[page.played[-1].monsters[0].at])
        await user.until(lambda: user.status == 0)
    assert page.played == list(Chase(CLIFF, kind="mob").run("LD.A", 4))


@piloted
async def test_a_chase_on_a_large_map_keeps_the_player_in_view():
    page = chase_page(grid_of(["." * 200] * 200), player=(150, 150), monsters=[("greedy", (3, 3))])
    async with using(page) as user:
        await user.press("l")
        assert user.marked("@") == {(151, 150)} and "q: quit" in user.lines[-1]


@pytest.mark.parametrize(("player", "keys", "ends"), [((1, 0), "h", True), ((0, 0), "lh", False)])
@piloted
async def test_reaching_the_goal_ends_the_play_unless_it_only_marked_the_player(player, keys, ends):
    page = chase_page(grid_of("G........"), player=player, monsters=[("greedy", (8, 0))])
    async with using(page) as user:
        await user.press(*keys[:-1])
        assert bool(user.marked("G")) == ends
        await user.press(keys[-1])
        assert page.played[-1].player == (0, 0) and page.is_over == ends


def stones_on(user):
    rows = [line.split("|")[1:-1] for line in user.lines if "|" in line]
    assert len(rows) == 6
    return {(x, 5 - y): slot for y, row in enumerate(rows) for x, slot in enumerate(row, 1) if slot.strip()}


@piloted
async def test_the_search_answers_each_stone_with_the_librarys_best_column():
    async with using(FourPage(ENGLISH, "", 4)) as user:
        moves = ""
        for column, act in (
            (4, lambda: user.press("space")),
            (2, lambda: user.press("left", "left", "enter")),
            (7, lambda: user.press("7")),
            (1, lambda: user.click(4, 6)),
        ):
            await act()
            moves += str(column)
            moves += str(rogue_path.connect_four(moves, 4).best)
            await user.sees(f"Moves: {moves}\n")
        assert stones_on(user)[7, 0] == " X " and list(stones_on(user).values()).count("[O]") == 1
        await user.press("u")
        assert f"Moves: {moves[:-2]}\n" in user.text and len(stones_on(user)) == 6
        await user.press("n", "c")
        await user.sees(f"(?s)Your move, as O.*Moves: {rogue_path.connect_four('', 4).best}\n")


@pytest.mark.parametrize(("key", "ending", "stone"), [("1", "You win.", "*X*"), ("7", "The search wins.", "*O*")])
@piloted
async def test_four_in_a_row_ends_the_game(key, ending, stone):
    page = FourPage(ENGLISH, "121212", 2)
    async with using(page) as user:
        await user.press(key)
        await user.sees(ending)
        finished = page.game
        await user.press("5", "c")
        assert page.game == finished and list(stones_on(user).values()).count(stone) == 4


@piloted
async def test_a_full_column_takes_no_stone_and_a_long_thought_can_be_taken_back():
    async with using(FourPage(ENGLISH, "444444", 36)) as user:
        await user.press("4")
        assert "Your move" in user.text
        await user.press("1", "2")
        assert "thinking" in user.text and "Moves: 4444441\n" in user.text
        await user.press("u")
        assert "Your move" in user.text and "Moves: 444444\n" in user.text


def test_a_game_is_over_exactly_when_the_solver_says_so():
    rng = Random(4)
    for _ in range(40):
        game = FourGame("")
        while not game.is_over:
            assert rogue_path.connect_four(game.moves, 1)
            game = game.after(rng.choice([column for column in range(1, 8) if game.has_room(column)]))
        with pytest.raises(rogue_path.RoguePathError, match=f"ends with move {len(game.moves)};"):
            rogue_path.connect_four(game.moves, 1)


def test_without_a_depth_the_search_deepens_until_its_time_is_up(monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(four_game, "monotonic", lambda: next(ticks) * four_game.SECONDS_A_MOVE / 4)
    assert four_game.reply(FourGame("4"), lambda: None, None) == rogue_path.connect_four("4", 5)


@pytest.mark.parametrize("words", ["trace maps/sample.txt --step", "chase maps/pen.txt --play", "connect-four --play"])
def test_without_a_terminal_each_says_so(words):
    done = run(*words.split())
    assert done.status == 2 and "needs a terminal" in done.err and not done.out


def test_the_numbers_on_the_ruler_of_a_narrow_board_do_not_run_together():
    ruler, _ = board_strips(Board(grid_of("." * 20), Box(14, 0, 18, 1)))
    assert ruler.text.split() == ["14"]
