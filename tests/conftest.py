import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader

import pytest

# Parts of the ids of the tests that `make quick` leaves out: those that drive a terminal or a shell,
# and those that take seconds each.
SLOW = (
    "tests/screens/",
    "test_shell_examples",
    "its_help_has_examples_that_run",
    "passes_interpreted",
    "in_a_real_kernel",
    "tests/analysis/test_fit.py",
    "test_a_range_of_several_words_a_row",
    "test_no_picture_or_page_names_a_folder",
    "test_a_mutated_",
    "test_the_printouts_of_random_maps",
    "test_the_oddest_maps",
    "test_a_map_in_any_spelling",
    "test_a_survey_of_400_by_400_cells",
    "refused_in_little_memory",
)


def find_sources_only(path):
    if os.path.basename(path) != "_compiled":
        raise ImportError
    return FileFinder(path, (SourceFileLoader, SOURCE_SUFFIXES))


# Without bytecode, each command that a test starts would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Hides the binaries, as an install without a C compiler would lack them.
if os.environ.get("ROGUE_PATH_TEST_MODE") == "interpreted":
    sys.path_hooks.insert(0, find_sources_only)


@pytest.fixture(scope="session", autouse=True)
def records_of_results_stay_out_of_the_home_folder(tmp_path_factory):
    os.environ["XDG_CONFIG_HOME"] = os.environ["LOCALAPPDATA"] = str(tmp_path_factory.mktemp("settings"))


def is_slow(item):
    return "browser" in item.fixturenames or any(part in item.nodeid for part in SLOW)


def pytest_collection_modifyitems(items):
    if os.environ.get("ROGUE_PATH_TEST_MODE") == "quick":
        items[:] = [item for item in items if not is_slow(item)]
