"""Orthodox chess."""

from chess import KNIGHT, SQUARES

from game.computer.evaluation.board_evaluator import Score
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator
from rules.standard import StandardPosition


class StandardEvaluator(OrthodoxEvaluator[StandardPosition]):
    def __init__(self, _: StandardPosition) -> None:
        super().__init__(FlatBoardEvaluator(len(SQUARES)))

    def board_score(self, position: StandardPosition) -> Score:
        middlegame, endgame = super().board_score(position)
        fading = 1 - max(0, position.halfmoves - 30) / 140  # as the fiftieth move nears
        return middlegame * fading, endgame * fading

    def can_mate(self, army: Army, enemy: Army) -> bool:
        two_knights = army.pieces == (KNIGHT, KNIGHT)
        return bool(army.pawns) or (army.force - enemy.force > 3 and not two_knights)

    def is_dead_draw(self, position: StandardPosition) -> bool:
        return super().is_dead_draw(position) and position.board.occupied.bit_count() <= 4
