"""The committed package, installed as users install it, and run outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from support.helpers import ROOT, run

pytestmark = pytest.mark.install

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
FROM_GIT = f"git+{ROOT.as_uri()}"


def call(folder, *words, **env):
    return subprocess.check_output(words, cwd=folder, env={**os.environ, "PYTHONPATH": "", **env}, encoding="utf-8")


def install(folder, *wanted, **env):
    """Gives the folder of the new environment's commands."""
    call(folder, sys.executable, "-m", "venv", "env")
    call(folder, folder / "env/bin/pip", "install", *wanted, **env)
    return folder / "env/bin"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(folder, sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", FROM_GIT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("kernel", ["compiled", "interpreted"])
def test_an_installed_copy_traces_a_map_and_draws_a_page(kernel, wheel, tmp_path):
    commands = install(tmp_path, wheel) if kernel == "compiled" else install(tmp_path, FROM_GIT, CC="no-such-compiler")
    trace = commands / "rogue-path", "trace", ROOT / "maps/sample.txt"
    assert f"({kernel} kernel" in call(tmp_path, commands / "rogue-path", "--version")
    assert call(tmp_path, *trace) == run("trace", "maps/sample.txt").out
    assert "<script" in call(tmp_path, *trace, "--to", "html")
    assert list(tmp_path.glob("env/lib/*/site-packages/rogue_path/py.typed"))


@pytest.mark.parametrize("versions", ["lowest", "newest"])
def test_the_readers_work_with_the_dependencies_at_both_ends_of_their_ranges(versions, wheel, tmp_path):
    lowest = [dependency.replace(">=", "==") for dependency in PROJECT["dependencies"]]
    commands = install(tmp_path, wheel, "pytest", *(lowest if versions == "lowest" else ()))
    for folder in ("tests", "maps", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    tests = "formats/test_decoding loading/test_loading formats/test_picture_maps formats/test_tiled test_saved_files"
    assert " passed" in call(tmp_path, commands / "pytest", "-q", *(f"tests/{name}.py" for name in tests.split()))
