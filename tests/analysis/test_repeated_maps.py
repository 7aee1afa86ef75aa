"""A survey of many maps counts equal ones once, and must tell apart those that are only alike."""

from unittest.mock import Mock, patch

import pytest
from support.helpers import records

import rogue_path
from rogue_path import Rules
from rogue_path.analysis import repeats
from rogue_path.analysis.survey import Surveyor

MAPS = {"a": "..~...\n", "b": "...~..\n", "c": "..~...\n", "d": "..~\n...\n"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_equal_maps_are_counted_once_and_each_gets_its_own_record(tmp_path, jobs):
    for name, text in MAPS.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    alone = [rogue_path.survey(rogue_path.parse(text), "spots") for text in MAPS.values()]
    with patch.object(Surveyor, "count", autospec=True, side_effect=Surveyor.count) as count:
        found = records("survey", tmp_path, "--metric", "spots", "--jobs", jobs)
    assert count.call_count == 3
    assert [record["map"][-5] for record in found] == list(MAPS)
    assert [[(tuple(each["at"]), each["count"]) for each in record["worst"]] for record in found] == [
        survey.worst for survey in alone
    ]


def test_a_remembered_survey_equals_a_fresh_one_until_the_room_is_used_up(monkeypatch):
    monkeypatch.setattr(repeats, "MOST_KEPT_COUNTS", repeats.COUNTS_PER_SURVEY + 99)
    fresh = Mock(side_effect=lambda grid, rules: rogue_path.survey(grid, "spots", rules))
    memory, calls = repeats.SurveyMemory(fresh), []
    for text in ("......\n#.~...\n..~...", ".........\n#.~.....~", ".~..."):
        for _ in range(2):
            grid = rogue_path.parse(text).altered(has_dead_edge=True)
            found, expected = memory(grid, Rules()), rogue_path.survey(grid, "spots")
            assert (found.grid, found.worst, found.total) == (expected.grid, expected.worst, expected.total)
            assert found.total or grid.height == 1
            assert found.counts.tolist() == expected.counts.tolist()
            calls.append(fresh.call_count)
    assert calls == [1, 1, 2, 2, 3, 4]
