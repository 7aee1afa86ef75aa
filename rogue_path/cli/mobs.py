"""`--mob`: a monster of the server that a map comes from."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from rogue_path.cli.parameters import completed_by
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import MapError, RoguePathError
from rogue_path.loading.sources import split_name
from rogue_path.views.safe import printable

if TYPE_CHECKING:
    from rogue_path.server.mobs.mob import Mob

option = click.option(
    "--mob",
    metavar="NAME|ID",
    shell_complete=completed_by("mob_names"),
    help="Answer for this monster of the map's server.",
)


class Opponents:
    """Finds the monster of `--mob` for each map. It reads each server's database once."""

    def __init__(self, run: Run, wanted: str | None, monster_range: int) -> None:
        source = click.get_current_context().get_parameter_source("monster_range")
        if wanted is not None and source is not ParameterSource.DEFAULT:
            raise click.UsageError("Give --mob or --monster-range, not both.")
        self._reading, self._wanted = run.options.reading, wanted
        self.range = monster_range if wanted is None else None
        """The value of `--monster-range`, or None with `--mob`, whose monster has its own."""
        self._mob_of = cache(self._load)

    def on(self, loaded: LoadedMap) -> Mob | None:
        if self._wanted is None:
            return None
        if loaded.grid.own_rules is None:
            raise MapError("--mob needs a map of a server, as SERVER:NAME; for any other, give --monster-range")
        return self._mob_of(split_name(loaded.name)[0], self._wanted)

    def _load(self, server: str, wanted: str) -> Mob:
        from rogue_path.server.mobs.database import load_mob

        try:
            return load_mob(server, wanted, mode=self._reading.mode, encoding=self._reading.encoding)
        except RoguePathError as error:  # The error would be the same for each of a thousand maps.
            raise click.BadParameter(printable(error.for_command_line()), param_hint="--mob") from None
