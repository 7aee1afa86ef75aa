"""The committed package, installed as users install it, and run outside the checkout."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT, run

pytestmark = pytest.mark.install


@pytest.mark.parametrize(
    ("way", "kernel"), [("wheel", "compiled"), ("git", "compiled"), ("no compiler", "interpreted")]
)
def test_an_installed_copy_traces_a_map(way, kernel, tmp_path):
    def call(*words, **env):
        return subprocess.check_output(words, cwd=tmp_path, env={**os.environ, **env}, encoding="utf-8")

    call(sys.executable, "-m", "venv", "env")
    pip, command, source = tmp_path / "env/bin/pip", tmp_path / "env/bin/rogue-path", f"git+{ROOT.as_uri()}"
    if way == "wheel":
        call(pip, "wheel", "--no-deps", "--no-cache-dir", source)
        (source,) = tmp_path.glob("*.whl")
    call(pip, "install", source, **({"CC": "no-such-compiler"} if way == "no compiler" else {}))
    assert f"({kernel} kernel" in call(command, "--version")
    assert call(command, "trace", ROOT / "maps/sample.txt") == run("trace", "maps/sample.txt").out
    assert list(tmp_path.glob("env/lib/*/site-packages/rogue_path/py.typed"))
