"""Orthodox play on the 8x8 board, with python-chess making the moves."""

from collections.abc import Hashable, Iterator
from functools import cache
from typing import Self

import chess

from rules.geometry import Tile
from rules.orthodox.cells import PROMOTIONS, cell_on
from rules.orthodox.flat_movement import FLAT_MOVEMENT
from rules.orthodox.position import ChessPosition
from rules.position import Move, Side


@cache
def _move(origin: int, target: int, promotion: int | None) -> Move:
    letter = chess.piece_symbol(promotion) if promotion else ""
    return Move(chess.square_name(origin), chess.square_name(target), letter)


def _moves(moves: Iterator[chess.Move]) -> list[Move]:
    return [_move(move.from_square, move.to_square, move.promotion) for move in moves]


class FlatPosition(ChessPosition):
    def __init__(self, cells: bytes, board: chess.Board) -> None:
        """The first 64 cells match the board. Any others are carried along untouched."""
        turn: Side = "white" if board.turn else "black"
        super().__init__(FLAT_MOVEMENT, cells, turn, board.halfmove_clock, board.fullmove_number)
        self.board = board  # never changed, and with no move stack

    @property
    def key(self) -> Hashable:
        return self.cells, self.turn, self.board.castling_rights, self.en_passant_tile()

    def castling_rights(self) -> str:
        return self.board.castling_xfen().strip("-")

    def en_passant_tile(self) -> Tile:
        square = self.board.ep_square
        return chess.square_name(square) if square and self.board.has_legal_en_passant() else ""

    def legal_moves(self) -> list[Move]:
        return _moves(self.board.generate_legal_moves())

    def moves_between(self, origins: chess.Bitboard, targets: chess.Bitboard) -> list[Move]:
        return _moves(self.board.generate_legal_moves(origins, targets))

    def captures_and_promotions(self) -> list[Move]:
        board = self.board
        moves = _moves(board.generate_legal_captures())
        seventh = chess.BB_RANK_7 if board.turn else chess.BB_RANK_2
        if promoting := board.pieces_mask(chess.PAWN, board.turn) & seventh:
            moves += _moves(board.generate_legal_moves(promoting, ~board.occupied))
        return moves

    def in_check(self) -> bool:
        return self.board.is_check()

    def python_chess_move(self, move: Move) -> chess.Move:
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        return chess.Move(origin, target, PROMOTIONS.get(move.promotion))

    def captured_tile(self, move: Move) -> Tile | None:
        if move.target and self.board.is_en_passant(self.python_chess_move(move)):
            return move.target[0] + move.origin[1]
        return super().captured_tile(move)

    def after(self, move: Move) -> Self:
        board = self.board.copy(stack=False)
        board.push(self.python_chess_move(move))
        board.clear_stack()
        cells = bytearray(self.cells)
        changed = board.occupied ^ self.board.occupied | 1 << self.numbers[move.target]
        for square in chess.scan_forward(changed):
            cells[square] = cell_on(board, square)
        return type(self)(bytes(cells), board)

    def with_turn(self, side: Side) -> Self:
        if side == self.turn:
            return self
        board = self.board.copy(stack=False)
        board.turn, board.ep_square = side == "white", None
        return type(self)(self.cells, board)
