"""The map files in a folder."""

import os
from collections.abc import Iterator

EXTENSIONS = (".txt", ".map", ".lay", ".csv", ".tsv", ".fld2", ".fld2.gz", ".gat")


def walk(folder: str, above: tuple[str, ...] = ()) -> Iterator[str | OSError]:
    """The paths of the map files below a folder in sorted order, and the error of each folder that cannot be listed.

    Links are followed, except one that leads back to a folder on the way here.
    """
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield error
        return
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith("."):
            continue
        if os.path.isfile(path) or not os.path.exists(path):  # a broken link is reported when it is read
            if name.lower().endswith(EXTENSIONS):
                yield path
        elif os.path.isdir(path):
            yield from walk(path, (*above, real))
