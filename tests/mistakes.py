"""Mistakes whose puzzles are known, for tests that are not about proving them."""

from datetime import date

from game.training.mistakes import OwnMistake
from game.training.only_move import Proof
from game.training.practice import practice_of

DAY = date(2026, 3, 14)
HANGS_THE_QUEEN = OwnMistake(
    "hangs-queen",
    "curvature",
    {},
    "rnbqkbnr/pppp1ppp/4p3/8/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2",
    "d8g5",
    "Computer 2",
    DAY,
    is_checked=True,
    proof=Proof("gain", 1, "f3g5", 9, "wins the queen"),
    is_reply=True,
)
MISSES_MATE = OwnMistake(
    "misses-mate",
    "standard",
    {},
    "2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30",
    "h2h3",
    "Black",
    DAY,
    is_checked=True,
    proof=Proof("win", 2, "e2e8 c8e8 e1e8"),
)
TWO_ACTIONS = OwnMistake(
    "two-actions",
    "chess-two",
    {},
    "5k4/4ppp3/91/91/2r7/91/3N6/91/4PPP3/L4K4 w - - 0 20 bare=c6",
    "e2e3 pass",
    "Ann",
    DAY,
    is_checked=True,
    proof=Proof("gain", 1, "d4c6", 5, "wins the rook"),
)


def give_mistakes(services, *mistakes):
    practice = practice_of(services.profile, services.writer)
    for each in mistakes:
        practice.mistakes.add(each)
    return practice
