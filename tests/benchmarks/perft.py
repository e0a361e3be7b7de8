"""Perft in Chess Two and in three dimensions against python-chess's, the last ply in bulk."""

import time

import chess

from rules import Game
from rules.chess_two.rule_sets import RULE_SETS
from rules.position import perft
from tests.benchmarks import report

WANTED = 5 * 9000  # leaves a second: five times the inventor's program on the machine in the docs


def their_perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += their_perft(board, depth - 1)
        board.pop()
    return total


def leaves_a_second(count):
    def once():
        start = time.process_time()
        return count() / (time.process_time() - start)

    return max(once() for _ in range(3))


def main():
    theirs = leaves_a_second(lambda: their_perft(chess.Board(), 4))
    print(f"python-chess: {theirs:,.0f} leaves a second")
    for variant in RULE_SETS:
        ours = leaves_a_second(lambda rules=variant.id: perft(Game.start(rules).position, 3))
        report(
            f"{variant.id}, {ours:,.0f} / python-chess",
            ours / theirs,
            at_least=round(WANTED / theirs, 3),
        )
    ours = leaves_a_second(lambda: perft(Game.start("chess-3d").position, 3))
    report(f"chess-3d, {ours:,.0f} / python-chess", ours / theirs, at_least=0.5)


if __name__ == "__main__":
    main()
