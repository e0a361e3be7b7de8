"""Orthodox chess."""

from functools import cache

from chess import KNIGHT, SQUARES

from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator
from game.computer.evaluation.weighed_boards import WeighedBoards
from rules.standard import StandardPosition


@cache
def _flat_board() -> WeighedBoards:
    return WeighedBoards((FlatBoardEvaluator(len(SQUARES)), 1))


class StandardEvaluator(OrthodoxEvaluator[StandardPosition]):
    def __init__(self, _: StandardPosition) -> None:
        super().__init__()
        self._boards = _flat_board()

    def boards(self, position: StandardPosition) -> WeighedBoards:
        return self._boards

    def score(self, position: StandardPosition) -> int:
        if position.halfmoves <= 30:
            return super().score(position)
        fading = 1 - (position.halfmoves - 30) / 140  # as the fiftieth move nears
        return round(super().score(position) * fading)

    def can_mate(self, army: Army, enemy: Army) -> bool:
        two_knights = army.pieces == (KNIGHT, KNIGHT)
        return bool(army.pawns) or (army.force - enemy.force > 3 and not two_knights)

    def is_dead_draw(self, position: StandardPosition) -> bool:
        return super().is_dead_draw(position) and len(position.pieces()) <= 4
