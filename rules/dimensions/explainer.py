"""What is particular to more dimensions, in plain words."""

from collections.abc import Iterator

from rules.dimensions.position import BoxPosition
from rules.geometry import Tile
from rules.orthodox.box_board import AXIS_NAMES
from rules.orthodox.explainer import ChessExplainer
from rules.position import Move
from rules.words import listed


class BoxExplainer(ChessExplainer[BoxPosition]):
    def route_sentences(self, move: Move) -> Iterator[str]:
        board = self.position.board
        start, end = (board.coordinates[board.numbers[tile]] for tile in (move.origin, move.target))
        changes = zip(AXIS_NAMES, start, end, strict=False)
        along = (f"{abs(to - at)} along the {axis}" for axis, at, to in changes if to != at)
        yield f"It goes {listed(along)}."
        yield from super().route_sentences(move)

    def no_right_to_castle(self, wing: str) -> str:
        return f"{self.position.turn.title()} has no right to castle {wing}."

    def cannot_castle_over(self, tile: Tile) -> str:
        return "The king cannot castle"
