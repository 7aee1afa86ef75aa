"""Maps cut from source code: rows as string literals, or as the inner lists of an array literal."""

import re
from collections.abc import Iterator

from rogue_path.formats.lines import Line

_PUNCTUATION = "[]{}()\"'"
_DECLARATION = r"""^[^="']{1,200}=\s*(new \w+(\[\])*\s*|[\w.]+(?=\())?|^\s*array(?=\()"""
_COMMENT = r"""(?<=[\]}),;])\s{0,80}(//|/\*|#\s)[^"']{0,200}$"""


def unwrap(lines: list[Line], symbols: str) -> list[Line]:
    """Take away the declaration, brackets and quotes around rows, unless the legend made them map `symbols`."""
    marks = [mark for mark in _PUNCTUATION if mark not in symbols]
    return [row for line in lines for row in (_rows(line) if any(map(line.text.__contains__, marks)) else (line,))]


def _rows(line: Line) -> Iterator[Line]:
    code = re.sub(_COMMENT, "", re.sub(_DECLARATION, "", line.text).strip())
    if code[:1] not in _PUNCTUATION:
        # A title with brackets, or the last row of a flat list or of a triple-quoted string.
        ending = re.search(r"""((?<=[\d,\s])[\]})][\]});\s]*|(\"\"\"|''')\s*)$""", line.text[-12:])
        yield line._replace(text=line.text.removesuffix(ending[0])) if ending else line
    elif code.startswith(('"""', "'''")):
        yield Line(line.number, code.strip("\"'\\"))
    elif strings := _row_strings(code):
        yield from (Line(line.number, text.removesuffix("\\n"), line.text.find(text) + 1) for text in strings)
    else:
        for inner in re.findall(r"[\[{(]([^\[\]{}()]*)[\]})]", code) or [code.strip("[]{}();")]:
            yield Line(line.number, inner)


def _row_strings(code: str) -> list[str]:
    """The string literals of a line, if they are whole rows and not a spreadsheet's quoted cells."""
    strings = [text for _, text in re.findall(r"""(["'])(.*?)\1""", code)]
    quoted_cells = len(strings) > 1 and code[0] in "\"'"
    return [] if quoted_cells or any(len(text) < 2 for text in strings) else strings
