"""The catalogues of translations are whole, and are kept off the path of an English run."""

import ast
import re
import string
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po
from support.helpers import ROOT

from rogue_path.auditing.kinds import CHECKS
from rogue_path.views.locale import Language
from rogue_path.wording import counted

TRANSLATED = [language for language in Language if language is not Language.ENGLISH]


def phrases_in_the_source():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "rogue_path").rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    # The audit's page translates the opening paragraphs of each kind's docstring.
    phrases = {paragraph for check in CHECKS.values() for paragraph in check.explanation()}
    for call in calls:
        name = ast.unparse(call.func).rpartition(".")[2]
        if name in ("say", "phrase"):
            phrases.add(call.args[0].value)
        elif name in ("say_counted", "counted") and len(call.args) == 3:
            phrases.add((call.args[0].value, call.args[1].value))
    return phrases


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
        if isinstance(english, tuple):
            (singular, plural), (translation,) = english, translation
            assert language.ngettext(singular, plural, 1) == language.ngettext(singular, plural, 2) == translation
            assert fields(translation) | fields(singular) <= fields(plural) | {"count"}
        else:
            assert language.gettext(english) == translation
            assert fields(translation) <= fields(english)


@pytest.mark.parametrize(("count", "words"), [(0, "0 ways lead"), (1, "1 way leads"), (2, "2 ways lead")])
def test_only_a_count_of_one_takes_the_singular(count, words):
    assert Language.ENGLISH.say_counted("{count} way leads", "{count} ways lead", count) == words
    assert str(counted("{count} way leads", "{count} ways lead", count)) == words


def test_no_phrase_puts_a_bare_count_before_a_plural():
    count_and_plural = re.compile(r"\{(count|total)\} (?!is\b|has\b|was\b|as\b)[\w-]+s\b")
    assert [each for each in phrases_in_the_source() if isinstance(each, str) and count_and_plural.search(each)] == []


@pytest.mark.parametrize(("language", "loaded"), [("en", False), ("ja", True)])
def test_only_a_run_in_its_language_opens_a_catalogue(language, loaded):
    program = (
        "import sys; from rogue_path.__main__ import run;"
        "sys.addaudithook(lambda event, what: event == 'open' and print(what[0], file=sys.stderr)); run()"
    )
    words = [sys.executable, "-c", program, "trace", "maps/sample.txt", "--lang", language]
    opened = subprocess.run(words, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stderr
    assert ("rogue_path.mo" in opened) is loaded
