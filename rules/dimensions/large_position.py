"""A position on a board so large that listing its moves takes a good part of a frame."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from rules.dimensions.position import DimensionsPosition
from rules.geometry import Tile
from rules.orthodox.box_board import BoxBoard
from rules.position import Move, Outcome, Piece

_MOST_SMALL_CELLS, _MOST_SMALL_AXES = 256, 4


def is_large(board: BoxBoard) -> bool:
    return len(board.names) > _MOST_SMALL_CELLS or len(board.shape) > _MOST_SMALL_AXES


class LargeBoxPosition(DimensionsPosition):
    """A screen asks the same things many times, so the last few answers are kept.

    They are not kept on the position, since a game holds every position that it has had.
    """

    def legal_moves(self) -> list[Move]:
        return list(_moves_of(self, self.box))

    def pieces(self) -> Mapping[Tile, Piece]:
        return _pieces_of(self)

    def outcome(self, occurrences: int) -> Outcome | None:
        has_moves = _moves_of(self, self.box)
        return self.outcome_by_rule(occurrences) if has_moves else super().outcome(occurrences)


@lru_cache(maxsize=12)
def _moves_of(position: DimensionsPosition, _board: BoxBoard) -> tuple[Move, ...]:
    """The board is part of the key, so that one that is made anew gets its tables filled."""
    return tuple(DimensionsPosition.legal_moves(position))


@lru_cache(maxsize=12)
def _pieces_of(position: DimensionsPosition) -> Mapping[Tile, Piece]:
    return MappingProxyType(DimensionsPosition.pieces(position))
