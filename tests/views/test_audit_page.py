"""The page of an audit, in a browser."""

from PIL import ImageColor
from support.browser import LEFT, TOP, screenshot
from support.helpers import ROOT

import rogue_path
from rogue_path.views.scene import marks


def test_an_audit_is_one_table_filtered_by_kind_and_by_words(open_page):
    server = ROOT / "maps/.server"
    findings, page = rogue_path.audit(server).findings, open_page("audit", server)

    def shown():
        return page.locator("tbody tr:visible td:nth-child(3)").all_inner_texts()

    assert shown() == [f"{finding.message} [{finding.severity}]" for finding in findings]
    assert page.locator("canvas.place").count() == sum(finding.at is not None for finding in findings) > 1
    page.select_option("#group", "arrival blocked")
    assert (
        shown()
        == [f"{finding.message} [{finding.severity}]" for finding in findings if finding.kind == "arrival_blocked"]
        != []
    )
    page.select_option("#group", "")
    page.fill("#search", f"{findings[-1].subject.upper()}  :{findings[-1].line}")
    assert (
        shown() == [f"{findings[-1].message} [{findings[-1].severity}]"]
        and page.inner_text("#count") == f"1 / {len(findings)}"
    )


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
    image = screenshot(page.locator("canvas.place"))

    def painted(mark):
        cells = ((x, y) for x in range(15) for y in range(15))
        fill = ImageColor.getrgb(mark.fill)
        return {(x + 14, y + 15) for x, y in cells if image.getpixel((LEFT + 14 * x + 2, TOP + 14 * y + 2)) == fill}

    assert grid.goal == (21, 22) and painted(marks.GAP) == {(21, 21)}
    assert {(20, 21), (22, 21), (20, 23)} <= painted(marks.WALL) <= {(x, y) for x in (20, 21, 22) for y in (21, 22, 23)}
