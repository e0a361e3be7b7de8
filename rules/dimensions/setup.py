"""A position as it is written and as it is set up, which need not be valid yet."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import prod

from chess import KING, PIECE_NAMES, ROOK

from rules.dimensions.space import (
    AXES,
    AXIS_NAMES,
    FILE,
    MOST_CELLS,
    SIZES,
    Place,
    Space,
    check_shape,
    space_of,
)
from rules.draft import Draft, Switch
from rules.geometry import Geometry, Tile
from rules.orthodox.cells import BLACK, COLOURS, KINDS_BY_WORTH, LETTERS, WHITE, letter_of, piece_of
from rules.orthodox.fen import fields_of, parse_turn, take_counter
from rules.position import SIDES, Piece, RulesError, Side
from rules.words import quoted

KING_FILE = 4
WINGS = {"K": (WHITE, 7), "Q": (WHITE, 0), "k": (BLACK, 7), "q": (BLACK, 0)}  # with the rook's file
_WING_NAMES = dict(
    zip(("White O-O", "White O-O-O", "Black O-O", "Black O-O-O"), WINGS, strict=True)
)
_NONE = "None"


def supported(space: Space, cells: bytes, rights: str) -> str:
    """The rights to castle whose king and rook are at home."""
    return "".join(
        letter
        for letter, (colour, file) in WINGS.items()
        if letter in rights
        and space.shape[FILE] == 8
        and cells[space.home(colour, KING_FILE)] == KING | colour
        and cells[space.home(colour, file)] == ROOK | colour
    )


@dataclass(frozen=True)
class Setup(Draft):
    space: Space
    cells: bytes
    turn: Side
    castling: str = ""
    skipped: int | None = None  # by a pawn's double step
    halfmoves: int = 0
    number: int = 1

    @staticmethod
    def parse(text: str) -> Setup:
        """Tolerates what a FEN may: any spacing, a BOM, missing later fields and stale rights."""
        placement, *fields = fields_of(re.sub(r"\s*\|\s*", "|", text) if len(text) < 4000 else text)
        shape, cells = _parse_placement(placement)
        space, turn = space_of(shape), parse_turn(fields)
        rights, skipped = (fields.pop(0) if fields else "-" for _ in range(2))
        if not re.fullmatch(r"[KQkq-]{1,4}", rights):
            raise RulesError(f"Castling rights are letters of KQkq or -, not {quoted(rights)}.")
        if skipped != "-" and skipped.lower() not in space.numbers:
            raise RulesError(f"The en passant field is a cell or -, not {quoted(skipped)}.")
        counters = (
            take_counter(fields, "half-move clock"),
            max(1, take_counter(fields, "move number")),
        )
        if fields:
            raise RulesError(f"This position cannot go on with {quoted(fields[0])}.")
        castling = supported(space, cells, rights)
        return Setup(space, cells, turn, castling, space.numbers.get(skipped.lower()), *counters)

    def fen(self) -> str:
        files, ranks, *further = self.space.shape
        signs = "".join(letter_of(cell) if cell else "1" for cell in self.cells)
        parts = [signs[first : first + files] for first in range(0, len(signs), files)]
        parts = [
            "/".join(parts[first : first + ranks][::-1]) for first in range(0, len(parts), ranks)
        ]
        for bars, size in enumerate(further, start=1):
            parts = [
                ("|" * bars).join(parts[first : first + size])
                for first in range(0, len(parts), size)
            ]
        placement = re.sub("1+", lambda run: str(len(run[0])), parts[0])
        castling = supported(self.space, self.cells, self.castling) or "-"
        skipped = "-" if self.skipped is None else self.space.names[self.skipped]
        return f"{placement} {self.turn[0]} {castling} {skipped} {self.halfmoves} {self.number}"

    @property
    def geometry(self) -> Geometry:
        return self.space.grid

    def palette(self) -> list[list[Piece]]:
        return [[Piece(side, kind) for kind in KINDS_BY_WORTH] for side in SIDES]

    def pieces(self) -> Mapping[Tile, Piece]:
        cells = zip(self.space.names, self.cells, strict=True)
        return {tile: piece_of(cell, headed=False) for tile, cell in cells if cell}

    def put(self, tile: Tile, piece: Piece | None) -> Setup:
        cells = bytearray(self.cells)
        cells[self.space.numbers[tile]] = (
            PIECE_NAMES.index(piece.kind) | COLOURS[piece.side] if piece else 0
        )
        return replace(self, cells=bytes(cells), skipped=None)

    def switches(self) -> list[Switch]:
        """Only shapes within the limits are offered, and axes come and go at the end."""
        shape, possible = self.space.shape, supported(self.space, self.cells, "".join(WINGS))
        sizes = []
        for axis, now in enumerate((*shape, 1)[: AXES[-1]]):
            fitting = tuple(str(size) for size in SIZES if prod(shape) // now * size <= MOST_CELLS)
            optional = (_NONE,) * (axis >= max(AXES[0], len(shape) - 1))
            sizes.append(
                Switch(
                    AXIS_NAMES[axis].capitalize(),
                    optional + fitting,
                    str(now) if now > 1 else _NONE,
                )
            )
        return [
            Switch("Side to move", ("White", "Black"), self.turn.title()),
            *sizes,
            *(
                Switch(name, ("Yes", "No"), "Yes" if letter in self.castling else "No")
                for name, letter in _WING_NAMES.items()
                if letter in possible
            ),
        ]

    def switched(self, name: str, value: str) -> Setup:
        if letter := _WING_NAMES.get(name):
            return replace(
                self, castling=self.castling.replace(letter, "") + letter * (value == "Yes")
            )
        if name.lower() in AXIS_NAMES:
            axis, shape = AXIS_NAMES.index(name.lower()), self.space.shape
            size = () if value == _NONE else (int(value),)
            return self._reshaped(space_of((*shape[:axis], *size, *shape[axis + 1 :])))
        return replace(self, turn="white" if value == "White" else "black", skipped=None)

    def _reshaped(self, space: Space) -> Setup:
        """Each piece keeps its distance from its own side's home, if there is room for it."""
        old, cells = self.space, bytearray(len(space.places))
        for place, cell in zip(old.places, self.cells, strict=True):
            padding = (0,) * (len(space.shape) - len(old.shape))
            own = _from_home(old.shape, place, cell) + padding
            moved = _from_home(space.shape, own[: len(space.shape)], cell)
            if cell and moved in space.at and not any(own[len(space.shape) :]):
                cells[space.at[moved]] = cell
        return replace(self, space=space, cells=bytes(cells), skipped=None)


def _from_home(shape: Place, place: Place, cell: int) -> Place:
    mirrored = (size - 1 - n for size, n in zip(shape[1:], place[1:], strict=True))
    return (place[FILE], *mirrored) if cell & BLACK else place


def _parse_placement(text: str) -> tuple[Place, bytes]:
    bars = max(map(len, re.findall(r"\|+", text)), default=0)
    if bars + 2 not in AXES:
        check_shape((2,) * (bars + 2))
    return _parse_part(text, ["|" * count for count in range(bars, 0, -1)] + ["/"])


def _parse_part(text: str, separators: list[str]) -> tuple[Place, bytes]:
    if not separators:
        if stray := next(
            (sign for sign in text if sign not in LETTERS and sign not in "123456789"), ""
        ):
            raise RulesError(f"{quoted(stray)} is not a piece or a count.")
        row = b"".join(
            bytes([LETTERS[sign]]) if sign in LETTERS else bytes(int(sign)) for sign in text
        )
        return (len(row),), row
    order = -1 if separators[0] == "/" else 1  # a slice is written from its highest rank down
    shapes, cells = zip(
        *(_parse_part(part, separators[1:]) for part in text.split(separators[0])), strict=True
    )
    if len(set(shapes)) > 1:
        one, other = ("x".join(map(str, each)) for each in sorted(set(shapes))[:2])
        what = "ranks" if order < 0 else "slices"
        raise RulesError(f"The {what} must all be one size, but there are {one} and {other}.")
    return (*shapes[0], len(shapes)), b"".join(cells[::order])
