"""From starting Python to the first frame, against importing the three libraries."""

import os
import subprocess
import sys
import time

from tests.vectors import ROOT

LEAVE = "import os; os._exit(0)"
LIBRARIES = f"import pygame, numpy, chess\n{LEAVE}"
FIRST_FRAME = f"""
import sys
from game import cli
cli.prepare_process()  # as `main` does before it imports the window
from game import app
def first_frame_only(self):
    assert self.frame(0)
    {LEAVE}
app.App.run = first_frame_only
cli.main(sys.argv[1:])
"""


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", *arguments], check=True, cwd=ROOT)
    return time.perf_counter() - start


def main():
    # An installed package has its bytecode compiled, so let the first run leave it behind.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    runs = [
        (seconds(LIBRARIES), seconds(FIRST_FRAME), seconds(FIRST_FRAME, "play")) for _ in range(40)
    ]
    libraries, menu, play = map(min, zip(*runs, strict=True))
    print(f"libraries {libraries:.3f} s, `cwb` {menu:.3f} s, `cwb play` {play:.3f} s")
    print(f"against the libraries: `cwb` {menu / libraries:.2f}, `cwb play` {play / libraries:.2f}")


if __name__ == "__main__":
    main()
