"""Real processes in real X windows, worked by real key presses."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from game.ui.theme import THEMES
from tests.vectors import ROOT
from tests.waiting import until

WIDTH, HEIGHT = 1400, 900
needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


class Display(NamedTuple):
    name: str
    framebuffer: Path

    def pixels(self):
        """Rows of 0xRRGGBB. The file is a header and then the screen as it is now."""
        data = self.framebuffer.read_bytes()[-4 * WIDTH * HEIGHT :]
        return np.frombuffer(data, np.uint32).reshape(HEIGHT, WIDTH) & 0xFFFFFF


@contextmanager
def display():
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    command += ["-nolisten", "tcp", "-noreset"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*command, "-fbdir", folder], pass_fds=[write]) as server,
    ):
        os.close(write)
        with os.fdopen(read) as announced:
            number = announced.readline().strip()
        try:
            yield Display(f":{number}", Path(folder, "Xvfb_screen0"))
        finally:
            server.terminate()


class Window:
    def __init__(self, display, home, *arguments, prefix=()):
        self.display, self.home = display, home
        self.env = os.environ | {
            "DISPLAY": display.name,
            "CWB_HOME": str(home),
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        command = [*prefix, sys.executable, "-m", "game", *arguments]
        self.process = subprocess.Popen(
            command, env=self.env, cwd=ROOT, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self):
        try:
            found = self._xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid)
            self._xdotool("windowfocus", "--sync", int(found.split()[0]))
            self.wait_to_show("outline", 50)  # from the first frame on, no key is lost
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def _xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self.env, timeout=30)

    def press(self, keys):
        """SDL takes a key that goes down within 2 ms of coming up for a repeat, and a busy X
        server stamps all that has queued with one time. A command for each key keeps them apart.
        """
        for key in keys.split():
            self._xdotool("key", key)

    def enter(self, text):
        for character in text:
            self._xdotool("type", character)
        self.press("Return")

    def saved(self):
        return "".join(path.read_text() for path in self.home.glob("games/*.pgn"))

    def wait_for(self, words):
        until(lambda: words in self.saved())

    def wait_for_patch(self, rgb, side=6):
        """Until about that colour fills a square, which an outline is too thin to do."""

        def shown():
            channels = self.display.pixels()[..., None] >> [16, 8, 0] & 0xFF
            near = (abs(channels - rgb) < 8).all(axis=2)
            near = near[:-side] & near[side:]
            return (near[:, :-side] & near[:, side:]).any()

        until(shown, every=0.2)

    def wait_to_show(self, colour, width):
        """Until a row of the screen has that many pixels in that colour of the theme."""
        either = [int.from_bytes(getattr(THEMES[name], colour)) for name in ("dark", "light")]

        def shown():
            pixels = self.display.pixels()
            return any((pixels == each).sum(axis=1).max() >= width for each in either)

        until(shown, every=0.05)
