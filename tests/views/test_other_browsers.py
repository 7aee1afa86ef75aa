"""Each kind of page, briefly, in Firefox and in WebKit. Both are driven by WebDriver's commands."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from support.helpers import ROOT
from support.pictures import drawn

DOWN, RIGHT = "\ue015", "\ue014"
WAIT_SECONDS = 30
COLOURS_ON_A_MAP = """
const canvas = document.querySelector("figure canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Set(new Uint32Array(data.buffer)).size;
"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox(folder):
    """Debian has no geckodriver, so Firefox is driven by Mozilla's own client."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    options = {"headless": True, "port": 0, "workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
    driver = marionette.Marionette(bin=program("firefox-esr", "firefox"), **options)
    try:
        driver.start_session()
        driver.timeout.implicit = WAIT_SECONDS
        yield driver, driver.navigate
    finally:
        driver.cleanup()


@contextmanager
def webkit(_):
    """WebKitGTK needs a screen, so it is given a virtual one."""
    webdriver = pytest.importorskip("selenium.webdriver")
    path, words = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(path, env=environment)) as driver:
                driver.implicitly_wait(WAIT_SECONDS)
                yield driver, driver.get
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a command's page, and gives a function that finds an element of it. In the end a map must be painted."""
    driver, go_to = browser

    def find(selector):
        return driver.find_element("css selector", selector)

    def visited(command, map, *words, address=""):
        (tmp_path / "page.html").write_bytes(drawn(command, ROOT / "maps" / map, *words, kind="html"))
        go_to((tmp_path / "page.html").as_uri() + address)
        find("body.ready")
        return find

    yield visited
    assert driver.execute_script(COLOURS_ON_A_MAP) > 10


def test_a_trace_steps_and_its_cursor_reads_a_node(visit):
    find = visit("trace", "sample.txt")
    find("#forward").click()
    find("figure canvas").send_keys(DOWN + RIGHT)
    assert "step 2 of 16" in find("#title").text and find(".kept").text.startswith("(4,4) expanded, g = 3, h = 27")


def test_a_comparison_opens_at_its_address(visit):
    find = visit("compare", "sample.txt", "--with", "bfs", address="#panel=2&cell=4,4&view=4,4,60")
    assert "steps = 1" in find("figure:last-child .zoomed ~ .kept").text and find("#whose").text.startswith("bfs")


def test_a_chase_plays_to_its_end(visit):
    find = visit("chase", "pen.txt", "--turns", "3", "--frame-ms", "20")
    find("#play").click()
    assert find("#slider[aria-valuetext='Turn 3']") and find("#notes").text.startswith("The player is alive")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("route dungeon.txt", "click 1"),
        ("survey market.txt", "worst no. 1"),
        ("show .server:town --scripts", "to_cave"),
    ],
)
def test_a_list_leads_to_its_first_cell(visit, words, said):
    find = visit(*words.split())
    find("#next").click()
    assert said in find(".kept").text


def test_an_audit_filters_and_opens_a_row(visit):
    find = visit("audit", ".server", address="#kind=arrival_blocked")
    assert find("#count").text.startswith("1 / ")
    find(".row td").click()
    find("canvas.place[role]").send_keys(DOWN)
    assert find(".kept").text == "(4,3) wall"
