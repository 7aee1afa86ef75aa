"""Archives, the audit's kinds, `show --scripts`, `draw` and pages, each at its usual size and at ten times that."""

import sys
from pathlib import Path

from common import COMMAND, ROOT, process
from encoders import gat, write_server
from growth import command, measure, middle, on_field, on_server

import rogue_path
from rogue_path.auditing.kinds import KINDS

sys.path.append(str(ROOT / "tests"))
from support.archives import names_of_a_client, write_archive

# The others need a client or a plain map.
SERVER_KINDS = [kind for kind in KINDS if kind not in ("map_differs", "cut_off")]


def in_archive(job, version=0x200):
    def prepare(scale, scratch):
        files, others = {"town.gat": gat(on_field(1, 350))}, names_of_a_client(50_000 * scale)
        path = write_archive(Path(scratch, "data.grf"), files, version, hole=1 << 30, others=others)
        return lambda: job(f"{path}:town")

    return prepare


def archived_map(scale, scratch):
    path = write_archive(Path(scratch, "one.grf"), {"town.gat": gat(on_field(scale, 350))}, 0x103)
    return lambda: rogue_path.load(f"{path}:town").floor_count


def on_busy_map(job):
    """One map, with ten times the cells and the statements."""

    def prepare(scale, scratch):
        write_server(folder := Path(scratch, f"busy{scale}"), 1, round(150 * scale**0.5), each=100 * scale)
        return lambda: job(folder)

    return prepare


def drawing(extension, answer):
    def prepare(scale, scratch):
        grid, path = on_field(scale), Path(scratch, f"drawn.{extension}")
        result = answer(grid)
        return lambda: rogue_path.draw(grid, result).save(path) or path.stat().st_size

    return prepare


def far_route(grid):
    return rogue_path.route(grid, middle(grid), rogue_path.reach(grid, middle(grid), "shortest").cells[-1])


def only(kind):
    return lambda folder: rogue_path.audit(folder, only=kind).maps


def written(extension, *words):
    return lambda folder: process(COMMAND, *(word.format(folder) for word in words), "-o", f"{folder}.{extension}")


JOBS = {
    "`load` from an archive of 50,000 entries": in_archive(lambda name: rogue_path.load(name).floor_count),
    "the same, with scrambled names": in_archive(lambda name: rogue_path.load(name).floor_count, 0x103),
    "`load` of a scrambled map, 350×350": archived_map,
    "command: `show ARCHIVE:NAME`, 50,000 entries": in_archive(lambda name: process(COMMAND, "show", name)[1]),
    "`audit` of a server of 100 maps": on_server(lambda folder: rogue_path.audit(folder).findings),
    **{f"`audit` for `{kind}`, one map of 400 statements": on_busy_map(only(kind)) for kind in SERVER_KINDS},
    "command: `audit` of a server of 100 maps": on_server(lambda folder: process(COMMAND, "audit", folder)[1]),
    "command: the same as SARIF": on_server(lambda folder: process(COMMAND, "audit", folder, "--format=sarif")[1]),
    "command: that audit as a page": on_server(written("html", "audit", "{}")),
    "command: `show --scripts`, on a server of 100 maps": on_server(written("txt", "show", "{}:map7", "--scripts")),
    "command: `show --scripts`, one map of 400 statements": on_busy_map(written("txt", "show", "{}:map0", "--scripts")),
    "command: the same as a page": on_busy_map(written("html", "show", "{}:map0", "--scripts")),
    "`draw` of a map as PNG, 200×200": drawing("png", lambda grid: None),
    "`draw` of a route as SVG, 200×200": drawing("svg", far_route),
    "`draw` of a survey as a page, 200×200": drawing("html", lambda grid: rogue_path.survey(grid, "spots")),
    "command: a page of `trace`, on a larger map": command("trace", "-o", "{}/map.html"),
    "command: a page of `compare`, 100×100": command("compare", "--rules=astar", "-o", "{}/map.html", side=100),
    "command: a page of `route`, 200×200": command("route", "-o", "{}/map.html"),
    "command: a page of `survey --metric spots`, 200×200": command("survey", "--metric=spots", "-o", "{}/map.html"),
}


def run(scratch):
    measure("Growth of archives, audits and pictures", JOBS, scratch)
