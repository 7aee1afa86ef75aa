"""Maps and runs for the tests of pictures and pages."""

from click.testing import CliRunner

from rogue_path.cli.main import cli
from support.helpers import ROOT

MARKET = ROOT / "maps/market.txt"
HOSTILE = '</title></text><script>alert(1)</script> & "it\'s" $x {0} ]]>'


def drawn(*words, kind="svg", stdin=None):
    done = CliRunner().invoke(cli, [*map(str, words), "--to", kind], input=stdin, catch_exceptions=False)
    assert done.exit_code in (0, 1), done.stderr
    return done.stdout_bytes


def field(side, walls=()):
    return "\n".join("".join("#" if (x, y) in walls else "." for x in range(side)) for y in range(side))
