"""A position on two boards whose tables of moves depend on its modifiers."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from chess import KING

from rules.board import Board
from rules.explainer import Route
from rules.geometry import Tile
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, KIND, TILES_IN, side_of
from rules.orthodox.position import ChessPosition, Modifiers
from rules.position import PASS, SIDES, Indicator, Move, Side, opponent
from rules.relics.tables import Alterations, AlteredTable, Tables, alterations_in, tables_of
from rules.two_boards.boards import Boards
from rules.two_boards.position import CurvedPosition, TwoBoardPosition
from rules.words import listed

_NAMED = 2  # more relics than this are counted instead


def _live(
    tables: Tables, is_flat: bool, cells: bytes, turn: Side, counters: tuple[int, int]
) -> ChessPosition:
    if is_flat:
        return FlatPosition(tables.flat, cells, turn, "", None, counters)
    return CurvedPosition(tables.curved, cells, turn, counters)


class RelicPosition(TwoBoardPosition):
    """It has no castling and no en passant.

    To make a tile fall is a *drop*: a move by the king to a tile that it has no way to, in which
    the king stays where it is.
    """

    def __init__(
        self, boards: Boards, live: ChessPosition, lock: int, modifiers: Modifiers = ()
    ) -> None:
        self.tables = tables = tables_of(boards, modifiers)
        is_flat = type(live) is FlatPosition
        generator = tables.flat.generator if is_flat else tables.curved
        if live.generator is not generator or live.en_passant_tile():
            live = _live(tables, is_flat, live.cells, live.turn, (live.halfmoves, live.move_number))
        super().__init__(boards, live, lock, modifiers)

    def held_by(self, side: Side) -> Alterations:
        return tuple(each for each in alterations_in(self.modifiers) if each.is_held_by(side))

    @property
    def board(self) -> Board:
        return self.tables.board

    @property
    def wait(self) -> int:
        return self.lock and self.lock * all(not it.ignores_lock for it in self.held_by(self.turn))

    def walls(self) -> list[Tile]:
        """The squares that shadows block for the side to move."""
        table = self.generator.table
        assert isinstance(table, AlteredTable)
        return [self.boards.names[at] for at in TILES_IN[table.walls(self.cells, self.colour)]]

    def barriers(self) -> tuple[tuple[Tile, Side], ...]:
        walls = ((at, opponent(side)) for side in SIDES for at in self.with_turn(side).walls())
        return tuple((at, by) for at, by in walls if at not in self.holes and not self.cell(at))

    def status(self) -> tuple[Indicator, ...]:
        return *super().status(), *self._holdings()

    def _holdings(self) -> Iterator[Indicator]:
        """One for each side, with a dot for each charge that it has left."""
        for side in SIDES:
            if ready := [each for each in self.held_by(side) if each.is_ready(side)]:
                names, dots = [it.option.label for it in ready], sum(it.has_charge for it in ready)
                what = f"{len(names)} relics" if names[_NAMED:] else ", ".join(names)
                label = f"{side.title()}: {what} {'●' * dots}".strip()
                yield Indicator("note", label, words=f"{side.title()} holds {listed(names)}")

    def is_attacked_after_shift(self, colour: int) -> bool:
        other = (self.tables.curved if self.is_flat else self.tables.flat.generator).table
        king = self.cells.find(KING | colour, 0, len(other.movement.names))
        return king >= 0 and bool(other.attackers_in(self.cells, king, colour ^ BLACK))

    def exposes_king(self) -> bool:
        """Whether the side that has just moved is in check, so that this could not stand."""
        king, table = self.cells.find(KING | self.colour ^ BLACK), self.generator.table
        return king >= 0 and bool(table.attackers_in(self.cells, king, self.colour))

    def is_drop(self, move: Move) -> bool:
        if not move.origin or (cell := self.cell(move.origin)) & KIND != KING:
            return False
        span = self.generator.table.reach(cell, self.numbers[move.origin]).span
        return not span >> self.numbers[move.target] & 1

    @cached_property
    def drops(self) -> list[Move]:
        """Those that are on offer, whether or not they answer a check."""
        tiles = [tile for each in self.held_by(self.turn) for tile in each.drops(self)]
        if not tiles or (king := self.cells.find(KING | self.colour)) < 0:
            return []
        span, move = self.generator.table.reach(self.cells[king], king).span, self.generator.move
        return [move(king, at, "") for tile in tiles if not span >> (at := self.numbers[tile]) & 1]

    def _with_shift(self, moves: list[Move]) -> list[Move]:
        drops = self.drops
        if drops and (checkers := self.checkers()):
            way = self.route(checkers[0], drops[0].origin).tiles
            drops = [each for each in drops if each.target in way and self.is_safe(each)]
        return super()._with_shift(moves + drops)

    def is_safe(self, move: Move) -> bool:
        """Whether the mover's king is still safe once every modifier has had its say."""
        after = self.after(move)
        return after.turn == self.turn or not after.exposes_king()

    def _allowed(self, moves: list[Move]) -> list[Move]:
        moves = super()._allowed(moves)
        if any(each.may_open_lines(self) for each in self.modifiers):
            return [move for move in moves if self.is_safe(move)]
        return moves

    def captured_tile(self, move: Move) -> Tile | None:
        taken = self.live.captured_tile(move)
        return None if taken and self.is_drop(move) else taken

    def route(self, origin: Tile, target: Tile) -> Route:
        if self.is_drop(Move(origin, target)):
            return Route((origin, target), (target,), halt=origin)
        return self.movement.route(
            self.cell(origin), origin, target, self.cells_for(origin, target)
        )

    def cells_for(self, origin: Tile, target: Tile) -> bytes:
        """With something on each wall that could block the way between these tiles."""
        cells = bytearray(self.cells)
        for wall in self.with_turn(side_of(self.cell(origin))).walls():
            cells[self.numbers[wall]] = cells[self.numbers[wall]] or wall != target
        return bytes(cells)

    def moved(self, move: Move) -> Self:
        if self.is_drop(move):
            return super().moved(PASS).with_cell(move.target, 0)
        return super().moved(move)

    def with_cell(self, tile: Tile, cell: int) -> Self:
        at = self.numbers[tile]
        cells = self.cells[:at] + bytes([cell]) + self.cells[at + 1 :]
        live = _live(self.tables, self.is_flat, cells, self.turn, (0, self.move_number))
        return self._with(live, self.modifiers)

    def without(self, modifier: object) -> Self:
        return self._with(self.live, tuple(each for each in self.modifiers if each is not modifier))

    def with_move(self, side: Side, number: int) -> Self:
        live = _live(self.tables, self.is_flat, self.cells, side, (self.halfmoves, number))
        return self._with(live, self.modifiers)

    def _other_live(self, turn: Side, move_number: int) -> ChessPosition:
        return _live(self.tables, not self.is_flat, self.cells, turn, (0, move_number))
