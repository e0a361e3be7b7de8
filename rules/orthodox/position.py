"""What positions of the six orthodox pieces share: cells, and a table of how pieces move."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from chess import KING

from rules.explainer import Route
from rules.geometry import Tile
from rules.modifier import Modifier
from rules.orthodox.cells import BLACK, COLOURS, TileSet, kind_of, pieces_of, side_of
from rules.orthodox.move_generator import MoveGenerator
from rules.position import Move, Piece, Position, Side, opponent
from rules.words import placed

Modifiers = tuple[Modifier[Any], ...]


class ChessPosition(Position):
    has_headings = False  # whether its pawns face an edge
    modifiers: Modifiers = ()

    def __init__(
        self,
        generator: MoveGenerator,
        cells: bytes,
        turn: Side,
        counters: tuple[int, int],
        held: tuple[TileSet, TileSet] | None = None,
    ) -> None:
        """`held` is each side's tiles on the live board, the mover's first, if they are known."""
        self.generator, self.movement = generator, generator.movement
        self.geometry = self.movement.geometry
        self.numbers: Mapping[Tile, int] = self.movement.numbers  # each tile's place in `cells`
        self.cells, self.turn, self.colour = cells, turn, COLOURS[turn]
        self.halfmoves, self.move_number = counters
        self.ours, self.theirs = held or generator.table.held(cells, self.colour)

    def held_after(self, origin: int, target: int) -> tuple[TileSet, TileSet]:
        """`held` for the next position, if only one piece moves and only the target is taken."""
        arrival = 1 << target
        return self.theirs ^ self.theirs & arrival, self.ours ^ 1 << origin | arrival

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
        side = self.ours if by == self.turn else self.theirs
        origins = self.generator.table.attackers(
            self.cells, target, COLOURS[by], side, self.ours | self.theirs
        )
        return [self.movement.names[origin] for origin in sorted({*origins.values()})]

    def checkers(self) -> list[Tile]:
        king = self.cells.find(KING | self.colour, 0, len(self.movement.names))
        return self.attackers(self.movement.names[king], opponent(self.turn)) if king >= 0 else []

    def in_check(self) -> bool:
        king, table = self.cells.find(KING | self.colour), self.generator.table
        return 0 <= king < len(self.movement.names) and bool(
            table.attackers(
                self.cells, king, self.colour ^ BLACK, self.theirs, self.ours | self.theirs
            )
        )

    @abstractmethod
    def after(self, move: Move) -> ChessPosition: ...

    @abstractmethod
    def with_turn(self, side: Side) -> ChessPosition: ...

    def why_forbidden(self, move: Move) -> str:
        """By a modifier, if it is."""
        return ""

    def route(self, origin: Tile, target: Tile) -> Route:
        """That of the piece on `origin`."""
        return self.movement.route(self.cell(origin), origin, target, self.cells)

    def castling_rights(self) -> str:
        """As letters of KQkq."""
        return ""

    def en_passant_tile(self) -> Tile:
        """Where a pawn may capture en passant, or nothing."""
        return ""


def named(position: ChessPosition, *tiles: Tile) -> str:
    """For messages: `the white knight on f3 and the black pawn on e5`."""
    cells = {tile: position.cell(tile) for tile in tiles}
    return placed((f"{side_of(cell)} {kind_of(cell)}", tile) for tile, cell in cells.items())
