"""An archive among a folder's maps hides none of them."""

import pytest
from support.archives import gat, write_archive
from support.helpers import run


@pytest.fixture
def folder(tmp_path):
    write_archive(tmp_path / "patch.grf", {"isle.gat": gat("...")})
    (tmp_path / "room.txt").write_text("S#G\n")
    (tmp_path / "notes.log").write_text("Nothing to see here.\n")
    return tmp_path


def test_a_glob_finds_the_archive_s_maps_and_the_files_beside_it(folder):
    done = run("show", ".:*", "--format", "json", cwd=folder)
    assert (done.status, ".:isle" in done.out, ".:room" in done.out) == (0, True, True)
    assert "passed by 1 file" in done.err
    assert run("check", ".:r*", cwd=folder).status == 1


def test_a_name_that_is_both_packed_and_loose_is_refused(folder):
    (folder / "isle.log").write_text("Nothing to see here.\n")
    assert run("show", ".:isle", cwd=folder).status == 0
    (folder / "isle.txt").write_text("S#G\n")
    done = run("show", ".:isle", cwd=folder)
    assert done.status == 2 and "give the path of one" in done.err
