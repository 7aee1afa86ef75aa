"""Telling this program's results from other files, by how they begin. A printout of a map is a map, and no result."""

import re

from rogue_path.files import SIGNATURE

HEAD_BYTES = 4096

_SIGNED_KINDS = (b"\x89PNG", b"GIF8", b"<", b"\x93NUMPY")
_MAP_BEGINNINGS = ("■".encode(), "□".encode(), b"##")
# Each command's JSON, and each table, has all the keys or columns of one of these.
_FIELDS = [
    set(fields.split())
    for fields in (
        b"map start goal verdict",
        b"map start_x goal_x verdict",
        b"verdict clicks steps legs",
        b"step expanded nodes",
        b"map start count",
        b"map start max",
        b"map monster count",
        b"map attacker count",
        b"map metric total",
        b"map width floor regions",
        b"map observations explained",
        b"map turn player monsters",
        b"map outcome turns",
        b"moves score best",
        b"kind file line",
        b"algorithm straight_cost diagonal_cost",
        b"x y count",
        b"x y change",
    )
]
_VERDICT_LINE = rb".+: \(-?\d+,-?\d+\).+\(-?\d+,-?\d+\): (reachable|too_far|node_limit|no_route|goal_blocked)\b"
_FINDING_LINE = rb".+: .+: .+ \[[a-z_]+\]$"
_RULES_HEADING = rb"# .+\n# .+one-click, ragnarok, rathena, hercules"
_SARIF_HEADING = rb'(?s)\{\s*"\$schema".*"driver": \{\s*"name": "rogue-path"'
_TEXT = re.compile(b"(?m:" + b"|".join((_VERDICT_LINE, _FINDING_LINE, _RULES_HEADING)) + b")")


def is_result(data: bytes) -> bool:
    """Whether a file that begins with these bytes is a picture, page, table, report or rule set of this program's."""
    if data.startswith(_MAP_BEGINNINGS):  # as most maps do
        return False
    head = data[:HEAD_BYTES]
    if head.startswith(_SIGNED_KINDS):
        return SIGNATURE.encode() in head
    # What is looked for is ASCII, and PowerShell saves redirected output as UTF-16.
    head = head.translate(None, b"\0\r").lstrip(b"\xef\xbb\xbf\xfe\xff")
    first_line = head.partition(b"\n")[0]
    if first_line.startswith(b"{"):
        return _has_known_fields(re.findall(rb'"(\w+)": ', first_line)) or bool(re.match(_SARIF_HEADING, head))
    if b" " in first_line:
        return bool(_TEXT.match(head))
    return first_line[:1].isalpha() and _has_known_fields(first_line.replace(b"\t", b",").split(b","))


def _has_known_fields(fields: list[bytes]) -> bool:
    return any(map(set(fields).issuperset, _FIELDS))
