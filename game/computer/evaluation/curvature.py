"""Curvature: the pieces are judged on both boards, since either may be live two moves from now."""

from chess import KING, QUEEN

from game.computer.evaluation.board_evaluator import BoardEvaluator, Score
from game.computer.evaluation.curved_board import CurvedBoardEvaluator
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator
from rules.curvature.explainer import CurvaturePositionT
from rules.curvature.position import CurvaturePosition
from rules.curvature.tiling import ANCHORS, NAMES
from rules.orthodox.cells import BLACK

# How much the flat board counts: when live, when not, and when a king bars the way back.
_FLAT_SHARE, _CURVED_SHARE, _BARRED_SHARE = 0.62, 0.38, 0.25


def both_boards(
    position: CurvaturePosition, flat_board: BoardEvaluator, curved_board: BoardEvaluator
) -> Score:
    cells, share = position.cells, _FLAT_SHARE
    if not position.is_flat:
        barred = max(cells.index(KING), cells.index(KING | BLACK)) >= ANCHORS
        share = _BARRED_SHARE if barred else _CURVED_SHARE
    flat, curved, rest = flat_board.score(cells), curved_board.score(cells), 1 - share
    return flat[0] * share + curved[0] * rest, flat[1] * share + curved[1] * rest


class CurvatureEvaluator(OrthodoxEvaluator[CurvaturePositionT]):
    def __init__(self, position: CurvaturePosition) -> None:
        self._flat = FlatBoardEvaluator(len(NAMES))
        self._curved = CurvedBoardEvaluator(position.curved)
        super().__init__(self._flat)

    def live_board(self, position: CurvaturePosition) -> BoardEvaluator:
        return self._flat if position.is_flat else self._curved

    def board_score(self, position: CurvaturePosition) -> Score:
        return both_boards(position, self._flat, self._curved)

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """A lone rook, bishop or knight does not: the king shifts out of its nets."""
        return bool(army.pawns) or QUEEN in army.pieces or len(army.pieces) > 1
