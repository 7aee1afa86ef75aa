import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader

import pytest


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
