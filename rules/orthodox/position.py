"""What positions of the six orthodox pieces share: cells, and a table of how pieces move."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping

from chess import KING

from rules.geometry import Tile
from rules.orthodox.cells import BLACK, COLOURS, kind_of, pieces_of, side_of
from rules.orthodox.movement import Movement
from rules.position import Move, Piece, Position, Side, opponent
from rules.words import listed


class ChessPosition(Position):
    has_headings = False  # whether its pawns face an edge

    def __init__(
        self, movement: Movement, cells: bytes, turn: Side, halfmoves: int, move_number: int
    ) -> None:
        self.movement, self.geometry = movement, movement.geometry
        self.numbers: Mapping[Tile, int] = movement.numbers  # each tile's place in `cells`
        self.cells, self.turn, self.colour = cells, turn, COLOURS[turn]
        self.halfmoves, self.move_number = halfmoves, move_number

    def cell(self, tile: Tile) -> int:
        return self.cells[self.numbers[tile]]

    def pieces(self) -> Mapping[Tile, Piece]:
        return pieces_of(self.numbers, self.cells, headings=self.has_headings)

    def captured_tile(self, move: Move) -> Tile | None:
        return move.target if move.target and self.cell(move.target) else None

    def attackers(self, tile: Tile, by: Side) -> list[Tile]:
        """None attack a tile that the live board lacks."""
        if (target := self.movement.numbers.get(tile)) is None:
            return []
        origins = self.movement.attackers(self.cells, target, COLOURS[by])
        return [self.movement.names[origin] for origin in origins]

    def checkers(self) -> list[Tile]:
        king = self.cells.find(KING | self.colour, 0, len(self.movement.names))
        return self.attackers(self.movement.names[king], opponent(self.turn)) if king >= 0 else []

    def in_check(self) -> bool:
        return self.is_king_attacked(self.movement)

    def is_king_attacked(self, movement: Movement) -> bool:
        king = self.cells.index(KING | self.colour)
        return movement.is_attacked(self.cells, king, self.colour ^ BLACK)

    @abstractmethod
    def after(self, move: Move) -> ChessPosition: ...

    @abstractmethod
    def with_turn(self, side: Side) -> ChessPosition: ...

    def castling_rights(self) -> str:
        """As letters of KQkq."""
        return ""

    def en_passant_tile(self) -> Tile:
        """Where a pawn may capture en passant, or nothing."""
        return ""


def named(position: ChessPosition, *tiles: Tile) -> str:
    """For messages: `the white knight on f3 and the black pawn on e5`."""
    cells = {tile: position.cell(tile) for tile in tiles}
    return listed(f"the {side_of(cell)} {kind_of(cell)} on {tile}" for tile, cell in cells.items())
