"""Pages, opened in headless Chromium. Every test also shows that its page asks for nothing and logs no error."""

import io
import re
import shutil

import pytest
from PIL import Image, ImageColor
from support.helpers import ROOT
from support.pictures import HOSTILE, MARKET, drawn, field

import rogue_path
from rogue_path.views.scene import marks

SAMPLE = ROOT / "maps/sample.txt"
# The canvas's margins, for its axes.
LEFT, TOP, BELOW = 40, 1, 24
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture
def open_page(browser, tmp_path):
    page, file = browser.new_page(offline=True), tmp_path / "page.html"
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("dialog", complaints.append)

    def opened(*words, stdin=None):
        file.write_bytes(drawn(*words, kind="html", stdin=stdin))
        page.goto(file.as_uri())
        page.wait_for_selector("body.ready")
        return page

    yield opened
    page.close()
    assert set(requests) == {file.as_uri()} and complaints == []


def centre(page, rows, column, row, panel=0):
    """Of a cell, while the whole board is in view."""
    box = page.locator("figure canvas").nth(panel).bounding_box()
    size = (box["height"] - TOP - BELOW) / rows
    return box["x"] + LEFT + (column + 0.5) * size, box["y"] + TOP + (row + 0.5) * size


def reading(page, point):
    page.mouse.move(*point)
    return page.inner_text("#reading") if page.is_visible("#reading") else None


def cells_painted(page, grid, mark):
    """From a screenshot, a little off each cell's centre."""
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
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
        assert f"step {step.number}, around ({x},{y})" in page.inner_text("#title")
        assert cells_painted(page, grid, marks.EXPANDED) == {(x, y)}
        assert reading(page, centre(page, grid.height, x, y)) == f"({x},{y}) expanded, f = {step.expanded.f}"
        page.mouse.move(0, 0)
    x, y = grid.point(steps[11].expanded.cell)
    assert reading(page, centre(page, grid.height, x, y)) == f"({x},{y}) floor"
    page.keyboard.press("ArrowRight")
    assert "step 5," in page.inner_text("#title")
    page.click("#back")
    assert "step 4," in page.inner_text("#title")


def test_play_runs_to_the_last_turn_and_stops(open_page):
    pen = ROOT / "maps/pen.txt"
    page = open_page("chase", pen, "--kind", "rain", "--turns", "6", "--frame-ms", "20")
    assert page.inner_text("#title") == "Turn 0"
    page.click("#play")
    page.wait_for_selector("#title:text-is('Turn 6')")
    assert page.inner_text("#play") == "Play" and page.input_value("#slider") == "6"
    x, y = rogue_path.chase(rogue_path.load(pen), turns=6, kind="rain")[-1].monsters[0].at
    assert reading(page, centre(page, 11, x, y)) == f"({x},{y}) rain"


def test_a_map_is_painted_cell_by_cell_in_both_schemes(open_page):
    page, grid = open_page("reach", MARKET, "--explain"), rogue_path.load(MARKET)
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert cells_painted(page, grid, marks.REACHED) == set(rogue_path.reach(grid).cells) - {grid.start}
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2 and page.query_selector("#slider") is None
    assert [entry for entry in page.locator("#key li").all_inner_texts() if entry.endswith(": 0")] == []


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
    assert reading(page, centre(page, 3, 1, 0, panel=0)) == "(1,0) 経路, コスト 9"
    assert reading(page, centre(page, 3, 1, 0, panel=1)) == "(1,0) 登録したセル, コスト 9"
    assert page.inner_text("#fit") == "全体" and page.get_attribute("html", "lang") == "ja"


@pytest.mark.parametrize("command", ["trace", "audit"])
def test_titles_and_names_stay_text(open_page, command, tmp_path):
    name = "<img src=x onerror=alert(1)>$&.txt"
    shutil.copy(ROOT / "maps/no-route.txt", tmp_path / name)
    assert open_page(command, tmp_path / name).inner_text("h1").startswith(name)
    page = open_page(command, tmp_path / name, "--title", HOSTILE)
    assert page.title() == page.inner_text("h1") == HOSTILE and page.query_selector("img") is None
    assert command != "audit" or name in page.inner_text("tbody")


def test_an_audit_is_one_table_filtered_by_kind_and_by_words(open_page):
    server = ROOT / "maps/.server"
    findings, page = rogue_path.audit(server).findings, open_page("audit", server)

    def shown():
        return page.locator("tbody tr:visible td:nth-child(3)").all_inner_texts()

    assert shown() == [finding.message for finding in findings]
    assert page.locator("canvas.place").count() == sum(finding.at is not None for finding in findings) > 1
    page.select_option("#group", "arrival blocked")
    assert shown() == [finding.message for finding in findings if finding.kind == "arrival_blocked"] != []
    page.select_option("#group", "")
    page.fill("#search", f"{findings[-1].subject.upper()}  :{findings[-1].line}")
    assert shown() == [findings[-1].message] and page.inner_text("#count") == f"1 / {len(findings)}"


def test_an_audit_of_many_findings_is_small_and_draws_a_place_from_its_map(open_page, tmp_path):
    rows = ["S" + "." * 139, *["#" * 140, "M#" * 70] * 30]
    page = open_page("audit", "-", "--set", "cut_corners=false", stdin="\n".join(rows))
    assert page.inner_text("#count") == "2100 / 2100" and (tmp_path / "page.html").stat().st_size < 2100 * 100
    assert page.locator("tbody tr").count() == 500
    page.keyboard.press("End")
    page.wait_for_selector("tbody tr:nth-child(1000)")
    page.fill("#search", "at (138,60);")
    assert page.inner_text("#count") == "1 / 2100"
    page.wait_for_function("() => document.querySelector('canvas.place').width > 0")


def test_a_place_shows_the_terrain_round_it(open_page):
    rows = ["." * 40] * 20 + ["." * 20 + "#~#" + "." * 17, "." * 20 + "#G#" + "." * 17, "." * 20 + "###" + "." * 17]
    text = "\n".join(["S" + "." * 39, *rows, *["." * 40] * 20])
    page, grid = open_page("audit", "-", stdin=text), rogue_path.parse(text)
    page.wait_for_function("() => document.querySelector('canvas.place').width > 0")
    image = Image.open(io.BytesIO(page.locator("canvas.place").screenshot())).convert("RGB")

    def painted(mark):
        cells = ((x, y) for x in range(15) for y in range(15))
        fill = ImageColor.getrgb(mark.fill)
        return {(x + 14, y + 15) for x, y in cells if image.getpixel((LEFT + 14 * x + 2, TOP + 14 * y + 2)) == fill}

    assert grid.goal == (21, 22) and painted(marks.GAP) == {(21, 21)}
    assert {(20, 21), (22, 21), (20, 23)} <= painted(marks.WALL) <= {(x, y) for x in (20, 21, 22) for y in (21, 22, 23)}


def test_a_long_trace_is_thinned_to_a_small_page_that_ends_with_its_verdict(open_page, tmp_path):
    page = open_page("trace", "-", "--rules", "bfs", "--start", "0,0", "--goal", "59,59", stdin=field(60))
    last = page.get_attribute("#slider", "max")
    page.fill("#slider", last)
    assert 1000 < int(last) <= 2000 and page.inner_text("#title").endswith("reachable")
    assert re.fullmatch(r"\(7,31\) closed, steps = 31", reading(page, centre(page, 60, 7, 31)))
    assert (tmp_path / "page.html").stat().st_size < 200_000
