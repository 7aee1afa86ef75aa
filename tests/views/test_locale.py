"""The catalogues of translations are whole, and are kept off the path of an English run."""

import ast
import string
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po
from support.helpers import ROOT

from rogue_path.views.locale import Language

TRANSLATED = [language for language in Language if language is not Language.ENGLISH]


def phrases_in_the_source():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "rogue_path").rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {call.args[0].value for call in calls if ast.unparse(call.func).rpartition(".")[2] in ("say", "phrase")}


def catalogue(language):
    with (ROOT / f"rogue_path/views/locale/{language}/LC_MESSAGES/rogue_path.po").open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id and entry.string and not entry.fuzzy}


def fields(text):
    return {field for _, field, _, _ in string.Formatter().parse(text) if field}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_phrase_has_a_translation_and_every_translation_a_phrase(language):
    assert catalogue(language).keys() == phrases_in_the_source()


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_is_compiled_and_asks_for_no_other_values(language):
    for english, translation in catalogue(language).items():
        assert language.wording(english) == translation
        assert fields(translation) <= fields(english)


@pytest.mark.parametrize(("language", "loaded"), [("en", False), ("ja", True)])
def test_only_a_run_in_its_language_opens_a_catalogue(language, loaded):
    program = (
        "import sys; from rogue_path.__main__ import run;"
        "sys.addaudithook(lambda event, what: event == 'open' and print(what[0], file=sys.stderr)); run()"
    )
    words = [sys.executable, "-c", program, "trace", "maps/sample.txt", "--lang", language]
    opened = subprocess.run(words, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stderr
    assert ("rogue_path.mo" in opened) is loaded
