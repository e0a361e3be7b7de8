"""Orthodox play on a box of two or more axes, with castling and en passant."""

from collections.abc import Hashable
from functools import cached_property
from typing import Self

import chess
from chess import KING, PAWN, ROOK

from rules.geometry import Tile
from rules.orthodox import castling
from rules.orthodox.box_board import FILE, FLAT_BOX, RANK, BoxBoard
from rules.orthodox.castling import usable_rights
from rules.orthodox.cells import (
    BLACK,
    HEADING,
    KIND,
    OF_COLOUR,
    OF_KIND,
    PROMOTIONS,
    WHITE,
    TileSet,
    tiles_holding,
)
from rules.orthodox.position import ChessPosition
from rules.position import Move, Side, opponent

_CASTLERS = KING, ROOK


class BoxPosition(ChessPosition):
    def __init__(
        self,
        box: BoxBoard,
        cells: bytes,
        turn: Side,
        rights: str,
        skipped: int | None,
        counters: tuple[int, int],
        held: tuple[TileSet, TileSet] | None = None,
    ) -> None:
        """`skipped` is the cell that a double step went over. Each of `rights` must be usable.

        Any cells beyond the box's own are carried along untouched.
        """
        super().__init__(box.generator, cells, turn, counters, held)
        self.box, self.skipped, self._rights = box, skipped, rights
        if skipped is not None and not self._en_passant_moves():
            self.skipped = None

    @property
    def key(self) -> Hashable:
        return self.cells, self.turn, self._rights, self.skipped, self.box.shape

    def castling_rights(self) -> str:
        return self._rights

    def en_passant_tile(self) -> Tile:
        return "" if self.skipped is None else self.box.names[self.skipped]

    def legal_moves(self) -> list[Move]:
        return self.quick_moves()

    def quick_moves(self) -> list[Move]:
        moves = self.generator.piece_moves(self.cells, self.colour, self.ours, self.theirs)
        moves += self._en_passant_moves()
        for kingside in (True, False) if self._rights else ():
            if not castling.obstacle(self, kingside=kingside):
                moves.append(castling.king_move(self, kingside=kingside))
        return moves

    def captures_and_promotions(self) -> list[Move]:
        moves = self.generator.captures_and_promotions(
            self.cells, self.colour, self.ours, self.theirs
        )
        return moves if self.skipped is None else moves + self._en_passant_moves()

    def _double_stepped_pawn(self) -> int | None:
        box, skipped, enemy = self.box, self.skipped, self.colour ^ BLACK
        if skipped is None or box.shape[RANK] != 8:
            return None
        file = box.coordinates[skipped][FILE]
        start, middle, end = (box.home(enemy, file, rank) for rank in (1, 2, 3))
        is_clear = middle == skipped and not self.cells[start] and not self.cells[middle]
        return end if is_clear and self.cells[end] % HEADING == PAWN | enemy else None

    def _en_passant_moves(self) -> list[Move]:
        skipped, cells, colour, table = self.skipped, self.cells, self.colour, self.generator.table
        if skipped is None:
            return []
        occupied, moves = self.ours | self.theirs, []
        for origin in table.attackers(cells, skipped, colour, self.ours, occupied).values():
            if cells[origin] & KIND == PAWN and (victim := self._double_stepped_pawn()) is not None:
                theirs, left = self.theirs ^ 1 << victim, occupied ^ 1 << victim ^ 1 << origin
                king, enemy = cells.find(KING | colour, 0, len(self.box.names)), colour ^ BLACK
                if king < 0 or not table.attackers(cells, king, enemy, theirs, left | 1 << skipped):
                    moves.append(self.generator.move(origin, skipped, ""))
        return moves

    def captured_tile(self, move: Move) -> Tile | None:
        if (
            move.origin[:1] != move.target[:1]
            and move.target == self.en_passant_tile()
            and self.cell(move.origin) & KIND == PAWN
            and (victim := self._double_stepped_pawn()) is not None
        ):
            return self.box.names[victim]
        return super().captured_tile(move)

    def after(self, move: Move, heading: int = 0) -> Self:
        """`heading` is given to a pawn that moves."""
        if move.word:
            return self._after_null_move()
        box, cells = self.box, bytearray(self.cells)
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        cell, skipped, rights = cells[origin], None, self._rights
        may_lose_rights = rights and (cell & KIND in _CASTLERS or cells[target] & KIND in _CASTLERS)
        held: tuple[TileSet, TileSet] | None = self.held_after(origin, target)
        halfmoves = 0 if cells[target] or cell & KIND == PAWN else self.halfmoves + 1
        if cell & KIND == PAWN:
            cell = cell % HEADING | heading * HEADING
            if target == self.skipped and (captured := self.captured_tile(move)):
                cells[self.numbers[captured]], held = 0, None
            if abs(box.coordinates[target][RANK] - box.coordinates[origin][RANK]) == 2:
                skipped = (origin + target) // 2
        elif cell & KIND == KING and abs(target - origin) == 2 and castling.is_castling(self, move):
            rook = castling.rook_move(self, move)
            cells[self.numbers[rook.origin]], held = 0, None
            cells[self.numbers[rook.target]] = ROOK | self.colour
        cells[origin] = 0
        cells[target] = PROMOTIONS[move.promotion] | self.colour if move.promotion else cell
        turn, counters = opponent(self.turn), (halfmoves, self.move_number + (self.turn == "black"))
        if may_lose_rights:
            rights = castling.usable_rights(box.grid, bytes(cells), rights)
        return type(self)(box, bytes(cells), turn, rights, skipped, counters, held)

    def _after_null_move(self) -> Self:
        counters = self.halfmoves + 1, self.move_number + (self.turn == "black")
        return type(self)(self.box, self.cells, opponent(self.turn), self._rights, None, counters)

    def with_turn(self, side: Side) -> Self:
        if side == self.turn:
            return self
        counters, held = (self.halfmoves, self.move_number), (self.theirs, self.ours)
        return type(self)(self.box, self.cells, side, self._rights, None, counters, held)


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
    """On the 8x8 board, python-chess says which moves are legal.

    A search cannot afford a `chess.Board` for each position, so it lists the same moves from the
    table, and the board is made only when it is asked for.
    """

    @classmethod
    def of(cls, cells: bytes, board: chess.Board, box: BoxBoard = FLAT_BOX) -> Self:
        """The first 64 cells match the board. There is no castling among holes."""
        turn: Side = "white" if board.turn else "black"
        counters = board.halfmove_clock, board.fullmove_number
        rights = usable_rights(FLAT_BOX.grid, cells, board.castling_xfen()) * (box is FLAT_BOX)
        return cls(box, cells, turn, rights, board.ep_square, counters)

    @cached_property
    def board(self) -> chess.Board:
        """It is never changed, and has no move stack."""
        board = board_of(self.cells, self.turn)
        board.castling_rights = sum(_CORNERS[letter] for letter in self.castling_rights())
        board.ep_square = self.skipped
        board.halfmove_clock, board.fullmove_number = self.halfmoves, self.move_number
        return board

    def legal_moves(self) -> list[Move]:
        if self.box is not FLAT_BOX:  # python-chess knows nothing of holes
            return self.quick_moves()
        return [
            self.generator.move(move.from_square, move.to_square, _LETTERS[move.promotion])
            for move in self.board.generate_legal_moves()
        ]
