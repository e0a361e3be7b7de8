"""A frame's cost while the computer thinks, and the most memory that a long think takes."""

import gc
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from game.computer.engine import Engine
from rules import Game
from tests.benchmarks import report


def megabytes_after(seconds, rules):
    gc.set_threshold(200_000)
    engine, peaks = Engine(game := Game.start(rules).play("e4")), []
    for _ in range(4):
        game = game.play(engine.think(game, seconds / 4).moves[0])
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
    return peaks, engine.search.nodes


def main():
    for rules in ("curvature", "standard"):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            peaks, nodes = pool.submit(megabytes_after, 160, rules).result()
        print(f"{rules}: peak MB after each 40 s:", *peaks, f"({nodes / 160:,.0f} nodes a second)")
        report("  peak in MB", peaks[-1], at_most=200)

    import numpy as np

    from tests.benchmarks.frames import morph_frames
    from tests.player import Player
    from tests.screens import MIDDLEGAME

    player, costs = Player((1280, 800), theme="dark"), {"human": [], "8": []}
    for _ in range(5):
        for who, runs in costs.items():
            player.start(MIDDLEGAME, clock="900+0", white=who).screen.boards.flipped = False
            runs.append(morph_frames(player))
            assert player.screen.mode.opponent.thinking == (who == "8")
    idle, thinking = (np.min(runs, axis=0).mean() for runs in costs.values())
    report("frame while it thinks / in a game between people", thinking / idle, at_most=1.05)


if __name__ == "__main__":
    main()
