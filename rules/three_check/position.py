"""A Three-check position: Curvature's, and how many checks each side has given."""

from collections.abc import Hashable
from typing import Self

from chess import KING

from rules.curvature.curved_movement import CurvedBoard
from rules.curvature.curved_position import CurvedPosition
from rules.curvature.position import CurvaturePosition
from rules.orthodox.box_position import FlatPosition
from rules.position import SIDES, Indicator, Move, Outcome, Side

CHECKS_TO_WIN = 3
Checks = tuple[int, int]  # given by White, and by Black


class ThreeCheckPosition(CurvaturePosition):
    def __init__(
        self, curved: CurvedBoard, live: FlatPosition | CurvedPosition, lock: int, checks: Checks
    ) -> None:
        super().__init__(curved, live, lock)
        self.checks, self.is_over = checks, CHECKS_TO_WIN in checks

    def _with(self, live: FlatPosition | CurvedPosition, lock: int) -> Self:
        return type(self)(self.curved, live, lock, self.checks)

    @property
    def key(self) -> Hashable:
        return self.live.key, self.lock, self.checks

    def checks_by(self, side: Side) -> int:
        return self.checks[side == "black"]

    def status(self) -> tuple[Indicator, ...]:
        counts = (Indicator("checks", side, self.checks_by(side)) for side in SIDES)
        return (*super().status(), *counts)

    def _playable(self, moves: list[Move]) -> list[Move]:
        return [] if self.is_over else super()._playable(moves)

    def captures_and_promotions(self) -> list[Move]:
        return [] if self.is_over else super().captures_and_promotions()

    def can_shift(self) -> bool:
        return not self.is_over and super().can_shift()

    def after(self, move: Move) -> Self:
        after = super().after(move)
        # After a null move, the king that is in check can be taken.
        if KING | after.colour not in after.cells or not after.in_check():
            return after
        white, black = self.checks
        checks = (white + 1, black) if self.turn == "white" else (white, black + 1)
        return type(self)(self.curved, after.live, after.lock, checks)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if self.is_over:
            return Outcome(max(SIDES, key=self.checks_by), "third-check")
        return super().outcome_by_rule(occurrences)
