"""A position on a board of two to six axes."""

from rules.orthodox.box_position import BoxPosition
from rules.position import Outcome


class DimensionsPosition(BoxPosition):
    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if (self.ours | self.theirs).bit_count() == 2:
            return Outcome(None, "insufficient-material")
        fifty_moves = Outcome(None, "fifty-move") if self.halfmoves >= 100 else None
        return super().outcome_by_rule(occurrences) or fifty_moves
