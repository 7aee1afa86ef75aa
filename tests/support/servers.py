"""Small caches and server folders for tests, written without the package's own code."""

import hashlib
import struct
import zlib

TYPES = {".": 0, "#": 1, "w": 3, "~": 5}


def cell_types(drawn):
    """The width, height and cells of rows with / between them. The game stores the south row first."""
    rows = drawn.split("/")
    return len(rows[0]), len(rows), bytes(TYPES[symbol] for row in reversed(rows) for symbol in row)


def entry(name, width, height, packed, length=None):
    return struct.pack("<12shhi", name.encode(), width, height, len(packed) if length is None else length) + packed


def drawn_entry(name, drawn):
    width, height, cells = cell_types(drawn)
    return entry(name, width, height, zlib.compress(cells))


def cache_of(*entries, count=None):
    body = b"".join(entries)
    return struct.pack("<IH2x", 8 + len(body), len(entries) if count is None else count) + body


def map_cache(maps):
    return cache_of(*(drawn_entry(name, drawn) for name, drawn in maps.items()))


def mcache_of(width, height, packed):
    return struct.pack("<h16shhi", 1, hashlib.md5(packed).digest(), width, height, len(packed)) + packed


def mcache(drawn):
    width, height, cells = cell_types(drawn)
    return mcache_of(width, height, zlib.compress(cells))


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


OPEN = "/".join(["." * 40] * 3)


def rathena(folder, files=None):
    layout = {
        "db/map_cache.dat": map_cache({"town": ".#/..", "field": OPEN}),
        "conf/battle_athena.conf": "import: conf/battle/client.conf\nimport: conf/import/battle_conf.txt\n",
        "conf/battle/client.conf": "// steps\nmax_walk_path: 17\n",
    }
    return write_files(folder, layout | (files or {}))


def hercules(folder, files=None):
    layout = {
        "maps/re/town.mcache": mcache(".#/.."),
        "maps/re/field.mcache": mcache(OPEN),
        "conf/map/battle.conf": 'battle_configuration: {\n\t@include "conf/map/battle/client.conf"\n}\n'
        'import: "conf/import/battle.conf"\n',
        "conf/map/battle/client.conf": "// steps\nmax_walk_path: 17\n",
    }
    return write_files(folder, layout | (files or {}))
