"""The installed way to play: a real process, a real X window and real key presses."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.vectors import ROOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], pass_fds=[write]) as server:
        os.close(write)
        with os.fdopen(read) as announced:
            number = announced.readline().strip()
        yield {
            "DISPLAY": f":{number}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        server.terminate()


def test_a_game_with_a_shift_and_a_curved_capture(display, home):
    env = os.environ | display

    def xdotool(*arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=env, check=True, capture_output=True, timeout=30).stdout

    with subprocess.Popen([sys.executable, "-m", "game"], env=env, cwd=ROOT) as game:
        try:
            window = int(xdotool("search", "--sync", "--onlyvisible", "--pid", game.pid).split()[0])
            xdotool("windowfocus", "--sync", window, "sleep", 1)
            xdotool("key", "--delay", 60, "Return", "Return")  # Play, Start
            xdotool("key", "--delay", 60, "Up", "Return", "Up", "Up", "Return")  # e4
            for typed in ("/e5", "ss/Qz9", "/e4"):  # a move, a shift and a move, a tile
                xdotool("type", "--delay", 60, typed)
                xdotool("key", "Return")
            xdotool("key", "--delay", 60, "bracketright", "Return", "Return")  # takes on e5
            deadline, saved = time.monotonic() + 20, ""
            while "e4xe5" not in saved and time.monotonic() < deadline:
                time.sleep(0.1)
                saved = "".join(path.read_text() for path in home.glob("games/*.pgn"))
        finally:
            game.terminate()
    assert game.returncode == 0
    assert "1. e4 e5 2. Shift Qz9 3. e4xe5" in saved
