"""Listing a curved position's legal moves, against python-chess listing a flat one's."""

import time

import chess

from rules import Game
from tests.benchmarks import report
from tests.vectors import DATA, SHARED, records


def seconds_each(list_moves, positions):
    start = time.process_time()
    for position in positions:
        list_moves(position)
    return (time.process_time() - start) / len(positions)


def main():
    folder = SHARED / "vectors" if SHARED.is_dir() else DATA
    curved, flat = [], []
    for record in records(folder):
        for step in record["steps"]:
            position = Game.start(record["rules"], step["fen"]).position
            if not 10 <= position.move_number <= 30:
                continue
            if position.geometry.name == "curved":
                curved.append(position)
            else:
                flat.append(chess.Board(" ".join(step["fen"].split()[:6])))
    runs = [
        (
            seconds_each(lambda position: position.legal_moves(), curved),
            seconds_each(lambda board: list(board.generate_legal_moves()), flat),
        )
        for _ in range(15)
    ]
    ours, theirs = map(min, zip(*runs, strict=True))
    print(f"{len(curved)} curved positions: {1 / ours:,.0f} lists a second")
    print(f"{len(flat)} flat positions, python-chess: {1 / theirs:,.0f} lists a second")
    report("curved lists for each of python-chess's", theirs / ours, at_least=1)


if __name__ == "__main__":
    main()
