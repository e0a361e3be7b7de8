"""Real processes in real X windows, worked by real key presses."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.vectors import ROOT
from tests.waiting import until

needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@contextmanager
def display():
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], pass_fds=[write]) as server:
        os.close(write)
        with os.fdopen(read) as announced:
            number = announced.readline().strip()
        try:
            yield f":{number}"
        finally:
            server.terminate()


class Window:
    def __init__(self, display, home, *arguments, prefix=()):
        self.home = home
        self.env = os.environ | {
            "DISPLAY": display,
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
            self._xdotool("windowfocus", "--sync", int(found.split()[0]), "sleep", 1)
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
        self._xdotool("key", "--delay", 60, *keys.split())

    def enter(self, text):
        self._xdotool("type", "--delay", 60, text)
        self.press("Return")

    def saved(self):
        return "".join(path.read_text() for path in self.home.glob("games/*.pgn"))

    def wait_for(self, words):
        until(lambda: words in self.saved())
