"""Chess on two to six axes, with the piece moves of 000alen's nchess.

The board is an `orthodox.box_board` of any shape, and a position's FEN gives that shape.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from math import prod
from operator import getitem
from types import MappingProxyType
from typing import Self

from chess import KING, PAWN

from rules.draft import Switch
from rules.fen import parse_rank, pop_counters, pop_turn, split_fields
from rules.geometry import Grid, Tile
from rules.notation import MovePattern
from rules.orthodox.box_board import (
    AXES,
    AXIS_NAMES,
    FILE,
    MAX_CELLS,
    RANK,
    SIZES,
    BoxBoard,
    Coordinates,
    box_board,
    check_shape,
)
from rules.orthodox.box_position import BoxPosition
from rules.orthodox.castling import usable_rights
from rules.orthodox.cells import BLACK, COLOURS, KIND, LETTERS, PROMOTIONS, kind_of
from rules.orthodox.draft import ChessDraft
from rules.orthodox.explainer import ChessExplainer
from rules.orthodox.fen import check_kings, check_waiting_king
from rules.orthodox.notation import ChessNotation
from rules.position import SIDES, Move, Outcome, Piece, RulesError, opponent
from rules.rule_set import HelpTopic, RuleSet
from rules.words import listed, quoted, spelled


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


class BoxExplainer(ChessExplainer[DimensionsPosition]):
    """Captures are worked out directly, since a board of many axes has so many moves."""

    def preparation(self) -> Sequence[Callable[[], object]]:
        position = self.position
        if not is_large(position.box):
            return ()
        rays, cells, names = position.movement.attacks, position.cells, position.box.names
        return [
            *(partial(getitem, rays[cell], at) for at, cell in enumerate(cells) if cell),
            *(
                partial(position.attackers, names[step.tile], opponent(side))
                for side in SIDES
                for (step,) in rays[KING][cells.index(KING | COLOURS[side])]
            ),
            *(position.with_turn(side).legal_moves for side in SIDES),
        ]

    def captures_of(self, tile: Tile, worth: Callable[[Tile], int]) -> Iterator[Move]:
        position, board = self.position, self.position.box
        if position.en_passant_tile():
            yield from super().captures_of(tile, worth)
            return
        is_last_rank = board.promotes(position.colour, board.numbers[tile])
        for origin in sorted(position.attackers(tile, position.turn), key=worth):
            promotes = is_last_rank and position.cell(origin) & KIND == PAWN
            if not position.after(Move(origin, tile)).with_turn(position.turn).in_check():
                yield from (
                    Move(origin, tile, each) for each in (PROMOTIONS if promotes else ("",))
                )

    def route_sentences(self, move: Move) -> Iterator[str]:
        board = self.position.box
        start, end = (board.coordinates[board.numbers[tile]] for tile in (move.origin, move.target))
        changes = zip(AXIS_NAMES, start, end, strict=False)
        along = (
            f"{spelled(abs(to - at))} along the {axis}" for axis, at, to in changes if to != at
        )
        yield f"It goes {listed(along)}."
        yield from super().route_sentences(move)

    def no_right_to_castle(self, wing: str) -> str:
        return f"{self.position.turn.title()} has no right to castle {wing}."

    def cannot_castle_over(self, tile: Tile) -> str:
        return "The king cannot castle"


_CELL = r"[a-h][1-8](?::[1-8]{1,4})?"


class BoxNotation(ChessNotation[DimensionsPosition]):
    """Moves are written as coordinates, and also read as a letter and a cell."""

    grammar = re.compile(
        rf"(?P<letter>[pnbrqk])??(?P<origin>{_CELL})?[-x]?(?P<target>{_CELL})"
        r"(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
    )

    def example(self) -> str:
        return str(next(iter(self.legal_moves), "e2:1e4:1"))

    def why_no_match(self, text: str, pattern: MovePattern) -> str:
        position, target = self.position, pattern.target
        if target not in position.numbers:
            return f"There is no cell {quoted(target)}: one is like {position.box.names[0]}."
        if not pattern.letter:
            return self.explainer.why_illegal(Move(pattern.origin, target, pattern.promotion))
        kind = kind_of(LETTERS[pattern.letter])
        return f"No {position.turn} {kind} can make the move {quoted(text)}."


_NONE = "None"


class BoxDraft(ChessDraft):
    """The shape of the board can be changed too."""

    geometry: Grid

    @property
    def shape(self) -> Coordinates:
        return len(self.geometry.files), len(self.geometry.ranks), *self.geometry.extra_axes

    def double_steps(self) -> Iterator[tuple[Tile, Tile, Tile]]:
        board, mover = box_board(self.shape), COLOURS[self.turn] ^ BLACK
        for file in range(self.shape[FILE]) if self.shape[RANK] == 8 else ():
            start, crossed, end = (board.names[board.home(mover, file, rank)] for rank in (1, 2, 3))
            yield start, crossed, end

    def own_switches(self) -> list[Switch]:
        """Only shapes within the limits are offered, and axes come and go at the end."""
        (turn, *castling), shape, sizes = super().own_switches(), self.shape, []
        for axis, now in enumerate((*shape, 1)[: AXES[-1]]):
            fitting = tuple(str(size) for size in SIZES if prod(shape) // now * size <= MAX_CELLS)
            optional = (_NONE,) * (axis >= max(AXES[0], len(shape) - 1))
            name = AXIS_NAMES[axis].capitalize()
            sizes.append(Switch(name, optional + fitting, str(now) if now > 1 else _NONE))
        return [turn, *sizes, *castling]

    def own_switched(self, name: str, value: str) -> Self:
        if name.lower() not in AXIS_NAMES:
            return super().own_switched(name, value)
        axis, size = AXIS_NAMES.index(name.lower()), () if value == _NONE else (int(value),)
        return self._reshaped((*self.shape[:axis], *size, *self.shape[axis + 1 :]))

    def _reshaped(self, shape: Coordinates) -> Self:
        """Each piece keeps its distance from its own side's home, if there is room for it."""
        old, new = box_board(self.shape), box_board(shape)
        cells, padding = bytearray(len(new.names)), (0,) * (len(shape) - len(old.shape))
        for place, cell in zip(old.coordinates, self.cells, strict=True):
            own = _from_home(old.shape, place, cell) + padding
            moved = _from_home(shape, own[: len(shape)], cell)
            if cell and moved in new.cell_at and not any(own[len(shape) :]):
                cells[new.cell_at[moved]] = cell
        return replace(self, geometry=new.grid, cells=bytes(cells), en_passant="")


def _from_home(shape: Coordinates, place: Coordinates, cell: int) -> Coordinates:
    mirrored = (size - 1 - n for size, n in zip(shape[1:], place[1:], strict=True))
    return (place[FILE], *mirrored) if cell & BLACK else place


_WHITE, _BLACK = "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR", "rnbqkbnr/pppppppp/8/8/8/8/8/8"
_EMPTY = "8/8/8/8/8/8/8/8"
START_3D = f"{_WHITE}|{_EMPTY}|{_BLACK} w KQkq - 0 1"
START_4D = f"{_WHITE}|{_EMPTY}||{_EMPTY}|{_BLACK} w KQkq - 0 1"


def _fen_with(letter: str) -> str:
    return f"5/5/5/5/1K3|5/5/2{letter}2/5/5|3k1/5/5/5/5 w - - 0 1"


_HELP = (
    HelpTopic(
        "Slices",
        "The board is a pile of slices, laid out side by side. A cell is its square, a colon and "
        "its slice: e2:1, or e2:12 with a fourth axis. White's home is the first slice and "
        "Black's the last. The table view stacks the levels.",
        START_3D,
    ),
    HelpTopic(
        "Rook",
        "It slides along one axis: a rank, a file, or through the slices.",
        _fen_with("R"),
        "c3:2",
    ),
    HelpTopic(
        "Bishop",
        "It slides by equal amounts along two or more axes at once: 20 ways in three dimensions. "
        "The queen moves as a rook or a bishop, and the king one step as a queen.",
        _fen_with("B"),
        "c3:2",
    ),
    HelpTopic(
        "Knight", "It leaps two along one axis and one along another.", _fen_with("N"), "c3:2"
    ),
    HelpTopic(
        "Pawn",
        "It steps toward the opponent's home along one axis, any but the files, and captures by "
        "such a step plus one file. The double step and en passant start from its home slice. It "
        "promotes on the opponent's first rank in the opponent's home slice.",
        "5/5/5/5/1K3|5/3n1/2P2/5/5|3k1/5/1n3/5/5 w - - 0 1",
        "c3:2",
    ),
    HelpTopic(
        "The end",
        "Checkmate wins. Stalemate, bare kings, a third repetition and fifty moves with no "
        "capture or pawn move draw. Castling is as usual, in the home slice.",
    ),
)
CHESS_3D = RuleSet(
    id="chess-3d",
    name="3D chess",
    family="More dimensions",
    summary="Three levels of 8x8, with White on the lowest and Black on the highest.",
    tagline="Three levels",
    parse_position=parse_position,
    explainer=BoxExplainer,
    notation=BoxNotation,
    draft=BoxDraft.of,
    help=_HELP,
    credit="The piece moves are those of nchess, by 000alen (github.com/000alen/nchess).",
    start=START_3D,
)
CHESS_4D = replace(
    CHESS_3D,
    id="chess-4d",
    name="4D chess",
    summary="Four 8x8 slices, two by two. The set-up board can make any shape of up to six axes.",
    tagline="Four slices",
    start=START_4D,
)
