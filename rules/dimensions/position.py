"""A position on a board of two to six axes. The placement in its FEN gives the board's shape."""

import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from chess import PAWN

from rules.fen import parse_rank, pop_counters, pop_turn, split_fields
from rules.geometry import Tile
from rules.orthodox.box_board import AXES, BoxBoard, Coordinates, box_board, check_shape
from rules.orthodox.box_position import BoxPosition
from rules.orthodox.castling import usable_rights
from rules.orthodox.cells import BLACK, KIND, LETTERS
from rules.orthodox.fen import check_kings, check_waiting_king
from rules.position import Move, Outcome, Piece, RulesError
from rules.words import quoted


class DimensionsPosition(BoxPosition):
    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if (self.ours | self.theirs).bit_count() == 2:
            return Outcome(None, "insufficient-material")
        fifty_moves = Outcome(None, "fifty-move") if self.halfmoves >= 100 else None
        return super().outcome_by_rule(occurrences) or fifty_moves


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


def parse_position(text: str, _options: Mapping[str, str]) -> DimensionsPosition:
    """Tolerates what a FEN may: any spacing, a BOM, missing later fields and stale rights."""
    placement, *fields = split_fields(re.sub(r"\s*\|\s*", "|", text) if len(text) < 4000 else text)
    bars = max(map(len, re.findall(r"\|+", placement)), default=0)
    if bars + 2 not in AXES:
        check_shape((2,) * (bars + 2))
    shape, cells = _parse_part(placement, ["|" * count for count in range(bars, 0, -1)] + ["/"])
    board, turn = box_board(shape), pop_turn(fields)
    rights, skipped = (fields.pop(0) if fields else "-" for _ in range(2))
    if not re.fullmatch(r"[KQkq-]{1,4}", rights):
        raise RulesError(f"Castling rights are letters of KQkq or -, not {quoted(rights)}.")
    if skipped != "-" and skipped.lower() not in board.numbers:
        raise RulesError(f"The en passant field is a cell or -, not {quoted(skipped)}.")
    counters = pop_counters(fields)
    if fields:
        raise RulesError(f"This position cannot go on with {quoted(fields[0])}.")
    check_kings(cells)
    for at, cell in enumerate(cells):
        if cell & KIND == PAWN and board.promotes(cell & BLACK, at):
            raise RulesError(f"The pawn on {board.names[at]} would have promoted.")
    kind = LargeBoxPosition if is_large(board) else DimensionsPosition
    rights = usable_rights(board.grid, cells, rights)
    position = kind(board, cells, turn, rights, board.numbers.get(skipped.lower()), counters)
    check_waiting_king(position)
    return position


def _parse_part(text: str, separators: list[str]) -> tuple[Coordinates, bytes]:
    """Its shape and its cells."""
    if not separators:
        row = parse_rank(text, LETTERS)
        return (len(row),), row
    order = -1 if separators[0] == "/" else 1  # a slice is written from its highest rank down
    parts = (_parse_part(part, separators[1:]) for part in text.split(separators[0]))
    shapes, cells = zip(*parts, strict=True)
    if len(set(shapes)) > 1:
        one, other = ("x".join(map(str, each)) for each in sorted(set(shapes))[:2])
        what = "ranks" if order < 0 else "slices"
        raise RulesError(f"The {what} must all be one size, but there are {one} and {other}.")
    return (*shapes[0], len(shapes)), b"".join(cells[::order])
