"""One script's audit follows and judges only what it needs to, and must find what doing all of that would."""

import random

from support.audited import server

import rogue_path
from rogue_path.auditing.check import Check
from rogue_path.auditing.scope import AddedScripts
from rogue_path.server.focus import Bearing

PLACES = ("town,1,1", "town,9,8", "town,5,4", "cave,1,1", "cave,10,2", "keep,2,2", "keep,9,9")
COMMANDS = (
    "warp {target};",
    "warp {target};",
    'monster {target},"S",1001,1,"{npc}::OnGo";',
    "setcell {target},{x},{y},cell_walkable,1;",
    'disablenpc "{npc}";',
    'donpcevent "{npc}::OnGo";',
    'callfunc "F{number}",{target};',
    "warp strnpcinfo(4),{x},{y};",
    'mapwarp "{map}",{target};',
    'mes "Hello.";',
)
STATEMENTS = (
    "{place},4|script|{name}|100,{{ {code} end; OnGo: {more} end; }}",
    "{place},4|script|{name}|100,{{ {code} end; }}",
    "{place},0|warp|{name}|0,0,{other}",
    "{place},4|duplicate(N{number})|{name}|100",
    "-|script|{name}|-1,{{ OnGo: {code} end; }}",
    "function|script|F{number}|{{ warp getarg(0),getarg(1),getarg(2); {code} }}",
)


def command(rng):
    map, x, y = rng.choice(PLACES).split(",")
    number = rng.randrange(7)
    return rng.choice(COMMANDS).format(target=f'"{map}",{x},{y}', map=map, x=x, y=y, npc=f"N{number}", number=number)


def script(rng, numbers):
    lines = []
    for own in numbers:
        places = dict(zip(("place", "other"), rng.sample(PLACES, 2), strict=True))
        codes = {"code": command(rng), "more": command(rng)}
        lines.append(rng.choice(STATEMENTS).format(name=f"N{own}", number=rng.randrange(7), **places, **codes))
    return "\n".join(lines).replace("|", "\t") + "\n"


def findings_of_the_new_script(folder):
    found = rogue_path.audit(folder, with_scripts="npc/new.txt", jobs=1).findings
    return sorted((each.kind, each.severity, each.file, each.line, each.message) for each in found)


def test_a_random_script_has_the_same_findings_either_way(tmp_path, monkeypatch):
    rng, by_related_code, was_settled = random.Random(0), AddedScripts._findings_by_related_code, []

    def noting(scope, seeker):
        was_settled.append((found := by_related_code(scope, seeker)) is not None)
        return found

    for _ in range(150):
        files = {"npc/a.txt": script(rng, range(6)), "npc/new.txt": script(rng, [6])}
        folder = server(tmp_path, "rathena", files=files | {"conf/char_athena.conf": "start_point: town,2,8"})
        with monkeypatch.context() as patch:
            patch.setattr(AddedScripts, "_findings_by_related_code", noting)
            quickly = findings_of_the_new_script(folder)
            patch.setattr(AddedScripts, "_findings_by_related_code", lambda *_: None)
            patch.setattr(Bearing, "focus", lambda added, whole: whole._replace(files=added.files))
            patch.setattr(Check, "judges_arrivals", True)
            assert quickly == findings_of_the_new_script(folder), files
    assert 20 < sum(was_settled) < 130
