"""The manual's examples are run, and must print what the manual says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.helpers import ROOT, run

from rogue_path.cli.main import COMMANDS
from rogue_path.monsters.kinds import KINDS
from rogue_path.monsters.states import STATES
from rogue_path.rules import KEYS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    for folder in ("maps", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return lambda command: subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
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


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page, shell):
    kinds, states = dict(KINDS), dict(STATES)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    for registry, before in ((KINDS, kinds), (STATES, states)):
        for name in registry.keys() - before.keys():
            del registry[name]
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_in_the_manual_with_its_options_and_its_help_has_examples_that_run(command, shell):
    manual, help_text = "".join(page.read_text(encoding="utf-8") for page in PAGES[1:]), run(command, "-h").out
    assert f"\n## {command}\n" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [option for option in re.findall(r"--[a-z-]+", help_text) if option not in manual] == []
    examples = re.findall(r"^ +(rogue-path .*)", help_text, re.MULTILINE)
    assert examples
    for done in map(shell, examples):
        assert "Traceback" not in done.stderr and (done.returncode in (0, 1) or "needs a terminal" in done.stderr)


def test_every_rule_is_in_the_manual_and_every_link_leads_somewhere():
    assert all(f"`{key}`" in (ROOT / "docs/rules.md").read_text(encoding="utf-8") for key in KEYS)
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
