"""An orbiting frame at the table, against a top-down frame of the same board in motion."""

import numpy as np
import pygame

from tests.benchmarks import report
from tests.benchmarks.frames import FRAME, timed
from tests.player import Player
from tests.screens.playing import MIDDLEGAME

BOARDS = (  # with the key that sets it moving from above
    ("disk", MIDDLEGAME, "curvature", "q"),
    ("atlas", MIDDLEGAME, "curvature", "x"),
    ("8x8", "e4 e5 Nf3 Nc6", "standard", "x"),
    ("10x10", "", "frame-chess", "x"),
    ("8x8x3", "", "chess-3d", "x"),
)


def moving_frames(player, key):
    """The median milliseconds of the frames in which the board moves."""
    player.settle()
    samples, event = [], {"key": pygame.key.key_code(key), "scancode": 0, "mod": 0}
    while len(samples) < 140:
        player.send(pygame.KEYDOWN, **event)
        player.send(pygame.KEYUP, **event)
        while player.board.moving:
            samples.append(timed(player.app.frame, FRAME))
    return np.median(samples)


def main():
    player = Player((1280, 800), theme="dark")
    for name, moves, rules, key in BOARDS:
        runs = []
        player.shell.change(view="disk" if name == "disk" else "atlas")
        for _ in range(5):
            above = moving_frames(player.start(moves, rules=rules), key)
            player.start(moves, rules=rules).press("t")
            runs.append((above, moving_frames(player, "q")))
        above, orbiting = np.min(runs, axis=0)
        report(f"{name}, {orbiting:.1f} ms / {above:.1f} ms", orbiting / above, at_most=1.5)


if __name__ == "__main__":
    main()
