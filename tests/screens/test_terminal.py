"""The views on a pseudo-terminal, read back through a terminal emulator."""

import os
import re
import signal
import time
from unicodedata import east_asian_width

import pexpect
import pyte
import pytest
from support.helpers import COMMAND, ROOT, run

import rogue_path
from rogue_path.screens.explore.sketch import empty_room

PEN = ROOT / "maps/pen.txt"


def hear_signals(on_hang_up):
    """A suite started in the background or under nohup has these ignored, and its children would inherit that."""
    signal.signal(signal.SIGHUP, on_hang_up)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, *words, size=(24, 80), redirections="", on_hang_up=signal.SIG_DFL, **env):
        self.screen = pyte.Screen(*size[::-1])
        self.stream, self.raw = pyte.Stream(self.screen), ""
        inherited = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLUMNS", "LINES")}
        env = {**inherited, "TERM": "xterm-256color", **env}
        self.child = pexpect.spawn(
            "sh",
            ["-c", f'exec "$@" {redirections}', "sh", *COMMAND, *map(str, words)],
            cwd=ROOT,
            env=env,
            dimensions=size,
            encoding="utf-8",
            preexec_fn=lambda: hear_signals(on_hang_up),
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self):
        try:
            self.raw += (data := self.child.read_nonblocking(1 << 16, 0.05))
            self.stream.feed(data)
        except pexpect.TIMEOUT:
            pass

    def sees(self, pattern, keys=""):
        self.child.send(keys)
        deadline = time.monotonic() + 60
        while not re.search(pattern, self.text) and time.monotonic() < deadline:
            self.read()
        return re.search(pattern, self.text)

    def ends(self, keys=""):
        if keys:
            self.child.send(keys)
        deadline = time.monotonic() + 60
        with pytest.raises(pexpect.EOF):
            while time.monotonic() < deadline:
                self.read()
        self.child.close()
        assert "Traceback" not in self.raw
        return self.child.exitstatus


@pytest.mark.parametrize("ambiguous", [1, 2])
@pytest.mark.parametrize(
    "words", ["trace maps/sample.txt --steps 9", "reach maps/market.txt --explain", "compare maps/corner.txt"]
)
def test_grids_line_up_whether_symbols_are_narrow_or_wide(words, ambiguous, monkeypatch):
    def columns_of_symbols():
        terminal = Terminal(*words.split(), size=(90, 100))
        terminal.ends()
        rows = [row for row in terminal.screen.buffer.values() if sum(cell.data == "■" for cell in row.values()) > 1]
        return [{x: cell.data for x, cell in row.items() if cell.data.strip()} for row in rows]

    narrow = columns_of_symbols()
    widths = {"A": ambiguous, "W": 2, "F": 2}
    monkeypatch.setattr(pyte.screens, "wcwidth", lambda symbol: widths.get(east_asian_width(symbol), 1))
    assert columns_of_symbols() == narrow and len(narrow) > 5
    assert len({max(x for x, symbol in row.items() if symbol == "■") for row in narrow[:6]}) == 1


def test_colour_is_never_the_only_cue_and_can_be_turned_off():
    coloured, plain = (
        Terminal("trace", "maps/sample.txt", "--steps", "5", size=(60, 100), **env) for env in ({}, {"NO_COLOR": "1"})
    )
    assert coloured.ends() == plain.ends() == 0
    assert re.search(r"\x1b\[[\d;]*m", coloured.raw) and not re.search(r"\x1b\[[\d;]*m", plain.raw)
    assert plain.text == coloured.text and all(cue in plain.text for cue in (">35", "+46", "_30"))


def test_a_map_copied_from_the_terminal_reads_back():
    for style in ("symbols", "ascii"):
        terminal = Terminal("show", "maps/market.txt", "--style", style)
        terminal.ends()
        assert rogue_path.parse(terminal.text) == rogue_path.load(ROOT / "maps/market.txt")


def test_step_walks_forward_and_back_and_says_why():
    terminal = Terminal("trace", "maps/sample.txt", "--step")
    assert terminal.sees(r"(?s)step 1 of 16.*Next is \(4,4\).*open list: 8.*q: quit")
    assert terminal.sees(r"step 2 of 16, around \(4,4\).*\nNext is \(5,4\): it has the least f, 30", " ")
    assert terminal.sees(r"step 5 of 16.*\nNext is \(4,3\): tied at f 35 with.*registered first", "\x1b[C\x1b[C\x1b[C")
    assert terminal.sees(r"step 4 of 16, around \(6,4\)", "\x1b[D")
    assert terminal.sees(r"reachable.*\nNodes used: 44", "\x1b[F")
    assert terminal.ends("q") == 0 and "\x1b[?1049l" in terminal.raw


def test_a_screen_needs_neither_standard_input_nor_standard_error(tmp_path):
    terminal = Terminal("trace", "-", "--step", redirections=f"<maps/sample.txt 2>'{tmp_path}/log'")
    assert terminal.sees("step 1 of 16") and terminal.sees("step 2 of 16", " ")
    assert terminal.ends("q") == 0 and (tmp_path / "log").read_text() == ""


def test_a_played_chase_is_kept_in_a_file(tmp_path):
    terminal = Terminal(
        "chase", "-", "--play", "--moves", "L", "-o", tmp_path / "run.json", redirections="<maps/pen.txt"
    )
    assert terminal.sees("Turn 1") and terminal.sees("Turn 3", "k ")
    assert terminal.ends("q") == 0
    scripted = run("chase", "-", "--moves", "LU.", "--turns", 3, "--format", "json", stdin=PEN.read_bytes())
    assert (tmp_path / "run.json").read_text() == scripted.out


def test_explore_takes_the_mouse_and_keys_typed_ahead_and_saves(tmp_path):
    terminal = Terminal("explore", "--size", "20,8", "--wall", "1,1")
    assert terminal.sees("reached")
    assert terminal.sees("not saved", "\x1b[<0;9;5M\x1b[<32;13;5M\x1b[<0;13;5m")
    assert terminal.sees("step 3 of", "t  ")
    assert terminal.sees("Saved", f"qS{tmp_path}/drawn\r")
    assert terminal.ends("q") == 0 and "Saved" in terminal.text
    saved = rogue_path.load(tmp_path / "drawn.txt")
    assert saved == empty_room(20, 8).with_cells(wall=[(1, 1), (3, 2, 5, 2)])


def test_connect_four_leaves_the_game_on_the_terminal():
    terminal = Terminal("connect-four", "121212", "--play")
    assert terminal.sees("Your move") and terminal.sees("The search wins", "7")
    assert terminal.ends("q") == 0 and "Moves: 12121272\r\nThe search wins." in terminal.raw


@pytest.mark.parametrize(
    "words", ["explore maps/pen.txt", "chase maps/pen.txt --play", "connect-four --play --depth 40"]
)
def test_ctrl_c_ends_a_screen_and_no_color_leaves_it_without_colour(words):
    terminal = Terminal(*words.split(), NO_COLOR="1")
    assert terminal.sees("q: quit")
    assert terminal.ends("1\x03") == 130 and not terminal.screen.cursor.hidden
    assert not re.search(r"\x1b\[([\d;]*;)?(3[0-8]|4[0-8]|9[0-7])[;m]", terminal.raw)


def test_play_moves_the_player_and_hits():
    terminal = Terminal("chase", "maps/cliff.txt", "--kind", "mob", "--play")
    assert terminal.sees(r"(?s)player \(12,5\).*q: quit")
    assert terminal.sees(r"(?s)Turn 2.*player \(11,6\)", "\x1b[Dj")
    assert terminal.sees("teleports to", "a")
    assert terminal.ends("q") == 0 and "alive after 3 turns" in terminal.text


@pytest.mark.parametrize("rules", ["one-click", "ragnarok --set algorithm=direct"])
def test_a_long_survey_shows_progress_and_stops_cleanly_on_ctrl_c(tmp_path, rules):
    (tmp_path / "[wide].txt").write_text(("." * 2000 + "\n") * 2000)
    terminal = Terminal("survey", tmp_path / "[wide].txt", "--rules", *rules.split(), "-o", tmp_path / "out.png")
    assert terminal.sees(r"\[wide\]\.txt [\d,]+/4,000,000")
    assert terminal.ends("\x03") == 130 and os.listdir(tmp_path) == ["[wide].txt"]


@pytest.mark.parametrize(
    "words", ["connect-four 4", "escape maps/open-field.txt --turns 200 --monster 9,9 --monster 3,3"]
)
def test_a_search_too_large_to_finish_gives_its_deepest_answer_on_ctrl_c(words):
    terminal = Terminal(*words.split())
    assert terminal.sees(r"Depth \d\d")
    assert terminal.ends("\x03") == 130 and "deepest answer so far" in terminal.text


@pytest.mark.parametrize(("kind", "status"), [("txt", 0), ("png", 2)])
def test_a_picture_is_not_poured_into_the_terminal(kind, status):
    terminal = Terminal("reach", "maps/sample.txt", "--to", kind)
    assert terminal.ends() == status
    assert ("cannot be shown here" in terminal.text) == (kind == "png")


def test_a_dumb_terminal_gets_no_escape_codes():
    terminal = Terminal("reach", "maps/sample.txt", TERM="dumb")
    assert terminal.ends() == 0 and "■" in terminal.raw and "\x1b" not in terminal.raw


@pytest.mark.parametrize(
    ("words", "number"),
    [("trace maps/sample.txt --step", signal.SIGTERM), ("chase maps/pen.txt --play -o OUT/run.json", signal.SIGHUP)],
)
def test_a_signal_to_end_puts_the_terminal_back(words, number, tmp_path):
    terminal = Terminal(*(word.replace("OUT", str(tmp_path)) for word in words.split()))
    assert terminal.sees("q: quit") and terminal.screen.cursor.hidden and not terminal.child.getecho()
    terminal.child.kill(number)
    terminal.child.expect_exact("\x1b[?1049l\x1b[?25h")
    terminal.child.expect(pexpect.EOF)
    assert terminal.child.getecho()
    terminal.child.close()
    assert terminal.child.signalstatus == number and not os.listdir(tmp_path)


@pytest.mark.parametrize("on_hang_up", [signal.SIG_DFL, signal.SIG_IGN])
def test_a_screen_ends_when_its_terminal_is_closed(on_hang_up):
    terminal = Terminal("explore", on_hang_up=on_hang_up)
    assert terminal.sees("q: quit")
    terminal.child.ptyproc.fileobj.close()
    _, status = os.waitpid(terminal.child.pid, 0)
    terminal.child.ptyproc.closed = terminal.child.ptyproc.terminated = True
    assert os.WTERMSIG(status) == signal.SIGHUP


def test_a_signal_to_end_brings_back_the_cursor_that_a_progress_bar_hid():
    terminal = Terminal("connect-four", "4")
    assert terminal.sees(r"Depth \d") and terminal.screen.cursor.hidden
    terminal.child.kill(signal.SIGTERM)
    terminal.ends()
    assert terminal.child.signalstatus == signal.SIGTERM and not terminal.screen.cursor.hidden


@pytest.mark.parametrize(
    ("name", "is_offered"), [("too-far", True), ("node-limit", True), ("no-route", False), ("open-field", False)]
)
def test_check_offers_route_on_a_terminal_where_a_limit_refused_the_move(name, is_offered):
    terminal = Terminal("check", f"maps/{name}.txt")
    terminal.ends()
    assert ("try rogue-path route" in terminal.text) == is_offered
    assert "rogue-path route" not in run("check", f"maps/{name}.txt").out
