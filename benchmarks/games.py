"""Alpha-beta beside easyAI's negamax, and the monsters' larger runs."""

import random
from pathlib import Path

from common import COMMAND, ROOT, drawn, duration, field, floor_points, heading, process, ratio, records, row, timed
from easyAI import Negamax
from easyAI.games import ConnectFour

import rogue_path

# In each, one column wins by force within the depth, and both sides must find it.
WINS = {"4455": (3, 6), "3344": (2, 5)}
OPENINGS = ("", "44", "4453", "435261", *WINS)
DEPTH = 6


def easy_ai(moves):
    game = ConnectFour([None, None])
    for column in moves:
        game.play_move(int(column) - 1)
    return Negamax(DEPTH)(game) + 1


def run(scratch):
    heading("Games", "job", "rogue-path", "peer", "ratio")
    ours, our_columns = timed(lambda: {moves: rogue_path.connect_four(moves, DEPTH).best for moves in OPENINGS}, 3)
    theirs, their_columns = timed(lambda: {moves: easy_ai(moves) for moves in OPENINGS})
    assert all(columns[moves] in wins for columns in (our_columns, their_columns) for moves, wins in WINS.items())
    row(
        f"Connect Four to depth {DEPTH}, {len(OPENINGS)} positions",
        duration(ours),
        f"easyAI {duration(theirs)}",
        ratio(theirs / ours),
    )

    for turns in (12, 16):
        seconds, output = process(
            COMMAND,
            "escape",
            ROOT / "maps" / "pen.txt",
            "--monster",
            "1,5",
            "--monster",
            "18,5",
            "--turns",
            turns,
            "--format",
            "json",
        )
        row(
            f"`escape --turns {turns}`, two monsters, 20×11 maze ({records(output)[0]['outcome']})",
            duration(seconds),
            "",
            "",
        )

    # The player is moated, in sight and out of reach, so that every run lasts all its turns.
    cells = field(400, 400).to_array().copy()
    cells[198:203, 198:203], cells[200, 200] = 2, 0
    grid = rogue_path.Grid.from_array(cells)
    Path(scratch, "field.txt").write_text(drawn(grid))
    near = [at for at in floor_points(grid) if 0 < max(abs(at[0] - 200), abs(at[1] - 200)) < 30]
    for kinds in (["greedy", "rain", "storm", "lightning", "snow"], ["mob"]):
        places = random.Random(0).sample(near, 100)
        monsters = [f"--monster={kinds[number % len(kinds)]}@{x},{y}" for number, (x, y) in enumerate(places)]
        words = "--player", "200,200", "--turns", 1000, "--format", "json"
        seconds, output = process(COMMAND, "chase", f"{scratch}/field.txt", *monsters, *words)
        assert records(output)[-1]["turn"] == 1000
        row(f"`chase`, 100 monsters ({', '.join(kinds)}), 1,000 turns, 400×400", duration(seconds), "", "")
