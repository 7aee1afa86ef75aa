"""A survey of many maps counts equal ones once, and must tell apart those that are only alike."""

from unittest.mock import patch

import pytest
from support.helpers import records

import rogue_path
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
