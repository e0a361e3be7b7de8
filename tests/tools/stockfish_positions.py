"""Have Stockfish play itself, and write quiet positions with its scores for `train_network`.

    python -m tests.tools.stockfish_positions COUNT SEED > positions.bin

A search spends most of its time just after a poor move. So besides the games, it scores side lines
that begin with a random move.
"""

import subprocess
import sys
from itertools import islice
from random import Random

import numpy as np

from rules import Game
from rules.orthodox.cells import letter_of
from tests.tools.scored_positions import STOCKFISH

RECORD = np.dtype([("cells", "B", 64), ("is_black", "?"), ("score", "<i2")])  # the mover's score
DEPTH, RANDOM_PLIES, RANDOM_SHARE, SIDE_LINE_SHARE = 4, 4, 0.03, 0.5
DECIDED, MATE, MOST_IDLE_PLIES = 700, 3000, 24
LETTERS = "".join(letter_of(cell) if 0 < cell % 8 < 7 else "1" for cell in range(16)).encode() * 16


def ask(engine, position):
    """Its move and score. python-chess's client would take several times as long as the search."""
    letters = position.cells.translate(LETTERS).decode()
    ranks = "/".join(letters[at : at + 8] for at in range(56, -1, -8))
    rights = f"{position.castling_rights() or '-'} {position.en_passant_tile() or '-'}"
    engine.stdin.write(f"position fen {ranks} {position.turn[0]} {rights}\ngo depth {DEPTH}\n")
    info = ""
    while not (line := engine.stdout.readline()).startswith("bestmove"):
        info = line
    unit, number = info.split(" score ")[1].split()[:2]
    return line.split()[1], int(number) if unit == "cp" else MATE if int(number) > 0 else -MATE


def line_from(engine, position):
    """Each position of its best play, with the score and whether that rests on nothing forcing."""
    while moves := position.quick_moves():
        text, score = ask(engine, position)
        move = next(each for each in moves if each.target == text[2:4] and str(each) == text)
        is_forcing = position.in_check() or position.captured_tile(move) or move.promotion
        yield position, score, not is_forcing
        position = position.after(move)


def after_random_move(position, rng):
    moves = position.quick_moves()
    return position.after(rng.choice(moves)) if moves else position


def game(engine, rng):
    position, seen = Game.start("standard").position, set()
    for _ in range(RANDOM_PLIES + rng.randrange(2)):
        position = after_random_move(position, rng)
    line = line_from(engine, position)
    while found := next(line, None):
        position, score, is_quiet = found
        if abs(score) > DECIDED or position.halfmoves > MOST_IDLE_PLIES or len(seen) > 200:
            return
        if is_quiet and position.key not in seen:
            yield position, score
        if position.key in seen or rng.random() < RANDOM_SHARE:
            line = line_from(engine, after_random_move(position, rng))
        elif rng.random() < SIDE_LINE_SHARE:
            side_line = line_from(engine, after_random_move(position, rng))
            yield from islice((each[:2] for each in islice(side_line, 4) if each[2]), 1)
        seen.add(position.key)


def main(count, seed):
    rng, pipes = Random(seed), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([STOCKFISH], text=True, bufsize=1, **pipes) as engine:
        count = int(count)
        while count > 0:
            scored = [([*at.cells], at.turn == "black", score) for at, score in game(engine, rng)]
            sys.stdout.buffer.write(np.array(scored, RECORD).tobytes())
            count -= len(scored)


if __name__ == "__main__":
    main(*sys.argv[1:])
