"""Curvature positions: one class for each live geometry, and the shift between them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import chess
from chess import KING, PAWN

from rules.curvature import explain
from rules.curvature.moves import CurvedBoard
from rules.curvature.tiling import ANCHORS, NAMES, NUMBERS
from rules.geometry import Tile
from rules.orthodox.cells import BLACK, COLOURS, HEADING, KIND, PROMOTIONS, board_of, letter_of
from rules.orthodox.flat import flat_movement
from rules.orthodox.flat_position import FlatPosition
from rules.orthodox.position import ChessPosition
from rules.position import SHIFT, Account, Move, PawnPath, Side, opponent

if TYPE_CHECKING:
    from rules.curvature.draft import CurvatureDraft

LOCK = 2
_BACK_RANKS = (*range(8), *range(ANCHORS - 8, ANCHORS))


class CurvaturePosition(ChessPosition):
    numbers = NUMBERS
    headed = True
    curved: CurvedBoard

    @abstractmethod
    def _in_other_geometry(self, turn: Side, lock: int, number: int) -> CurvaturePosition: ...

    @abstractmethod
    def _after_piece_move(self, move: Move) -> CurvaturePosition: ...

    @abstractmethod
    def can_shift(self) -> bool: ...

    @abstractmethod
    def with_turn(self, side: Side) -> CurvaturePosition: ...

    def after(self, move: Move) -> CurvaturePosition:
        if move.word:
            return self._in_other_geometry(opponent(self.turn), LOCK, self._next_move_number())
        return self._after_piece_move(move)

    def _next_move_number(self) -> int:
        return self.move_number + (self.turn == "black")

    def preview(self) -> CurvaturePosition:
        return self._in_other_geometry(self.turn, self.lock, self.move_number)

    def stranded(self) -> list[Tile]:
        """The kings and pawns that have no place on the flat board."""
        cells = self.cells
        kings = [at for colour in COLOURS.values() if (at := cells.find(KING | colour)) >= ANCHORS]
        pawns = [at for at in _BACK_RANKS if cells[at] & KIND == PAWN]
        return [NAMES[tile] for tile in kings + pawns]

    def fen(self) -> str:
        return self.draft().fen()

    def draft(self) -> CurvatureDraft:
        from rules.curvature.draft import CurvatureDraft  # only the set-up board needs it

        return CurvatureDraft(
            cells=self.cells,
            turn=self.turn,
            counters=(self.halfmoves, self.move_number),
            geometry=self.geometry,
            tiling=self.curved.tiling,
            lock=self.lock,
        )

    def refusal(self, move: Move) -> str:
        return explain.shift_refusal(self) if move == SHIFT else super().refusal(move)

    def describe(self, move: Move) -> Account:
        return explain.shift_account(self) if move == SHIFT else super().describe(move)


class OnFlat(CurvaturePosition, FlatPosition):
    def __init__(self, curved: CurvedBoard, cells: bytes, board: chess.Board, lock: int) -> None:
        FlatPosition.__init__(self, cells, board)
        self.curved = curved
        self.lock = lock

    @property
    def key(self) -> Hashable:
        return super().key, self.curved.map_id

    def legal_moves(self) -> list[Move]:
        moves = super().legal_moves()
        return [*moves, SHIFT] if self.can_shift() else moves

    def can_shift(self) -> bool:
        colour = COLOURS[self.turn]
        return not self.lock and not self.curved.movement.is_attacked(
            self.cells, self.cells.index(KING | colour), colour ^ BLACK
        )

    def _after_piece_move(self, move: Move) -> OnFlat:
        cells, board = self._pushed(move)
        target = NUMBERS[move.target]
        if cells[target] & KIND == PAWN:
            cells[target] |= (
                self.curved.tiling.default_headings[COLOURS[self.turn]][target] * HEADING
            )
        return OnFlat(self.curved, bytes(cells), board, max(0, self.lock - 1))

    def _in_other_geometry(self, turn: Side, lock: int, number: int) -> OnPatch:
        return OnPatch(self.curved, self.cells, turn, lock, 0, number)

    def with_turn(self, side: Side) -> OnFlat:
        return OnFlat(self.curved, self.cells, self._board_with_turn(side), self.lock)

    def draft(self) -> CurvatureDraft:
        board = self.board
        return replace(super().draft(), castling=board.castling_rights, en_passant=board.ep_square)

    def _effects(self, move: Move) -> Iterator[str]:
        yield from super()._effects(move)
        yield from explain.flat_effects(self, move)

    def _piece_notes(self, tile: Tile) -> Iterator[str]:
        if tile in self.geometry.shades:
            yield from super()._piece_notes(tile)
        else:
            yield explain.SHADOW


class OnPatch(CurvaturePosition):
    def __init__(
        self, curved: CurvedBoard, cells: bytes, turn: Side, lock: int, halfmoves: int, number: int
    ) -> None:
        self.curved = curved
        self.movement = curved.movement
        self.geometry = curved.tiling.patch
        self.cells = cells
        self.turn = turn
        self.lock = lock
        self.halfmoves = halfmoves
        self.move_number = number

    @property
    def key(self) -> Hashable:
        return self.cells, self.turn, self.lock, self.curved.map_id

    def legal_moves(self) -> list[Move]:
        moves = self.curved.piece_moves(self.cells, COLOURS[self.turn])
        if self.can_shift():
            moves.append(SHIFT)
        return moves

    def forcing_moves(self) -> list[Move]:
        cells = self.cells
        moves = self.curved.piece_moves(cells, COLOURS[self.turn])
        return [move for move in moves if cells[NUMBERS[move.target]] or move.promotion]

    def can_shift(self) -> bool:
        if self.lock or self.stranded():
            return False
        colour = COLOURS[self.turn]
        king = self.cells.index(KING | colour)
        return not flat_movement().is_attacked(self.cells, king, colour ^ BLACK)

    def _after_piece_move(self, move: Move) -> OnPatch:
        origin, target = NUMBERS[move.origin], NUMBERS[move.target]
        cells = bytearray(self.cells)
        cell = cells[origin]
        halfmoves = 0 if cells[target] or cell & KIND == PAWN else self.halfmoves + 1
        if move.promotion:
            cell = PROMOTIONS[move.promotion] | cell & BLACK
        elif cell & KIND == PAWN:
            (stop,) = self.movement.line_to(cell, origin, target)
            cell = cell % HEADING | stop.heading * HEADING
        cells[origin], cells[target] = 0, cell
        lock, number = max(0, self.lock - 1), self._next_move_number()
        return OnPatch(self.curved, bytes(cells), opponent(self.turn), lock, halfmoves, number)

    def _in_other_geometry(self, turn: Side, lock: int, number: int) -> OnFlat:
        board = board_of(self.cells, turn)
        board.fullmove_number = number
        return OnFlat(self.curved, self.cells, board, lock)

    def with_turn(self, side: Side) -> OnPatch:
        return OnPatch(self.curved, self.cells, side, self.lock, self.halfmoves, self.move_number)

    def _san_of_piece_move(self, move: Move) -> str:
        kind, captures = self.cell(move.origin) & KIND, bool(self.taken(move))
        needs_origin = (kind == PAWN and captures) or any(
            other.target == move.target
            and other.origin != move.origin
            and self.cell(other.origin) & KIND == kind
            for other in self.legal_moves()
        )
        return (
            ("" if kind == PAWN else letter_of(kind))
            + (move.origin if needs_origin else "")
            + ("x" if captures else "")
            + move.target
            + (f"={move.promotion.upper()}" if move.promotion else "")
        )

    def castling_refusal(self, *, kingside: bool) -> str:
        return "There is no castling on the curved board."

    def pawn_path(self, tile: Tile) -> PawnPath | None:
        cell, at = self.cell(tile), NUMBERS[tile]
        if cell & KIND != PAWN:
            return None
        tiling, tiles, heading = self.curved.tiling, [tile], cell // HEADING
        while not tiling.promotes(cell & BLACK, at, heading):
            if not (ahead := tiling.step(at, heading)):
                return PawnPath(tuple(tiles), heading, promotes=False)
            at, heading = ahead
            tiles.append(NAMES[at])
        return PawnPath(tuple(tiles), heading, promotes=True)

    def _way(self, move: Move) -> Iterator[str]:
        return explain.curved_way(self, move)

    def _effects(self, move: Move) -> Iterator[str]:
        yield from super()._effects(move)
        yield from explain.curved_effects(self, move)

    def _piece_notes(self, tile: Tile) -> Iterator[str]:
        yield from super()._piece_notes(tile)
        if path := self.pawn_path(tile):
            yield explain.pawn_prospects(path)
