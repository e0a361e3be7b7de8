"""Setting up a position on two boards: the extra tiles, headings, the geometry and the lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from chess import BB_KING_ATTACKS, PAWN, SQUARE_NAMES, SquareSet

from rules.board import Board
from rules.draft import HOLE, Draft, Switch
from rules.geometry import Tile
from rules.orthodox.box_board import FLAT, FLAT_BOX
from rules.orthodox.cells import COLOURS, HEADING, KIND, pieces_of
from rules.orthodox.draft import ChessDraft
from rules.position import SIDES, Piece, Side
from rules.two_boards.boards import ANCHORS, Boards, boards_of
from rules.two_boards.fen import write_fields
from rules.two_boards.holes import holes_of, with_holes
from rules.two_boards.position import doomed_by

_TOUCHING_SQUARES = {
    name: {SQUARE_NAMES[beside] for beside in SquareSet(BB_KING_ATTACKS[square])}
    for square, name in enumerate(SQUARE_NAMES)
}


@dataclass(frozen=True, kw_only=True)
class TwoBoardDraft(ChessDraft):
    boards: Boards
    lock: int

    flags = "Turn a pawn", HOLE

    @property
    def options(self) -> Mapping[str, str]:
        return {**super().options, **holes_of(self.boards.start)}

    @property
    def holes(self) -> frozenset[Tile]:
        return self.boards.board.holes | self._dropped

    @property
    def _dropped(self) -> frozenset[Tile]:
        return frozenset(tile for each in self.modifiers for tile in each.holes())

    @property
    def absent(self) -> frozenset[Tile]:
        return self._world.holes

    @property
    def knocked_out(self) -> frozenset[Tile]:
        return self.boards.start.holes - self.absent - self._fallen

    @property
    def _world(self) -> Board:
        return self.boards.start.whole or self.boards.start

    @property
    def _fallen(self) -> frozenset[Tile]:
        """In play. A ring that has fallen counts whole, with the holes that it had before."""
        rings, holes = self._world.rings, self.boards.board.holes
        fallen = holes - self.boards.start.holes
        gone = {rings[tile] for tile in fallen} - {rings[at] for at in rings.keys() - holes}
        return fallen.union(tile for tile, ring in rings.items() if ring in gone)

    def _with_holes(self, tiles: frozenset[Tile]) -> Self:
        """Any pieces on them go too."""
        start = with_holes(self._world, tiles - self.absent)
        boards = boards_of(start, self._fallen - start.holes)
        placed = zip(boards.names, self.cells, strict=True)
        cells = bytes(0 if tile in boards.board.holes else cell for tile, cell in placed)
        return replace(self, boards=boards, cells=cells)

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
        if flag == HOLE:
            return self._with_holes(self.boards.start.holes ^ {tile})
        at, cell = self.boards.numbers[tile], self.cells[self.boards.numbers[tile]]
        if cell & KIND != PAWN:
            return self
        headings = sorted({self.boards.board.heading(tile, edge) for edge in range(4)})
        clockwise = headings[headings.index(cell // HEADING) - 1]
        return self.with_cell(at, cell % HEADING | clockwise * HEADING)

    def taking(self, other: Draft) -> Draft:
        """The extra tiles and the pawns' headings mean nothing on another map."""
        if not isinstance(other, TwoBoardDraft):
            return super().taking(other)
        is_same_map = other.boards.start.geometry is self.boards.start.geometry
        shared = frozenset(self.boards.names[: None if is_same_map else ANCHORS])
        draft = replace(self, cells=other.cells if is_same_map else bytes(len(self.cells)))
        for tile, piece in () if is_same_map else other.pieces().items():
            draft = draft.put(tile, piece) if tile in shared else draft
        holes = ((other.boards.start.holes | other._dropped) - other.absent) & shared
        return draft._with_holes(holes).switched_as(other)

    def obstacle(self, goals: Sequence[Tile]) -> str:
        """Armies that are kept apart still have a game if one of them can race to a goal."""
        white, black = map(self._within_reach, SIDES)
        if white & black or (white | black).intersection(goals):
            return ""
        return "The armies can never meet: holes keep them apart on both boards."

    def _within_reach(self, side: Side) -> set[Tile]:
        """No piece goes where a king could not walk, on one board or the other."""
        board = self.boards.board
        reached = [tile for tile, piece in self.pieces().items() if piece.side == side]
        for tile in reached:
            beside = board.touching(tile) | _TOUCHING_SQUARES.get(tile, set()) - board.holes
            reached += beside.difference(reached)
        return set(reached)

    def shifted(self) -> Self:
        return replace(self, geometry=self.boards.board.geometry if self.geometry is FLAT else FLAT)

    def possible_rights(self) -> str:
        return super().possible_rights() if self.boards.flat is FLAT_BOX else ""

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
