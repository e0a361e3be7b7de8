"""Setting up the orthodox pieces."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import chess

from rules.draft import Draft, Switch
from rules.geometry import Geometry, Tile
from rules.orthodox.cells import COLOURS, KINDS_BY_WORTH, board_of, piece_of
from rules.orthodox.flat import FLAT
from rules.position import SIDES, Piece, Side

_WINGS = {
    "White O-O": chess.BB_H1,
    "White O-O-O": chess.BB_A1,
    "Black O-O": chess.BB_H8,
    "Black O-O-O": chess.BB_A8,
}


@dataclass(frozen=True, kw_only=True)
class ChessDraft(Draft):
    cells: bytes
    turn: Side
    castling: int = 0  # the rooks' corners, as python-chess has them
    en_passant: int | None = None
    counters: tuple[int, int] = (0, 1)
    geometry: Geometry = FLAT

    names: ClassVar[tuple[str, ...]] = tuple(chess.SQUARE_NAMES)

    def palette(self) -> list[list[Piece]]:
        return [[Piece(side, kind) for kind in KINDS_BY_WORTH] for side in SIDES]

    def pieces(self) -> Mapping[Tile, Piece]:
        cells = zip(self.names, self.cells, strict=True)
        return {tile: piece_of(cell, headed=len(self.cells) > 64) for tile, cell in cells if cell}

    def put(self, tile: Tile, piece: Piece | None) -> Self:
        cell = chess.PIECE_NAMES.index(piece.kind) | COLOURS[piece.side] if piece else 0
        return self._with_cell(self.names.index(tile), cell)

    def _with_cell(self, tile: int, cell: int) -> Self:
        cells = self.cells[:tile] + bytes([cell]) + self.cells[tile + 1 :]
        return replace(self, cells=cells, en_passant=None)

    def _board(self, castling: int) -> chess.Board:
        board = board_of(self.cells, self.turn)
        board.halfmove_clock, board.fullmove_number = self.counters
        if self.geometry is FLAT:
            board.castling_rights, board.ep_square = castling, self.en_passant
        return board

    def switches(self) -> list[Switch]:
        """A right to castle is offered only while that king and rook are at home."""
        possible = self._board(chess.BB_CORNERS).clean_castling_rights()
        return [
            Switch("Side to move", ("White", "Black"), self.turn.title()),
            *(
                Switch(name, ("Yes", "No"), "Yes" if self.castling & corner else "No")
                for name, corner in _WINGS.items()
                if possible & corner
            ),
        ]

    def switched(self, name: str, value: str) -> Self:
        if corner := _WINGS.get(name):
            return replace(self, castling=self.castling & ~corner | corner * (value == "Yes"))
        return replace(self, turn="white" if value == "White" else "black", en_passant=None)

    def fen(self) -> str:
        return self._board(self.castling).fen()
