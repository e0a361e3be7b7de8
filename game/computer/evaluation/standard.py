"""Orthodox chess."""

from chess import KNIGHT, SQUARES

from game.computer.evaluation.flat import FlatTerrain
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluation
from game.computer.evaluation.terrain import Terrain
from rules.standard import StandardPosition


class StandardEvaluation(OrthodoxEvaluation[StandardPosition]):
    def __init__(self, _: StandardPosition) -> None:
        super().__init__()
        self._flat = FlatTerrain(len(SQUARES))

    def terrain(self, position: StandardPosition) -> Terrain:
        return self._flat

    def assess(self, position: StandardPosition) -> complex:
        fading = 1 - max(0, position.halfmoves - 30) / 140  # as the fiftieth move nears
        return self._flat.assess(position.cells) * fading

    def can_mate(self, army: Army, enemy: Army) -> bool:
        return bool(army.pawns) or (
            army.force - enemy.force > 3 and army.pieces != (KNIGHT, KNIGHT)
        )

    def is_dead(self, position: StandardPosition) -> bool:
        return super().is_dead(position) and position.board.occupied.bit_count() <= 4
