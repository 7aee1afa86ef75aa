"""What a shell offers to complete: the names after `PATH:`, and the values of some options."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import click

from rogue_path.cli.paths import EXAMPLE, examples, with_example_found
from rogue_path.errors import RoguePathError
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions
from rogue_path.loading import folders
from rogue_path.loading.sources import open_path, split_name
from rogue_path.rules import CHOICES, KEYS
from rogue_path.server.layout import emulator_of

_BASH_BREAKS = (":", "@")


def complete_name(earlier: Sequence[str], incomplete: str, reading: ReadOptions) -> list[str] | None:
    """What may replace the `incomplete` word, or None if that is not in the NAME of a `PATH:NAME`."""
    typed = _whole_argument(earlier, incomplete)
    if typed.startswith(EXAMPLE) and typed.count(":") == 1:
        begun: str | None = typed.removeprefix(EXAMPLE)
        names = [name for name in examples() if (EXAMPLE + name).startswith(typed)]
    else:
        path, begun = _split(typed)
        names = [] if begun is None else _names_in(path, begun, reading)
    if begun is None:
        return None
    kept = len(typed) - len(_replaced_part(earlier, incomplete))
    return [(typed.removesuffix(begun) + name)[kept:] for name in names]


def _whole_argument(earlier: Sequence[str], incomplete: str) -> str:
    """Join the words of the argument that is being typed. Bash hands over `ro:1@to` as five words."""
    words = [*earlier, incomplete]
    first = len(words) - 1
    while first > 0 and (words[first] in _BASH_BREAKS or words[first - 1] in _BASH_BREAKS):
        first -= 1
    return "".join(words[first:])


def _replaced_part(earlier: Sequence[str], incomplete: str) -> str:
    """The part of the argument that a completion replaces. Bash keeps a colon, but replaces an @ and what follows."""
    if incomplete == ":":
        return ""
    return f"@{incomplete}" if earlier and earlier[-1] == "@" else incomplete


def _names_in(path: str, begun: str, reading: ReadOptions) -> list[str]:
    """The maps in a file or folder whose names begin so. A pipe is not opened, as it could keep the shell waiting."""
    if not (os.path.isfile(path) or os.path.isdir(path)):
        return []
    try:
        held = open_path(path, reading)
    except (RoguePathError, OSError):
        return []
    names = held.matching(f"{glob.escape(begun)}*") if isinstance(held, Atlas) else []
    if os.path.isdir(path) and not folders.is_game(path):
        files = folders.files_by_stem(path)
        names = [name for name in names if name not in files or any(map(folders.is_meant_as_a_map, files[name]))]
    return _safe_in_a_shell(names)


def _safe_in_a_shell(names: Iterable[str]) -> list[str]:
    """Keep the names that need no quoting. They come from inside files, and a shell inserts them as they stand."""
    return [name for name in names if re.fullmatch(r"[\w@.+-]+", name)]


def rule_settings(ctx: click.Context, incomplete: str) -> list[str]:
    """For `--set`, offer each KEY=, and after it the values of a rule that is a choice."""
    key, equals, _ = incomplete.partition("=")
    return [f"{key}={value}" for value in CHOICES.get(key, ())] if equals else [f"{key}=" for key in KEYS]


def finding_kinds(ctx: click.Context, incomplete: str) -> list[str]:
    """For `--only` and `--skip`, offer each kind after those that the list has already."""
    from rogue_path.auditing.kinds import KINDS

    *earlier, _ = incomplete.split(",")
    return [",".join((*earlier, kind)) for kind in KINDS if kind not in earlier]


def mob_names(ctx: click.Context, incomplete: str) -> list[str]:
    """For `--mob`, offer the monsters of the servers that the line names so far."""
    from rogue_path.server.mobs import database

    servers = filter(emulator_of, _paths_typed(ctx))
    return _safe_in_a_shell(name for each in servers for name in database.mob_names(each, ctx.params.get("mode")))


def layer_names(ctx: click.Context, incomplete: str) -> list[str]:
    """For `--layer`, offer the layers of the Tiled maps that the line names so far."""
    from rogue_path.formats.editors.tiled import layers

    tiled_maps = filter(folders.is_a_tiled_map, filter(os.path.isfile, _paths_typed(ctx)))
    return _safe_in_a_shell(name for each in tiled_maps for name in layers.layer_names(each))


def _paths_typed(ctx: click.Context) -> list[str]:
    """The PATH of each map on the line. While an option lacks its value, click leaves the arguments unparsed."""
    typed = "\0".join([*(ctx.params.get("maps") or ()), *ctx.args]).replace("\0:\0", ":").split("\0")
    return [_split(argument)[0] for argument in typed]


def _split(typed: str) -> tuple[str, str | None]:
    with suppress(click.BadParameter):  # an unknown example, which is left for the run to report
        typed = with_example_found(os.path.expanduser(typed))
    return split_name(typed)
