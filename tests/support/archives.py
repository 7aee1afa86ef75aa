"""Writes a client's files. Run as a script, it makes the archive of the manual's examples again."""

import struct
import zlib
from functools import cache
from pathlib import Path

from rogue_path.formats.ragnarok.scrambling import one_round

VERSIONS = (0x102, 0x103, 0x200, 0x300)
EXAMPLE = Path(__file__).parents[2] / "docs/examples/client/data.grf"
# w is floor that lies under the water level of `rsw()`.
RIVERSIDE = """
########################
#........wwww..........#
#..###...wwww...~~~~~..#
#..###....wwww..~...~..#
#.........wwww..~...~..#
#..........wwww.~~.~~..#
#..####....wwww........#
#..#......wwwww...##...#
#..#.....wwwww....##...#
#........wwww..........#
#.......wwww...........#
########################
""".split()  # noqa: SIM905
CELLAR = ["########", "#......#", "#.##~~.#", "#......#", "########"]


def gat(rows):
    rows = rows.split("/") if isinstance(rows, str) else rows
    cells = (
        struct.pack("<4fI", *[5.0 * (symbol in "wW")] * 4, {"#": 1, "W": 1, "~": 5}.get(symbol, 0))
        for row in reversed(rows)
        for symbol in row
    )
    return b"GRAT\1\2" + struct.pack("<II", len(rows[0]), len(rows)) + b"".join(cells)


def rsw(level=1.0, version=(2, 1), at=166, gat_name=""):
    names = (b"GRSW" + bytes(version)).ljust(at - 80, b"\0") + gat_name.encode("cp949").ljust(80, b"\0")
    return names + struct.pack("<f", level) + bytes(40)


def scramble(data, packed_size, mixed):
    """Block by block, where the reader takes them all at once."""
    interval = {1: 1, 2: 1, 3: 4, 4: 5, 5: 14, 6: 15, 7: 22}[len(str(packed_size))]
    pairs = [(0, 0x2B), (1, 0x68), (0x48, 0x77), (0x60, 0xFF), (0x6C, 0x80), (0xB9, 0xC0), (0xEB, 0xFE)]
    trade = dict(pairs) | {other: one for one, other in pairs}
    rounded, blocks, plain_so_far = one_round(data), [], 0
    for number in range(len(data) // 8):
        block = data[8 * number : 8 * number + 8]
        if number < 20 or (mixed and number % interval == 0):
            block = rounded[8 * number : 8 * number + 8]
        elif mixed:
            if plain_so_far and plain_so_far % 7 == 0:
                block = bytes([*(block[place] for place in (3, 4, 5, 0, 1, 6, 2)), trade.get(block[7], block[7])])
            plain_so_far += 1
        blocks.append(block)
    return b"".join(blocks)


def write_archive(path, files, version=0x200, flags=1, lie=lambda fields: fields, hole=0, others=(), pack=None):
    """`lie` changes each entry's sizes, flags and offset. A `hole` comes first, and `others` are names in it."""
    body, entries = b"", [(name, (8, 8, 0, 1, number * 9973 % (hole or 1))) for number, name in enumerate(others)]
    for name, data in files.items():
        packed = (pack or zlib.compress)(data)
        padded = packed + bytes(-len(packed) % 8)
        if version < 0x200 or flags & 6:
            mixed = not name.lower().endswith(".gat") if version < 0x200 else flags & 2
            padded = scramble(padded, len(packed), mixed)
        fields = len(packed), len(padded), len(data), flags, hole + len(body)
        entries.append((name if "\\" in name else f"data\\{name}", lie(fields)))
        body += padded
    if version == 0x300:
        header = b"Event Horizon\0RL".ljust(30, b"\0") + struct.pack("<QII", hole + len(body), len(entries), version)
    else:
        header = b"Master of Magic".ljust(30, b"\0") + struct.pack(
            "<4I", hole + len(body), 3, len(entries) + 10, version
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb") as file:
        file.write(header)
        file.seek(hole, 1)
        file.write(body + (_old_table(entries) if version < 0x200 else _table(entries, version)))
    return path


def _table(entries, version):
    layout = "<IIIBQ" if version == 0x300 else "<IIIBI"
    table = b"".join(name.encode("cp949") + b"\0" + struct.pack(layout, *fields) for name, fields in entries)
    packed = zlib.compress(table)
    return bytes(4 * (version == 0x300)) + struct.pack("<II", len(packed), len(table)) + packed


def _old_table(entries):
    names = [name.encode("cp949") + b"\0" for name, _ in entries]
    names = [name + bytes(-len(name) % 8) for name in names]
    scrambled, rows, at = one_round(b"".join(names)).translate(_swapped_halves()), [], 0
    for name, (_, (packed, padded, size, flags, offset)) in zip(names, entries, strict=True):
        rows.append(struct.pack("<IH", len(name) + 6, 0) + scrambled[at : at + len(name)] + bytes(4))
        rows.append(struct.pack("<IIIBI", (packed + size + 715) % 2**32, (padded + 37579) % 2**32, size, flags, offset))
        at += len(name)
    return b"".join(rows)


@cache
def _swapped_halves():
    return bytes(value % 16 * 16 + value // 16 for value in range(256))


def names_of_a_client(count):
    """As many as a client has, in as many folders, with a thousand maps among them."""
    kinds = ("texture\\유저인터페이스\\item{}\\{:x}.bmp", "sprite\\몬스터{}\\{:x}.spr", "model\\{}\\house_{:x}.rsm")
    maps = [f"data\\field{number}.{ending}" for number in range(1000) for ending in ("gat", "gnd", "rsw")]
    return maps + ["data\\" + kinds[n % 3].format(n % 400, n * 2654435761 % 2**32) for n in range(count - len(maps))]


def write_example(path):
    second_names = b"pvp_river.gat#riverside.gat#\r\npvp_river.rsw#riverside.rsw#\r\n"
    files = {"riverside.gat": gat(RIVERSIDE), "riverside.rsw": rsw(), "cellar.gat": gat(CELLAR)}
    return write_archive(path, {**files, "resnametable.txt": second_names})


if __name__ == "__main__":
    write_example(EXAMPLE)
