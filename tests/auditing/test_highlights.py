"""What each finding tells a picture to mark, and the name that a misspelt one is taken for."""

import pytest
from support.audited import server

import rogue_path
from rogue_path.auditing.spelling import Speller


def rectangle(xs, ys):
    return {(x, y) for x in xs for y in ys}


@pytest.mark.parametrize(
    ("kind", "script", "cells"),
    [
        ("trap", "town,1,1,0|warp|in|0,0,cave,10,2", rectangle(range(9, 12), range(5))),
        ("trigger_blocked", "town,5,4,0|warp|w|2,1,cave,0,0", rectangle(range(3, 8), range(3, 6))),
        ("spawn_blocked", "town,5,4,2,1|monster|S|1001,1", rectangle(range(4, 7), [4])),
        ("overlap", "town,1,2,4|script|A|100,{}\ntown,1,2,4|script|B|100,{}", {(1, 2)}),
        ("warp_goes_nowhere", "town,1,1,0|warp|w|0,0,town,1,3", {(1, 3)}),
        ("warp_loop", "town,1,1,0|warp|w|1,0,town,2,1", rectangle(range(3), [1])),
        (
            "arrival_in_trigger",
            "town,1,1,0|warp|a|0,1,cave,3,3\ncave,1,1,0|warp|b|0,0,town,1,2",
            rectangle([1], range(3)),
        ),
        ("setcell_no_effect", '-|script|N|-1,{ setcell "town",3,4,4,4,cell_walkable,0; }', {(3, 4), (4, 4)}),
    ],
)
def test_a_finding_marks_the_cells_that_are_at_fault(tmp_path, kind, script, cells):
    result = rogue_path.audit(server(tmp_path, "rathena", script), only=kind)
    (finding,) = result.findings
    (highlight,) = finding.highlights
    assert set(highlight.area_on(result.grid_of(finding)).cells) == cells


def test_a_region_is_shaded_as_the_rules_join_it():
    grid = rogue_path.parse("S#.#\n###.")
    apart, joined = (rogue_path.audit(grid, rogue_path.Rules(cut_corners=each)).findings for each in (False, True))
    assert [each.highlights[0].area_on(grid).cells for each in apart] == [[(2, 0)], [(3, 1)]]
    assert [each.highlights[0].area_on(grid).cells for each in joined] == [[(2, 0), (3, 1)]]


def test_a_detail_goes_by_its_name_and_is_none_for_other_kinds():
    (finding,) = rogue_path.audit(rogue_path.parse("S#.")).findings
    assert (finding.region.size, finding.boss, finding.difference) == (1, None, None)
    assert not hasattr(finding, "regoin")


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Gaet#north", "Gate#north"), ("Kate#north", "Gate#north"), ("gate#NORTH", "Gate#north"), ("Bridge", None)],
)
def test_a_slip_at_either_end_of_a_name_is_traced_among_many(written, meant):
    others = [f"{letter}uard#{number}" for letter in "GHIJK" for number in range(50)]
    assert Speller([*others, "Gate#north"]).closest(written) == meant
