import pytest
from support.archives import gat, rsw, write_archive
from support.audited import CAVE, TOWN, server
from support.helpers import corpus, records, run

import rogue_path
from rogue_path.views.locale import Language
from rogue_path.views.reports.audit_places import CLIENTS_FLOOR, place_scene
from rogue_path.views.scene import marks


def town_with(changes):
    rows = [list(row) for row in TOWN.split("/")]
    for (x, y), symbol in changes.items():
        rows[9 - y][x] = symbol
    return ["".join(row) for row in rows]


def client_with(folder, town):
    files = {"TOWN.gat": gat(town), "cave.gat": gat(CAVE), "cave.rsw": rsw(-1), "other.gat": gat(".")}
    return write_archive(folder / "ro/data.grf", files).parent


@pytest.fixture(params=["rathena", "hercules"])
def checkout(tmp_path, request):
    return server(tmp_path / "server", request.param)


@pytest.mark.parametrize(
    ("town", "expected"),
    [
        (town_with({(1, 1): "w"}), []),
        (town_with({(1, 1): "#", (4, 4): ".", (5, 4): "~"}), [(3, [4, 4])]),
        (town_with({(11, 9): "#"}), [(1, [11, 9])]),
        (["." * 12, *town_with({})], [(12, [0, 10])]),
        ([row[:-1] for row in town_with({})], [(10, [11, 9])]),
    ],
)
def test_the_cells_that_differ_are_counted_and_drawn(tmp_path, checkout, town, expected):
    words = "audit", checkout, "--client", client_with(tmp_path, town)
    found = records(*words)
    assert [(each["count"], each["at"]) for each in found] == expected
    assert all((each["kind"], each["map"], each["severity"]) == ("map_differs", "town", "warning") for each in found)
    table = run(*words, "--format", "csv")
    assert "The client has 2 of those maps." in table.err
    assert all(f",{x},{y},,,town,,{count}," in table.out for count, (x, y) in expected)
    assert [run(*words, "-o", tmp_path / name).status for name in ("a.png", "a.html")] == [len(expected)] * 2
    assert records("audit", checkout) == []


def test_the_picture_says_what_the_client_has(tmp_path, checkout):
    result = rogue_path.audit(
        checkout, client=client_with(tmp_path, town_with({(1, 1): "#", (4, 4): ".", (5, 4): "~"}))
    )
    (finding,) = result.findings
    grid = result.grid_of(finding)
    board = place_scene(Language.ENGLISH, finding, finding.at, grid).board
    drawn = [board.marks[board.codes[board.place(grid.cell(at))]] for at in ((1, 1), (4, 4), (5, 4), (6, 4))]
    assert drawn == [marks.SPOT, CLIENTS_FLOOR, marks.REACHED_BUT, marks.WALL]


def test_a_baseline_hides_a_difference_until_it_spreads(tmp_path, checkout):
    known = {(4, 4): ".", (1, 1): "#"}
    client, baseline = client_with(tmp_path, town_with(known)), tmp_path / "known.json"
    run("audit", checkout, "--client", client, "-o", baseline)
    assert rogue_path.audit(checkout, baseline=baseline).stale == 0
    assert rogue_path.audit(checkout, baseline=checkout, client=client).known == 1
    for changes, expected in ((known, (0, 0)), ({(4, 4): "."}, (0, 0)), ({}, (0, 1)), (known | {(2, 1): "#"}, (1, 1))):
        result = rogue_path.audit(checkout, baseline=baseline, client=client_with(tmp_path, town_with(changes)))
        assert (len(result.findings), result.stale) == expected


def test_a_client_that_cannot_be_compared_is_never_passed_in_silence(tmp_path, checkout):
    damaged = write_archive(tmp_path / "damaged.grf", {"town.gat": b"locked"})
    (finding,) = rogue_path.audit(checkout, client=damaged).findings
    assert "cannot be compared" in finding.message and finding.at is None
    empty = write_archive(tmp_path / "empty.grf", {})
    for source, client, words in (
        (checkout, empty, "no client's maps"),
        (checkout, tmp_path / "gone", "No such file"),
        ("maps/sample.txt", damaged, "goes with a server"),
    ):
        done = run("audit", source, "--client", client)
        assert done.status == 2 and words in done.err
    assert "input" in run("audit", checkout, "--client", damaged, "-o", damaged).err


def test_a_real_client_agrees_with_a_real_server():
    client = corpus("client/103-small.grf")
    result = rogue_path.audit(f"{corpus('servers/rathena')}:06guild_r", only="map_differs", client=client)
    assert result.in_client == 1 and not [each for each in result.findings if each.kind == "map_differs"]
