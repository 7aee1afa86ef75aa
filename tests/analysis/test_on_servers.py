"""The analyses where a map is more than its terrain: an NPC next to the start, and a start in an Ice Wall."""

from dataclasses import replace

import pytest
from support.helpers import grid_of

import rogue_path
from rogue_path import RoguePathError, Rules
from rogue_path.fixtures import Fixtures, Occupant

ROOM = grid_of("......./......./.......")
IN_ICE = ROOM.with_cells(ice_wall=[(3, 1, "E")])


@pytest.mark.parametrize(("is_rathena", "ignored"), [(False, [(2, 1), (4, 1)]), (True, [(2, 1)])])
def test_reach_leaves_out_the_npcs_that_a_click_from_next_door_is_dropped_on(is_rathena, ignored):
    npcs = tuple(Occupant(f"Guide{x}", (x, 1), True) for x in (2, 4, 6))
    town = replace(ROOM, fixtures=Fixtures((), npcs, "town", "", "", is_rathena, 1, True))
    everywhere = rogue_path.reach(ROOM, (3, 1))
    found = rogue_path.explain(town, (3, 1))
    assert found.reach.cells == [at for at in everywhere.cells if rogue_path.search(town, (3, 1), at)]
    assert (everywhere.without(found.reach).cells, found.occupied, found.cut_off) == (ignored, ignored, [])
    assert rogue_path.symmetry(town, (3, 1)).changed == []


def test_a_start_in_the_ice_leads_out_on_both_sides():
    found = rogue_path.explain(IN_ICE, (3, 1), Rules(max_distance=2))
    assert {(1, 1), (5, 1)} <= set(found.reach.cells)
    assert {(0, 1), (6, 1)} <= set(found.too_far)
    assert found.cut_off == rogue_path.symmetry(IN_ICE, (3, 1)).changed == []
    assert rogue_path.fit(IN_ICE, [((3, 1), (5, 1), True), ((3, 1), (3, 0), False)]).unexplained == []
    assert rogue_path.next_steps(IN_ICE, [(3, 1)], [(6, 1)]).tolist() == [[4, 1]]
    assert rogue_path.search_many(IN_ICE, [(3, 1)], [(0, 1)]).steps.tolist() == [3]
    with pytest.raises(RoguePathError, match="on a gap"):
        rogue_path.next_steps(IN_ICE.with_cells(gap=[(0, 0)]), [(0, 0)], [(6, 1)])
