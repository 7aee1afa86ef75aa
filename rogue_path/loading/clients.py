"""A game client's files on disk: an archive, or a folder with its order of archives and its loose files."""

import os
import re
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from rogue_path.errors import MapError, RoguePathError, blaming
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import read_file
from rogue_path.formats.ragnarok.client import ENDINGS, SECOND_NAMES, ClientFile, as_text, atlas_of, files_in_archive
from rogue_path.loading.folders import ARCHIVE_LIST, MAIN_ARCHIVE, archives_among, paths_by_name

_SECTION = r"\[([^\]]*)\]"
_LISTED = r"(\d{1,9})\s*=(.*)"
_COMMENT = r";|\s(#|//)"


def open_archive(path: str) -> Atlas:
    return atlas_of(_files_in(path))


def open_client(folder: str) -> Atlas:
    here = paths_by_name(folder)
    copies: dict[str, list[tuple[str, ClientFile]]] = {}
    missing: list[str] = []
    faults: list[MapError] = []
    remarks: dict[str, tuple[str, ...]] = {}
    for written, path in archives_of(folder):
        if path is None:
            missing.append(f"DATA.INI puts {written} first, but there is no such file")
            continue
        try:
            files = _files_in(path)
        except MapError as error:  # This archive may override any map behind it, but none before it.
            if not copies:
                raise
            faults.append(error)
            break
        for name, file in files.items():
            remarks.setdefault(name, tuple(missing))
            if name not in copies or ARCHIVE_LIST not in here:  # A stated order means to pass copies over.
                copies.setdefault(name, []).append((written, file))
    for name, path in _loose_files(here).items():
        if faults and name not in copies and name != SECOND_NAMES:
            continue
        loose = os.path.relpath(path, folder), ClientFile(partial(read_file, path))
        copies[name] = [loose] if name == SECOND_NAMES else [*copies.get(name, ()), loose]
    if missing and not copies:
        raise MapError(f"{missing[0]}; correct the list, or name an archive itself")
    return atlas_of(
        {name: _first_of(found, remarks.get(name, tuple(missing))) for name, found in copies.items()}, faults
    )


def archives_of(folder: str) -> list[tuple[str, str | None]]:
    """Each archive's name, and its path if it is there, in order of priority. Without a list, data.grf comes last."""
    here = paths_by_name(folder)
    if ARCHIVE_LIST not in here:
        names = sorted(archives_among(here), key=lambda name: (name == MAIN_ARCHIVE, name))
        return [(os.path.basename(here[name]), here[name]) for name in names]
    with blaming(here[ARCHIVE_LIST]):
        listed = sorted(_listed(as_text(read_file(here[ARCHIVE_LIST]), "utf-8")), key=lambda each: each[0])
        if not listed:
            raise MapError("this lists no archive; it needs a line [Data], and under it lines such as 0=data.grf")
    return [(name, _find_file(folder, name)) for name in dict.fromkeys(name for _, name in listed)]


def _listed(text: str) -> Iterator[tuple[int, str]]:
    section = ""
    for line in text.split("\n"):
        bare = re.split(_COMMENT, f" {line}", maxsplit=1)[0].strip()
        if heading := re.match(_SECTION, bare):
            section = heading[1].strip().lower()
        elif section == "data" and (row := re.fullmatch(_LISTED, bare)) and (name := row[2].strip().strip("\"'")):
            yield int(row[1]), name


def _find_file(folder: str, written: str) -> str | None:
    """Find a file as Windows would: in any letter case, and with either slash."""
    path = os.path.join(folder, written.replace("\\", "/"))
    if not os.path.isfile(path):
        path = folder
        for part in re.split(r"[\\/]+", written):
            path = (paths_by_name(path) if os.path.isdir(path) else {}).get(part.lower(), os.path.join(path, part))
    return path if os.path.isfile(path) else None


def _loose_files(here: dict[str, str]) -> dict[str, str]:
    paths = paths_by_name(here["data"]) if os.path.isdir(here.get("data", "")) else {}
    return {name: path for name, path in paths.items() if name.endswith(ENDINGS) and os.path.isfile(path)}


def _first_of(copies: list[tuple[str, ClientFile]], remarks: tuple[str, ...]) -> ClientFile:
    (place, first), *others = copies

    def remarks_on(data: bytes) -> list[str]:
        differing = [other for other, file in others if not _holds(file, data)]
        return [*remarks, *(f"read from {place}, and passed over {other}, which differs" for other in differing)]

    return ClientFile(first.read, remarks_on)


def _holds(file: ClientFile, data: bytes) -> bool:
    try:
        return file.read() == data
    except (RoguePathError, OSError):
        return False


def _files_in(archive: str) -> dict[str, ClientFile]:
    with blaming(archive):
        files = files_in_archive(partial(_open, archive))
    return {name: ClientFile(partial(_read_from, archive, file)) for name, file in files.items()}


def _read_from(archive: str, file: ClientFile) -> bytes:
    with blaming(archive):
        return file.read()


def _open(path: str) -> BinaryIO:
    return open(path, "rb")
