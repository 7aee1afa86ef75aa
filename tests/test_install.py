"""The committed package, installed as users install it, and run outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from support.helpers import ROOT, run

pytestmark = pytest.mark.install

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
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


def check_the_install(commands, kernel, folder):
    trace = commands / "rogue-path", "trace", "example:sample"
    assert f"({kernel} kernel" in call(folder, commands / "rogue-path", "--version")
    assert call(folder, *trace) == run("trace", "maps/sample.txt").out
    assert "<script" in call(folder, *trace, "--to", "html")
    assert "Map:" in call(folder, commands / "rogue-path", "show", "example:server:cave")
    assert list(folder.glob("env/lib/*/site-packages/rogue_path/py.typed"))


def path_without_a_compiler(folder):
    """A PATH that holds only what pip needs in order to clone a repository."""
    (folder / "bin").mkdir()
    for program in ("git", "sh", "uname"):
        (folder / "bin" / program).symlink_to(shutil.which(program))
    return str(folder / "bin")


def test_a_wheel_runs_outside_the_checkout(wheel, tmp_path):
    check_the_install(install(tmp_path, wheel), "compiled", tmp_path)


def test_without_a_compiler_the_build_fetches_one(tmp_path):
    commands = install(tmp_path, "--no-cache-dir", FROM_GIT, PATH=path_without_a_compiler(tmp_path))
    check_the_install(commands, "compiled", tmp_path)


def test_with_no_compiler_to_fetch_the_install_is_interpreted(tmp_path):
    wanted = [*PYPROJECT["build-system"]["requires"], *PROJECT["dependencies"]]
    call(tmp_path, sys.executable, "-m", "pip", "download", "--dest", "wheels", *wanted)
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path / "wheels")}
    commands = install(tmp_path, "--no-cache-dir", FROM_GIT, PATH=path_without_a_compiler(tmp_path), **offline)
    check_the_install(commands, "interpreted", tmp_path)


@pytest.mark.parametrize("has_compiler", [True, False])
def test_only_a_machine_without_a_compiler_asks_for_ziglang(has_compiler, tmp_path):
    commands = install(tmp_path, *PYPROJECT["build-system"]["requires"])
    call(tmp_path, "git", "clone", "-q", ROOT, "source")
    question = "from setuptools import build_meta; print(build_meta.get_requires_for_build_wheel())"
    compiler = {} if has_compiler else {"CC": "false"}
    requirements = call(tmp_path / "source", commands / "python", "-c", question, **compiler).splitlines()[-1]
    assert ("ziglang" in requirements) is not has_compiler


@pytest.mark.parametrize("versions", ["lowest", "newest"])
def test_the_readers_work_with_the_dependencies_at_both_ends_of_their_ranges(versions, wheel, tmp_path):
    lowest = [dependency.replace(">=", "==") for dependency in PROJECT["dependencies"]]
    commands = install(tmp_path, wheel, "pytest", *(lowest if versions == "lowest" else ()))
    for folder in ("tests", "maps", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    tests = "formats/test_decoding loading/test_loading formats/test_picture_maps formats/test_tiled test_saved_files"
    assert " passed" in call(tmp_path, commands / "pytest", "-q", *(f"tests/{name}.py" for name in tests.split()))
