"""Orthodox play on the 8x8 board, where python-chess says which moves are legal.

A search cannot afford a `chess.Board` for each position, so it lists the same moves from the
table, and the board is made only when it is asked for.
"""

from functools import cached_property
from typing import Self

import chess

from rules.orthodox.box_position import BoxPosition
from rules.orthodox.castling import usable_rights
from rules.orthodox.cells import BLACK, PROMOTIONS, WHITE
from rules.orthodox.flat_movement import FLAT_BOX
from rules.orthodox.tile_sets import OF_COLOUR, OF_KIND, tiles_holding
from rules.position import Move, Side

_LETTERS: dict[int | None, str] = {kind: letter for letter, kind in PROMOTIONS.items()}
_LETTERS[None] = ""
_CORNERS = {"K": chess.BB_H1, "Q": chess.BB_A1, "k": chess.BB_H8, "q": chess.BB_A8}


def board_of(cells: bytes, turn: Side) -> chess.Board:
    """The first 64 cells as a python-chess board, with no castling or en passant rights."""
    board, cells = chess.Board(None), cells[:64]
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = (
        tiles_holding(cells, OF_KIND[kind]) for kind in chess.PIECE_TYPES
    )
    white, black = (tiles_holding(cells, OF_COLOUR[colour]) for colour in (WHITE, BLACK))
    board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK] = white, black
    board.occupied, board.turn = white | black, turn == "white"
    return board


class FlatPosition(BoxPosition):
    @classmethod
    def of(cls, cells: bytes, board: chess.Board) -> Self:
        """The first 64 cells match the board."""
        turn: Side = "white" if board.turn else "black"
        counters = board.halfmove_clock, board.fullmove_number
        rights = usable_rights(FLAT_BOX.grid, cells, board.castling_xfen())
        return cls(FLAT_BOX, cells, turn, rights, board.ep_square, counters)

    @cached_property
    def board(self) -> chess.Board:
        """It is never changed, and has no move stack."""
        board = board_of(self.cells, self.turn)
        board.castling_rights = sum(_CORNERS[letter] for letter in self.castling_rights())
        board.ep_square = self.skipped
        board.halfmove_clock, board.fullmove_number = self.halfmoves, self.move_number
        return board

    def legal_moves(self) -> list[Move]:
        return [
            self.generator.move(move.from_square, move.to_square, _LETTERS[move.promotion])
            for move in self.board.generate_legal_moves()
        ]

    def python_chess_move(self, move: Move) -> chess.Move:
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        return chess.Move(origin, target, PROMOTIONS.get(move.promotion))
