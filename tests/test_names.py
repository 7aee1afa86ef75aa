"""A class's name means one thing in the whole package."""

import ast
from collections import defaultdict

from support.helpers import ROOT


def test_no_two_classes_have_one_name():
    files_by_class = defaultdict(list)
    for path in (ROOT / "rogue_path").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                files_by_class[node.name].append(path.relative_to(ROOT).as_posix())
    assert "Grid" in files_by_class
    assert {name: files for name, files in files_by_class.items() if len(files) > 1} == {}
