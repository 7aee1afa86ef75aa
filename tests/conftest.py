import os
import sys
from contextlib import suppress
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from importlib.util import find_spec
from itertools import filterfalse, groupby, islice
from pathlib import Path

import pytest

# Parts of the ids of the tests that `make quick` leaves out, as it does those in a browser.
SLOW = (
    # A terminal, a shell or another Python
    "tests/screens/", "test_shell_examples", "its_help_has_examples", "passes_interpreted", "in_a_real_kernel",
    "takes_its_table_from_a_pipe",
    # Whole fits
    "tests/analysis/test_fit.py", "both_ends_of_a_range_of_limits", "moved_as_little_as", "a_fit_keeps_to_it",
    # Damaged, odd and huge inputs
    "tests/server/test_fuzz.py", "test_a_mutated_", "test_no_damage_to", "test_the_oddest_maps", "up_to_its_limits",
    "refused_in_little_memory", "400_by_400_cells", "several_words_a_row",
    # Long comparisons
    "the_printouts_of_random_maps", "a_map_in_any_spelling", "no_picture_or_page_names_a_folder",
    "a_survey_of_reach_under_a_servers_rules", "escape_equals_minimax", "teleports_from_exactly_the_spots",
)  # fmt: skip
QUICK_CASES = 3

# Windows has no pseudo-terminals.
collect_ignore = ["screens/test_terminal.py"] if sys.platform == "win32" else []


PACKAGE = Path(find_spec("rogue_path").origin).resolve().parent


def find_sources_only(path):
    if not Path(path).resolve().is_relative_to(PACKAGE):
        raise ImportError
    return FileFinder(path, (SourceFileLoader, SOURCE_SUFFIXES))


# Without bytecode, each command that a test starts would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Hides the binaries, as an install without a C compiler would lack them.
if os.environ.get("ROGUE_PATH_TEST_MODE") == "interpreted":
    sys.path_hooks.insert(0, find_sources_only)


def skip_for_a_link(target, link, *_, **__):
    if not os.fspath(link).endswith("current"):  # pytest makes such a link to each tmp_path, and does without it
        pytest.skip("on Windows, links need a privilege")


@pytest.fixture(scope="session", autouse=True)
def skip_what_needs_a_link_where_none_can_be_made(tmp_path_factory):
    link = tmp_path_factory.mktemp("probe") / "link"
    with suppress(OSError):
        link.symlink_to("anything")
    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", skip_for_a_link)
        yield


@pytest.fixture(scope="session", autouse=True)
def lend_the_examples_to_a_package_that_was_copied_without_them(pytestconfig):
    """An install has the example maps, but a copy of the folder `rogue_path` alone, as is made for Wine, does not."""
    from rogue_path.cli import paths  # only now, once the hook above can hide the binaries

    with pytest.MonkeyPatch.context() as patch:
        if not os.path.isdir(paths.examples_folder()):
            patch.setattr(paths, "examples_folder", lambda: str(pytestconfig.rootpath / "maps"))
        yield


def is_slow(item):
    return "browser" in item.fixturenames or any(part in item.nodeid for part in SLOW)


def pytest_collection_modifyitems(items):
    """`make quick` runs the first few cases of each test that is not slow."""
    if os.environ.get("ROGUE_PATH_TEST_MODE") == "quick":
        tests = groupby(filterfalse(is_slow, items), lambda item: item.nodeid.partition("[")[0])
        items[:] = [case for _, cases in tests for case in islice(cases, QUICK_CASES)]


def pytest_make_parametrize_id(val):
    """A gzip header holds the time, and every worker must give a test the same name."""
    return "gzip" if isinstance(val, bytes) and val.startswith(b"\x1f\x8b") else None
