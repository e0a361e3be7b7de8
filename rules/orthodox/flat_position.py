"""A position played on the 8x8 board, with python-chess making the moves."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cache

import chess

from rules.geometry import Tile
from rules.orthodox.cells import COLOURS, PROMOTIONS, cell_on
from rules.orthodox.flat import FLAT, flat_movement
from rules.orthodox.position import ChessPosition
from rules.position import Move, Route, Side, opponent


@cache
def _our_move(origin: int, target: int, promotion: int | None) -> Move:
    letter = chess.piece_symbol(promotion) if promotion else ""
    return Move(chess.square_name(origin), chess.square_name(target), letter)


def _our_moves(moves: Iterator[chess.Move]) -> list[Move]:
    return [_our_move(move.from_square, move.to_square, move.promotion) for move in moves]


class FlatPosition(ChessPosition):
    geometry = FLAT

    def __init__(self, cells: bytes, board: chess.Board) -> None:
        self.cells = cells
        self.board = board  # never changed, and with no move stack
        self.movement = flat_movement()
        self.turn = "white" if board.turn else "black"
        self.halfmoves = board.halfmove_clock
        self.move_number = board.fullmove_number

    @property
    def key(self) -> Hashable:
        en_passant = self.board.ep_square if self.board.has_legal_en_passant() else None
        return self.cells, self.turn, self.board.castling_rights, en_passant, self.lock

    def legal_moves(self) -> list[Move]:
        return _our_moves(self.board.generate_legal_moves())

    def in_check(self) -> bool:
        return self.board.is_check()

    def forcing_moves(self) -> list[Move]:
        board = self.board
        moves = _our_moves(board.generate_legal_captures())
        seventh = chess.BB_RANK_7 if board.turn else chess.BB_RANK_2
        if promoting := board.pieces_mask(chess.PAWN, board.turn) & seventh:
            moves += _our_moves(board.generate_legal_moves(promoting, ~board.occupied))
        return moves

    def _their_move(self, move: Move) -> chess.Move:
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        return chess.Move(origin, target, PROMOTIONS.get(move.promotion))

    def _pushed(self, move: Move) -> tuple[bytearray, chess.Board]:
        board = self.board.copy(stack=False)
        board.push(self._their_move(move))
        board.clear_stack()
        cells = bytearray(self.cells)
        changed = board.occupied ^ self.board.occupied | 1 << self.numbers[move.target]
        for square in chess.scan_forward(changed):
            cells[square] = cell_on(board, square)
        return cells, board

    def _board_with_turn(self, side: Side) -> chess.Board:
        if side == self.turn:
            return self.board
        board = self.board.copy(stack=False)
        board.turn, board.ep_square = side == "white", None
        return board

    def _san_of_piece_move(self, move: Move) -> str:
        return self.board.san(self._their_move(move)).rstrip("+#")

    def taken(self, move: Move) -> Tile | None:
        if move.target and self.board.is_en_passant(self._their_move(move)):
            return move.target[0] + move.origin[1]
        return super().taken(move)

    def is_castling(self, move: Move) -> bool:
        return (
            move in (self.castling(kingside=True), self.castling(kingside=False))
            and self.cell(move.origin) == chess.KING | COLOURS[self.turn]
        )

    def route(self, move: Move) -> Route:
        if not self.is_castling(move):
            return super().route(move)
        corner, beside = ("h", "f") if move.target > move.origin else ("a", "d")
        rook = super().route(Move(corner + move.origin[1], beside + move.origin[1]))
        tiles = (move.origin, rook.tiles[-1], move.target)
        return Route(tiles, tiles[1:], escort=rook)

    def castling_refusal(self, *, kingside: bool) -> str:
        move, rank = self.castling(kingside=kingside), "1" if self.board.turn else "8"
        if not self.board.castling_rights >> self.numbers[("h" if kingside else "a") + rank] & 1:
            wing = "kingside" if kingside else "queenside"
            return f"{self.turn.title()} has lost the right to castle {wing}."
        for file in "fg" if kingside else "dcb":
            if self.cell(file + rank):
                return f"Castling is blocked by {self.name(file + rank)}."
        for tile, how in zip(self.route(move).tiles, ("out of", "through", "into"), strict=True):
            if attacks := self.attacks_on(tile, opponent(self.turn)):
                attackers = self.attackers_named(attacks)
                return f"The king cannot castle {how} check: {tile} is attacked by {attackers}."
        return f"Castling is written {self.san(move)}."
