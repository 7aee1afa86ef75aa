"""Each option that a command declares changes the answer in each of its modes, or is refused there.

A new option needs a row in `ROWS`, and a new mode one in `MODES`.
"""

import json
import shutil
import struct
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple
from unittest import mock

import click
import pytest
from PIL import ImageFont
from support.archives import gat
from support.helpers import ROOT, run
from support.servers import map_cache, write_files

import rogue_path
from rogue_path.cli.main import COMMANDS, cli
from rogue_path.loading.results import is_result

CLIFF = """\
################
#..............#
#.......~......#
#.......~......#
#.......~......#
#.......~......#
#.......~......#
#.......#......#
#.......#......#
#.......#...~~~#
#.......#...~..#
################""".split()  # noqa: SIM905
ROOM = [CLIFF[0], *[CLIFF[1]] * 10, CLIFF[0]]
"""What each option for reading turns the cliff into, so that the answer is another in every mode."""

ENDS = "--start 6,6 --goal 10,6"
CHASE = "--player 6,6 --turns 12 --monster"
# MAP stands for the map. A mode on SERVER needs a server's map, so that the rows for other files do not apply to it.
MODES = [
    f"trace MAP {ENDS}",
    *(f"reach MAP --start 6,6 {mode}" for mode in ("", "--explain", "--one-way", "--symmetry", "--versus bfs")),
    *(f"reach MAP --start 6,6 {mode}" for mode in ("--clicks", "--distance", "--sight --range 4", "--diff --wall 6,4")),
    f"route MAP {ENDS}",
    f"route MAP {ENDS} --within 3",
    f"check MAP {ENDS}",
    "check MAP --queries clicks.csv",
    f"explore MAP {ENDS} --monster 10,5",
    "spots MAP --monster 10,6",
    "spots MAP --attacker 6,6",
    "spots MAP --monster 10,6 --diff --gap 8,1",
    "spots SERVER --monster 10,6 --mob OGRE",
    *(f"survey MAP --metric {metric}" for metric in ("reach", "one-way", "spots", "spots --diff --gap 8,1")),
    "survey MAP MAP --metric spots --jobs 2",
    "survey SERVER --metric spots --mob OGRE",
    "audit MAP --start 6,6",
    "audit server",
    "show MAP",
    "show SERVER --scripts",
    "rules",
    "rules ragnarok",
    f"compare MAP {ENDS}",
    f"compare MAP {ENDS} --with greedy",
    "fit MAP --observations clicks.csv",
    "fit MAP --start 6,6 --observations MARKED",
    f"chase MAP {CHASE} mob@10,6 --monster 12,2 --moves AAA",
    "chase SERVER --player 6,2 --turns 12 --monster 10,6 --mob OGRE --moves AAA",
    "escape MAP --player 6,6 --monster 10,6 --goal 14,1 --turns 8",
    "connect-four 121212 --depth 3",
    "connect-four - --depth 3",
]


class Row(NamedTuple):
    value: str = ""
    map: str = ""
    """The map that the option bears on, if that is not the mode's own."""
    beside: str = "--format json"
    """The words that both runs get. JSON has the answer without the rest of the output's wording."""
    marked: str = "seen.txt"


TEXT, PICTURE = "", "-o out.svg"
ODD_RULES = {"max_nodes": 12, "max_distance": 3, "straight_cost": 4, "cut_corners": "true", "range_shape": "square"}
ROWS = {
    "--rules": Row("odd.toml"),
    "--set": Row(" --set ".join(f"{key}={value}" for key, value in ODD_RULES.items())),
    "--format": Row("json", beside=TEXT),
    "--output": Row("out.json", beside=TEXT),
    "--to": Row("A_KIND", beside="-o out"),
    "--lang": Row("ja", beside=TEXT),
    "--style": Row("ascii", beside=TEXT),
    "--title": Row("Mine", beside=PICTURE),
    "--crop": Row("4,3,11,8", beside=PICTURE),
    "--frame-ms": Row("777", beside="-o out.html"),
    "--font": Row("font.ttf", beside="-o out.png"),
    "--legend": Row("floor=~#"),
    "--lines": Row("14-", "both.txt", "--format json --lines 1-12"),
    "--layer": Row("Room", "layers.tmx", "--format json --legend floor=0,wall=1,gap=2"),
    "--encoding": Row("euc-jp", "euc.txt"),
    "--input-format": Row("text", "text.fld2"),
    "--mode": Row("pre-re", "SERVER"),
    "--stored": Row("", "SERVER"),
    "--wall": Row("7,3,7,8 --wall 13,10"),
    "--gap": Row("5,3,5,10 --gap 9,4,9,9 --gap 13,10"),
    "--floor": Row("8,2,8,10 --floor 12,9,14,10"),
    "--ice-wall": Row("7,6,E --ice-wall 13,10,10,10"),
    "--start": Row("5,2"),
    "--goal": Row("6,7"),
    "--player": Row("9,6"),
    "--monster": Row("7,5"),
    "--attacker": Row("7,5"),
    "--steps": Row("last"),
    "--step": Row(),
    "--play": Row(),
    "--explain": Row(),
    "--one-way": Row(),
    "--symmetry": Row(),
    "--clicks": Row(),
    "--distance": Row(),
    "--sight": Row(),
    "--versus": Row("odd.toml"),
    "--diff": Row(beside="--format json --wall 7,5"),
    "--range": Row("2"),
    "--monster-range": Row("4"),
    "--mob": Row("SLIME", "SERVER"),
    "--within": Row("4"),
    "--in-sight": Row(beside="--format json --within 4 --wall 7,2,7,8"),
    "--queries": Row("other.csv"),
    "--no-path": Row(beside="--format json --rules bfs"),
    "--nearest": Row(beside="--format json --set max_nodes=9"),
    "--size": Row("20,20"),
    "--metric": Row("OTHER_METRIC"),
    "--jobs": Row("1"),
    "--fail-above": Row("0"),
    "--scripts": Row("", "SERVER"),
    "--observations": Row("other.csv"),
    "--kind": Row("lightning"),
    "--moves": Row("LLL"),
    "--turns": Row("1"),
    "--seed": Row("5"),
    "--allow-reverse": Row(),
    "--crystal": Row("1,1"),
    "--lake": Row("1,10"),
    "--depth": Row("1"),
    "--with": Row("odd.toml"),
    "--severity": Row("error"),
    "--fail-on": Row("never"),
    "--baseline": Row("BASELINE"),
    "--exclude": Row("npc/*"),
    "--unchecked": Row(beside=TEXT),
    "--client": Row("client"),
    "--only": Row("unknown_map"),
    "--skip": Row("unknown_map,cut_off"),
}
# These take the place of a row in the modes whose line holds the first word.
SPECIAL_ROWS = {
    ("audit", "--with"): Row("extra.txt"),
    ("audit MAP", "--start"): Row("13,10"),
    ("audit MAP", "--exclude"): Row("cliff*"),
    ("audit MAP", "--wall"): Row("8,1"),
    ("audit MAP", "--gap"): Row("8,1"),
    ("audit MAP", "--ice-wall"): Row("8,1,E"),
    ("audit MAP", "--rules"): Row("odd.toml", beside="--format json --floor 12,9 --wall 12,8"),
    ("audit MAP", "--set"): Row("cut_corners=true", beside="--format json --floor 12,9 --wall 12,8"),
    ("fit MAP --start", "--encoding"): Row("euc-jp", marked="seen-euc.txt"),
    ("MAP MAP", "--title"): Row("Mine", beside="-o out --to svg"),
    ("MAP MAP", "--crop"): Row("4,3,11,8", beside="-o out --to svg"),
    ("MAP MAP", "--font"): Row("font.ttf", beside="-o out"),
    ("escape", "--wall"): Row("7,1,7,10"),
    ("chase MAP", "--rules"): Row("bfs"),
    ("chase MAP", "--set"): Row("max_nodes=none --set max_distance=none"),
    ("chase SERVER", "--rules"): Row("bfs", beside="--format json --floor 8,1"),
    ("chase SERVER", "--set"): Row("rude_hits=3"),
    ("route", "--stored"): Row("", "SERVER", "--format json --start 4,6 --goal 6,6 --within 0"),
    ("spots --diff", "--stored"): Row("", "SERVER", "--format json --floor 8,4"),
    ("chase SERVER", "--gap"): Row("1,1,5,10"),
    ("chase SERVER", "--ice-wall"): Row("2,6,E --ice-wall 12,5,E"),
    ("escape", "--ice-wall"): Row("5,6,E"),
    ("chase", "--allow-reverse"): Row(beside="--format json --monster rain@10,9 --monster rain@13,10"),
    ("chase", "--crystal"): Row("1,1", beside="--format json --monster storm@10,3"),
    ("chase", "--lake"): Row("1,10", beside="--format json --monster snow@7,6 --monster snow@3,3 --moves ..."),
    ("observations clicks", "--encoding"): Row("cp1252", beside="--format json --observations latin.csv"),
    ("queries", "--encoding"): Row("cp1252", beside="--format json --queries latin.csv"),
    ("audit server", "--encoding"): Row("euc-kr"),
    ("--scripts", "--encoding"): Row("euc-kr"),
}

# Where an option has nothing to act on. Each entry is a part of a mode's line, and the test shows that it is true.
IDLE = {
    "--jobs": [""],  # threads never change an answer; see the test below
    "--style": ["check", "rules", "audit", "fit", "connect-four"],  # whose output is ASCII anyway
    "--unchecked": ["audit MAP"],  # where there is no script
    "--start": ["observations clicks"],  # whose rows have their own starts
}
ECHOES = ("map", "rules", "versus", "mob", "range", "within", "in_sight", "monster_range", "metric")
"""Keys of JSON that repeat an option, and so would change even if the work ignored it."""


def tiled(**layers):
    size = f'width="{len(CLIFF[0])}" height="{len(CLIFF)}"'
    tiles = {name: ",".join(str(".#~".index(each)) for each in "".join(rows)) for name, rows in layers.items()}
    body = "".join(f'<layer name="{name}" {size}><data encoding="csv">{tiles[name]}</data></layer>' for name in tiles)
    return f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">{body}</map>'


SCRIPT = """\
cliff,3,3,0\twarp\t카프라\t0,0,nowhere,2,2
cliff,4,9,0\twarp\t카프\t0,0,cliff,8,8
cliff,10,6,3,3\tboss_monster\tOgre\t1002,1
cliff,8,9\tmonster\tSlime\t1001,1
-\tscript\tBuilder\t-1,{
\twarp "cliff",Zeny,3;
\tend;
OnInit:
\tsetcell "cliff",5,5,5,8,cell_walkable,0;
\tsetcell "cliff",9,7,11,7,cell_walkable,0;
\tend;
}
"""


def smaller_font():
    """Pillow's own font with twice the units to an em, so that its letters are half the size."""
    font = bytearray(ImageFont.load_default(10).font_bytes)
    (head,) = struct.unpack_from(">I", font, font.index(b"head") + 8)
    (units,) = struct.unpack_from(">H", font, head + 18)
    struct.pack_into(">H", font, head + 18, 2 * units)
    return bytes(font)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder, cliff, header = (
        tmp_path_factory.mktemp("options"),
        "\n".join(CLIFF),
        "start_x,start_y,goal_x,goal_y,walks\n",
    )
    shutil.copytree(ROOT / "maps/.server/db", folder / "server/db", ignore=shutil.ignore_patterns("*.dat"))
    seen = cliff.replace("#.......~......#\n#.......#", "#.....S.~.×....#\n#.......#")
    files = {
        "cliff.txt": cliff,
        "text.fld2": cliff,
        "euc.txt": cliff.replace("#", "■").encode("euc-jp"),
        "both.txt": cliff + "\n\n" + "\n".join(ROOM),
        "layers.tmx": tiled(Walls=CLIFF, Room=ROOM),
        "seen.txt": seen,
        "seen-euc.txt": seen.encode("euc-jp"),
        "latin.csv": f"note,{header}café,2,2,3,3,1\n".encode("cp1252"),
        "clicks.csv": header + "6,6,10,6,0\n6,6,4,6,1\n6,6,6,2,1\n6,6,9,2,1\n",
        "other.csv": header + "2,2,3,3,0\n",
        "odd.toml": "".join(f"{key} = {json.dumps(value)}\n" for key, value in ODD_RULES.items()),
        "font.ttf": smaller_font(),
        "extra.txt": "cliff,2,2,0\twarp\textra\t0,0,elsewhere,2,2\n",
        "client/data/cliff.gat": gat(ROOM),
        "client/data.ini": "[Data]\n0=absent.grf\n",
        "server/db/re/map_cache.dat": map_cache({"cliff": "/".join(reversed([CLIFF[0], CLIFF[2], *CLIFF[2:]]))}),
        "server/db/pre-re/map_cache.dat": map_cache({"cliff": "/".join(reversed(ROOM))}),
        "server/db/pre-re/mob_skill_db.txt": "",
        "server/conf/battle_athena.conf": "max_walk_path: 6\n",
        "server/npc/re/scripts_main.conf": "npc: npc/all.txt\n",
        "server/npc/pre-re/scripts_main.conf": "npc: npc/few.txt\n",
        "server/npc/all.txt": SCRIPT.encode("euc-kr"),
        "server/npc/few.txt": SCRIPT.partition("\n")[0] + "\n",
    }
    return write_files(folder, files)


def declared(name):
    options = (param for param in cli.get_command(None, name).params if isinstance(param, click.Option))
    return {option.opts[-1]: option for option in options}


def row_for(mode, option):
    special = (row for (part, name), row in SPECIAL_ROWS.items() if name == option and part in mode)
    return next(special, None) or ROWS[option]


def without_echoes(line):
    record = json.loads(line) if line.startswith('{"') else None
    return {key: value for key, value in record.items() if key not in ECHOES} if record else line


@cache
def one_fit():
    """A fit takes a second, so one result serves every run, and what `fit` is called with stands for its answer."""
    return rogue_path.fit(rogue_path.parse(ROOM), [((2, 2), (3, 3), True)])


def answer(home, line):
    """The exit status, standard output and the files that are written, and beside them standard error."""
    words = line.replace("SERVER", "server:cliff").split()
    if words[0] == "explore":
        return explored(home, [word for word in words if word not in ("--format", "json")])
    with mock.patch("rogue_path.cli.commands.fit.fit", return_value=one_fit()) as fit:
        done = run(*words, stdin="121212\n", cwd=home)
    written = [call.args for call in fit.call_args_list]
    for path in list(home.glob("out*")):
        written += [each.read_bytes() for each in (sorted(path.iterdir()) if path.is_dir() else [path])]
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return (done.status, list(map(without_echoes, done.out.splitlines())), written), done.err


def explored(home, words):
    """What the screen is opened with stands for its answer."""
    with (
        mock.patch("rogue_path.views.display.Display.is_terminal", True),
        mock.patch("rogue_path.screens.terminal.show"),
        mock.patch("rogue_path.screens.explore.page.ExplorePage") as page,
    ):
        done = run(*words, cwd=home)
    if not page.called:
        return (done.status, [], []), done.err
    _, sketch, rules, ranges, saver, _ = page.call_args.args
    return (0, [sketch.terrain, sketch.markers, rules, ranges, saver.display.language, saver.display.ascii], []), ""


def effect(home, mode, option, answers):
    """What the option does in the mode, in a word, or None where its row does not apply."""
    command = mode.split()[0]
    row = row_for(mode, option)
    is_for_files = row.map not in ("", "SERVER") or option == "--legend"
    if ("server" in mode.lower() and is_for_files) or (option in mode.split() and not row.value):
        return None
    if mode.startswith("audit MAP") and row.map == "SERVER":  # which would make it the audit of a server
        return None
    base = f"{mode.replace('MAP', row.map or 'cliff.txt')} {row.beside}".replace("MARKED", row.marked)
    value = row.value.replace("OTHER_METRIC", "one-way" if "metric reach" in mode else "reach")
    if value == "A_KIND":
        kinds = declared(command)[option].type.choices
        value = "svg" if "svg" in kinds else kinds[-1]
    if value == "BASELINE":
        (home / "baseline.json").write_text(run(*base.replace("SERVER", "server:cliff").split(), cwd=home).out)
        value = "baseline.json"
    if base not in answers:
        answers[base] = answer(home, base)[0]
    after, said = answer(home, f"{base} {option} {value}")
    if after[0] == 2:
        return "refused" if "Usage:" in said and option in said else f"fails: {said}"
    return "idle" if after == answers[base] else "changes"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_a_mode_and_every_option_a_row(command):
    assert any(mode.split()[0] == command for mode in MODES)
    assert [option for option in declared(command) if option not in ROWS] == []


@pytest.mark.parametrize("mode", MODES)
def test_each_option_changes_the_answer_or_is_refused(home, mode):
    answers, wrong = {}, {}
    assert answer(home, mode.replace("MAP", "cliff.txt").replace("MARKED", "seen.txt"))[0][0] < 2
    for option in declared(mode.split()[0]):
        found = effect(home, mode, option, answers)
        is_idle = any(part in mode for part in IDLE.get(option, ()))
        if found not in (None, *(["idle"] if is_idle else ["changes", "refused"])):
            wrong[option] = found
    assert not wrong, f"{mode}: {wrong}"


@pytest.mark.parametrize(
    "line",
    [
        "survey cliff.txt",
        "survey cliff.txt --diff --wall 7,5",
        "survey cliff.txt cliff.txt --metric spots",
        "audit server",
    ],
)
def test_jobs_sets_the_number_of_threads(home, line):
    made = []

    def noting(pool, workers, *rest, **details):
        made.append(workers)
        make(pool, workers, *rest, **details)

    make = ThreadPoolExecutor.__init__
    with mock.patch.object(ThreadPoolExecutor, "__init__", noting):
        assert run(*line.split(), "--jobs", "7", cwd=home).status < 2
    assert made and set(made) == {6 if line.startswith("audit") else 7}  # an audit also works on its own thread


@pytest.mark.parametrize("mode", [mode for mode in MODES if not mode.startswith("explore")])
def test_the_json_of_each_mode_is_known_as_a_result(home, mode):
    line = mode.replace("MAP", "cliff.txt").replace("MARKED", "seen.txt")
    (_, _, (*_, written)), _ = answer(home, f"{line} -o out.json")
    assert is_result(written)
