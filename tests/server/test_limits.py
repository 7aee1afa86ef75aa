"""Both sides of each bound on what is read of a server."""

import pytest
from support.audited import HEADER, LIST, findings, found, server

from rogue_path import load_mob

both_sides = pytest.mark.parametrize("over", [0, 1])


@both_sides
def test_a_list_may_have_a_thousand_imports(tmp_path, over):
    files = {LIST: "import: npc/more.conf\n" * (1000 + over), "npc/more.conf": "npc: npc/a.txt"}
    assert found(server(tmp_path, "rathena", files=files)) == [(LIST, 1001, "unreadable")] * over


@both_sides
def test_a_question_about_rank_counts_in_the_first_300_bytes(tmp_path, over):
    code = "{" + "getgmlevel".rjust(299 + over) + "; }"
    assert (
        found(server(tmp_path, "rathena", f"keep,19,9,4|script|A|100,{code}"))
        == [("npc/a.txt", 1, "npc_in_wall")] * over
    )


@both_sides
@pytest.mark.parametrize(("emulator", "longest"), [("rathena", 50), ("hercules", 24)])
def test_an_npcs_name_counts_to_its_servers_length(tmp_path, emulator, longest, over):
    start = "n" * (longest - 1 + over)
    script = f"-|script|{start}a|-1,{{}}\ntown,1,1,4|duplicate({start}b)|B|100"
    assert bool(found(server(tmp_path, emulator, script))) is not bool(over)


def test_a_skipped_line_is_known_by_its_first_80_letters(tmp_path):
    (finding,) = findings(server(tmp_path, "rathena", "town|what|" + "n" * 90 + "|1"))
    assert finding.subject == "town what " + "n" * 70


def test_each_of_rathenas_ais_moves_and_attacks_as_its_mode_bits_say(tmp_path):
    bits = {1: 0x81, 2: 0x83, 3: 0x1089, 4: 0x3885, 5: 0x2085, 6: 0, 7: 0x108B, 8: 0x7085, 9: 0x3095, 10: 0x84}
    bits |= {11: 0x84, 12: 0x2085, 13: 0x308D, 17: 0x91, 19: 0x3095, 20: 0x3295, 21: 0x3695, 24: 0xA1, 25: 0x1}
    bits |= {26: 0xB695, 27: 0x8084}
    body = "".join(f"- {{Id: {2000 + ai}, AegisName: M{ai}, Name: M, Ai: {ai:02}}}\n" for ai in range(29))
    folder = server(tmp_path, "rathena", files={"db/import/mob_db.yml": f"{HEADER}Body:\n{body}"})
    for ai in range(29):
        mob, mode = load_mob(folder, 2000 + ai), bits.get(ai, 0)
        assert (mob.can_move, mob.can_attack) == (bool(mode & 0x1), bool(mode & 0x80)), ai
