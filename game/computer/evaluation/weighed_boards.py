"""The boards on which a position is judged, each with its share of the score."""

from functools import cache, cached_property, partial

from chess import KING, PAWN

from game.computer.evaluation.board_evaluator import BoardEvaluator
from game.computer.evaluation.scorer import Scorer

_EARLY, _LATE = 0.875, 0.375  # the phases at which gains are guessed


class WeighedBoards:
    def __init__(self, *shares: tuple[BoardEvaluator, float]) -> None:
        """The live board comes first."""
        self.shares, self.live = shares, shares[0][0]
        self.scorer = cache(partial(Scorer, shares))  # by phase

    @cached_property
    def placement(self) -> list[dict[int, list[int]]]:
        """Early in the game and late, by cell and tile."""
        tables = (self.scorer(phase).placement for phase in (_EARLY, _LATE))
        return [{cell: [*map(round, row)] for cell, row in table.items()} for table in tables]

    @cached_property
    def exchange_values(self) -> list[int]:
        """By kind, as `loses_exchange` wants them."""
        values = [
            round(sum(share * sum(board.value(kind)) / 2 for board, share in self.shares))
            for kind in range(PAWN, KING)
        ]
        return [0, *values, 100 * max(values)]
