"""A position on a board of two to six axes."""

from rules.orthodox.box_board import BoxBoard
from rules.orthodox.box_position import BoxPosition as OrthodoxBoxPosition
from rules.position import Outcome


class BoxPosition(OrthodoxBoxPosition):
    @property
    def board(self) -> BoxBoard:
        return self.box

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if (self.ours | self.theirs).bit_count() == 2:
            return Outcome(None, "insufficient-material")
        fifty_moves = Outcome(None, "fifty-move") if self.halfmoves >= 100 else None
        return super().outcome_by_rule(occurrences) or fifty_moves
