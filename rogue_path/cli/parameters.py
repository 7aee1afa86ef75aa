"""The types of the values on a command line."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

import click

from rogue_path.cli.paths import with_example_found
from rogue_path.encoding import fold
from rogue_path.formats.content import ReadOptions
from rogue_path.grid import COMPASS, IceWall, Point
from rogue_path.loading.sources import split_name
from rogue_path.rules import NAMED

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class FileName(click.ParamType):  # type: ignore[type-arg]
    """A path, which is checked only when it is opened. `click.Path` would look for translations on every run."""

    name = "path"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """Expand `~` and `%NAME%` on Windows, where a shell may leave that to the program."""
        if sys.platform == "win32" and not os.path.lexists(split_name(value)[0]):
            return os.path.expandvars(os.path.expanduser(value))
        return value

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        return [CompletionItem(incomplete, type="file")]


class InputFile(FileName):
    """The type of every parameter that names a file to read. No output is written over such a file."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return with_example_found(super().convert(value, param, ctx))

    def is_a_file(self, value: str) -> bool:
        return True


class RulesName(InputFile):
    """The name of a rule set, or else the path of a rule file or of a server's folder."""

    def is_a_file(self, value: str) -> bool:
        return value not in NAMED

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name) for name in NAMED if name.startswith(incomplete)]
        return names or super().shell_complete(ctx, param, incomplete)


class MapName(InputFile):
    """A MAP argument."""

    def is_a_file(self, value: str) -> bool:
        return False  # it may stand for many files, which `Inputs` finds

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        from rogue_path.cli.completion import complete_name

        earlier = ctx.params.get(param.name or "") or ()
        names = complete_name(earlier, incomplete, ReadOptions(mode=ctx.params.get("mode")))
        return super().shell_complete(ctx, param, incomplete) if names is None else list(map(CompletionItem, names))


def completed_by(name: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Make an option's `shell_complete` of a function in `completion.py`, which is imported only when a shell asks."""

    def complete(ctx: click.Context, _: click.Parameter, incomplete: str) -> list[str]:
        offers = getattr(import_module("rogue_path.cli.completion"), name)(ctx, incomplete)
        return [offer for offer in offers if offer.lower().startswith(incomplete.lower())]

    return complete


def input_files(ctx: click.Context) -> list[str]:
    """Every file that the command's parameters name for reading."""
    files = []
    for param in ctx.command.params:
        given = ctx.params.get(param.name or "")
        if given and isinstance(param.type, InputFile):
            values = [given] if isinstance(given, str) else given
            files += [value for value in values if param.type.is_a_file(value)]
    return files


class Numbers(click.ParamType):  # type: ignore[type-arg]
    """Whole numbers in the form that `name` shows, such as "X,Y". A name may show several forms, split by |."""

    def __init__(self, name: str, example: str) -> None:
        self.name = name
        self.example = example

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, ...]:
        parts = re.split(r"\s*[,\s]\s*", fold(value).strip("()[] "))
        are_whole = all(re.fullmatch(r"[+-]?\d{1,18}", part) for part in parts)
        if not are_whole or len(parts) not in (form.count(",") + 1 for form in self.name.split("|")):
            self.fail(f"{value!r} is not {self.name}; write whole numbers, as in {self.example}", param, ctx)
        return tuple(map(int, parts))


POINT = Numbers("X,Y", "3,4")
POINT_OR_RECTANGLE = Numbers("X,Y|X0,Y0,X1,Y1", "3,4 or 3,4,3,9")
RECTANGLE = Numbers("X0,Y0,X1,Y1", "0,0,9,9")


class IceWallPlace(click.ParamType):  # type: ignore[type-arg]
    name = "X,Y,FACING"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> IceWall:
        found = re.fullmatch(r"(.*\d)\)?[,\s]+([A-Z]+)", fold(value).strip("()[] ").upper())
        with suppress(click.BadParameter):
            if not found:
                x, y, caster_x, caster_y = RECTANGLE.convert(value, param, ctx)
                return x, y, caster_x, caster_y
            if found[2] in COMPASS:
                x, y = POINT.convert(found[1], param, ctx)
                return x, y, found[2]
        remedy = f"write 3,4,NE, facing one of {', '.join(COMPASS)}, or 3,4,1,2, with the caster's cell"
        raise click.BadParameter(f"{value!r} is not {self.name} or X,Y,CX,CY; {remedy}", ctx, param)


def kind_at(text: str, default_kind: str) -> tuple[str, Point]:
    """Read a `--monster KIND@X,Y`, in which the kind may be left out."""
    kind, _, point = fold(text).rpartition("@")
    x, y = POINT.convert(point, None, None)
    return kind.strip().lower() or default_kind, (x, y)


class Steps(click.ParamType):  # type: ignore[type-arg]
    """A choice among the steps of a search, as a slice of their list."""

    name = "WHICH"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> slice:
        named = {"all": slice(None), "last": slice(-1, None), "none": slice(0)}
        chosen = named.get(value.lower()) or _numbered_steps(value.replace(" ", ""))
        if chosen is None:
            self.fail(f"{value!r} is not all, last, none, a step such as 3, or a range such as 3-7 or 10-", param, ctx)
        return chosen


def _numbered_steps(text: str) -> slice | None:
    found = re.fullmatch(r"(\d{0,18})(-|\.\.|:)?(\d{0,18})", text)
    if not found:
        return None
    before, dash, after = found.groups()
    if not (before or after):
        return None
    if not dash:
        after = before
    first = int(before) if before else 1
    last = int(after) if after else None
    if first < 1 or (last is not None and last < first):
        return None
    return slice(first - 1, last)
