"""Curvature: the pieces are judged on both boards, since either may be live two moves from now."""

from functools import cache

from chess import KING, QUEEN

from game.computer.evaluation.board_evaluator import BoardEvaluator
from game.computer.evaluation.curved_board import CurvedBoardEvaluator
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator
from game.computer.evaluation.scorer import WeighedBoards
from rules.curvature.curved_movement import CurvedBoard
from rules.curvature.explainer import CurvaturePositionT
from rules.curvature.position import CurvaturePosition
from rules.curvature.tiling import ANCHORS, NAMES
from rules.orthodox.cells import BLACK

# How much the flat board counts: when live, when not, and when a king bars the way back.
_FLAT_SHARE, _CURVED_SHARE, _BARRED_SHARE = 0.62, 0.38, 0.25


class BothBoards:
    def __init__(self, flat: BoardEvaluator, curved: BoardEvaluator) -> None:
        self.flat = WeighedBoards((flat, _FLAT_SHARE), (curved, 1 - _FLAT_SHARE))
        self._curved = WeighedBoards((curved, 1 - _CURVED_SHARE), (flat, _CURVED_SHARE))
        self._barred = WeighedBoards((curved, 1 - _BARRED_SHARE), (flat, _BARRED_SHARE))

    def shared(self, position: CurvaturePosition) -> WeighedBoards:
        if position.is_flat:
            return self.flat
        extras = position.cells[ANCHORS:]
        return self._barred if KING in extras or KING | BLACK in extras else self._curved


@cache
def _both_boards(curved: CurvedBoard) -> BothBoards:
    """Their tables are slow to make, and the same in every game."""
    return BothBoards(FlatBoardEvaluator(len(NAMES)), CurvedBoardEvaluator(curved))


class CurvatureEvaluator(OrthodoxEvaluator[CurvaturePositionT]):
    def __init__(self, position: CurvaturePosition) -> None:
        self._both = _both_boards(position.curved)
        super().__init__(self._both.flat)

    def boards(self, position: CurvaturePosition) -> WeighedBoards:
        return self._both.shared(position)

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """A lone rook, bishop or knight does not: the king shifts out of its nets."""
        return bool(army.pawns) or QUEEN in army.pieces or len(army.pieces) > 1
