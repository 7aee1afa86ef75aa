"""A survey of many maps, a map to a thread."""

import random
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from support.helpers import COMMAND, random_rows, run


def test_results_complaints_and_status_are_those_of_one_thread(tmp_path):
    rng = random.Random(0)
    for number in range(40):
        (tmp_path / f"{number:02}.txt").write_text("\n".join(["#" * 9, *(row[:9] for row in random_rows(rng, 12, 9))]))
    (tmp_path / "20.fld2").write_bytes(b"\x09\0\x09\0cut")
    (tmp_path / "30.txt").write_text(("." * 513 + "\n") * 512)  # too large for one thread
    words = "survey", tmp_path, "--metric=spots", "--fail-above=3", "--format=json"
    one, two = run(*words, "--jobs=1"), run(*words, "--jobs=2")
    assert one == two
    assert (one.status, one.out.count("\n")) == (2, 40) and "20.fld2" in one.err and "above 3" in one.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_waits_for_no_map(tmp_path):
    (tmp_path / "0.txt").write_text("S.~.\n")
    for name in "123":
        (tmp_path / f"{name}.txt").write_text(("." * 500 + "\n") * 500)
    words = "survey", tmp_path, "--metric=spots", "--range=200", "--jobs=2", "--format=json"
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it
    command = [COMMAND[0], "-u", *COMMAND[1:], *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=heeding) as process:
        try:
            assert process.stdout.readline()
            process.send_signal(signal.SIGINT)
            began = time.monotonic()
            assert process.wait(20) == 130 and time.monotonic() - began < 5
        finally:
            process.kill()
