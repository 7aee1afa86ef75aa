"""The manual's examples are run, and must print what the manual says."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from support.helpers import ROOT, run

import rogue_path
from rogue_path.cli.main import COMMANDS
from rogue_path.monsters.kinds import KINDS
from rogue_path.monsters.states import STATES
from rogue_path.rules import KEYS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FUNCTIONS = [name for name in rogue_path.__all__ if not inspect.isclass(getattr(rogue_path, name))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    for folder in ("maps", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return lambda command: subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: f"{page.parent.name}/{page.name}"
)
def test_shell_examples(page, shell):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, expected = re.split(r"(?<![\\|])\n", example, maxsplit=1)
        for tool in ("jq", "parallel"):
            if f"{tool} " in command and not shutil.which(tool):
                pytest.skip(f"the remaining examples need {tool}")
        done = shell(command)
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, (command, done.stderr)
        assert doctest.OutputChecker().check_output(expected, done.stdout + done.stderr, doctest.ELLIPSIS), (
            command,
            done.stdout,
        )


def run_examples(text, name, **names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    with patch.dict(KINDS), patch.dict(STATES):
        outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted, f"{name} has no example"
    assert not outcome.failed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: f"{page.parent.name}/{page.name}"
)
def test_python_examples(page, shell):
    run_examples("\n".join(blocks(page, "pycon")), page.name)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_has_an_example_that_runs(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = inspect.getdoc(getattr(rogue_path, name)) or ""
    assert re.search(rf">>> .*\b{name}\(", text), f"{name} has no example"
    run_examples(text, name, rogue_path=rogue_path, **{name: getattr(rogue_path, name)})


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_in_the_manual_with_its_options_and_its_help_has_examples_that_run(command, shell):
    manual, help_text = "".join(page.read_text(encoding="utf-8") for page in PAGES[1:]), run(command, "-h").out
    assert f"\n## {command}\n" in (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8")
    assert [option for option in re.findall(r"--[a-z-]+", help_text) if option not in manual] == []
    examples = re.findall(r"^ +(rogue-path .*)", help_text, re.MULTILINE)
    assert examples
    for done in map(shell, examples):
        assert "Traceback" not in done.stderr and (done.returncode in (0, 1) or "needs a terminal" in done.stderr)


def test_every_rule_is_in_the_manual():
    assert all(f"`{key}`" in (ROOT / "docs/reference/rules.md").read_text(encoding="utf-8") for key in KEYS)


def test_each_command_opens_with_an_example_and_the_manual_names_no_other_option():
    sections = (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8").split("\n## ")
    assert all(any(section.startswith(f"{command}\n\n```") for section in sections) for command in COMMANDS)
    offered = set(re.findall(r"--[a-z-]+", "".join(run(*words, "-h").out for words in [[], *zip(COMMANDS)])))
    offered.add("--run-once")  # the servers' own option
    for page in PAGES:
        assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", page.read_text(encoding="utf-8"))) <= offered, page


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    linked = {ROOT / "README.md"}
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            linked.add(target := (page.parent / file).resolve() if file else page)
            assert target.exists() and (not anchor or anchor in anchors(target)), (page.name, file, anchor)
    assert linked >= {*PAGES, *(ROOT / "docs/images").iterdir()}
