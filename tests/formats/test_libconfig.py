"""Hercules' dialect of libconfig."""

import re

import pytest
from support.helpers import corpus
from support.servers import write_files

from rogue_path.errors import RoguePathError
from rogue_path.formats.athena.faults import Loss
from rogue_path.formats.athena.files import ServerFiles
from rogue_path.formats.athena.libconfig import read_config

pytestmark = pytest.mark.kernel


def sound_config(files, file):
    root = read_config(files, file)
    for fault in files.faults:
        raise files.error(fault.problem, fault.place)
    return root


def config_of(folder, text, **others):
    return sound_config(ServerFiles(str(write_files(folder, {"main": text, **others}))), "main")


def plain(setting):
    return [(each.key, plain(each)) for each in setting.members] if isinstance(setting.value, list) else setting.value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-12", -12),
        ("010", 10),
        ("1_000L", 1000),
        ("0x1E", 30),
        ("0b11", 3),
        ("0o17", 15),
        ("1.5e1", 15.0),
        ("TRUE", True),
        ("false", False),
        (r'"a\t\"b\"\x41\q // c"', 'a\t"b"A\\q // c'),
        ('"a" // one, two\n "b"', "ab"),
        ('<" mes "hi}";\n">', ' mes "hi}";\n'),
        ('["a", "b",]', [(None, "a"), (None, "b")]),
        ("( {x: 1}, () )", [(None, [("x", 1)]), (None, [])]),
        ("{ 1st_Gem: 1, x = 2; x: 3 }", [("1st_Gem", 1), ("x", 2), ("x", 3)]),
    ],
)
def test_values(tmp_path, text, value):
    found = plain(config_of(tmp_path, f"/* a: 1 */ key: {text} # b: 2\n"))
    assert repr(found) == repr([("key", value)])


def test_a_path_of_keys_finds_the_first_of_each(tmp_path):
    root = config_of(tmp_path, "a: { b: 1 b: 2 } a: { c: 3 }")
    assert [root.get(*path) for path in ("ab", "ac", "abz", "z")] == [1, None, None, None]


def test_included_files_are_read_in_place_and_each_setting_knows_its_line(tmp_path):
    text = '/*\n*/ list: (\n"a\nb",\n@include "more"\n"d")'
    files = ServerFiles(str(write_files(tmp_path, {"main": text, "more": '\r\n"c",\r\n'})))
    config = read_config(files, "main")
    found = [(each.value, each.place) for each in config.find("list").members]
    assert found == [("a\nb", ("main", 3)), ("c", ("more", 2)), ("d", ("main", 6))]
    assert not files.faults


@pytest.mark.parametrize("included", ["b: 2 // end", "\ufeffb: 2\n", "b: (1,,2)\n"])
def test_an_error_in_an_included_file_loses_the_whole_file(tmp_path, included):
    files = ServerFiles(str(write_files(tmp_path, {"main": 'a: 1\n@include "more"\n', "more": included})))
    assert read_config(files, "main").members == []
    assert [(fault.subject, fault.place, fault.loss) for fault in files.faults] == [
        ("main", ("more", 1), Loss.REFUSED_FILE)
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: (", "never closed"),
        ("a: (}", "matches no bracket"),
        ("}", "matches no bracket"),
        ("a:", "a has no value"),
        ("a: b: 1", "a has no value"),
        ("a: { b: }", "b has no value"),
        ("a: 1 2", "has no key"),
        ("a: ( b: 1 )", "is in a list"),
        ("a: yes", "'yes' cannot be read"),
        ('a: "open', "cannot be read"),
        ("a: (1,,2)", "follows no value"),
        ("a: (,1)", "follows no value"),
        ("a: 1;, b: 2", "follows no value"),
        ('a: ("a";"b")', "write a comma"),
        ("a: ({} {})", "comma is missing"),
        ("a: (1 2)", "comma is missing"),
        ('a: [1, "a"]', "of one type"),
        ("a: [{}]", "of one type"),
        ("a: 1 # end", "add a line end"),
        ('a: 1 @include "main"', "cannot be read"),
        ('@include "conf/import/absent"', "does not exist"),
        ('@include "main"', "imports never end"),
    ],
)
def test_bad_syntax_is_refused_with_its_line(tmp_path, text, words):
    with pytest.raises(RoguePathError, match=f"main:2: .*{words}"):
        config_of(tmp_path, "// settings\n" + text)


def test_the_real_monsters_are_all_read():
    files = ServerFiles(str(corpus("servers/hercules")))
    monsters = sound_config(files, "db/re/mob_db.conf").find("mob_db").members
    uncommented = re.sub(r"(?s)/\*.*?\*/", "", files.read("db/re/mob_db.conf").decode("latin-1"))
    assert [each.get("Id") for each in monsters] == list(map(int, re.findall(r"(?m)^\tId: (\d+)", uncommented)))
    assert [monsters[1].get(*path) for path in (["SpriteName"], ["Mode", "CanMove"])] == ["PORING", True]


@pytest.mark.parametrize(("letters", "is_read"), [("[-A-Za-z_'.]", True), ("[-A-Za-z_.]", False), (None, False)])
def test_a_key_holds_an_apostrophe_only_where_the_servers_grammar_allows_it(tmp_path, letters, is_read):
    grammar = {"3rdparty/libconfig/extra/gen/scanner.l": f"quote '\nname   [A-Z]{letters}*\n"} if letters else {}
    files = ServerFiles(str(write_files(tmp_path, {"main": "Rat's_Tail: 5\n", **grammar})))
    assert plain(read_config(files, "main")) == ([("Rat's_Tail", 5)] if is_read else [])
    assert bool(files.faults) is not is_read
