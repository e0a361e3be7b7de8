"""Setting up a Curvature position: the extra tiles, headings, the geometry and the lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from chess import PAWN

from rules.curvature.fen import write_fields
from rules.curvature.tiling import NAMES, NUMBERS, Tiling
from rules.draft import Switch
from rules.geometry import Tile
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import COLOURS, HEADING, KIND, pieces_of
from rules.orthodox.draft import ChessDraft
from rules.position import Piece


@dataclass(frozen=True, kw_only=True)
class CurvatureDraft(ChessDraft):
    tiling: Tiling
    lock: int

    flags = ("Turn a pawn",)

    def tiles(self) -> Sequence[Tile]:
        return NAMES

    def pieces(self) -> Mapping[Tile, Piece]:
        return pieces_of(NAMES, self.cells, headings=True)

    def put(self, tile: Tile, piece: Piece | None) -> Self:
        if not piece or piece.kind != "pawn":
            return super().put(tile, piece)
        at, colour = NUMBERS[tile], COLOURS[piece.side]
        heading = self.tiling.toward_home_rank(at, colour)
        return self.with_cell(at, PAWN | colour | heading * HEADING)

    def toggled(self, tile: Tile, flag: str) -> Self:
        at, cell = NUMBERS[tile], self.cells[NUMBERS[tile]]
        if cell & KIND != PAWN:
            return self
        headings = sorted({self.tiling.heading(at, edge) for edge in range(4)})
        clockwise = headings[headings.index(cell // HEADING) - 1]
        return self.with_cell(at, cell % HEADING | clockwise * HEADING)

    def shifted(self) -> Self:
        return replace(self, geometry=self.tiling.patch if self.geometry is FLAT else FLAT)

    def switches(self) -> list[Switch]:
        turn, *castling = super().switches()
        return [
            Switch("Live board", ("Flat", "Curved"), self.geometry.name.title()),
            turn,
            Switch("Shift lock", ("0", "1", "2"), str(self.lock)),
            *castling,
        ]

    def switched(self, name: str, value: str) -> Self:
        if name == "Live board":
            return self if value.lower() == self.geometry.name else self.shifted()
        if name == "Shift lock":
            return replace(self, lock=int(value))
        return super().switched(name, value)

    def fen(self) -> str:
        return super().fen() + write_fields(self.tiling, self.cells, self.geometry, self.lock)
