"""Generated maps as files of each format, and a generated server."""

import io
import json
import random
import struct
import zlib
from pathlib import Path

import numpy as np
from common import drawn, field
from PIL import Image

MOB_DB = b"""Header: {Type: MOB_DB, Version: 5}
Body:
  - {Id: 1001, AegisName: RAT, Name: Rat, AttackRange: 1, Ai: 21}
"""


def game_types(grid):
    return grid.cells.replace(b"\2", b"\5")


def gat(grid):
    cells = np.zeros((len(grid.cells), 20), np.uint8)
    cells[:, 16] = np.frombuffer(game_types(grid), np.uint8)
    return b"GRAT\1\2" + struct.pack("<II", grid.width, grid.height) + cells.tobytes()


def fld2(grid):
    return struct.pack("<HH", grid.width, grid.height) + drawn(grid, "\1\0\2").replace("\n", "").encode()


def moving_ai(grid):
    return f"type octile\nheight {grid.height}\nwidth {grid.width}\nmap\n{drawn(grid, '.@T')}".encode()


def tiled(grid):
    size, tiles = f'width="{grid.width}" height="{grid.height}"', ",\n".join(drawn(grid, "011", ",").split())
    layer = f'<layer name="walls" {size}><data encoding="csv">{tiles}</data></layer>'
    return f'<map orientation="orthogonal" {size}>{layer}</map>'.encode()


def png(grid):
    Image.fromarray(grid.to_array() == 0).save(file := io.BytesIO(), "png")
    return file.getvalue()


def npy(grid):
    np.save(file := io.BytesIO(), grid.to_array())
    return file.getvalue()


ENCODERS = {
    "■□ text": lambda grid: drawn(grid, "□■～").encode(),
    "ASCII text": lambda grid: drawn(grid).encode(),
    "a digit grid with commas": lambda grid: drawn(grid, "011", ",").encode(),
    "JSON": lambda grid: json.dumps(grid.to_array().clip(0, 1).tolist()).encode(),
    "Pac-Man": lambda grid: drawn(grid, ".%%").encode(),
    "Moving AI": moving_ai,
    "`.fld2`": fld2,
    "`.gat`": gat,
    "Tiled's CSV": tiled,
    "PNG": png,
    "`.npy`": npy,
}


def write_small_maps(folder, count):
    rng = random.Random(count)
    Path(folder).mkdir()
    for number in range(count):
        width, height = rng.randint(10, 24), rng.randint(7, 16)
        cells = rng.choices("□■", (4, 1), k=width * height)
        for mark, cell in zip("☆★", rng.sample(range(len(cells)), 2), strict=True):
            cells[cell] = mark
        rows = ("".join(cells[first : first + width]) for first in range(0, len(cells), width))
        Path(folder, f"{number:05}.txt").write_text("\n".join(rows) + "\n", encoding="utf-8")


def write_server(folder, maps, side=100, each=4):
    """An rAthena with so many warps, spawns, guides and gates on `each` map, at random, and a boss on every tenth."""
    rng, cache, script = np.random.default_rng(0), b"", []
    for number in range(maps):
        packed = zlib.compress(game_types(field(side, side, number)))
        cache += struct.pack("<12shhi", f"map{number}".encode(), side, side, len(packed)) + packed
        for x, y, to_x, to_y in rng.integers(1, side - 1, (each, 4)):
            script.append(f"map{number},{x},{y}\twarp\tw{len(script)}\t1,1,map{rng.integers(maps)},{to_x},{to_y}")
            script.append(f"map{number},{to_x},{to_y},3,3\tmonster\tRat\t1001,5")
            sends = f'mes "Go?";\nif (select("Yes:No") == 1) warp "map{rng.integers(maps)}",{y},{x};\nend;'
            script.append(f"map{number},{to_y},{x},4\tscript\tguide{len(script)}\t100,{{\n{sends}\n}}")
            shuts = f'OnInit:\nsetcell "map{number}",{y},{to_x},{y},{to_x},cell_walkable,0;\nend;'
            script.append(f"-\tscript\tgate{len(script)}\t-1,{{\n{shuts}\n}}")
        if number % 10 == 0:
            script.append(f"map{number}\tboss_monster\tRat\t1001,1")
    files = {
        "db/map_cache.dat": struct.pack("<IHxx", 8 + len(cache), maps) + cache,
        "db/mob_db.yml": MOB_DB,
        "conf/char_athena.conf": f"start_point: map0,{side // 2},{side // 2}\n".encode(),
        "npc/re/scripts_main.conf": b"npc: npc/all.txt\n",
        "npc/all.txt": "\n".join(script).encode(),
    }
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
