"""The rules of Collapse as the in-game help tells them."""

from rules.collapse.stages import FALL_PLIES
from rules.rule_set import HelpTopic


def _turn(ply: int) -> str:
    return f"{'White' if ply % 2 else 'Black'}'s move {(ply + 1) // 2}"


_FIRST, _SECOND, _THIRD = map(_turn, FALL_PLIES)
_EARLY, _MIDDLE, _LATE = (ply // 2 - 1 for ply in FALL_PLIES)  # move numbers, just before each

HELP = (
    HelpTopic(
        "The rim falls in",
        f"This is Curvature on shrinking boards. The outermost ring falls after {_FIRST}, the next "
        f"after {_SECOND} and the third after {_THIRD}. Every piece on it falls too. The ring "
        "turns rust-red first, and the count above the board is in moves of both sides.",
        f"r4b1r/pp1kqppp/2npbn2/2p1p3/4P3/2NPBN2/PPPKQPPP/R4B1R w - - 0 {_EARLY}",
    ),
    HelpTopic(
        "Most of the curved board is rim",
        "A ring falls from both boards at once, with any shadows on it. The first takes 28 of the "
        "64 squares, but 64 of the 109 curved tiles.",
        f"r4b1r/pp1kqppp/2npbn2/2p1p3/4P3/2NPBN2/PPPKQPPP/R4B1R w - - 0 {_EARLY} curved",
    ),
    HelpTopic(
        "The new edge",
        "Nothing lands on a fallen tile or crosses it. Pawns promote on the last rank that stands, "
        "or on arriving in the opponent's half facing the new rim. A pawn that a fall leaves on "
        "the last rank becomes a queen when its side has next moved. A fall ends castling.",
        f"8/8/4P3/2k5/8/3K4/8/8 w - - 0 {_MIDDLE - 6}",
        "e6",
    ),
    HelpTopic(
        "How to win",
        "You win if the other king falls and yours does not, or if your opponent has no move, in "
        "check or not. Kings can never touch, so one in the centre keeps the other out.",
        f"8/8/3k4/8/2n1K3/5R2/8/8 w - - 0 {_LATE}",
    ),
    HelpTopic(
        "The count",
        "If both kings fall together, or both outlive the third fall, the material that still "
        "stands decides: a pawn is 1, a knight or bishop 3, a rook 5 and a queen 9. If that is "
        "level, the player who moved last loses. A game is drawn only by agreement.",
    ),
)
