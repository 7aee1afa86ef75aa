"""SVG pictures, read back cell by cell and checked against the results that they show."""

import random
import re
from xml.etree import ElementTree

import pytest
from support.helpers import ROOT
from support.pictures import HOSTILE, MARKET, drawn, field

import rogue_path
from rogue_path.views.reports.audit_places import NEAREST
from rogue_path.views.scene import costs, marks


class Picture:
    """Places are columns and rows from a board's top left."""

    def __init__(self, *words, stdin=None):
        self.root = ElementTree.fromstring(drawn(*words, stdin=stdin))
        self.boards = self.root.findall("{*}g[@class='cells']")
        self.texts = [text.text for text in self.root.findall("{*}text")]

    def colour(self, paint):
        pattern = re.fullmatch(r"url\(#(\w+)\)", paint)
        return self.root.find(f".//{{*}}pattern[@id='{pattern[1]}']/{{*}}rect").get("fill") if pattern else paint

    def cells(self, number=0):
        ground = self.boards[number].find("{*}rect")
        width, height = int(ground.get("width")), int(ground.get("height"))
        colours = {(x, y): self.colour(ground.get("fill")) for x in range(width) for y in range(height)}
        for path in self.boards[number].findall("{*}path"):
            if path.get("opacity") is None:
                colours |= dict.fromkeys(stroked(path), self.colour(path.get("stroke")))
        return colours

    def showing(self, mark, number=0):
        return {at for at, colour in self.cells(number).items() if colour == mark.fill}

    def place(self, x, y):
        left, top, size = map(int, re.findall(r"\d+", self.boards[0].get("transform")))
        return (int(x) - left) // size, (int(y) - top) // size

    def numbers(self, sizes=range(10, 99)):
        """Ranks are set smaller."""
        cells, sized = (
            self.cells(),
            (text for text in self.root.findall("{*}text") if int(text.get("font-size")) in sizes),
        )
        texts = ((self.place(text.get("x"), text.get("y")), text.text) for text in sized)
        return {at: text for at, text in texts if at in cells}

    def lines(self):
        lines = self.root.findall("{*}polyline")
        return [[self.place(*point.split(",")) for point in line.get("points").split()] for line in lines]


def stroked(path):
    x = y = 0
    for across, down, length in (map(int, run) for run in re.findall(r"m(-?\d+) (\d+)h(\d+)", path.get("d"))):
        x, y = x + across + length, y + down
        yield from ((column, y) for column in range(x - length, x))


@pytest.mark.parametrize("side", [7, 200])
def test_every_cell_of_a_random_map(side):
    rng = random.Random(side)
    rows = ["".join(rng.choices("..#~", k=side + 3)) for _ in range(side)]
    fills = {".": marks.FLOOR.fill, "#": marks.WALL.fill, "~": marks.GAP.fill}
    expected = {(x, y): fills[cell] for y, row in enumerate(rows) for x, cell in enumerate(row)}
    assert Picture("show", "-", stdin="\n".join(rows)).cells() == expected


def test_reach_and_spots():
    grid = rogue_path.load(MARKET)
    picture = Picture("reach", MARKET, "--explain")
    assert picture.showing(marks.REACHED) == set(rogue_path.reach(grid).cells) - {grid.start}
    assert picture.showing(marks.UNREACHED) == set(rogue_path.explain(grid).node_limit) - {grid.goal}
    spots = set(rogue_path.spots(grid, (18, 8), rogue_path.Rules(max_nodes=9)).cells)
    assert Picture("spots", MARKET, "--monster", "18,8", "--set", "max_nodes=9").showing(marks.SPOT) == spots != set()


def test_a_survey_has_every_count_and_rings_the_worst_cells():
    found, picture = (
        rogue_path.survey(rogue_path.load(MARKET), "one-way"),
        Picture("survey", MARKET, "--metric=one-way"),
    )
    counts = {(x, y): str(count) for y, row in enumerate(found.counts) for x, count in enumerate(row) if count >= 0}
    assert picture.numbers() == counts
    rings = {picture.place(ring.get("cx"), ring.get("cy")) for ring in picture.root.findall("{*}circle")}
    assert rings == {at for at, _ in found.worst} and "the worst cells" in picture.texts
    assert picture.numbers(sizes=[9]) == {(x + 1, y): str(rank) for rank, ((x, y), _) in enumerate(found.worst, 1)}
    listed = [f"{rank}: ({x},{y}) = {count}" for rank, ((x, y), count) in enumerate(found.worst, 1)]
    assert all(any(entry in text for text in picture.texts) for entry in listed)


def test_a_trace_has_each_nodes_f_and_the_route():
    grid = rogue_path.load(ROOT / "maps/sample.txt")
    traced, picture = rogue_path.trace(grid), Picture("trace", ROOT / "maps/sample.txt")
    f = {grid.point(node.cell): str(node.f) for step in traced for node in step.registered + step.improved}
    assert picture.numbers() == {**f, grid.start: "30"} and "The route costs 34." in picture.texts
    assert picture.lines() == [traced.result.path]


def test_compare_has_a_board_for_each_search():
    grid, picture = (
        rogue_path.load(ROOT / "maps/trap.txt"),
        Picture("compare", ROOT / "maps/trap.txt", "--with", "shortest"),
    )
    assert len(picture.boards) == 2 and picture.showing(marks.ROUTE, 0) == set()
    assert picture.showing(marks.ROUTE, 1) == set(rogue_path.search(grid, rules="shortest").path[1:-1])
    assert "one-click: 61 nodes, node limit" in picture.texts and "route" in picture.texts


def test_terrain_costs_and_the_numbers_of_clicks():
    picture = Picture("show", "-", "--legend", "cost3=a,cost20=b", stdin="..a.\n.bb.")
    mud = picture.boards[0].findall(f"{{*}}path[@stroke='{costs.MUD}']")
    assert [set(stroked(path)) for path in mud] == [{(2, 0)}, {(1, 1), (2, 1)}]
    assert picture.numbers() == {(2, 0): "3", (1, 1): "20", (2, 1): "20"} and "cost 20" in picture.texts
    clicks = rogue_path.route(rogue_path.load(ROOT / "maps/dungeon.txt")).waypoints
    first, (x, y) = clicks
    assert Picture("route", ROOT / "maps/dungeon.txt").numbers() == {
        first: "1",
        (x + 1, y - 1): "2",
    }  # which is beside G


def test_the_heading_names_the_map_without_its_folders_and_the_rules_once():
    assert Picture("show", MARKET).texts[0] == "market.txt"
    texts = Picture("reach", MARKET, "--rules", "ragnarok", "--wall", "1,1").texts
    assert texts[0] == "market.txt, edited (rules: ragnarok)" and "Rules: ragnarok" not in texts
    texts = Picture("reach", MARKET, "--rules", "ragnarok", "--title", "Market").texts
    assert texts[0] == "Market" and "Rules: ragnarok" in texts
    assert Picture("reach", MARKET, "--title", "").texts[0].startswith("One click from")
    assert Picture("reach", MARKET, "--lang", "ja").texts[0] == "market.txt(ルール:one-click)"


def test_a_title_stays_text():
    picture = Picture("reach", MARKET, "--title", HOSTILE + "\x00\x1b\udcff")
    assert picture.texts[0] == HOSTILE + r"\x00\x1b\udcff" and not picture.root.findall(".//{*}script")


@pytest.mark.parametrize("title", ["word " * 80, "語" * 200, "W" * 200], ids=["words", "Japanese", "one word"])
def test_a_long_title_is_wrapped_and_loses_nothing(title):
    plain, picture = Picture("show", "-", stdin="..\n.."), Picture("show", "-", "--title", title, stdin="..\n..")
    lines = [text.text for text in picture.root.findall("{*}text[@font-size='18']")]
    assert len(lines) > 3 and "".join(lines).replace(" ", "") == title.replace(" ", "")
    assert picture.root.get("width") == plain.root.get("width")


def test_a_crop_shows_the_same_cells_and_a_key_to_only_those():
    whole, part = Picture("reach", MARKET, "--explain"), Picture("reach", MARKET, "--explain", "--crop", "9,5,2,1")
    assert part.cells() == {
        (x - 2, y - 1): fill for (x, y), fill in whole.cells().items() if 2 <= x <= 9 and 1 <= y <= 5
    }
    assert "gap" in whole.texts and "gap" not in part.texts


def test_a_crop_may_show_more_than_the_result_would():
    words = "trace", "-", "--start", "5,5", "--goal", "50,50", "--set", "max_distance=none"
    assert Picture(*words, stdin=field(60, {(55, 3)})).showing(marks.GOAL) == set()
    picture = Picture(*words, "--crop", "1,2,59,59", stdin=field(60, {(55, 3)}))
    assert [picture.showing(mark) for mark in (marks.START, marks.GOAL, marks.WALL)] == [
        {(4, 3)},
        {(49, 48)},
        {(54, 1)},
    ]


def test_a_route_that_leaves_a_crop_is_not_joined_across_it():
    picture = Picture("trace", "-", "--crop", "0,0,2,1", stdin="S#G\n.#.\n...")
    assert picture.lines() == [[(0, 0), (0, 1)], [(2, 1), (2, 0)]]


def test_the_key_has_the_clicks_if_any_is_in_view():
    words = "route", "-", "--set", "max_distance=3"
    assert "the clicks, in order" in Picture(*words, "--crop", "5,0,7,0", stdin="S........G").texts
    assert "the clicks, in order" not in Picture(*words, "--crop", "4,0,5,0", stdin="S........G").texts


def test_a_crop_of_a_large_survey_has_its_counts():
    counts = rogue_path.survey(rogue_path.parse(field(81)), jobs=1).counts
    numbers = Picture("survey", "-", "--crop", "78,1,80,2", stdin=field(81)).numbers()
    assert numbers == {(x, y): str(counts[y + 1, x + 78]) for x in range(3) for y in range(2)}


@pytest.mark.parametrize(
    ("side", "crop", "has_locator"), [(40, "1,1,9,9", False), (41, "1,1,9,9", True), (41, "0,0,40,40", False)]
)
@pytest.mark.parametrize("command", [["show"], ["reach", "--start", "2,2"]], ids=["show", "reach"])
def test_only_a_part_of_a_large_map_has_a_locator(command, side, crop, has_locator):
    picture = Picture(*command, "-", "--crop", crop, stdin=field(side, {(30, 20)}))
    assert len(picture.boards) == 1 + has_locator
    if has_locator:
        assert picture.showing(marks.WALL, 1) == {(30, 20)}
        sides = [
            re.match(r"M(\d+) (\d+)", path.get("d")).groups()
            for path in picture.root.findall(f"{{*}}path[@fill='{marks.GOAL.fill}']")
        ]
        picture.boards.reverse()
        assert {picture.place(x, y) for x, y in sides} == {(0, 0), (0, 10), (0, 1), (10, 1)}


def test_an_audit_has_a_board_for_each_place():
    picture = Picture("audit", ROOT / "maps/no-route.txt", ROOT / "maps/sample.txt")
    (finding,) = rogue_path.audit(ROOT / "maps/no-route.txt").findings
    assert len(picture.boards) == 1 and picture.showing(NEAREST) == {finding.nearest}
    assert picture.place(*map(picture.root.find("{*}circle").get, ("cx", "cy"))) == finding.at
    assert "No findings." in Picture("audit", ROOT / "maps/sample.txt").texts


@pytest.mark.parametrize("kind", ["svg", "html"])
def test_a_survey_of_400_by_400_cells_of_noise_is_under_a_megabyte(kind):
    rng = random.Random(1)
    noise = "\n".join("".join(rng.choices(".#~", (8, 1, 1), k=400)) for _ in range(400))
    assert 200_000 < len(drawn("survey", "-", "--set", "max_nodes=20", kind=kind, stdin=noise)) < 1_000_000
