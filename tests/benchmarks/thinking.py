"""A frame's cost while the computer thinks, and the most memory that its process takes."""

import gc
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from game.computer.built_in_players import DEFAULT_SECONDS, EnginePlayer
from game.computer.engine import Engine
from game.computer.selfplay import play_out
from rules.position import SIDES
from tests.benchmarks import report
from tests.benchmarks.matches import opening

PLIES = 160


def megabytes_in_a_game(rules):
    """Two computers share the process, and only a whole game fills the caches of every phase."""
    gc.set_threshold(200_000)
    start = opening(rules, 0)
    players = {side: EnginePlayer(Engine(start)) for side in SIDES}
    game = play_out(start, players, DEFAULT_SECONDS, PLIES)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, len(game.moves)


def main():
    for rules in ("curvature", "collapse", "standard"):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            peak, plies = pool.submit(megabytes_in_a_game, rules).result()
        report(f"{rules}: peak MB in {plies} plies", peak, at_most=200)

    import numpy as np

    from tests.benchmarks.frames import morph_frames
    from tests.player import Player
    from tests.screens.playing import MIDDLEGAME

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
