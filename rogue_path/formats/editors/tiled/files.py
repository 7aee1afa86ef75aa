"""Tiled's files: a map, and the tilesets and templates that it names. Each is XML or JSON."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from math import isfinite
from typing import TypeVar

from rogue_path.errors import RoguePathError, blaming
from rogue_path.formats.content import Content, ReadOptions, read_file
from rogue_path.formats.editors.tiled import tmx
from rogue_path.formats.editors.tiled.tmx import Element, damaged

Value = TypeVar("Value")

_KINDS: dict[type, str] = {str: "text", list: "an array", dict: "an object"}


def parse(text: str) -> Element:
    if text.lstrip().startswith("<"):
        return tmx.parse(text.lstrip())
    try:
        root = json.loads(text, parse_float=_whole_if_possible)
    except json.JSONDecodeError as error:
        raise damaged(f"the JSON is damaged ({error.msg})", error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise damaged("the JSON is nested too deeply, or has too long a number") from None
    return field({"the JSON": root}, "the JSON", {})


def parse_file(path: str) -> Element:
    with blaming(path):
        return parse(Content(read_file(path), ReadOptions()).text)


def _whole_if_possible(spelling: str) -> float:
    """Read 3.0 as 3, since some programs write every number with a point."""
    number = float(spelling)
    return int(number) if number.is_integer() else number


def field(element: Element, key: str, default: Value) -> Value:
    """A value of the same type as its default."""
    value: Value | None = element.get(key)
    if value is not None and type(value) is not type(default):
        raise damaged(f'"{key}" is not {_KINDS[type(default)]}')
    return default if value is None else value


def children(element: Element, key: str) -> list[Element]:
    found: list[Element] = field(element, key, [])
    for child in found:
        if type(child) is not dict:
            raise damaged(f'"{key}" holds something that is not an object')
    return found


def number(element: Element, key: str, default: float = 0) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if isfinite(value := float(element.get(key, default))):
            return value
    raise damaged(f'"{key}" is not a number')


def whole_number(element: Element, key: str, default: int = 0) -> int:
    if type(whole := element.get(key, default)) is int:
        return whole
    if not (value := number(element, key, default)).is_integer():
        raise damaged(f'"{key}" is not a whole number')
    return int(value)


class LinkedFiles:
    """The files that one map names. Each is read once, within the same limits as a map."""

    def __init__(self) -> None:
        self.missing: dict[str, None] = {}
        """The names of those that are not there, as they were written."""
        self._read: dict[str, Element] = {}

    def read(self, name: str, named_in: str | None) -> tuple[Element, str | None]:
        """A file's content and path. A file that is not there is empty, and so is any that a piped map names."""
        path = named_in and _beside(named_in, name)
        if not (path and os.path.isfile(path)):
            self.missing[name] = None
            return {}, None
        if (real := os.path.realpath(path)) not in self._read:
            self._read[real] = parse_file(path)
        return self._read[real], path


def _beside(path: str, name: str) -> str:
    return os.path.join(os.path.dirname(path), name.replace("\\", "/"))


def named_files(path: str) -> Iterator[str]:
    """Every file that a Tiled file names, directly or not, and whether or not it exists.

    A file that cannot be read names nothing here. Reading the map reports it.
    """
    waiting, seen = [path], set()
    while waiting:
        with suppress(RoguePathError, OSError, ValueError):
            each = waiting.pop()
            if os.path.isfile(each) and (real := os.path.realpath(each)) not in seen:
                seen.add(real)
                for key, name in _names_in(parse_file(each)):
                    yield _beside(each, name)
                    waiting += [_beside(each, name)] if key in ("source", "template") else []


def _names_in(root: Element) -> Iterator[tuple[str, str]]:
    waiting: list[object] = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            yield from ((key, value[key]) for key in ("source", "template", "image") if isinstance(value.get(key), str))
            if value.get("type") == "file" and isinstance(value.get("value"), str):  # a custom property
                yield "property", value["value"]
            waiting += (inner for key, inner in value.items() if key != "data")
