"""A map and its list lead to each other: a server's scripts, a route's clicks, and a route across maps."""

import re

import pytest
from PIL import ImageColor
from support.audited import LIST, server
from support.browser import PHONE, are_apart, centre, fits_across, in_words, reading, screenshot, texts_on
from support.helpers import ROOT
from support.pictures import drawn
from support.servers import map_cache, write_files

import rogue_path
from rogue_path.views.scene import marks

DUNGEON = ROOT / "maps/dungeon.txt"
WARPS = "town,10,2,0|warp|to_keep|0,1,keep,1,1\nkeep,2,20,0|warp|to_cave|1,0,cave,1,1\n"


@pytest.fixture
def city(tmp_path):
    npcs = "".join(f"city,{20 + n % 10 * 25},{20 + n // 10 * 25},4\tscript\tShop{n}\t100,{{}}\n" for n in range(100))
    files = {
        "db/map_cache.dat": map_cache({"city": "/".join(["." * 300] * 300)}),
        LIST: "npc: npc/a.txt\n",
        "npc/a.txt": npcs + "city,5,5,0\twarp\tgate\t1,1,city,290,280\n",
    }
    return f"{write_files(tmp_path / 'ro', files)}:city"


def is_on_screen(page, found):
    box = found.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


def test_a_tap_near_an_npc_says_what_stands_there_and_marks_its_line(open_page, city):
    page = open_page("show", city, "--scripts", on=PHONE)
    assert page.evaluate("document.documentElement.scrollHeight") < 1500 and fits_across(page)
    x, y = centre(page, 300, 145, 299 - 195)
    page.touchscreen.tap(x + 4, y - 4)
    assert page.inner_text(".reading") == "(145,195) NPC: Shop75 (npc/a.txt:76)"
    line, box = page.locator("[aria-current=true]"), page.locator("#places").bounding_box()
    assert line.inner_text().startswith("NPC (145,195)") and -1 <= line.bounding_box()["y"] - box["y"] < box["height"]


def test_the_filter_narrows_the_list_and_a_line_leads_to_its_cell(open_page, city):
    page = open_page("show", city, "--scripts", on=PHONE)
    page.locator("#filter").press_sequentially("gate 290")
    assert page.locator("#places button:visible").count() == 2 and not page.is_visible(".zoomed")
    page.locator("#places button:visible").first.tap()
    assert page.inner_text(".reading").startswith("(5,5) W1: warp: gate, to city (290,280) (npc/a.txt:101)")
    assert is_on_screen(page, page.locator(".reading"))
    page.tap("#next")
    assert page.inner_text(".reading").startswith("(290,280) A2: arrival: gate, from city (5,5)")
    assert page.locator("#key li").all_inner_texts()[:2] == [
        "W and a number: a warp in the list",
        "A and a number: an arrival in the list",
    ]


def test_next_and_previous_go_through_a_routes_clicks_with_the_map_in_view(open_page):
    page, clicks = open_page("route", DUNGEON, on=PHONE), rogue_path.route(rogue_path.load(DUNGEON)).waypoints
    badges = [text for text in texts_on(page) if text["text"] in ("G", str(len(clicks))) and text["x"] > 250]
    assert len(badges) == 2 and are_apart(badges)
    for button, number in (("next", 1), ("next", 2), ("next", 1), ("previous", 2), ("previous", 1)):
        page.tap(f"#{button}")
        assert re.fullmatch(rf"{re.escape(in_words(clicks[number - 1]))} .*click {number}", page.inner_text(".reading"))
        assert is_on_screen(page, page.locator("figure canvas")) and is_on_screen(page, page.locator("#next"))


@pytest.mark.parametrize("words", [["reach", "--start", "9,1"], ["survey"], ["show", "--crop", "8,0,11,9"]])
def test_every_picture_of_a_servers_map_outlines_its_triggers(open_page, tmp_path, words):
    town = f"{server(tmp_path / 'ro', 'rathena', WARPS)}:town"
    page = open_page(*words, town)
    column = 2 if "--crop" in words else 10
    assert reading(page, centre(page, 10, column, 9 - 3)).endswith("\ntrigger of to_keep, to keep (1,1)")
    assert "trigger" not in reading(page, centre(page, 10, column, 9 - 4))
    page.mouse.move(0, 0)
    colours = {colour for _, colour in screenshot(page.locator("figure canvas")).getcolors(1 << 20)}
    assert ImageColor.getrgb(marks.TRIGGER.ink) in colours and "a warp's trigger" in page.inner_text("#key")
    assert drawn(*words, town).decode().count(f'fill="{marks.TRIGGER.ink}"') == 4
    assert marks.TRIGGER.ink not in drawn(*words, town, "--stored").decode()


def test_a_route_across_maps_has_a_panel_a_leg_and_next_goes_from_one_to_another(open_page, tmp_path):
    words = "route", f"{server(tmp_path / 'ro', 'rathena', WARPS)}:town", "--start", "1,1", "--goal", "cave:3,3"
    page = open_page(*words, on=PHONE)
    captions = page.locator("figcaption").all_inner_texts()
    assert [caption.split()[1] for caption in captions] == ["town", "keep", "cave"] and fits_across(page)
    assert "to_cave" in page.locator("figure").nth(1).inner_text()
    page.tap("#previous")
    assert page.inner_text("figure:nth-child(3) .reading").startswith("(3,3)")
    assert is_on_screen(page, page.locator(".reading"))
    page.tap("#previous")
    assert page.locator(".reading").count() == 1 and ",20)" in page.inner_text("figure:nth-child(2) .reading")
    picture = drawn(*words).decode()
    assert picture.count('class="cells"') == 3 and all(picture.count(f">{caption}<") == 2 for caption in captions)


@pytest.mark.parametrize("command", ["trace", "compare"])
def test_a_search_that_crosses_a_trigger_says_where_the_player_ends(open_page, tmp_path, command):
    town = f"{server(tmp_path / 'ro', 'rathena', WARPS)}:town"
    page = open_page(command, town, "--start", "10,0", "--goal", "10,5", address="#step=999")
    assert "the warp to_keep takes the player to keep (1,1)" in page.inner_text("#notes")
