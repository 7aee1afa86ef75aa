"""The values that a body of code fixes: variables that are given just one, and tables that are filled just once."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from rogue_path.formats.athena.calls import Argument, Expression, arguments_from
from rogue_path.formats.athena.script import COMMENT, STRING

_VARIABLE = r"\.@?\w++\$?"
_OWN_VARIABLE = re.compile(rf"(?P<name>{_VARIABLE})(?:\[(?P<index>[^\[\]]*[^\[\]\d][^\[\]]*)\])?")
_INSTANCE_MAP = re.compile(r'instance_mapname\s*\(\s*"([^"\\]*)"\s*(?:,[^"]*)?\)')
_NAME = _VARIABLE.encode()
_FILLS_ITS_ARGUMENTS = rb"getmapxy|getfreecell|input|query_sql|sscanf|explode|swap|(?:copy|clear|delete)array"
_WRITE = re.compile(
    rb"""%b | %b
    | \b(?:set|setarray) \s*+\(?\s*+ (?P<listed>%b) (?:\[[01]\])? \s*+,
    | (?P<assigned>%b) \s*+=(?!=)
    | (?P<unclear> \b(?:%b)\b [^;]{0,300}+ | \b(?:set|setarray)\b [^,;]{0,300}+ | (?:\+\+|--)\s*+%b
        | %b (?:\[[^;=]{0,300}?\])? \s*+(?:[-+*/%%|&^]?=(?!=) | \+\+ | --) )"""
    % (STRING, COMMENT, _NAME, _NAME, _FILLS_ITS_ARGUMENTS, _NAME, _NAME),
    re.VERBOSE,
)


class Values:
    def __init__(self, code: bytes) -> None:
        self._code = code

    def spelt_out(self, arguments: Mapping[str, Argument]) -> Iterator[dict[str, Argument]]:
        """With what is fixed filled in. Tables that are read at one index give a reading for each row."""
        plain = {name: self.of(argument) for name, argument in arguments.items()}
        columns = {name: column for name, argument in plain.items() if (column := self._column(argument))}
        if len({(index, len(column)) for index, column in columns.values()}) != 1:
            yield plain
            return
        for row in zip(*(column for _, column in columns.values()), strict=True):
            yield plain | dict(zip(columns, row, strict=True))

    def of(self, argument: Argument) -> Argument:
        if isinstance(argument, Expression) and argument.text.startswith("."):
            values = self._written.get(argument.text)
            argument = values[0] if values and len(values) == 1 else argument
        if isinstance(argument, Expression) and (copied := _INSTANCE_MAP.fullmatch(argument.text)):
            return copied[1]
        return argument

    def _column(self, argument: Argument) -> tuple[str, list[Argument]] | None:
        found = _OWN_VARIABLE.fullmatch(argument.text) if isinstance(argument, Expression) else None
        if found and found["index"] and (values := self._written.get(found["name"])):
            return found["index"], values
        return None

    @cached_property
    def _written(self) -> dict[str, list[Argument] | None]:
        """None for a variable that is given different values, or one that the text does not show."""
        written: dict[str, list[Argument] | None] = {}
        for found in _WRITE.finditer(self._code):
            if found["unclear"]:
                written |= dict.fromkeys(name.decode() for name in re.findall(_NAME, found["unclear"]))
            elif found.lastgroup:
                name, values = found[found.lastgroup].decode(), arguments_from(self._code, found.end())
                written[name] = values if written.get(name, values) == values else None
        return written
