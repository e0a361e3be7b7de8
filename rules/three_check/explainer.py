"""What is particular to Three-check, in plain words: which check a move would give."""

from rules.curvature.explainer import CurvatureExplainer
from rules.explainer import Explanation
from rules.orthodox.position import ChessPosition
from rules.position import SHIFT, Move
from rules.three_check.position import ThreeCheckPosition

_NEXT_CHECK = (
    "It gives the first check of three.",
    "It gives the second check of three.",
    "It gives the third check, which wins.",
)


class ThreeCheckExplainer(CurvatureExplainer[ThreeCheckPosition]):
    def why_illegal(self, move: Move) -> str:
        return "The game is over." if self.position.is_over else super().why_illegal(move)

    def check_sentence(self, after: ChessPosition) -> str:
        if (outcome := after.outcome(1)) and outcome.reason == "checkmate":
            return super().check_sentence(after)
        return _NEXT_CHECK[min(self.position.checks_by(self.position.turn), 2)]

    def describe_move(self, move: Move) -> Explanation:
        card, position = super().describe_move(move), self.position
        if move == SHIFT and position.can_shift() and (after := position.after(move)).in_check():
            return Explanation(card.title, (self.check_sentence(after), *card.sentences))
        return card
