"""The group of commands, and what every run does: write UTF-8, give an exit status, and show no traceback."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from rogue_path import __version__
from rogue_path.cli.help import Subcommand, printing_flag
from rogue_path.cli.status import BAD_INPUT, INTERRUPTED, error_line, is_closed_pipe, tell
from rogue_path.errors import RoguePathError

# At Python's default of 700, the garbage collector would look at every batch of answers many times, and find nothing.
ALLOCATIONS_PER_COLLECTION = 50_000
# A command's module is imported only when it runs, so its line of help lives here.
SECTIONS = {
    "Where can a click go, and why not there?": {
        "trace": "Replay one search step by step",
        "reach": "Map every cell that one click reaches",
        "route": "Find the fewest clicks that get there",
        "check": "Give a verdict a line, for maps or a table of queries",
        "explore": "Move things and paint walls, and watch the answers follow",
    },
    "Find the faults in a level": {
        "spots": "Find where an attack makes a monster teleport",
        "survey": "Count reach, one-way cells or spots from every cell",
        "audit": "Find what is broken in a whole server, or cut off in a map",
        "show": "View, crop or convert a map",
    },
    "Work with the rules": {
        "rules": "Print a rule set as a file to edit",
        "compare": "Set algorithms or rule sets side by side",
        "fit": "Find the rules that explain what was seen in the game",
    },
    "Let the monsters loose": {
        "chase": "Simulate monsters hunting the player",
        "escape": "Can the player get away from perfect monsters?",
        "connect-four": "Solve a position with the same alpha-beta search",
    },
}
COMMANDS = {name: summary for section in SECTIONS.values() for name, summary in section.items()}


class Commands(Subcommand, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"rogue_path.cli.commands.{cmd_name.replace('-', '_')}").command
        command.name = cmd_name
        command.short_help = COMMANDS[cmd_name]
        return command

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        width = max(map(len, COMMANDS))
        for title, section in SECTIONS.items():
            formatter.write(f"\n{title}\n")
            with formatter.indentation():
                formatter.write_dl([(name.ljust(width), summary) for name, summary in section.items()])

    def invoke(self, ctx: click.Context) -> object:
        """Exit with 130 on Ctrl-C. Click would print "Aborted!" and exit with 1, which here means a refusal."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


def _version(_: click.Context) -> str:
    from rogue_path.pathfinding.plan import COMPILED

    kernel = "compiled kernel" if COMPILED else "interpreted kernel; install with a C compiler for full speed"
    return f"rogue-path {__version__} ({kernel})"


_VERSION = printing_flag(["--version"], _version, "Show the version, and whether the kernel is compiled.")
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
_COMPLETION = """\b
For completion, add this to ~/.bashrc (zsh and fish take zsh_source and fish_source):
  eval "$(_ROGUE_PATH_COMPLETE=bash_source rogue-path)\""""


@click.group(cls=Commands, params=[_VERSION], epilog=_COMPLETION, context_settings=_SETTINGS)
def cli() -> None:
    """From here, where can one click take me, and why not there?

    \b
    Examples, on maps that come with the program:
      rogue-path trace example:sample
      rogue-path reach example:dungeon --explain
      rogue-path check example:
    """
    # `__main__` turned the collector off for the imports. What they made is never garbage, so it is frozen.
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    gc.enable()


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def main() -> int:
    """Run the command line, flush its output, and return the exit status."""
    _prepare_streams()
    status = 0
    try:
        try:
            cli(prog_name="rogue-path", windows_expand_args=False)  # which `FileName` does, for paths alone
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else 0
        except (RoguePathError, MemoryError) as error:
            status = BAD_INPUT
            tell(error_line(error))
        sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            status = BAD_INPUT
            tell(error_line(error))
    return status
