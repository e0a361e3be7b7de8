"""A frame after 2,000 plies, against the same one in a short game."""

from random import Random

import numpy as np

from game.modes.local import new_local_game
from game.screens.play.screen import play
from rules import Game
from tests.benchmarks import report
from tests.benchmarks.frames import morph_frames
from tests.player import Player

PLIES = 2000


def long_game():
    """Pieces shuffle about, and take or push a pawn only when a draw is near."""
    rng, game = Random(1), Game.start()
    while len(game.moves) < PLIES:
        rng.shuffle(onward := list(map(game.play, game.legal_moves())))
        quiet = int(game.fen().split()[4])
        onward.sort(key=lambda after: (after.fen().split()[4] == "0") != (quiet > 80))
        game = next(after for after in onward if not after.outcome())
    return game


def frame_cost(player, start):
    """Of a morph, in milliseconds."""
    play(player.shell, new_local_game(player.shell, start, None, {}))
    player.settle()
    return np.median(morph_frames(player))


def main():
    game, player = long_game(), Player((1280, 800), theme="dark")
    starts = game, Game.start(fen=game.fen())
    long, short = np.min([[frame_cost(player, start) for start in starts] for _ in range(5)], 0)
    report(f"a frame, {long:.2f} ms / {short:.2f} ms", long / short, at_most=1.2)


if __name__ == "__main__":
    main()
