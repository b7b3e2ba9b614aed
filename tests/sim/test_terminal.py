"""The real command in a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")


@pytest.mark.parametrize("flags", [["--terminal"], []], ids=["asked for", "no display"])
def test_play_and_leave_with_ctrl_c(flags):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "SDL_VIDEODRIVER": "offscreen"}
    command = [sys.executable, "-m", "sim", "play", "--seed=1", "--players=1", *flags]
    game = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def read_until(text):
        screen = b""
        while text not in screen:
            assert select.select([ours], [], [], 30)[0], screen
            screen += (fresh := os.read(ours, 65536))
            os.write(ours, b"\x1b[1;1R" * fresh.count(b"\x1b[6n"))  # "where is the cursor?"

    try:
        read_until(b"New game: 8 pairs.")
        os.write(ours, b"13")
        read_until(b"Match! Matches: 1, attempts: 1")
        game.send_signal(signal.SIGINT)
        read_until(b"\x1b[?1049l")  # the screen is given back
        assert game.wait(30) == 0
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
