"""What the command line adds to paths: `example:NAME`, and the wildcards that a shell on Windows leaves alone."""

import os
import sys
from collections.abc import Sequence

import click

from rogue_path.loading.sources import drive_of

EXAMPLE = "example:"


def examples_folder() -> str:
    """The folder `maps`, which lies inside an installed package and beside the package of a checkout."""
    package = os.path.dirname(os.path.dirname(__file__))
    installed = os.path.join(package, "maps")
    return installed if os.path.isdir(installed) else os.path.join(os.path.dirname(package), "maps")


def examples() -> dict[str, str]:
    """The path of each example, under its name less the extension. The server's folder is hidden, as `.server`."""
    folder = examples_folder()
    return {name.strip(".").removesuffix(".txt"): os.path.join(folder, name) for name in sorted(os.listdir(folder))}


def with_example_found(argument: str) -> str:
    """Put the path of an example in the place of `example:NAME`, unless the user has a file or folder `example`."""
    if not argument.startswith(EXAMPLE) or any(map(os.path.lexists, (argument, EXAMPLE[:-1]))):
        return argument
    name, colon, inner = argument.removeprefix(EXAMPLE).partition(":")
    paths = {"": examples_folder(), **examples()}
    if name not in paths:
        raise click.BadParameter(f"no example is named {name!r}; they are {', '.join(examples())}")
    return paths[name] + colon + inner


def with_wildcards_expanded(arguments: Sequence[str]) -> Sequence[str]:
    """Expand the wildcards in each PATH on Windows. Those in the NAME of `PATH:NAME` stand for maps, and are kept."""
    if sys.platform != "win32":
        return arguments
    from glob import glob

    expanded = []
    for argument in arguments:
        drive = drive_of(argument)
        path, colon, name = argument.removeprefix(drive).partition(":")
        found = [] if os.path.lexists(drive + path) else sorted(glob(drive + path, recursive=True))
        expanded += [each + colon + name for each in found] or [argument]
    return expanded
