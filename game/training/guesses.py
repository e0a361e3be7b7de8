"""Blind guesses: rules that choose a puzzle's first move with no thought about the position."""

from functools import cache

from game.match.threats import value
from game.training.puzzles import Puzzle
from rules.position import SHIFT, Move


@cache
def guesses_that_solve(puzzle: Puzzle) -> frozenset[str]:
    """Finding the first move counts as solving, and so does a tie for the biggest capture."""
    game = puzzle.game()
    position, moves, pieces = game.position, game.legal_moves(), game.position.pieces()
    first = game.parse_move(puzzle.first_move)

    def takes(move: Move) -> float:
        tile = position.captured_tile(move)
        return value(pieces[tile].kind) if tile else 0

    solved_by = {
        "shift": first == SHIFT,
        "the only check": [move for move in moves if position.after(move).in_check()] == [first],
        "the biggest capture": takes(first) == max(map(takes, moves)) > 0,
        "promote": bool(first.promotion),
    }
    return frozenset(guess for guess, solves in solved_by.items() if solves)
