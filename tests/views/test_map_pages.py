"""The pages of maps, in a browser: with a mouse and keys, on a phone, and inside another page."""

import re
import shutil
from html import escape

import pytest
from PIL import ImageColor
from support.browser import (
    PHONE,
    centre,
    fits_across,
    in_words,
    least_side_of_a_control,
    middle,
    point_read,
    reading,
    reloaded,
    screenshot,
    swipe_up,
    touch,
)
from support.helpers import ROOT
from support.pictures import HOSTILE, MARKET, field

import rogue_path
from rogue_path.views.render.html.panels import STYLE
from rogue_path.views.scene import marks

SAMPLE = ROOT / "maps/sample.txt"
TRAP = ROOT / "maps/trap.txt"


def cells_painted(page, grid, mark):
    """From a screenshot, a little off each cell's centre."""
    image = screenshot(page)
    (left, top), (right, _) = centre(page, grid.height, 0, 0), centre(page, grid.height, 1, 0)
    size, fill = right - left, ImageColor.getrgb(mark.fill)
    cells = ((x, y) for x in range(grid.width) for y in range(grid.height))
    return {(x, y) for x, y in cells if image.getpixel((left + (x - 0.2) * size, top + (y - 0.34) * size)) == fill}


def test_the_slider_shows_each_step_in_either_direction(open_page):
    page, grid = open_page("trace", SAMPLE), rogue_path.load(SAMPLE)
    steps = list(rogue_path.trace(grid))
    assert page.get_attribute("#slider", "max") == str(len(steps))
    for step in (steps[11], steps[2], steps[3]):
        page.fill("#slider", str(step.number - 1))
        x, y = grid.point(step.expanded.cell)
        assert f"step {step.number} of 16, around ({x},{y})" in page.inner_text("#title")
        assert cells_painted(page, grid, marks.EXPANDED) == {(x, y)}
        g, f, parent = step.expanded.g, step.expanded.f, step.expanded.parent
        words = f"({x},{y}) expanded, g = {g}, h = {f - g}, f = {f}, parent {in_words(grid.point(parent))}"
        assert reading(page, centre(page, grid.height, x, y)) == words
        page.mouse.move(0, 0)
    x, y = grid.point(steps[11].expanded.cell)
    assert reading(page, centre(page, grid.height, x, y)) == f"({x},{y}) floor"
    page.keyboard.press("ArrowRight")
    assert "step 5 " in page.inner_text("#title")
    page.click("#back")
    assert "step 4 " in page.inner_text("#title")


def test_play_runs_to_the_last_turn_and_stops(open_page):
    pen = ROOT / "maps/pen.txt"
    page = open_page("chase", pen, "--kind", "rain", "--turns", "6", "--frame-ms", "20")
    assert page.inner_text("#title") == "Turn 0"
    page.click("#play")
    page.wait_for_selector("#title :text-is('Turn 6')")
    assert page.inner_text("#play") == "Play" and page.input_value("#slider") == "6"
    assert page.inner_text("#notes").startswith("The player is alive after 6 turns")
    x, y = rogue_path.chase(rogue_path.load(pen), turns=6, kind="rain")[-1].monsters[0].at
    assert reading(page, centre(page, 11, x, y)) == f"({x},{y}) 0 rain, hp 5, chase"


def test_a_map_is_painted_cell_by_cell_in_both_schemes(open_page):
    page, grid = open_page("reach", MARKET, "--explain"), rogue_path.load(MARKET)
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert cells_painted(page, grid, marks.REACHED) == set(rogue_path.reach(grid).cells) - {grid.start}
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2 and page.query_selector("#slider") is None
    assert [entry for entry in page.locator("#key li").all_inner_texts() if entry.endswith(": 0 cells")] == []


def test_the_pointer_reads_a_large_survey_whose_y_grows_upward_before_and_after_zooming(open_page):
    text = "Map: top-left=(100,299) y=up\n" + field(100, {(x, 50) for x in range(20, 70)})
    page, counts = open_page("survey", "-", stdin=text), rogue_path.survey(rogue_path.parse(text)).counts
    point = centre(page, 100, 30, 48)
    assert reading(page, point) == f"(130,251) count = {counts[51, 30]}"
    assert reading(page, centre(page, 100, 30, 50)) == "(130,249) wall"
    assert reading(page, centre(page, 100, -2, 50)) is reading(page, centre(page, 100, 102, 50)) is None
    beside = point[0] + 20, point[1]
    assert not reading(page, beside).startswith("(130,")
    page.mouse.move(*point)
    for _ in range(8):
        page.mouse.wheel(0, -200)
    page.wait_for_timeout(100)
    assert reading(page, beside) == f"(130,251) count = {counts[51, 30]}"
    page.mouse.down()
    page.mouse.move(beside[0] - 96, beside[1])
    page.mouse.up()
    assert reading(page, beside) == f"(131,251) count = {counts[51, 31]}"
    page.click("#fit")
    assert reading(page, centre(page, 100, 99, 99)) == f"(199,200) count = {counts[0, 99]}"


def test_the_pointer_reads_costs_and_each_panel_in_japanese(open_page):
    page = open_page(
        "compare",
        "-",
        "--with",
        "dijkstra",
        "--legend",
        "cost9=a",
        "--rules",
        "bfs",
        "--lang",
        "ja",
        stdin="SaaG\n.##.\n....",
    )
    assert reading(page, centre(page, 3, 1, 0, panel=0)) == "(1,0) クローズ, 経路, 歩数 = 1, 親 (0,0), コスト 9"
    assert reading(page, centre(page, 3, 1, 0, panel=1)) == "(1,0) オープン, g = 90, 親 (0,0), コスト 9"
    assert page.inner_text("#fit") == "全体" and page.get_attribute("html", "lang") == "ja"


@pytest.mark.parametrize("command", ["trace", "audit"])
def test_titles_and_names_stay_text(open_page, command, tmp_path):
    name = "<img src=x onerror=alert(1)>$&.txt"
    shutil.copy(ROOT / "maps/no-route.txt", tmp_path / name)
    assert open_page(command, tmp_path / name).inner_text("h1").startswith(name)
    page = open_page(command, tmp_path / name, "--title", HOSTILE)
    assert page.title() == page.inner_text("h1") == HOSTILE and page.query_selector("img") is None
    assert command != "audit" or name in page.inner_text("table")


def test_a_long_trace_is_thinned_to_a_small_page_that_ends_with_its_verdict(open_page, tmp_path):
    page = open_page("trace", "-", "--rules", "bfs", "--start", "0,0", "--goal", "59,59", stdin=field(60))
    last = page.get_attribute("#slider", "max")
    page.fill("#slider", last)
    assert 1000 < int(last) <= 2000 and page.inner_text("#title").endswith("reachable")
    assert re.fullmatch(r"\(7,31\) closed, steps = 31, parent \(\d,30\)", reading(page, centre(page, 60, 7, 31)))
    assert (tmp_path / "page.html").stat().st_size < 400_000


@pytest.mark.parametrize("start", [(1, 1), (58, 57)])
def test_zooming_by_key_keeps_the_start_in_view(open_page, start):
    page = open_page("reach", "-", "--rules", "bfs", "--start", "{},{}".format(*start), stdin=field(60))
    for _ in range(5):
        page.keyboard.press("+")
    image = screenshot(page.locator("figure canvas"))
    counts = {colour: count for count, colour in image.getcolors(1 << 20)}
    assert counts[ImageColor.getrgb(marks.START.fill)] > 50 * 50


def test_keys_move_a_zoomed_map_and_leave_the_step_alone(open_page):
    page = open_page("trace", "-", "--start", "0,0", "--goal", "39,39", stdin=field(40), address="#view=20,20,96")
    page.mouse.move(*middle(page))
    for key, (across, down) in {"l": (1, 0), "j": (0, 1), "Shift+ArrowLeft": (-1, 0), "k": (0, -1)}.items():
        x, y = point_read(page, middle(page))
        page.keyboard.press(key)
        page.mouse.move(0, 0)
        new_x, new_y = point_read(page, middle(page))
        assert ((new_x > x) - (new_x < x), (new_y > y) - (new_y < y)) == (across, down)
    assert "step 1 " in page.inner_text("#title")


def test_space_plays_after_a_click_and_presses_a_button_that_was_tabbed_to(open_page):
    page = open_page("trace", SAMPLE, "--frame-ms", "60000")
    page.click("#forward")
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Pause" and "step 2 " in page.inner_text("#title")
    page.focus("#forward")
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Play" and "step 3 " in page.inner_text("#title")


def test_the_speed_divides_the_time_of_a_frame(open_page):
    page = open_page("trace", SAMPLE, "--frame-ms", "8000")
    page.clock.install()
    page.click("#play")
    page.clock.run_for(16_000)
    assert "step 3 " in page.inner_text("#title")
    page.select_option("#speed", "4")
    page.clock.run_for(16_000)
    assert "step 11 " in page.inner_text("#title")


def test_the_address_keeps_the_step_the_speed_the_view_and_the_cell(open_page):
    page = open_page("trace", SAMPLE)
    page.fill("#slider", "8")
    page.select_option("#speed", "2")
    page.mouse.click(*centre(page, 9, 6, 5))
    page.click("#zoom-in")
    before = page.locator(".reading").bounding_box()
    reloaded(page, "view=")
    assert re.search(r"#step=9&speed=2&view=[\d.,]+&cell=6,5$", page.url) and page.input_value("#speed") == "2"
    assert page.locator(".reading").bounding_box() == pytest.approx(before, abs=1) and page.is_visible(".zoomed")
    page.goto(page.url.split("#")[0] + "#step=x&speed=0&view=1,NaN,9&cell=99,1&panel=7")
    page.wait_for_selector("#title:has-text('step 1 of')")
    assert page.input_value("#speed") == "1" and not page.is_visible(".reading")


def test_the_ends_have_their_figures_and_a_cell_shows_the_way_back(open_page):
    page, found = open_page("trace", SAMPLE, address="#step=99"), rogue_path.search(rogue_path.load(SAMPLE))
    assert f"The route costs {found.cost}." in page.inner_text("#notes")
    assert reading(page, centre(page, 9, 3, 4)) == "(3,4) start, route, g = 0, h = 30, f = 30"
    goal = f"(13,4) goal, route, g = {found.cost}, h = 0, f = {found.cost}, parent {in_words(found.path[-2])}"
    assert reading(page, centre(page, 9, 13, 4)) == goal
    image, colour = screenshot(page), ImageColor.getrgb(STYLE["wayBack"])

    def is_on_the_way(x, y):
        cell = image.crop((*centre(page, 9, x - 0.2, y - 0.2), *centre(page, 9, x + 0.2, y + 0.2)))
        return colour in {each for _, each in cell.getcolors(1024)}

    clear_of_the_reading = [(x, y) for x in range(4, 9) for y in range(9)]
    assert {at for at in clear_of_the_reading if is_on_the_way(*at)} == set(clear_of_the_reading) & set(found.path)


@pytest.mark.parametrize("rules", ["one-click", "rathena", "greedy"])
def test_the_open_list_is_in_order_and_its_first_node_is_the_next(open_page, rules):
    grid = rogue_path.load(SAMPLE)
    page, steps = open_page("trace", SAMPLE, "--rules", rules), list(rogue_path.trace(grid, rules=rules))
    waiting = {}
    for step, following in zip(steps, [*(each.expanded.cell for each in steps[1:]), grid.cell(grid.goal)], strict=True):
        waiting.pop(step.expanded.cell, None)
        waiting.update((node.cell, node.f) for node in step.registered + step.improved)
        rows = [row.split("\t") for row in page.inner_text("#open tbody").splitlines()]
        assert {row[1]: int(row[-1]) for row in rows} == {in_words(grid.point(at)): f for at, f in waiting.items()}
        assert [int(row[-1]) for row in rows] == sorted(waiting.values())
        assert rows[0][1] == in_words(grid.point(following))
        assert page.inner_text("#why").startswith(f"Next is {rows[0][1]}: ")
        assert ("tied" in page.inner_text("#why")) == (rows[0][-1] == rows[1][-1])
        page.keyboard.press("ArrowRight")
    page.click("#open tbody tr:nth-child(2)")
    assert page.inner_text(".reading").startswith(rows[1][1])


def test_the_searches_of_a_comparison_race_under_one_slider(open_page):
    grid, page = rogue_path.load(TRAP), open_page("compare", TRAP, "--rules", "greedy", "--with", "bfs")
    greedy, bfs = rogue_path.compare(grid, rules=["greedy", rogue_path.load_rules("greedy").changed(algorithm="bfs")])
    quick, slow = (list(rogue_path.trace(grid, rules=each.result.rules)) for each in (greedy, bfs))
    ended = f"greedy: {greedy.result.nodes} nodes, cost {greedy.comparable_cost}"
    captions = page.locator("figcaption")
    assert captions.all_inner_texts() == [ended, f"bfs: {bfs.result.nodes} nodes, cost {bfs.comparable_cost}"]
    for step, first in ((len(quick) + 1, ended), (len(quick), f"greedy: {quick[-1].nodes} nodes")):
        page.fill("#slider", str(step - 1))
        assert page.inner_text("#title").endswith(f"step {step} of {len(slow)}")
        assert captions.all_inner_texts() == [first, f"bfs: {slow[step - 1].nodes} nodes"]
    page.locator("figure canvas").last.click()
    assert page.inner_text("#whose").startswith("bfs") and "steps" in page.inner_text("#open thead")


@pytest.mark.parametrize(("most", "races"), [(88, True), (87, False)])
def test_a_comparison_too_large_to_race_shows_its_outcome(open_page, monkeypatch, most, races):
    monkeypatch.setattr("rogue_path.views.reports.compare.MOST_RACING_NODES", most)
    page = open_page("compare", SAMPLE, "--with", "rathena")
    assert page.is_visible("#slider") == races and page.locator("figcaption").first.inner_text().endswith("cost 34")


def test_a_routes_badge_reads_as_its_click_all_over(open_page):
    text = field(200, {(x, y) for x in range(200) for y in range(200) if x != y and x != y + 1})
    route = rogue_path.route(rogue_path.parse(text), (0, 0), (199, 199))
    page = open_page("route", "-", "--start", "0,0", "--goal", "199,199", stdin=text)
    x, y = centre(page, 200, *route.waypoints[2])
    assert reading(page, (x + 7, y - 7)) == f"{in_words(route.waypoints[2])} click 3"
    assert reading(page, (x + 11, y - 11)).endswith("wall")
    entries = page.locator("#places button")
    assert entries.all_inner_texts() == [f"{n}: {in_words(at)}" for n, at in enumerate(route.waypoints, 1)]
    assert {entry.bounding_box()["height"] for entry in entries.all()} == {44}


def test_the_worst_places_are_ranked_and_lead_to_their_cells(open_page):
    text = field(100, {(x, y) for x in range(10, 90) for y in (30, 70)})
    page, worst = open_page("survey", "-", stdin=text, on=PHONE), rogue_path.survey(rogue_path.parse(text)).worst
    at, count = worst[3]
    page.tap(f"#places button:text-is('4: {in_words(at)} = {count}')")
    assert page.inner_text(".reading") == f"{in_words(at)} worst no. 4, count = {count}"
    assert 0 < page.locator(".reading").bounding_box()["y"] < 720
    page.wait_for_url(re.compile(r"view=[\d.]+,[\d.]+,2\d&"))


@pytest.mark.parametrize(
    "words", ["trace sample", "compare trap", "route dungeon", "survey market", "chase pen --explain --turns 3"]
)
def test_on_a_phone_a_page_fits_its_controls_are_large_and_nothing_jumps(open_page, words):
    command, name, *options = words.split()
    page = open_page(command, ROOT / f"maps/{name}.txt", *options, on=PHONE)
    assert fits_across(page) and least_side_of_a_control(page) >= 44
    places = [page.locator("#fit"), page.locator("figure canvas").last]
    before = [each.bounding_box() for each in places]
    for key in ("Home", "End") if page.is_visible("#slider") else ():
        page.press("#slider", key)
        assert [each.bounding_box() for each in places] == before


def test_the_note_on_numbers_is_there_only_with_the_numbers(open_page):
    assert open_page("trace", SAMPLE, on=PHONE).inner_text("#numbers-note").startswith("Numbers are f")
    page = open_page("trace", MARKET, on=PHONE)
    assert page.inner_text("#numbers-note") == "Zoom in to see the numbers."
    page.tap("#zoom-in")
    page.tap("#zoom-in")
    assert page.inner_text("#numbers-note").startswith("Numbers are f")


def test_a_swipe_scrolls_the_page_and_a_tapped_reading_goes_with_its_cell(open_page):
    page = open_page("trace", SAMPLE, on=PHONE)
    plain = screenshot(page)
    x, y = centre(page, 9, 10, 6)
    page.touchscreen.tap(x, y)
    assert page.inner_text(".reading") == "(10,6) floor"
    on_its_edge = round(x + 10), round(y)
    assert sum(screenshot(page).getpixel(on_its_edge)) < 200 < sum(plain.getpixel(on_its_edge))

    def gap():
        return page.eval_on_selector(
            ".reading", "it => it.getBoundingClientRect().y - it.previousSibling.getBoundingClientRect().y"
        )

    before = gap()
    swipe_up(page, 80)
    page.wait_for_function("() => scrollY > 30")
    assert gap() == pytest.approx(before, abs=0.1) and page.inner_text(".reading") == "(10,6) floor"


def test_a_pinch_zooms_and_a_swipe_then_moves_the_map_before_the_page(open_page):
    page = open_page("trace", "-", "--start", "0,0", "--goal", "29,29", stdin=field(30), on=PHONE)
    x, y = middle(page)
    touch(page, *([(x - gap, y), (x + gap, y)] for gap in range(40, 100, 10)))
    page.wait_for_url(re.compile("view="))
    address = page.url
    swipe_up(page, 60)
    page.wait_for_url(lambda url: url != address)
    assert page.evaluate("scrollY") == 0
    for _ in range(3):
        swipe_up(page, 150)
    assert page.evaluate("scrollY") > 0


@pytest.mark.parametrize("frame", ['src="page.html"', 'sandbox="allow-scripts" srcdoc="{page}"'])
def test_inside_a_wikis_page_it_works_and_leaves_the_wheel_to_the_wiki(open_page, tmp_path, frame):
    page, wiki = open_page("trace", SAMPLE), tmp_path / "wiki.html"
    attributes = frame.format(page=escape((tmp_path / "page.html").read_text(encoding="utf-8")))
    iframe = f'<iframe width="760" height="700" {attributes}></iframe>'
    wiki.write_text(f'<meta charset="utf-8"><p style="height:300px">{iframe}<p style="height:2000px">', "utf-8")
    page.goto(wiki.as_uri())
    inner = page.frames[1]
    inner.wait_for_selector("body.ready")
    inner.click("#forward")
    page.keyboard.press("ArrowRight")
    inner.wait_for_function("() => location.hash === '#step=3'")
    page.evaluate("scrollTo(0, 60)")
    inner.hover("figure canvas")
    page.mouse.wheel(0, -200)
    page.wait_for_function("() => scrollY === 0")
    assert not inner.is_visible(".zoomed") and page.url == wiki.as_uri()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -200)
    inner.wait_for_selector(".zoomed")


def test_a_reading_keeps_off_the_way_back(open_page):
    page = open_page("trace", SAMPLE, address="#step=14")
    for cell, is_below in (((10, 5), True), ((9, 2), False)):
        reading(page, point := centre(page, 9, *cell))
        assert (page.locator(".reading").bounding_box()["y"] > point[1]) == is_below


@pytest.mark.parametrize("words", ["compare --goal 0,0", "trace --goal 0,0", "trace --steps none --crop 9,1,14,7"])
def test_a_search_with_no_step_to_show_has_its_outcome_and_no_slider(open_page, words):
    page = open_page(*words.split(), SAMPLE)
    assert not page.is_visible("#slider") and re.search("goal blocked|reachable", page.inner_text("body"))
