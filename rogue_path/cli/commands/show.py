from functools import lru_cache, partial
from typing import TYPE_CHECKING

import click

from rogue_path.cli import options
from rogue_path.cli.output.destination import LineFormat
from rogue_path.cli.run import LoadedMap, Run
from rogue_path.errors import MapError
from rogue_path.loading.sources import split_name
from rogue_path.views.reports.show import ShowReport

if TYPE_CHECKING:
    from rogue_path.server.running import Server


@options.runs(ShowReport, searches=False)
@click.option("--scripts", is_flag=True, help="On a server's map, mark and list the warps, arrivals, NPCs and spawns.")
def command(run: Run, scripts: bool) -> None:
    """Draw a map, with its size, floor count and number of regions. What is printed reads back as a map with the same
    coordinates. It also writes a digit grid (.csv), a Moving AI .map and an OpenKore .fld2.

    \b
    Examples:
      rogue-path show example:dungeon
      rogue-path show example:dungeon --crop 16,8,27,14 --style ascii
      rogue-path show example:dungeon -o dungeon.png
      rogue-path show example:server:town --scripts
    """
    server_in = lru_cache(1)(partial(_started_server, run))

    def answer(loaded: LoadedMap) -> ShowReport:
        whole = loaded.grid
        crop = run.options.crop_on(whole)
        report = ShowReport(loaded.name, whole.crop(crop) if crop else whole, cut_from=whole)
        if scripts:
            from rogue_path.views.reports.map_scripts import MapScriptsView

            if not whole.own_rules:
                raise MapError("--scripts needs a server's map; give it as SERVER:MAP")
            server = server_in(split_name(loaded.name)[0])
            report.scripts = MapScriptsView(server, whole.own_rules.map, whole, report.grid)
        destination = run.destination
        if destination.path or destination.kind:
            loss = report.loss_in(destination.extension)
        else:
            loss = report.hidden_in_print() if destination.format is LineFormat.TEXT else None
        if loss:
            run.tell(loss)
        return report

    run.each_map(answer)


def _started_server(run: Run, folder: str) -> "Server":
    from rogue_path.formats.athena.files import Loss
    from rogue_path.server.checkout import open_checkout
    from rogue_path.server.running import Server

    server = Server(open_checkout(folder, run.options.mode, confined=True), lambda _, grid: grid, run.progress.show)
    if any(fault.loss is not Loss.LINE for fault in server.faults):
        run.tell(f"{folder}: some of its files were not read whole, so more may stand here; `audit` names them")
    return server
