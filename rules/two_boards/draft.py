"""Setting up a position on two boards: the extra tiles, headings, the geometry and the lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from chess import PAWN

from rules.draft import Switch
from rules.geometry import Tile
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import COLOURS, HEADING, KIND, pieces_of
from rules.orthodox.draft import ChessDraft
from rules.position import Piece
from rules.two_boards.boards import Boards
from rules.two_boards.fen import write_fields
from rules.two_boards.holes import holes_of
from rules.two_boards.position import doomed_by


@dataclass(frozen=True, kw_only=True)
class TwoBoardDraft(ChessDraft):
    boards: Boards
    lock: int

    flags = ("Turn a pawn",)

    @property
    def options(self) -> Mapping[str, str]:
        return {**super().options, **holes_of(self.boards.start)}

    @property
    def holes(self) -> frozenset[Tile]:
        return self.boards.board.holes

    @property
    def doomed(self) -> frozenset[Tile]:
        return doomed_by(self.modifiers, self.boards)

    def tiles(self) -> Sequence[Tile]:
        return self.boards.names

    def pieces(self) -> Mapping[Tile, Piece]:
        return pieces_of(self.boards.names, self.cells, headings=True)

    def put(self, tile: Tile, piece: Piece | None) -> Self:
        if tile in self.holes:
            return self
        if not piece or piece.kind != "pawn":
            return super().put(tile, piece)
        at, colour = self.boards.numbers[tile], COLOURS[piece.side]
        heading = self.boards.heading_at(colour, at)
        return self.with_cell(at, PAWN | colour | heading * HEADING)

    def toggled(self, tile: Tile, flag: str) -> Self:
        at, cell = self.boards.numbers[tile], self.cells[self.boards.numbers[tile]]
        if cell & KIND != PAWN:
            return self
        headings = sorted({self.boards.board.heading(tile, edge) for edge in range(4)})
        clockwise = headings[headings.index(cell // HEADING) - 1]
        return self.with_cell(at, cell % HEADING | clockwise * HEADING)

    def shifted(self) -> Self:
        return replace(self, geometry=self.boards.board.geometry if self.geometry is FLAT else FLAT)

    def own_switches(self) -> list[Switch]:
        turn, *castling = super().own_switches()
        return [
            Switch("Live board", ("Flat", "Curved"), self.geometry.name.title()),
            turn,
            Switch("Shift lock", ("0", "1", "2"), str(self.lock)),
            *castling,
        ]

    def own_switched(self, name: str, value: str) -> Self:
        if name == "Live board":
            return self if value.lower() == self.geometry.name else self.shifted()
        if name == "Shift lock":
            return replace(self, lock=int(value))
        return super().own_switched(name, value)

    def own_fields(self) -> list[str]:
        return super().own_fields() + write_fields(
            self.boards, self.cells, self.geometry, self.lock
        )
