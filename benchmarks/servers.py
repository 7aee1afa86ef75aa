"""Opening one map of a server by name, finding its monsters, and reading a client's lists."""

import gzip
import shutil
from pathlib import Path

from common import (
    COMMAND,
    CORPUS,
    ROOT,
    compared,
    comparison,
    duration,
    heading,
    last_release,
    need,
    process,
    records,
    row,
    side_by_side,
    timed,
)

from rogue_path import load_all

QUERY = ("--start", "156,180", "--goal", "160,170", "--rules", "hercules", "--format", "json")


def check(path):
    seconds, output = process(COMMAND, "check", path, *QUERY, repeat=30)
    (record,) = records(output)
    return seconds, record["path"]


def run(scratch):
    heading("Servers", "job", "rogue-path", "beyond an `.fld2`")
    field = Path(scratch, "prontera.fld2")
    field.write_bytes(gzip.decompress(need(CORPUS / "ragnarok" / "prontera.fld2.gz").read_bytes()))
    alone, route = check(field)
    row("`check prontera.fld2`, whole process", duration(alone), "")
    for name, count in (("rathena", 1296), ("hercules", 1184)):
        server = need(CORPUS / "servers" / name)
        seconds, same_route = check(f"{server}:prontera")
        assert route and same_route == route
        row(f"`check {name}:prontera`, whole process", duration(seconds), f"{(seconds - alone) * 1e3:.0f} ms")
        seconds, loaded = timed(lambda server=server: sum(1 for _ in load_all(server)))
        assert loaded == count
        row(f"`load_all` of {name}'s {count:,} maps", duration(seconds), "")
    monsters()
    blank_lines(Path(scratch, "client"))


def monsters():
    comparison("A server's monsters", "last release")
    for name in ("rathena", "hercules"):
        question = ("spots", f"{CORPUS / 'servers' / name}:louyang", "--mob", "1275", "--monster", "43,302")
        commands = ((program, *question, "--format", "json") for program in (last_release("rogue-path"), COMMAND))
        (theirs, their_output), (ours, our_output) = side_by_side(*commands, repeat=5)
        assert records(our_output)[0]["teleport_cells"] == records(their_output)[0]["teleport_cells"] != []
        compared(f"`spots {name}:louyang --mob`, whole process", theirs, ours)


def blank_lines(client):
    heading("A client's lists with one long line of blanks", "blanks", "`DATA.INI` and `resnametable.txt`")
    shutil.copytree(ROOT / "docs" / "examples" / "client", client)
    (client / "data").mkdir()
    for blanks in (200_000, 2_000_000):
        (client / "DATA.INI").write_text(f"[{' ' * blanks}x\n[Data]\n0=data.grf", encoding="ascii")
        (client / "data" / "resnametable.txt").write_text(f"{' ' * blanks}\nb.gat#cellar.gat#", encoding="ascii")
        seconds, names = timed(lambda: [name for name, _ in load_all(client)], repeat=3)
        assert "b" in names
        row(f"{blanks:,}", duration(seconds))
