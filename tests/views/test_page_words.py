"""A page says all that the terminal says, and nothing that is false."""

import json
import re

import pytest
from click.testing import CliRunner
from support.audited import LIST, server
from support.browser import PHONE, are_apart, centre, on_the_page, reading, screen, texts_on
from support.helpers import ROOT
from support.pictures import drawn, field

import rogue_path
from rogue_path.cli.main import cli
from rogue_path.views.locale import Language
from rogue_path.views.reports.chase import ChaseReport

OPEN_FIELD = ROOT / "maps/open-field.txt"
THREE = ["7,10", "13,10", "10,7"]
SIX = [*THREE, "10,13", "6,10", "14,10"]
SENDERS = """\
cave,1,1,4|script|Kafra#cave|100,{
if (strnpcinfo(2) == "keep") warp "town",1,1; else warp "town",10,1;
}
keep,1,1,4|duplicate(Kafra#cave)|Kafra#keep|100
keep,2,9,4|duplicate(Kafra#cave)|Kafra#other|100
-|script|Bell|-1,{
OnClock1200:
areawarp "cave",0,0,3,4,"town",2,8;
mapwarp "keep","town",9,8;
}
"""


def printed(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def chase_with(monsters):
    return (
        "chase",
        OPEN_FIELD,
        "--player",
        "10,10",
        *(word for at in monsters for word in ("--monster", at)),
    )


def test_an_arrival_names_only_those_who_send_players_there(open_page, tmp_path):
    town = f"{server(tmp_path / 'ro', 'rathena', SENDERS)}:town"
    assert open_page("show", town, "--scripts").locator("#places button").all_inner_texts() == [
        "A1: arrival (1,1): warp, by Kafra#keep at keep (1,1) (npc/a.txt:2)",
        "A2: arrival (2,8): areawarp, from cave (0,0)-(3,4) (npc/a.txt:8)",
        "A3: arrival (9,8): mapwarp, from keep (npc/a.txt:9)",
        "A4: arrival (10,1): warp, by one of 2 NPCs: Kafra#cave at cave (1,1), Kafra#other at keep (2,9) (npc/a.txt:2)",
    ]
    records = json.loads(printed("show", town, "--scripts", "--format", "json").stdout)["scripts"]
    assert [record["from"] for record in records] == [
        {"name": "Kafra#keep", "map": "keep", "at": [1, 1]},
        {"map": "cave", "at": None, "area": [[0, 0], [3, 4]]},
        {"map": "keep", "at": None},
        None,
    ]
    assert [sender["name"] for sender in records[3]["senders"]] == ["Kafra#cave", "Kafra#other"]


@pytest.mark.parametrize("monsters", [THREE, SIX])
def test_every_turn_of_a_chase_has_all_its_events(open_page, monsters):
    turns = re.split(r"^Turn \d+.*$", printed(*chase_with(monsters)).stdout, flags=re.MULTILINE)[1:]
    events = [re.findall(r"^(?:\d greedy(?::| attacks)|The player dies).*$", turn, re.MULTILINE) for turn in turns]
    assert max(map(len, events)) >= 6 and events[-1][-1] == "The player dies."
    page = open_page(*chase_with(monsters))
    for expected in events:
        notes = page.locator("#notes p").all_inner_texts()
        assert notes[len(notes) - len(expected) :] == expected
        page.keyboard.press("ArrowRight")


def test_a_gif_counts_the_events_that_it_has_no_room_for_and_a_thinned_page_keeps_them(monkeypatch):
    grid = rogue_path.parse("M..@..M\n.......\n.......\n...M...")
    turns = rogue_path.chase(grid, kind="greedy")
    report = ChaseReport("", grid, rogue_path.Rules(), turns)
    frames = [scene.notes for scene in report.animation(Language.ENGLISH)]
    assert len(turns[3].events) == 6 and frames[3][4:] == ["And 2 more, which a page in HTML shows."]
    monkeypatch.setattr("rogue_path.views.reports.chase.MOST_SLIDES", 2)
    slides = [scene.notes for scene in report.slides(Language.ENGLISH)]
    attacks = sum(event["type"] == "attack" for turn in turns for event in turn.events)
    assert len(slides) <= 2 and sum(note.endswith("attacks.") for notes in slides for note in notes) == attacks


def test_a_page_repeats_what_went_unread_without_the_users_folders(open_page, tmp_path):
    folder = server(tmp_path / "ro", "rathena", files={LIST: "npc: npc/a.txt\nnpc: npc/gone.txt\n"})
    told = printed("show", f"{folder}:town", "--scripts").stderr.splitlines()
    shown = open_page("show", f"{folder}:town", "--scripts").locator("#told p").all_inner_texts()
    assert len(shown) == len(told) > 0 and all(map(str.endswith, told, shown)) and str(tmp_path) not in "".join(shown)


def test_a_page_repeats_a_readers_doubt(open_page):
    assert "wall" in open_page("show", "-", stdin="0,0,1\n0,1,0\n").inner_text("#told")
    assert open_page("show", "-", stdin="..#\n.#.\n").query_selector("#told") is None


def test_every_way_has_a_label_and_a_picture_counts_those_with_no_room(open_page, tmp_path):
    warps = "".join(f'warp "keep",{x},{y};\n' for x in range(4) for y in range(1, 21))
    keep = f"{server(tmp_path / 'ro', 'rathena', 'town,1,1,4|script|Guide|100,{' + chr(10) + warps + '}')}:keep"
    page = open_page("show", keep, "--scripts", on=PHONE)
    assert page.locator("#places button").last.inner_text().startswith("A80: arrival (3,20)")
    labels = [text for text in texts_on(page) if re.match(r"A\d", text["text"])]
    assert 10 < len(labels) < 80 and are_apart(labels)
    assert page.inner_text("#labels-note") == "Zoom in to see every label."
    page.tap("#previous")
    page.tap("#zoom-in")
    assert page.inner_text("#labels-note") == "" and "A80" in [text["text"] for text in texts_on(page)]
    assert len(re.findall(r">A\d+<", drawn("show", keep, "--scripts").decode())) == 80


def test_a_comparison_names_both_units_and_has_its_tables_figures(open_page):
    page = open_page("compare", ROOT / "maps/detour.txt", "--rules", "astar")
    first, *_, last = page.locator("figcaption").all_inner_texts()
    assert first.endswith("cost 222") and last.endswith("cost 222 (its own g is 22.2)")
    assert "g = 22.2," in reading(page, centre(page, 12, 21, 7, panel=4))
    row = rogue_path.compare(rogue_path.load(ROOT / "maps/detour.txt"), rules=["astar"])[0].result
    assert f"cost 222, distance {row.distance}, length {row.length:.2f}" in page.inner_text("#notes")


@pytest.mark.parametrize(("corner", "last"), [("(0,0)", "200"), ("(-100200,-100200)", "-100000")])
def test_no_label_of_an_axis_is_clipped(open_page, corner, last):
    page = open_page("show", "-", stdin=f"Map: top-left={corner} y=down\n" + field(201), on=screen(360, 640))
    texts, width = texts_on(page), page.locator("figure canvas").bounding_box()["width"]
    assert last in [text["text"] for text in texts] and all(
        0 <= each["left"] < each["right"] <= width for each in texts
    )
    assert are_apart(texts)


def test_terrain_that_only_a_crop_shows_has_a_reading_and_a_key(open_page):
    words = "reach", "-", "--explain", "--start", "1,1", "--set", "max_distance=3", "--crop", "0,0,19,19"
    page = open_page(*words, stdin=field(60, {(15, 3)}))
    assert [reading(page, centre(page, 20, 15, y)) for y in (15, 3)] == ["(15,15) floor", "(15,3) wall"]
    assert {"floor", "wall"} <= set(page.locator("#key li").all_inner_texts())
    assert "Causes are given only from (0,0) to (7,7)." in page.inner_text("#notes")


@pytest.mark.parametrize(("side", "apart"), [(100, 12), (40, 5)])
def test_a_survey_says_how_far_apart_its_worst_cells_are_kept(open_page, side, apart):
    page = open_page("survey", "-", stdin=field(side, {(x, 20) for x in range(5, 30)}))
    assert f"The worst cells are kept {apart} apart" in page.inner_text("#notes")


def test_monsters_on_small_cells_stand_apart_and_a_tap_gives_each_ones_state(open_page):
    monsters = (word for at in ("59,60", "61,60", "60,59", "0,0") for word in ("--monster", at))
    page = open_page("chase", "-", "--player", "60,60", *monsters, "--turns", "0", stdin=field(120), on=PHONE)
    pieces = [text for text in texts_on(page) if text["x"] > 34 and text["text"] in list("@0123")][:5]
    assert sorted(piece["text"] for piece in pieces) == list("0123@") and are_apart(pieces)
    readings = {}
    for piece in pieces:
        page.touchscreen.tap(*on_the_page(page, piece))
        readings[piece["text"]] = page.inner_text(".reading")
    assert re.fullmatch(r"\(61,60\) 1 greedy, hp 5, \w+", readings["1"]) and readings["2"].startswith(
        "(60,59) 2 greedy"
    )
    assert re.fullmatch(r"\(60,60\) player, hp \d+", readings["@"])
