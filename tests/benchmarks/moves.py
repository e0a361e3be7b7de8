"""Listing and playing curved moves, against python-chess doing the same on the flat board."""

import time
from random import Random

import chess

from rules import Game
from tests.benchmarks import report
from tests.vectors import DATA, SHARED, records


def seconds_each(work, cases):
    start = time.process_time()
    for case in cases:
        work(*case)
    return (time.process_time() - start) / len(cases)


def compare(what, ours, theirs, target):
    """Each side is a function and the cases to call it on."""
    runs = [(seconds_each(*ours), seconds_each(*theirs)) for _ in range(15)]
    curved, flat = map(min, zip(*runs, strict=True))
    print(f"{what}: {1 / curved:,.0f} a second, and python-chess {1 / flat:,.0f}")
    report("  curved for each of python-chess's", flat / curved, at_least=target)


def copy_push_and_list(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return list(board.legal_moves)


def main():
    folder = SHARED / "vectors" if SHARED.is_dir() else DATA
    rng, curved, flat = Random(2026), [], []
    for record in records(folder):
        for step in record["steps"]:
            game = Game.start(record["rules"], step["fen"])
            moves = [move for move in game.legal_moves() if not move.word]
            if not moves or not 10 <= game.position.move_number <= 30:
                continue
            if game.position.geometry.name == "curved":
                curved.append((game, rng.choice(moves)))
            else:
                board = chess.Board(" ".join(step["fen"].split()[:6]))
                flat.append((board, rng.choice(list(board.legal_moves))))
    print(f"{len(curved)} curved positions and {len(flat)} flat ones")
    compare(
        "listing moves",
        (lambda game, _: game.position.legal_moves(), curved),
        (lambda board, _: list(board.generate_legal_moves()), flat),
        target=1,
    )
    compare(
        "playing a move and listing the replies",
        (lambda game, move: game.play(move).legal_moves(), curved),
        (copy_push_and_list, flat),
        target=0.5,
    )


if __name__ == "__main__":
    main()
