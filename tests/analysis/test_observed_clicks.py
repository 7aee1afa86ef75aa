"""Clicks against what a running Hercules did. ROGUE_PATH_CHECKOUTS must list a whole checkout of its commit 410b973."""

import csv
import os
from functools import cache
from pathlib import Path

import pytest
from support.helpers import corpus

import rogue_path


@cache
def started(map):
    checkouts = filter(None, os.environ.get("ROGUE_PATH_CHECKOUTS", "").split(os.pathsep))
    hercules = next((folder for folder in checkouts if Path(folder, "maps/re/prontera.mcache").exists()), None)
    if hercules is None:
        pytest.skip("ROGUE_PATH_CHECKOUTS lists no whole checkout of Hercules")
    return rogue_path.load(f"{hercules}:{map}")


def point(row, name):
    return int(row[f"{name}_x"]), int(row[f"{name}_y"])


@pytest.mark.parametrize("table", ["clicks", "clicks_at_start", "occupied"])
def test_each_click_is_taken_and_ends_as_observed(table):
    with corpus(f"servers/observed/{table}.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row.get("on_goal") not in ("monster", "player")]
    for row in rows:
        click = rogue_path.search(started(row["map"]), point(row, "start"), point(row, "goal"))
        assert bool(click) == (row["walks"] == "1"), row
        if "end_x" in row:
            end = click.ends[:2] if click.ends else (row["map"], click.goal if click else click.start)
            assert end == (row.get("end_map", row["map"]), point(row, "end")), row
            walked = [tuple(map(int, cell.split(","))) for cell in row["cells_walked"].split(";") if cell]
            assert all(ours == theirs for ours, theirs in zip((click.path or [])[1:], walked, strict=False)), row
    assert rows
