"""Pages worked by keyboard and by thumb, on screens of many shapes and inside a wiki's page."""

import re

import pytest
from support.browser import LEFT, PHONE, centre, fits_across, middle, reading, reloaded, screen, texts_on, touch
from support.helpers import ROOT
from support.pictures import MARKET, field

import rogue_path

SAMPLE, TRAP = ROOT / "maps/sample.txt", ROOT / "maps/trap.txt"


def number_at(page, point, panel=0):
    box = page.locator("figure canvas").nth(panel).bounding_box()
    x, y = point[0] - box["x"], point[1] - box["y"]
    return [text["text"] for text in texts_on(page, panel) if abs(text["x"] - x) + abs(text["y"] - y) < 4]


def in_a_wiki(page, folder, frame):
    wiki = folder / "wiki.html"
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    wiki.write_text(f'{head}<iframe width="360" height="600" {frame}></iframe><p style="height:2000px">', "utf-8")
    page.goto(wiki.as_uri())
    page.frames[1].wait_for_selector("body.ready", state="attached")
    return page.frames[1]


def test_the_reader_chooses_f_g_or_h_even_on_the_narrowest_phone(open_page):
    grid, page = rogue_path.load(SAMPLE), open_page("trace", SAMPLE, on=screen(360, 640), address="#step=9")
    node = list(rogue_path.trace(grid))[8].expanded
    for name, figure in (("f", node.f), ("h", node.h), ("g", node.g)):
        page.select_option("#number", label=name)
        assert number_at(page, centre(page, 9, *grid.point(node.cell))) == [str(figure)]
        assert page.inner_text("#numbers-note").startswith(f"Numbers are {name},")
    reloaded(page, "number=g")
    assert page.input_value("#number") == "g"


def test_a_search_that_lacks_the_chosen_figure_shows_no_other_in_its_place(open_page):
    page = open_page("compare", SAMPLE, "--with", "bfs", address="#number=h")
    assert [bool(number_at(page, centre(page, 9, 4, 4, panel), panel)) for panel in (0, 1)] == [True, False]


@pytest.mark.parametrize("command", ["trace", "reach"])
def test_the_arrows_move_a_cursor_whose_cell_is_spoken(open_page, command):
    page = open_page(command, SAMPLE)
    title, spoken = page.inner_text("#title"), page.get_by_role("status")
    for key, point in (("Down", "(3,4) start"), ("Right", "(4,4)"), ("Up", "(4,3)"), ("Left", "(3,3)")):
        page.keyboard.press(f"Arrow{key}")
        assert page.inner_text(".reading").startswith(point) and spoken.text_content() == page.inner_text(".reading")
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    assert page.inner_text(".reading") == "(0,3) wall" and page.inner_text("#title") == title
    page.keyboard.press("Escape")
    assert not page.is_visible(".reading")


def test_a_full_stop_steps_with_the_cursor_in_place_and_the_arrows_step_again_without_it(open_page):
    page = open_page("trace", SAMPLE)
    for key in ("ArrowDown", "ArrowRight", "."):
        page.keyboard.press(key)
    assert "step 2 " in page.inner_text("#title") and page.inner_text(".reading").startswith("(4,4) expanded")
    for key in ("Escape", "ArrowRight"):
        page.keyboard.press(key)
    assert "step 3 " in page.inner_text("#title")


def test_a_zoomed_map_follows_the_cursor(open_page):
    page = open_page("show", "-", stdin=field(60), address="#view=30,30,96")
    for _ in range(13):
        page.keyboard.press("ArrowDown")
    assert page.inner_text(".reading") == "(30,42) floor"


def test_the_next_node_stays_in_view_in_a_scrolled_open_list(open_page):
    page = open_page("trace", MARKET, "--rules", "bfs", address="#step=99", on=screen(800, 800))
    page.eval_on_selector("#open-list div", "list => list.scrollTop = 300")
    page.keyboard.press(",")
    assert page.eval_on_selector("#open-list div", "list => list.scrollTop") > 100
    box = page.locator("#open-list div").bounding_box()
    on_top = page.evaluate(f"document.elementFromPoint({box['x'] + 100}, {box['y'] + 45}).parentNode.innerText").split()
    assert on_top[0] == "1" and page.inner_text("#why").startswith(f"Next is {on_top[1]}")


def test_only_a_click_or_a_key_chooses_a_panel(open_page):
    page, height = open_page("compare", TRAP, "--with", "bfs", "--frame-ms", "40"), rogue_path.load(TRAP).height
    page.mouse.click(*centre(page, height, 2, 2))
    kept, whose = page.inner_text("figure:first-child .kept"), page.inner_text("#whose")
    assert reading(page, centre(page, height, 3, 3, panel=1)).startswith("(3,3)")
    assert (page.inner_text("figure:first-child .kept"), page.inner_text("#whose")) == (kept, whose)
    page.keyboard.press("2")
    assert page.inner_text("#whose").startswith("bfs") and "steps =" in page.inner_text("figure:last-child .kept")
    page.keyboard.press("1")
    assert page.inner_text("#whose") == whose
    page.keyboard.press("Tab")
    assert page.inner_text("#whose").startswith("bfs")


@pytest.mark.parametrize("size", [(844, 390), (820, 1100), (720, 390), (360, 640)])
def test_the_panels_of_a_comparison_stand_side_by_side(open_page, size):
    page = open_page("compare", TRAP, on=screen(*size))
    first, second, *_ = (canvas.bounding_box() for canvas in page.locator("figure canvas").all())
    assert first["y"] == second["y"] and fits_across(page)


def test_a_tap_on_a_cell_that_is_mostly_out_of_view_reads_it(open_page):
    page = open_page("show", "-", stdin=field(60), on=PHONE, address="#view=30,30,96")
    # The map is 339 pixels wide, so 25 pixels of (28,30) are in view.
    page.touchscreen.tap(page.locator("figure canvas").bounding_box()["x"] + LEFT + 10, middle(page)[1] - 12)
    assert page.inner_text(".reading") == "(28,30) floor"


def test_in_a_frame_a_swipe_over_a_zoomed_map_scrolls_the_wiki_and_two_fingers_move_the_map(open_page, tmp_path):
    page = open_page("show", "-", stdin=field(60), on=PHONE)
    inner = in_a_wiki(page, tmp_path, 'src="page.html#view=30,30,40"')
    touch(page, *([(150, 400 - down), (250, 400 - down)] for down in range(0, 140, 20)))
    inner.wait_for_function("() => /view=[\\d.]+,3[23]/.test(location.hash)")
    assert page.evaluate("scrollY") == 0
    for _ in range(2):
        touch(page, *([(200, 300 - down)] for down in range(0, 200, 20)))
    page.wait_for_function("() => scrollY > 50")


def test_a_page_that_loads_in_a_hidden_frame_keeps_its_view(open_page, tmp_path):
    page = open_page("show", "-", stdin=field(60))
    inner = in_a_wiki(page, tmp_path, 'style="display:none" src="page.html#view=30,20,40&cell=31,21"')
    for display in ("block", "none", "block"):
        page.wait_for_timeout(300)  # long enough for the page to write its address
        page.eval_on_selector("iframe", f"frame => frame.style.display = '{display}'")
    assert inner.inner_text(".reading") == "(31,21) floor" and inner.is_visible(".zoomed")
    assert re.search(r"#view=30,20,40&cell=31,21$", inner.url)
