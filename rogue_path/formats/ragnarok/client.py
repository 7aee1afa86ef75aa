"""The maps among a client's files, whether those lie in archives or loose: each with its water and its second names."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import BinaryIO, NamedTuple

from rogue_path.errors import MapError
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import Content, ReadOptions
from rogue_path.formats.ragnarok import gat, rsw
from rogue_path.formats.ragnarok.grf import Archive
from rogue_path.grid import Grid

SECOND_NAMES = "resnametable.txt"
ENDINGS = (".gat", ".rsw", SECOND_NAMES)
"""Of the files that are read."""
_ROW = r"(?m)^[ \t]*(?!//)([^#\r\n]+\.(?:gat|rsw))[ \t]*#([^#\r\n]+)"


class File(NamedTuple):
    read: Callable[[], bytes]
    remarks: Callable[[bytes], list[str]] = lambda _: []
    """What the user should be told, given what was read."""


class ClientAtlas(Atlas):
    """A name is in any letter case, and may be written as that of one of the map's files."""

    def matching(self, pattern: str) -> list[str]:
        return super().matching(re.sub(r"^data[\\/]|\.(gat|rsw|gnd)$", "", pattern.lower()))


def read(content: Content) -> Atlas:
    return atlas_of(files_in_archive(partial(BytesIO, content.binary)))


def files_in_archive(open_file: Callable[[], BinaryIO]) -> dict[str, File]:
    archive = Archive(open_file)
    entries = archive.files(tuple(ending.encode() for ending in ENDINGS))
    return {name: File(partial(archive.read, entry, f"the entry {name}")) for name, entry in entries.items()}


def atlas_of(stored: Mapping[str, File]) -> Atlas:
    """`stored` are the files of the folder `data`, by their names in lower case."""
    files = _with_second_names(stored) if SECOND_NAMES in stored else stored
    names = sorted(name.removesuffix(".gat") for name in files if name.endswith(".gat"))
    return ClientAtlas({name: partial(_open_map, files[f"{name}.gat"], files.get(f"{name}.rsw")) for name in names})


def as_text(data: bytes, encoding: str) -> str:
    """A client's lists are in a code page, unless Notepad has saved them with a mark that says otherwise."""
    marks = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"\xef\xbb": "utf-8-sig"}
    return data.decode(marks.get(data[:2], encoding), "replace").replace("\r", "\n")


def _open_map(cells: File, world: File | None) -> Grid:
    data = cells.read()
    content = Content(data, ReadOptions())
    if not content.binary.startswith(b"GRAT"):
        raise MapError("its .gat does not begin with GRAT; it is damaged, or locked by a private server's own scheme")
    grid, remarks = gat.read(content), cells.remarks(data)
    try:
        grid = rsw.with_water(grid, content.binary, world.read()) if world else grid
    except MapError as error:  # no answer depends on water
        remarks.append(f"its water is left out, since {error.problem}")
    return replace(grid, left_out="; ".join(remarks))


def _with_second_names(stored: Mapping[str, File]) -> dict[str, File]:
    """`a#b#` makes a read what b does by then, as on the servers. If b is nothing yet, later rows are followed."""
    files, leads_to = dict(stored), {}
    for row in re.findall(_ROW, as_text(stored[SECOND_NAMES].read(), "cp949").lower()):
        name, target = map(str.strip, row)
        if name != target and name[-4:] == target[-4:]:  # real tables name many a map as itself
            leads_to[name] = target
            if target in files:
                files[name] = files[target]
    while leads_to:
        _follow(leads_to, files)
    return files


def _follow(leads_to: dict[str, str], files: dict[str, File]) -> None:
    """Take one chain of names out of `leads_to`, and give each a file if one lies further on."""
    first, name = leads_to.popitem()
    chain = [first]
    while name in leads_to:
        chain.append(name)
        name = leads_to.pop(name)
    if name in chain:
        files.update(dict.fromkeys(chain[chain.index(name) :], File(partial(_refuse_ring, name))))
    for earlier in reversed(chain):
        if name in files:
            files.setdefault(earlier, files[name])
        name = earlier


def _refuse_ring(name: str) -> bytes:
    raise MapError(f"the second names in {SECOND_NAMES} go round in a ring through {name}; remove one of those rows")
