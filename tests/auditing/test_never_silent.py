"""Whatever befalls one file of a faulty server, its audit reports the fault, or fails, or names what it left out."""

import os
import random
import sys

import pytest
from support.audited import LIST, server
from support.helpers import rounds, run

FAULTY = "npc/faulty.txt"
MORE_LISTED = "npc/more.conf"
BEFORE_THE_FAULT = "town,9,1,0\twarp\tsound\t0,0,cave,2,2\ncave,1,1,4\tscript\tBoat\t100,{\n"
SOUND, FAULT = '\twarp "town",1,1;\n}\n', '\twarp "town",5,4;\n}\n'
LISTS = {
    "rathena": {LIST: f"npc: npc/a.txt\nimport: {MORE_LISTED}\n", MORE_LISTED: f"npc: {FAULTY}\n"},
    "hercules": {
        LIST: f'npc_global_list: (\n"npc/a.txt",\n@include "{MORE_LISTED}"\n)\n',
        MORE_LISTED: f'"{FAULTY}",\n',
    },
}
MAP_FILES = {"rathena": "db/map_cache.dat", "hercules": "maps/re/town.mcache"}
FILTERS = ([], ["--severity", "error"], ["--only", "arrival_blocked"], ["--skip", "unreadable"], ["--fail-on", "error"])


def rename(path, rng):
    path.rename(path.with_name(rng.choice([f"{path.name}.bak", f"old_{path.name}"])))


def reencode(path, rng):
    text = path.read_bytes().decode("latin-1")
    encoding = rng.choice(["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig", "latin-1"])
    path.write_bytes(text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(encoding))


def truncate(path, rng):
    """A text is cut inside its last statement. Cut between two, it would be a sound file that lacks the fault."""
    data = path.read_bytes()
    least = len(BEFORE_THE_FAULT) if path.name == "faulty.txt" else len(data) - 12
    path.write_bytes(data[: rng.randrange(least, len(data) - 1)])


def link(path, rng):
    outside = path.rename(path.parents[path.parts[::-1].index("server")] / path.name)
    os.symlink(rng.choice([outside, outside.with_name("gone"), path]), path)


def unlist(path, rng):
    """Every list is emptied. To take one script off a list is the owner's choice, and no fault."""
    server_folder = path.parents[path.parts[::-1].index("server") - 1]
    lines = (server_folder / LIST).read_text(encoding="utf-8").splitlines(keepends=True)
    (server_folder / LIST).write_text(rng.choice(["", "".join(f"//{line}" for line in lines)]), encoding="utf-8")


@pytest.mark.parametrize("emulator", LISTS)
@pytest.mark.parametrize("mishap", [rename, reencode, truncate, link, unlist])
def test_no_mishap_makes_a_faulty_server_pass(tmp_path, emulator, mishap):
    if mishap is link and sys.platform == "win32":
        pytest.skip("Windows lets few users make symbolic links")
    rng = random.Random(f"{emulator} {mishap.__name__}")
    for number in rounds(24):
        file, seed = rng.choice([FAULTY, LIST, MORE_LISTED, MAP_FILES[emulator]]), rng.random()
        folders = {}
        for name, ending in (("sound", SOUND), ("faulty", FAULT)):
            folder = folders[name] = tmp_path / f"{number}{name}" / "server"
            server(folder, emulator, files=LISTS[emulator] | {FAULTY: BEFORE_THE_FAULT + ending})
            mishap(folder / file, random.Random(seed))
        run("audit", folders["sound"], "-o", saved := tmp_path / f"{number}.json")
        baseline = rng.choice([[], ["--baseline", folders["sound"]], ["--baseline", saved]])
        words = (f"{folders['faulty']}{rng.choice(['', ':town', ':cave'])}", *baseline, *rng.choice(FILTERS))
        done = run("audit", *words)
        assert done.status != 0 or "Hidden by" in done.err, (file, words, done.err)
