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
    servers: dict[str, Server] = {}

    def answer(loaded: LoadedMap) -> ShowReport:
        whole = loaded.grid
        crop = run.options.crop_on(whole)
        report = ShowReport(loaded.name, whole.crop(crop) if crop else whole, cut_from=whole)
        if scripts:
            from rogue_path.views.reports.map_scripts import MapScriptsView

            if not whole.own_rules:
                raise MapError("--scripts needs a server's map; give it as SERVER:MAP")
            folder = split_name(loaded.name)[0]
            server = servers.get(folder) or servers.setdefault(folder, _server(run, loaded, whole.own_rules.map))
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


def _server(run: Run, loaded: LoadedMap, name: str) -> "Server":
    """Read the scripts of the map's server. For a run on one map, only those that bear on it are read."""
    from rogue_path.server.checkout import open_checkout
    from rogue_path.server.running import Server

    reading = run.options.reading
    checkout = open_checkout(split_name(loaded.name)[0], reading.mode, confined=True, encoding=reading.encoding)
    server = Server(checkout, lambda _, grid: grid, run.progress.show, about=None if run.inputs.are_several() else name)
    run.tell_account(loaded.name, checkout.files.account.of("unread"), loaded.reading.notes)
    return server
