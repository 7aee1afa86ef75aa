"""The values that a body of code gives its variables and tables, as far as the text shows them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from rogue_path.formats.athena.calls import Argument, Expression, arguments_from
from rogue_path.formats.athena.script import COMMENT, STRING

_VARIABLE = r"(?:\.@?|\$?@)\w++\$?"
_ELEMENT = re.compile(rf"(?P<name>{_VARIABLE})(?:\[(?P<number>\d{{1,3}})\])?")
_IN_A_ROW = re.compile(
    rf"""(?P<name>{_VARIABLE}) \[ (?P<row>[^\[\]]+?)
    (?:\s*+\*\s*+(?P<stride>[1-9]))? (?:\s*+\+\s*+(?P<column>\d))? \]""",
    re.VERBOSE,
)
_INSTANCE_MAP = re.compile(r'instance_mapname\s*\(\s*"([^"\\]*)"\s*(?:,[^"]*)?\)')
_NAME = _VARIABLE.encode()
_FILLS_ITS_ARGUMENTS = rb"getmapxy|getfreecell|input|query_sql|sscanf|explode|swap|(?:copy|clear|delete)array"
_WRITE = re.compile(
    rb"""%b | %b
    | \b(?:set|setarray) \s*+\(?\s*+ (?P<listed>%b) (?:\[(?P<first>[01])\])? \s*+,
    | (?P<assigned>%b) \s*+=(?!=)
    | (?P<unclear> \b(?:%b)\b [^;]{0,300}+ | \b(?:set|setarray)\b [^,;]{0,300}+ | (?:\+\+|--)\s*+%b
        | %b (?:\[[^;=]{0,300}?\])? \s*+(?:[-+*/%%|&^]?=(?!=) | \+\+ | --) )"""
    % (STRING, COMMENT, _NAME, _NAME, _FILLS_ITS_ARGUMENTS, _NAME, _NAME),
    re.VERBOSE,
)
_BRANCH = re.compile(rb"\b(?:if|else|case|default)\b")
_INSTANCE_VARIABLE = re.compile(rb"('\w++\$(?:\[\d++\])?) \s*+ (?:=(?!=) | ,(?=\s*+instance_mapname))", re.VERBOSE)
_ARM = "an arm of a branch"

Elements = dict[int, Argument]
"""Those of an array, by index. A plain variable is its element 0."""


class _Write(NamedTuple):
    offset: int
    elements: Elements


class _Column(NamedTuple):
    """What an argument is in each row. Arguments go together if the same thing chooses their row."""

    chosen_by: str
    rows: Elements


class Values:
    def __init__(self, code: bytes) -> None:
        self._code = code
        self._choices = cache(self._find_choices)

    def spelt_out(self, arguments: Mapping[str, Argument], offset: int) -> Iterator[dict[str, Argument]]:
        """With what is fixed filled in; and once for each row of its tables, or each arm that sets its variables."""
        plain = {name: self.of(argument, offset) for name, argument in arguments.items()}
        columns = {name: column for name, argument in plain.items() if (column := self._column(argument, offset))}
        shapes = {(chosen_by, *rows) for chosen_by, rows in columns.values()}
        in_arms = any(column.chosen_by == _ARM for column in columns.values())
        # The arms may be tests of another of its arguments, and then only one of them goes with each value of that.
        others_vary = any(isinstance(arguments[name], Expression) for name in arguments.keys() - columns.keys())
        if len(shapes) != 1 or (in_arms and others_vary):
            yield plain
            return
        for row in zip(*(column.rows.values() for column in columns.values()), strict=True):
            yield plain | dict(zip(columns, map(_original_map, row), strict=True))

    def of(self, argument: Argument, offset: int) -> Argument:
        values = self._possible(argument, offset)
        return _original_map(values[0] if len(values) == 1 else argument)

    def _possible(self, argument: Argument, offset: int) -> list[Argument]:
        found = _ELEMENT.fullmatch(argument.text) if isinstance(argument, Expression) else None
        if not found:
            return []
        return [each.get(int(found["number"] or 0), argument) for each in self._reaching(found["name"], offset)]

    def _column(self, argument: Argument, offset: int) -> _Column | None:
        if len(values := self._possible(argument, offset)) > 1:
            return _Column(_ARM, dict(enumerate(values)))
        found = _IN_A_ROW.fullmatch(argument.text) if isinstance(argument, Expression) else None
        if not found or found["row"].isdigit() or len(tables := self._reaching(found["name"], offset)) != 1:
            return None
        stride, column = int(found["stride"] or 1), int(found["column"] or 0)
        indices = range(column, max(tables[0], default=0) + 1, stride)
        rows = {row: tables[0][index] for row, index in enumerate(indices) if index in tables[0]}
        return _Column(found["row"], rows) if rows else None

    def _reaching(self, name: str, offset: int) -> list[Elements]:
        """What it may hold there. One that is always given the same may be given it anywhere, as in `OnInit`."""
        offsets, choices = self._choices(name)
        return choices[bisect_right(offsets, offset)]

    def _find_choices(self, name: str) -> tuple[list[int], list[list[Elements]]]:
        """Writes are alternatives if a branch lies between them, and nothing reads the variable there."""
        writes = self._written.get(name) or []
        if all(write.elements == writes[0].elements for write in writes):
            return [], [[write.elements for write in writes[:1]]]
        offsets, choices = [writes[0].offset], [[], [writes[0].elements]]
        for before, write in pairwise(writes):
            between = self._code[before.offset : write.offset]
            if _BRANCH.search(between) and len(re.findall(re.escape(name.encode()) + rb"(?!\w)", between)) == 1:
                choices[-1].append(write.elements)
            else:
                offsets.append(write.offset)
                choices.append([write.elements])
        return offsets, choices

    @cached_property
    def _written(self) -> dict[str, list[_Write]]:
        """Without the variables that are ever given a value that the text does not show."""
        written: dict[str, list[_Write]] = {}
        unclear: set[bytes] = set()
        for found in _WRITE.finditer(self._code):
            if found["unclear"]:
                unclear.update(re.findall(_NAME, found["unclear"]))
            elif name := found["listed"] or found["assigned"]:
                elements = dict(enumerate(arguments_from(self._code, found.end()), int(found["first"] or 0)))
                written.setdefault(name.decode(), []).append(_Write(found.end(), elements))
        return {name: writes for name, writes in written.items() if name.encode() not in unclear}


def instance_variables(code: bytes) -> Iterator[tuple[str, Argument]]:
    """Each text that is put in a variable such as `'map$`, which all the NPCs of an instance share."""
    for found in _INSTANCE_VARIABLE.finditer(code):
        yield from ((found[1].decode(), _original_map(value)) for value in arguments_from(code, found.end())[:1])


def _original_map(argument: Argument) -> Argument:
    """An instance's map is a copy, with the same floor."""
    copied = _INSTANCE_MAP.fullmatch(argument.text) if isinstance(argument, Expression) else None
    return copied[1] if copied else argument
