"""Curvature: the pieces are judged on both boards, since either may be live two moves from now."""

from chess import KING, QUEEN

from game.computer.evaluation.curved import CurvedTerrain
from game.computer.evaluation.flat import FlatTerrain
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluation
from game.computer.evaluation.terrain import Terrain
from rules.curvature.position import CurvaturePosition, OnFlat
from rules.curvature.tiling import ANCHORS, NAMES
from rules.orthodox.cells import BLACK

# How much the flat board counts: when live, when not, and when a king bars the way back.
_FLAT_SHARE, _CURVED_SHARE, _BARRED_SHARE = 0.62, 0.38, 0.25


class CurvatureEvaluation(OrthodoxEvaluation[CurvaturePosition]):
    def __init__(self, position: CurvaturePosition) -> None:
        super().__init__()
        self._flat, self._curved = FlatTerrain(len(NAMES)), CurvedTerrain(position.curved)

    def terrain(self, position: CurvaturePosition) -> Terrain:
        return self._flat if type(position) is OnFlat else self._curved

    def assess(self, position: CurvaturePosition) -> complex:
        cells, share = position.cells, _FLAT_SHARE
        if type(position) is not OnFlat:
            barred = max(cells.index(KING), cells.index(KING | BLACK)) >= ANCHORS
            share = _BARRED_SHARE if barred else _CURVED_SHARE
        return self._flat.assess(cells) * share + self._curved.assess(cells) * (1 - share)

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """A lone rook, bishop or knight does not: the king shifts out of its nets."""
        return bool(army.pawns) or QUEEN in army.pieces or len(army.pieces) > 1
