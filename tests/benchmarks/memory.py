"""Peak memory over ten minutes of panning and zooming, played as fast as it will go (Linux)."""

import random
import resource

from tests.benchmarks import report
from tests.benchmarks.frames import FRAME
from tests.player import Player
from tests.screens.playing import MIDDLEGAME

KEYS = ("shift+left", "shift+right", "shift+up", "shift+down", "+", "-", "q", "]", "return", "r")


def main():
    player = Player((1280, 800), theme="dark", confirmation="all", view="disk").start(MIDDLEGAME)
    rng = random.Random(1)
    for minute in range(1, 11):
        for frame in range(round(60 / FRAME)):
            if frame % 12 == 0 and frame % 240 < 200:  # with pauses, for the fine drawing
                key = rng.choice(KEYS)
                player.press("escape" if key == "return" and player.selection.selected else key)
            player.app.frame(FRAME)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"minute {minute}: {peak:.0f} MB", flush=True)
    report("peak MB", peak, at_most=200)


if __name__ == "__main__":
    main()
