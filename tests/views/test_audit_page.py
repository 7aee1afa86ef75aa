"""The page of an audit, in a browser, and its one picture."""

import re
import shutil
from dataclasses import replace

import pytest
from PIL import ImageColor
from support.audited import server
from support.browser import LEFT, PHONE, TOP, fits_across, least_side_of_a_control, reloaded, screen, screenshot
from support.helpers import ROOT
from support.pictures import drawn

import rogue_path
from rogue_path.auditing.highlights import Look
from rogue_path.auditing.kinds import CHECKS
from rogue_path.views.locale import Language
from rogue_path.views.reports import audit_pictures
from rogue_path.views.reports.audit_places import MARKS_BY_LOOK, NEAREST, place_scene
from rogue_path.views.scene import marks

SERVER = ROOT / "maps/.server"
FINDINGS = rogue_path.audit(SERVER).findings
MANY = "\n".join(["S" + "." * 139, *["#" * 140, "M#" * 70] * 3])


def column(page, number):
    return page.locator(f".row td:nth-child({number})").all_inner_texts()


def messages(page):
    return [text.splitlines()[0] for text in page.locator(".row td:last-child").all_inner_texts()]


def opened_picture(page):
    page.locator(".row", has_text=re.compile(r"\(\d+,\d+\)")).first.click()
    page.wait_for_selector("canvas.place[role]")
    return screenshot(page.locator("canvas.place"))


def test_the_gravest_come_first_in_counted_groups_of_compact_rows(open_page):
    page = open_page("audit", SERVER)
    assert sorted(messages(page)) == sorted(finding.message for finding in FINDINGS)
    assert column(page, 1) == [finding.severity for finding in FINDINGS] and len(set(column(page, 1))) > 1
    pairs = [f"{severity}: {kind}" for severity, kind in zip(column(page, 1), column(page, 2), strict=True)]
    groups = [text.strip() for text in page.locator(".group").all_inner_texts()]
    assert groups == [f"{pair} ({pairs.count(pair)})" for pair in dict.fromkeys(pairs)]
    assert f"error ({column(page, 1).count('error')})" in page.inner_text("#severity")
    assert max(row.bounding_box()["height"] for row in page.locator(".row").all()) < 120
    assert page.locator("canvas").count() == 0 and "Server" not in page.inner_text("thead")


def test_a_heading_sorts_and_groups_by_its_column_and_again_reverses(open_page):
    page = open_page("audit", SERVER)
    in_order = [f"{file}:{line}" for file, line in sorted((each.file, each.line) for each in FINDINGS)]
    page.click("th :text('File')")
    assert column(page, 4) == in_order and page.locator(".group").count() == len({each.file for each in FINDINGS})
    page.click("th :text('File')")
    reloaded(page, "sort=-4")
    assert column(page, 4) == in_order[::-1] and page.inner_text("[aria-sort=descending]") == "File"


def test_the_filter_takes_a_kinds_name_and_a_place_as_scripts_write_it_and_outlives_a_reload(open_page):
    page = open_page("audit", SERVER)
    found = next(each for each in FINDINGS if each.kind == "arrival_blocked")
    x, y = found.at
    for words in (f"{found.map},{x},{y}", f"{found.map}, {x}, {y}", f"{found.map.upper()} ({x},{y})"):
        page.fill("#filter", words)
        assert messages(page) == [found.message] and page.inner_text("#count") == f"1 / {len(FINDINGS)}"
    page.fill("#filter", "boss_spots")
    page.select_option("#severity", "note")
    reloaded(page, "filter=boss_spots&severity=note")
    assert messages(page) == [each.message for each in FINDINGS if each.kind == "boss_spots"] != []
    page.select_option("#kind", "boss_spots")
    page.fill("#filter", "arrival_blocked")
    assert messages(page) == []
    page.goto(page.url.split("#")[0] + "#kind=none&sort=99")
    page.wait_for_selector(f"#count:text-is('{len(FINDINGS)} / {len(FINDINGS)}')")


def test_each_row_names_its_server_where_there_are_several(open_page, tmp_path):
    for folder in ("old", "new"):
        shutil.copytree(SERVER, tmp_path / folder / "ro")
    page = open_page("audit", tmp_path / "old/ro", tmp_path / "new/ro")
    assert sorted(column(page, 3)) == ["new/ro"] * len(FINDINGS) + ["old/ro"] * len(FINDINGS)


def test_on_a_phone_rows_and_pictures_fit(open_page):
    page = open_page("audit", SERVER, on=PHONE)
    opened_picture(page)
    assert fits_across(page) and least_side_of_a_control(page) >= 44
    box = page.locator(".picture").bounding_box()
    assert box["x"] + box["width"] <= 390 and box["y"] + box["height"] <= 720


def test_many_findings_come_a_hundred_at_a_time_under_a_filter_that_stays_in_view(open_page, tmp_path):
    page = open_page("audit", "-", "--set", "cut_corners=false", stdin=MANY)
    assert page.inner_text("#count") == "210 / 210" and (tmp_path / "page.html").stat().st_size < 80_000
    for shown in (100, 200):
        assert page.locator(".row").count() == shown
        page.click(f"button:text-is('Show more ({210 - shown})')")
    assert page.evaluate("scrollY") > 2000 and 0 <= page.locator("#filter").bounding_box()["y"] < 20
    page.press(".group", "Enter")
    assert page.locator(".row").count() == 0
    page.fill("#filter", "at (138,6);")
    assert page.locator(".row").count() == 1


def test_a_row_opens_to_the_terrain_round_its_place_and_a_locator(open_page):
    rows = ["." * 40] * 20 + ["." * 20 + "#~#" + "." * 17, "." * 20 + "#G#" + "." * 17, "." * 20 + "###" + "." * 17]
    page = open_page("audit", "-", stdin="\n".join(["S" + "." * 39, *rows, *["." * 40] * 16]))
    image = opened_picture(page)

    def painted(mark):
        cells = ((x, y) for x in range(15) for y in range(15))
        fill = ImageColor.getrgb(mark.fill)
        return {(x + 14, y + 14) for x, y in cells if image.getpixel((LEFT + 20 * x + 4, TOP + 20 * y + 3)) == fill}

    assert painted(marks.GAP) == {(21, 21)}
    assert {(20, 21), (22, 21), (20, 23)} <= painted(marks.WALL) <= {(x, y) for x in (20, 21, 22) for y in (21, 22, 23)}
    locator, frame = screenshot(page.locator(".locator")), ImageColor.getrgb(marks.GOAL.fill)
    framed = [(x, y) for x in range(160) for y in range(160) if locator.getpixel((x, y)) == frame]
    assert (*min(framed), *max(framed)) == pytest.approx((4 * 14, 4 * 14, 4 * 29, 4 * 29), abs=2)
    page.click(".row")
    assert page.locator("canvas").count() == 0


@pytest.mark.parametrize(
    ("at", "is_framed"), [((3, 57), True), ((3, 56), False), ((130, 70), True), ((500, 500), False)]
)
def test_the_nearest_floor_is_in_the_frame_unless_it_is_very_far_off(at, is_framed):
    grid = rogue_path.parse("\n".join("#" * 90 + ("." if y == 70 else "#") + "#" * 29 for y in range(120)))
    finding = replace(next(each for each in FINDINGS if each.nearest), at=at, nearest=(90, 70))
    board = place_scene(Language.ENGLISH, finding, at, grid).board
    assert board.shows(NEAREST) == is_framed and board.shows(marks.RING) == grid.is_on_map(at)


@pytest.mark.parametrize(("most", "shown"), [(12, 2), (1, 1)])
def test_a_picture_has_one_place_for_a_kind_on_a_map_with_its_words(monkeypatch, tmp_path, most, shown):
    monkeypatch.setattr(audit_pictures, "MOST_PANELS", most)
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("S#M#M")
    texts = re.findall(r">([^<]+)</text>", drawn("audit", tmp_path).decode())
    captions = [text for text in texts if re.fullmatch(r"\d\. \S+ \(.*\)", text)]
    assert captions == ["1. a.txt (2,0)", "2. b.txt (2,0)"][:shown] * 2  # over the panels, and over their notes
    assert any(text.startswith("a.txt:1: error: no route") for text in texts)
    assert f"Not shown: {4 - shown} findings. A page in HTML has all." in texts


FAULTS = """\
town,1,1,0|warp|in|0,0,cave,10,2
town,9,1,4|script|One|100,{}
town,9,1,4|script|Two|100,{}
keep,15,10,2,2|monster|Slime|1001,1
town,2,8,0|warp|a|0,0,gone,1,1
town,4,8,0|warp|b|0,0,gone,2,2
town,6,8,0|warp|c|0,0,gone,3,3
"""


def options(page, name):
    return page.locator(f"#{name} option").all_inner_texts()[1:]


def test_a_row_says_what_to_do_and_opens_to_its_kinds_explanation(open_page):
    page = open_page("audit", SERVER)
    assert sorted(page.locator(".advice").all_inner_texts()) == sorted(finding.fix for finding in FINDINGS)
    page.select_option("#kind", "arrival_blocked")
    page.press(".row", "Enter")
    assert page.inner_text(".details p") == " ".join(CHECKS["arrival_blocked"].explanation())
    assert "the nearest floor in a straight line" in page.inner_text(".details .key")


@pytest.mark.parametrize(
    ("kind", "read"),
    [
        ("trap", r"\(10,2\) the island"),
        ("spawn_blocked", r"\(15,10\) the area, not floor"),
        ("overlap", r"\(9,1\) .*One.*Two"),
    ],
)
def test_a_picture_shows_the_fault_and_the_keys_read_it(open_page, tmp_path, kind, read):
    page = open_page(
        "audit", server(tmp_path / "ro", "hercules", FAULTS.replace("1001,1", "1001,1,0,0")), address=f"#kind={kind}"
    )
    opened_picture(page)
    page.press("canvas.place", "ArrowDown")
    assert re.match(read, page.inner_text(".reading"))


def test_the_picture_of_a_large_island_holds_all_of_it_and_no_other_floor():
    grid = rogue_path.parse(
        "\n".join(["S" + "." * 79, "#" * 80, "M" + "." * 59 + "#" + "." * 19, *["." * 60 + "#" + "." * 19] * 40])
    )
    finding = next(each for each in rogue_path.audit(grid).findings if each.at == (0, 2))
    board = place_scene(Language.ENGLISH, finding, finding.at, grid).board
    shaded = {
        grid.point(board.cell(at))
        for at, code in enumerate(board.codes)
        if board.marks[code] == MARKS_BY_LOOK[Look.SHADED]
    }
    assert shaded == {(x, y) for x in range(60) for y in range(2, 43)} - {(0, 2)}


def test_findings_of_one_cause_are_folded_under_the_first(open_page, tmp_path):
    page = open_page("audit", server(tmp_path / "ro", "rathena", FAULTS), "--only", "unknown_map")
    assert column(page, 4) == ["npc/a.txt:5"] and page.inner_text("#count") == "3 / 3"
    page.click("button:text-is('More of the same cause (2)')")
    assert column(page, 4) == ["npc/a.txt:5", "npc/a.txt:6", "npc/a.txt:7"]
    page.locator(".row").last.click()
    reloaded(page, "open=3")
    assert page.inner_text(".row[aria-expanded=true] td:nth-child(4)") == "npc/a.txt:7"


def test_the_map_and_the_file_are_choices_whose_counts_follow_the_others(open_page, tmp_path):
    for name, rows in (("geffen.txt", "S#M#M"), ("in_geffen.txt", "S#M"), ("other.txt", "S#G")):
        (tmp_path / "maps").mkdir(exist_ok=True)
        (tmp_path / "maps" / name).write_text(rows)
    page = open_page("audit", tmp_path / "maps")
    assert options(page, "map") == options(page, "file") == ["geffen.txt (2)", "in_geffen.txt (1)", "other.txt (1)"]
    page.fill("#filter", "geffen")
    assert options(page, "map") == ["geffen.txt (2)", "in_geffen.txt (1)"]
    page.select_option("#map", "geffen.txt")
    assert options(page, "file") == ["geffen.txt (2)"] and options(page, "severity") == ["error (2)"]
    assert len(options(page, "map")) == 2 and len(messages(page)) == 2


@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_address_works_in_either_language_and_keeps_the_opened_row(open_page, language):
    page = open_page("audit", SERVER, "--lang", language, address="#severity=error")
    assert len(messages(page)) == sum(each.severity == "error" for each in FINDINGS) < len(FINDINGS)
    page.goto(page.url.split("#")[0] + "#kind=arrival_blocked")
    page.wait_for_selector(f"#count:text-is('1 / {len(FINDINGS)}')")
    page.click(".row")
    reloaded(page, "kind=arrival_blocked&open=")
    page.wait_for_selector("canvas.place[role]")


@pytest.mark.parametrize("size", [(720, 390), (901, 600), (320, 600)])
def test_the_table_fits_across_with_long_names(open_page, tmp_path, size):
    file = tmp_path / ("a_very_long_name_" * 5 + ".txt")
    file.write_text("S#M")
    page = open_page("audit", file, on=screen(*size))
    opened_picture(page)
    assert fits_across(page)
