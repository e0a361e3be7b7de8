"""Reading a position of several slices. The placement gives the shape of the board."""

import re
from collections.abc import Mapping

from chess import PAWN

from rules.dimensions.large_position import LargeBoxPosition, is_large
from rules.dimensions.position import DimensionsPosition
from rules.fen import parse_rank, pop_counters, pop_turn, split_fields
from rules.orthodox.box_board import AXES, Coordinates, box_board, check_shape
from rules.orthodox.castling import usable_rights
from rules.orthodox.cells import BLACK, KIND, LETTERS
from rules.orthodox.fen import check_kings, check_waiting_king
from rules.position import RulesError
from rules.words import quoted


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
