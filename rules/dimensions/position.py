"""A position on a board of two to six axes."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from chess import KING, PAWN, ROOK

from rules.geometry import Tile
from rules.orthodox import castling
from rules.orthodox.box_board import FILE, RANK, BoxBoard
from rules.orthodox.cells import BLACK, KIND, PROMOTIONS
from rules.orthodox.position import ChessPosition
from rules.position import Move, Outcome, Side, opponent


class BoxPosition(ChessPosition):
    def __init__(
        self,
        board: BoxBoard,
        cells: bytes,
        turn: Side,
        rights: str,
        skipped: int | None,
        counters: tuple[int, int],
    ) -> None:
        """`skipped` is the cell that a double step went over. Stale rights are dropped."""
        super().__init__(board.generator.movement, cells, turn, *counters)
        self.board, self._skipped = board, skipped
        self._rights = rights and castling.usable_rights(board.grid, cells, rights)
        if skipped is not None and not any(self._en_passant_moves()):
            self._skipped = None

    @property
    def key(self) -> Hashable:
        return self.cells, self.turn, self._rights, self._skipped, self.board.shape

    def castling_rights(self) -> str:
        return self._rights

    def en_passant_tile(self) -> Tile:
        return "" if self._skipped is None else self.board.names[self._skipped]

    def legal_moves(self) -> list[Move]:
        moves = self.board.generator.piece_moves(self.cells, self.colour)
        moves += self._en_passant_moves()
        for kingside in (True, False) if self._rights else ():
            if not castling.obstacle(self, kingside=kingside):
                moves.append(castling.king_move(self, kingside=kingside))
        return moves

    def captures_and_promotions(self) -> list[Move]:
        moves = self.board.generator.captures_and_promotions(self.cells, self.colour)
        return [*moves, *self._en_passant_moves()]

    def _double_stepped_pawn(self) -> int | None:
        board, skipped, enemy = self.board, self._skipped, self.colour ^ BLACK
        if skipped is None or board.shape[RANK] != 8:
            return None
        file = board.coordinates[skipped][FILE]
        start, middle, end = (board.home(enemy, file, rank) for rank in (1, 2, 3))
        is_clear = middle == skipped and not self.cells[start] and not self.cells[middle]
        return end if is_clear and self.cells[end] == PAWN | enemy else None

    def _en_passant_moves(self) -> Iterator[Move]:
        skipped, victim, pawn = self._skipped, self._double_stepped_pawn(), PAWN | self.colour
        if skipped is None or victim is None:
            return
        for origin in self.movement.attackers(self.cells, skipped, self.colour):
            cells = bytearray(self.cells)
            cells[origin], cells[victim], cells[skipped] = 0, 0, pawn
            king, enemy = cells.find(KING | self.colour), self.colour ^ BLACK
            if self.cells[origin] == pawn and not self.movement.is_attacked(cells, king, enemy):
                yield Move(self.board.names[origin], self.board.names[skipped])

    def captured_tile(self, move: Move) -> Tile | None:
        is_aside = move.origin[0] != move.target[0] and self.cell(move.origin) & KIND == PAWN
        victim = self._double_stepped_pawn()
        if is_aside and move.target == self.en_passant_tile() and victim is not None:
            return self.board.names[victim]
        return super().captured_tile(move)

    def after(self, move: Move) -> BoxPosition:
        board, cells = self.board, bytearray(self.cells)
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        cell, skipped = cells[origin], None
        halfmoves = 0 if cells[target] or cell & KIND == PAWN else self.halfmoves + 1
        if cell & KIND == PAWN:
            if target == self._skipped and (captured := self.captured_tile(move)):
                cells[self.numbers[captured]] = 0
            if abs(board.coordinates[target][RANK] - board.coordinates[origin][RANK]) == 2:
                skipped = (origin + target) // 2
        elif cell & KIND == KING and castling.is_castling(self, move):
            rook = castling.rook_move(self, move)
            cells[self.numbers[rook.origin]] = 0
            cells[self.numbers[rook.target]] = ROOK | self.colour
        cells[origin] = 0
        cells[target] = PROMOTIONS[move.promotion] | self.colour if move.promotion else cell
        turn, counters = opponent(self.turn), (halfmoves, self.move_number + (self.turn == "black"))
        return type(self)(board, bytes(cells), turn, self._rights, skipped, counters)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if self.cells.count(0) == len(self.cells) - 2:
            return Outcome(None, "insufficient-material")
        fifty_moves = Outcome(None, "fifty-move") if self.halfmoves >= 100 else None
        return super().outcome_by_rule(occurrences) or fifty_moves

    def with_turn(self, side: Side) -> BoxPosition:
        if side == self.turn:
            return self
        counters = self.halfmoves, self.move_number
        return type(self)(self.board, self.cells, side, self._rights, None, counters)
