"""Random code, set beside a plain interpreter; and random tokens, which must cause no traceback and no hang."""

import random
from itertools import islice

import pytest
from support.audited import server

from rogue_path.formats.athena._compiled.word_finder import WordFinder
from rogue_path.server.checkout import open_checkout
from rogue_path.server.running import Server

WORDS = """if else switch case default for while do break continue goto menu function return end close set setarray
callsub callfunc getarg getargcount getarraysize rand select strnpcinfo checkre getmapusers getnpcid sscanf explode setd
getd input sprintf substr atoi checkcell instance_mapname warp monster setcell setwall delwall movenpc donpcevent
cmdothernpc disablenpc instance_enter warpparty unitwarp F L OnInit RENEWAL PACKETVER .@a .@s$ .b 'c$ @d $@e $f 0 1 2 -1
999999999999999999 0x "town" "a:b" "" "%d" "N::OnInit" ( ( ) ) ) [ ] , , , ; ; ; : ? = == + - * / << ++ += && ! {} # $
"""
TOKENS = WORDS.split()
CALLED = TOKENS[TOKENS.index("set") : TOKENS.index("L")]
VALUES = [*TOKENS[TOKENS.index("L") : TOKENS.index("(")], ".@a[.@i*2+1]", ".b[rand(2)]", "rand(1,300)"]
SOUND = """function F; .@a = select("a:b"); setarray .b[1],1,2; for (.@i = 0; .@i < 3; .@i++) { F("town",.b[.@a]+.@i); }
switch (rand(3)) { case 1: callsub L,1; break; default: sscanf(strnpcinfo(0),"%d",.@a); } end;
OnInit: setcell "town",1,1,2,2,cell_walkable,0; setwall "town",0,0,2,6,0,"w"; L: donpcevent "N::OnInit"; return;
function F { if (RENEWAL && getarg(1,0) > 1) warp getarg(0),getarg(1),rand(1,4); else monster 'c$,1,1,"m",1001,1; }"""


def running(folder, bodies):
    script = "\n".join(f"town,1,1,4\tscript\tN{number or ''}\t100,{{ {body} }}" for number, body in enumerate(bodies))
    checkout = open_checkout(str(server(folder, "rathena", files={"npc/a.txt": script})))
    return Server(checkout, lambda _, grid: grid, lambda *_: None, is_started=True)


def expression(rng, depth=2):
    """The same text serves as a script's expression and, with `.@` taken out, as Python's."""
    if not depth or rng.random() < 0.3:
        return rng.choice([".@a", ".@b", ".@t[.@a & 1]", str(rng.randrange(4))])
    return f"({expression(rng, depth - 1)} {rng.choice(['+', '-', '&', '<', '=='])} {expression(rng, depth - 1)})"


def statements(rng, depth):
    """A few random statements, as a script and as lines of Python."""
    script, python = "", []
    for _ in range(rng.randint(1, 3)):
        kind, value = rng.randrange(7 if depth else 4), expression(rng)
        if kind < 2:
            target = rng.choice([".@a", ".@b", ".@t[.@b & 1]"])
            script, python = f"{script} {target} = {value};", [*python, f"{target} = {value}"]
        elif kind < 4:
            value += " + .@a - .@a"  # A test that only chooses between written-out places is not worked out.
            text = f'warp "town",{value},1;' if kind == 2 else f"callsub L,{value};"
            script, python = f"{script} {text}", [*python, f"seen.add({value})"]
        else:
            (one, one_lines), (other, other_lines) = statements(rng, depth - 1), statements(rng, depth - 1)
            one_lines, other_lines = ([" " + line for line in lines] for lines in (one_lines, other_lines))
            if kind == 4:
                script += f" for (.@i{depth} = 0; .@i{depth} < 2; .@i{depth}++) {{ {one} }}"
                python += ["for _ in range(2):", *one_lines]
            else:
                script += f" if ({value}) {{ {one} }} else {{ {other} }}"
                python += [f"if {value}:", *one_lines, "else:", *other_lines]
    return script, python


def test_the_places_are_those_that_running_the_code_with_each_choice_gives(tmp_path):
    rng = random.Random(1)
    programs = [statements(rng, 3) for _ in range(300)]
    frame = 'setarray .@t,2,3; .@b = 1; .@a = select("x:y:z"); {} end; L: warp "town",getarg(0),1; return;'
    found = [set() for _ in programs]
    for command in running(tmp_path, [frame.format(script) for script, _ in programs]).commands:
        if command.runners:
            found[command.place.line - 1].add(command.at and command.at[0])
    for (script, python), columns in zip(programs, found, strict=True):
        seen = set()
        for choice in (1, 2, 3):
            exec("\n".join(python).replace(".@", ""), {"a": choice, "b": 1, "t": [2, 3], "seen": seen})
        assert columns == seen, script


def call(rng, depth):
    """A call that is well formed, though its arguments are of any type and number."""
    arguments = (call(rng, depth - 1) if depth and rng.random() < 0.3 else rng.choice(VALUES) for _ in range(8))
    called = f"{rng.choice(CALLED)}({','.join(islice(arguments, rng.choice([0, 1, 1, 2, 2, 3, 7])))})"
    return rng.choice([called, called, f"{rng.choice(VALUES)} {rng.choice('+-*/%=<&')} {called}"])


@pytest.mark.parametrize("seed", range(3))
def test_random_tokens_and_damaged_code_are_read_to_the_end(tmp_path, seed):
    rng = random.Random(seed)
    bodies = [" ".join(rng.choices(TOKENS, k=rng.randrange(60))) for _ in range(300)]
    for _ in range(300):
        words = SOUND.replace("\n", " ").replace("(", " ( ").replace(",", " , ").split()
        for _ in range(rng.randint(1, 4)):
            if not set(words[at := rng.randrange(len(words))]) & set("{}"):
                words[at] = rng.choice([*TOKENS, ""])
        bodies.append(" ".join(words))
    frame = "OnInit: .@a = {}; {}; L: if ({}) warp {},.@a,.b; {}; return; function F {{ return {}; }}"
    bodies += [frame.format(*(call(rng, 2) for _ in range(6))) for _ in range(300)]
    found = running(tmp_path, [SOUND.replace("\n", " "), *bodies, 'warp "keep",1,1;'])
    assert found.commands[-1].map == "keep" and found.map("town")


@pytest.mark.parametrize(
    "code",
    [
        "while (1) { .@a++; while (1) { .@b++; warp 'm$,.@a,.@b; if (Zeny) break; } }",
        '.@s$ = "ab"; while (1) { .@s$ += .@s$; warp .@s$,1,1; }',
        "".join(f'if (Zeny) .@a |= {1 << bit}; warp "town",.@a,1;' for bit in range(40)),
        'warp "town",' + "+".join(['select("a:b:c:d")'] * 40) + ",1;",
        "L: callsub L,getarg(0,0)+1; callsub L,getarg(0,0)+2; warp 'm$,1,1;",
        "{" * 3000 + "warp 'm$,1,1;" + "}" * 3000,
        "warp 'm$," + "(" * 3000 + "1" + ")" * 3000 + ",1;",
        "warp 'm$,1," + "1+" * 3000 + "1;",
    ],
    ids=range(8),
)
def test_code_without_bounds_is_accounted_for_or_counted_as_unchecked(tmp_path, code):
    found = running(tmp_path, ["OnInit: " + code])
    account = found.checkout.files.account
    assert (
        account.of("too_long_to_follow") or account.of("skipped") or any(each.is_worked_out for each in found.commands)
    )


def test_the_word_finder_finds_what_a_plain_search_does():
    rng = random.Random(2)
    for _ in range(200):
        text = bytes(rng.choices(b"ab\xff", k=rng.randrange(200)))
        shortest = rng.randint(4, 13)
        starts = (rng.randrange(len(text) + 1) for _ in range(3))
        words = list({text[start : start + shortest + rng.randrange(3)].ljust(shortest, b"a") for start in starts})
        expected = [at for at in range(len(text)) for word in words if text.startswith(word, at)]
        assert sorted(WordFinder(words).offsets_in(text)) == expected
