"""A file's every map is read or reported, whatever stands beside it, and what `show` saves opens again."""

import io
import random

import numpy as np
import pytest
from support.helpers import run

from rogue_path import Grid, parse
from rogue_path.errors import MapError
from rogue_path.formats.registry import WRITTEN

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SOUND = {
    "drawn": "#####\n#S.G#\n#####\n",
    "printout": "Map:\n■■■■■\n■☆□★■\n■■■■■\n□ floor\n■ wall\n",
    "array": 'level = [\n  "#####",\n  "#S.G#",\n  "#####",\n]\n',
}
FAULTY = {
    "unknown symbol": ("#####\n#S#G#\n##?##\n", 2),
    "items": ("#######\n#Sk#.G#\n#.D#x.#\n#######\n", 2),
    "letters": ("WWWWW\nWSWGW\nWWWWW\n", 2),
    "lone row": ("#S#G?\n", 2),
    "walled off": ("#####\n#S#G#\n#####\n", 1),
    "walled off in a row": ("#S#G#\n", 1),
}


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("fault", FAULTY)
@pytest.mark.parametrize("sound", SOUND)
def test_a_faulty_map_beside_a_sound_one_fails_the_check(sound, fault, is_first):
    faulty, status = FAULTY[fault]
    parts = [faulty, SOUND[sound]] if is_first else [SOUND[sound], faulty]
    done = run("check", "-", stdin="\n".join(parts).encode())
    assert (done.status, done.out.count(": reachable")) == (status, 1)


@pytest.mark.parametrize("order", [1, -1])
def test_an_array_beside_a_printout_is_a_map(order):
    parts = [SOUND["array"].replace("S.G", "S#G"), SOUND["printout"]]
    done = run("check", "-", stdin="\n".join(parts[::order]).encode())
    assert (done.status, done.out.count(": reachable"), done.out.count(": no_route")) == (1, 1, 1)


@pytest.mark.parametrize("sound", ["printout", "array"])
@pytest.mark.parametrize(
    "notes",
    [
        "###########\n# LEVEL 1 #\n###########\n",
        "# #####\n# #.?.#\n# #####\n",
        "Notes\n=====\nSee the wiki.\n",
        "moves = [(0, 1), (1, 0), (0, -1)]\n",
        "Tried on 1.2.3\n10 runs, 11 wins\n",
    ],
)
def test_banners_and_notes_beside_a_map_are_no_maps(sound, notes):
    for text in (f"{notes}\n{SOUND[sound]}", f"{SOUND[sound]}\n{notes}"):
        assert parse(text).goal == (3, 1)


def test_a_second_moving_ai_map_is_not_taken_for_notes():
    one = "type octile\nheight 1\nwidth 3\nmap\n.@.\n"
    assert parse(one + "made by a script\n").floor_count == 2
    with pytest.raises(MapError, match="second map") as caught:
        parse(one + one)
    assert caught.value.line == 6


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ("3,0,3,0,3\n0,0,2,0,0\n3,0,0,3,3\n", True),
        ("3,0,3,0,3\n0,0,0,0,0\n3,0,0,3,3\n", False),
        ("3,3,3,0,0\n0,0,2,0,0\n3,0,0,3,3\n", False),
        ("3,0,3,0,3\n3,0,2,0,0\n3,0,0,0,3\n", False),
        ("3,0,3\n3,2,3\n0,3,0\n", False),
        ("30303\n00200\n30033\n", False),
    ],
)
def test_many_monsters_are_believed_only_in_a_csv_like_a_saved_one(text, is_read):
    if is_read:
        assert len(parse(text).monsters) == text.count("3")
    else:
        with pytest.raises(MapError, match="more than the map has walls"):
            parse(text)


def test_every_saved_csv_opens_as_it_was():
    rng = random.Random(4)
    for _ in range(400):
        width, height = rng.randint(1, 7), rng.randint(1, 7)
        cells = rng.choices("013", [rng.random() for _ in range(3)], k=width * height)
        cells[rng.randrange(len(cells))] = rng.choice("02")
        points = {
            digit: [(at % width, at // width) for at, each in enumerate(cells) if each == digit] for digit in "23"
        }
        grid = Grid(width, height, bytes(each == "1" for each in cells))
        grid = grid.altered(player=next(iter(points["2"]), None), monsters=tuple(points["3"]))
        saved = WRITTEN["csv"].write(grid)
        assert parse(saved) == grid, saved
        assert np.loadtxt(io.BytesIO(saved), int, delimiter=",").ravel().tolist() == list(map(int, cells))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["u1", "i1", ">i2", "<i8", "f2", ">f8"])
def test_an_array_is_read_in_any_layout(kind, order):
    saved = io.BytesIO()
    np.save(saved, np.array([[0, 1, 2], [1, 1, 0]], kind, order=order))
    assert parse(saved.getvalue()).cells == bytes([0, 1, 2, 1, 1, 0])
    with pytest.raises(MapError, match="cut short"):
        parse(saved.getvalue()[:-1])


@pytest.mark.parametrize("value", [256, -256, 1 << 32, 0.5, float("nan")])
def test_a_value_that_no_byte_holds_is_not_taken_for_floor(value):
    saved = io.BytesIO()
    np.save(saved, np.array([[0, 1, value]]))
    with pytest.raises(MapError):
        parse(saved.getvalue())
