"""A move, a save and a frame after 2,000 plies, against the same ones in a short game."""

import time
from random import Random

import numpy as np

from game.modes.local import new_local_game
from game.screens.play.screen import play
from rules import Game
from tests.benchmarks import report
from tests.benchmarks.frames import morph_frames, timed
from tests.player import Player

PLIES, TIMED = 2000, 40


def long_game():
    """Pieces shuffle about, and take or push a pawn only when a draw is near."""
    rng, game = Random(1), Game.start()
    while len(game.moves) < PLIES + TIMED:
        rng.shuffle(onward := list(map(game.play, game.legal_moves())))
        quiet = int(game.fen().split()[4])
        onward.sort(key=lambda after: (after.fen().split()[4] == "0") != (quiet > 80))
        game = next(after for after in onward if not after.outcome())
    return game


def costs(player, start, moves):
    """Each move with its frame, each save, and each frame of a morph, in milliseconds."""
    play(player.shell, new_local_game(player.shell, start, None, {}))
    writer, acts, saves = player.shell.writer, [], []
    jobs, submit = [], writer.submit
    writer.submit = lambda key, what, job: jobs.append(job)  # held back, to be timed by itself
    for move in moves:
        player.settle()
        began = time.perf_counter()
        player.selection.act(move)
        player.app.frame(0)
        acts.append((time.perf_counter() - began) * 1000)
        saves.append(timed(jobs.pop()))
    writer.submit = submit
    return np.median(acts), np.median(saves), np.median(morph_frames(player))


def main():
    game, player = long_game(), Player((1280, 800), theme="dark")
    starts = game.rewound(PLIES), Game.start(fen=game.rewound(PLIES).fen())
    runs = [[costs(player, start, game.moves[PLIES:]) for start in starts] for _ in range(5)]
    for name, (long, short) in zip(("move", "save", "frame"), np.min(runs, axis=0).T, strict=True):
        report(f"a {name}, {long:.2f} ms / {short:.2f} ms", long / short, at_most=1.2)


if __name__ == "__main__":
    main()
