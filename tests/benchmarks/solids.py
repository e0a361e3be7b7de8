"""The CPU time of a whole frame at 1280x800 while a globe or a surface turns, beside the disk's."""

import time
from statistics import median

from tests.benchmarks.frames import FRAME
from tests.player import Player

FEN = "8/1pk2pp1/2pp3R/8/3B4/5n2/1PKP2PP/8 w - - 0 1 curved"
CASES = {
    "the small disk": ("curvature", "atlas"),
    "the big disk": ("curvature", "disk"),
    "the small globe": ("sphere", "atlas"),
    "the big globe": ("sphere", "globe"),
    **{f"the {world}": (world, "atlas") for world in ("cylinder", "torus", "mobius", "klein")},
}


def frame_time(player):
    start = time.process_time()
    player.app.frame(FRAME)
    return (time.process_time() - start) * 1000


def moving_frames(player, key):
    player.press(key)
    times = []
    while player.screen.boards.moving:
        times.append(frame_time(player))
    return times


def main():
    player = Player((1280, 800), theme="dark")
    for case, (rules, view) in CASES.items():
        player.shell.change(view=view)
        player.start(rules=rules, fen=FEN)
        turning, resting = [], []
        for tile in ("h6", "d4", "c2", "g2", "b2"):
            player.selection.cursor = tile
            turning += moving_frames(player, "return")
            resting.append(max(frame_time(player) for _ in range(12)))
            player.press("escape")
            player.settle()
        shifting = moving_frames(player, "g")
        print(
            f"{case}: turning {median(turning):.1f} ms, the fine drawing at rest "
            f"{median(resting):.0f} ms, shifting {median(shifting):.1f} ms"
        )


if __name__ == "__main__":
    main()
