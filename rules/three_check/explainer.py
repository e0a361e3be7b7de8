"""What is particular to Three-check, in plain words: which check a move would give."""

from chess import KING

from rules.curvature.explainer import CurvatureExplainer
from rules.explainer import Explanation
from rules.orthodox.cells import COLOURS
from rules.orthodox.position import ChessPosition, named
from rules.position import SHIFT, SIDES, Move
from rules.three_check.position import CHECKS_TO_WIN, ThreeCheckPosition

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
        if (move == SHIFT and not position.can_shift()) or not _has_kings(
            after := position.after(move)
        ):
            return card
        first = [self.check_sentence(after)] if move == SHIFT and after.in_check() else []
        if third := _third_check(after):
            first.append(f"It lets {after.turn.title()} win with a third check, by {third}.")
        return Explanation(card.title, (*first, *card.sentences))

    def alert(self) -> Explanation | None:
        position, mover = self.position, self.position.turn
        close = [side.title() for side in SIDES if position.checks_by(side) == CHECKS_TO_WIN - 1]
        if position.is_over or not close:
            return None
        who = (
            "Whoever gives the next check" if len(close) > 1 else f"With one more check, {close[0]}"
        )
        return Explanation(f"{mover.title()} to move", (f"{who} wins.",))


def _has_kings(position: ThreeCheckPosition) -> bool:
    return all(KING | colour in position.cells for colour in COLOURS.values())


def _third_check(position: ThreeCheckPosition) -> str:
    """What the side to move could give it with, if anything."""
    if position.checks_by(position.turn) != CHECKS_TO_WIN - 1:
        return ""
    move = next((move for move in position.legal_moves() if position.after(move).is_over), None)
    return "" if not move else "a shift" if move == SHIFT else named(position, move.origin)
