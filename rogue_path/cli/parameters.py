"""The types of the values on a command line."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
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
        self.name, self.example = name, example

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, ...]:
        numbers = _whole_numbers(value)
        if len(numbers) not in (form.count(",") + 1 for form in self.name.split("|")):
            self.fail(f"{value!r} is not {self.name}; write whole numbers, as in {self.example}", param, ctx)
        return numbers


POINT = Numbers("X,Y", "3,4")
POINT_OR_RECTANGLE = Numbers("X,Y|X0,Y0,X1,Y1", "3,4 or 3,4,3,9")
RECTANGLE = Numbers("X0,Y0,X1,Y1", "0,0,9,9")


def _whole_numbers(text: str) -> tuple[int, ...]:
    """The numbers between commas or blanks. There are none if any part is something else."""
    parts = re.split(r"\s*[,\s]\s*", fold(text).strip("()[] "))
    return tuple(map(int, parts)) if all(re.fullmatch(r"[+-]?\d{1,18}", part) for part in parts) else ()


def ice_wall(text: str) -> IceWall:
    """Read an `--ice-wall X,Y,FACING` or `--ice-wall X,Y,CX,CY`."""
    faced = re.fullmatch(r"(.*\d)\)?[,\s]+([A-Z]+)", fold(text).strip("()[] ").upper())
    numbers = _whole_numbers(faced[1] if faced else text)
    if faced and faced[2] in COMPASS and len(numbers) == 2:
        return numbers[0], numbers[1], faced[2]
    if not faced and len(numbers) == 4:
        return numbers
    remedy = f"write 3,4,NE, facing one of {', '.join(COMPASS)}, or 3,4,1,2, with the caster's cell"
    raise click.BadParameter(f"{text!r} is not X,Y,FACING or X,Y,CX,CY; {remedy}")


def kind_at(text: str, default_kind: str) -> tuple[str, Point]:
    """Read a `--monster KIND@X,Y`, in which the kind may be left out."""
    kind, _, point = fold(text).rpartition("@")
    x, y = POINT(point)
    return kind.strip().lower() or default_kind, (x, y)
