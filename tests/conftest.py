import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader


def find_sources_only(path):
    if "rogue_path" not in os.path.normpath(path).split(os.sep)[-2:]:
        raise ImportError
    return FileFinder(path, (SourceFileLoader, SOURCE_SUFFIXES))


# Hides the binaries, as an install without a C compiler would lack them.
if os.environ.get("ROGUE_PATH_TEST_MODE") == "interpreted":
    sys.path_hooks.insert(0, find_sources_only)
