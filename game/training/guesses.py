"""Blind guesses: rules that choose a puzzle's first move with no thought about the position."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from game.match.threats import value
from game.training.puzzles import Puzzle
from rules.position import SHIFT, Move

_IN_A_ROW, _MOST_BY_ONE_GUESS = 10, 3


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


def hard_to_guess(candidates: Iterable[Puzzle], dealt: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """Neither the last puzzle's move or guesses may work again, nor an overused guess."""
    recent = [guesses_that_solve(each) for each in dealt[1 - _IN_A_ROW :]]
    counts = Counter(guess for guesses in recent for guess in guesses)
    spent = {guess for guess in counts if counts[guess] >= _MOST_BY_ONE_GUESS}
    spent.update(*recent[-1:])
    last_move = dealt[-1].first_move if dealt else None
    return (
        each
        for each in candidates
        if each.first_move != last_move and spent.isdisjoint(guesses_that_solve(each))
    )
