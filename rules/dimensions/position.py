"""A position on a board of any shape."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace

from chess import KING, PAWN, ROOK

from rules.dimensions.reading import parse_move
from rules.dimensions.setup import KING_FILE, WINGS, Setup, supported
from rules.dimensions.space import AXIS_NAMES, FILE, RANK
from rules.geometry import Tile
from rules.orthodox.cells import BLACK, COLOURS, KIND, PROMOTIONS
from rules.orthodox.fen import check_kings, check_waiting_king
from rules.orthodox.position import ChessPosition
from rules.position import Move, Route, RulesError, Side, opponent
from rules.words import listed


class SpacePosition(ChessPosition):
    def __init__(self, setup: Setup) -> None:
        self.setup, self.space = setup, setup.space
        self.cells, self.turn, self.colour = setup.cells, setup.turn, COLOURS[setup.turn]
        self.halfmoves, self.move_number = setup.halfmoves, setup.number
        self.geometry, self.numbers = self.space.grid, self.space.numbers
        self.movement = self.space.lister.movement
        if setup.skipped is not None and not any(self._en_passant()):
            self.setup = replace(setup, skipped=None)

    @classmethod
    def parse(cls, text: str) -> SpacePosition:
        setup = Setup.parse(text)
        check_kings(setup.cells)
        for at, cell in enumerate(setup.cells):
            if cell & KIND == PAWN and setup.space.promotes(cell & BLACK, at):
                raise RulesError(f"The pawn on {setup.space.names[at]} would have promoted.")
        check_waiting_king(position := cls(setup))
        return position

    @property
    def key(self) -> Hashable:
        return self.cells, self.turn, self.setup.castling, self.setup.skipped, self.space.shape

    def legal_moves(self) -> list[Move]:
        moves = self.space.lister.piece_moves(self.cells, self.colour)
        if self.setup.skipped is not None:
            moves += self._en_passant()
        for kingside in (True, False) if self.setup.castling else ():
            if not self._castling_obstacle(kingside=kingside):
                moves.append(self.castling(kingside=kingside))
        return moves

    def forcing_moves(self) -> list[Move]:
        cells, numbers = self.cells, self.numbers
        moves = self.space.lister.piece_moves(cells, self.colour)
        return [*(m for m in moves if cells[numbers[m.target]] or m.promotion), *self._en_passant()]

    def _passer(self) -> int | None:
        """The pawn that has just made a double step."""
        space, skipped, enemy = self.space, self.setup.skipped, self.colour ^ BLACK
        if skipped is None or space.shape[RANK] != 8:
            return None
        start, middle, end = (
            space.home(enemy, space.places[skipped][FILE], rank) for rank in (1, 2, 3)
        )
        is_clear = middle == skipped and not self.cells[start] and not self.cells[middle]
        return end if is_clear and self.cells[end] == PAWN | enemy else None

    def _en_passant(self) -> Iterator[Move]:
        skipped, passer, pawn = self.setup.skipped, self._passer(), PAWN | self.colour
        if skipped is None or passer is None:
            return
        for origin in self.movement.attackers(self.cells, skipped, self.colour):
            cells = bytearray(self.cells)
            cells[origin], cells[passer], cells[skipped] = 0, 0, pawn
            king = cells.find(KING | self.colour)
            if self.cells[origin] == pawn and not self.movement.is_attacked(
                cells, king, self.colour ^ BLACK
            ):
                yield Move(self.space.names[origin], self.space.names[skipped])

    def taken(self, move: Move) -> Tile | None:
        passer, origin = self._passer(), self.numbers[move.origin]
        aside = (
            self.space.places[origin][FILE] != self.space.places[self.numbers[move.target]][FILE]
        )
        passing = (
            aside
            and self.cells[origin] & KIND == PAWN
            and self.numbers[move.target] == self.setup.skipped
        )
        return self.space.names[passer] if passing and passer is not None else super().taken(move)

    def castling(self, *, kingside: bool) -> Move:
        ends = (self.space.home(self.colour, file) for file in (KING_FILE, 6 if kingside else 2))
        return (
            Move(*(self.space.names[cell] for cell in ends))
            if self.space.shape[FILE] == 8
            else Move()
        )

    def is_castling(self, move: Move) -> bool:
        is_king = move.origin in self.numbers and self.cell(move.origin) == KING | self.colour
        return is_king and move in (self.castling(kingside=True), self.castling(kingside=False))

    def _castling_obstacle(self, *, kingside: bool) -> tuple[str, int] | None:
        letter = "KQkq"[2 * bool(self.colour) + (not kingside)]
        if letter not in self.setup.castling:
            return "right", 0
        king, way = self.space.home(self.colour, KING_FILE), 1 if kingside else -1
        for cell in range(king + way, self.space.home(*WINGS[letter]), way):
            if self.cells[cell]:
                return "blocked", cell
        for cell in (king, king + way, king + 2 * way):
            if self.movement.is_attacked(self.cells, cell, self.colour ^ BLACK):
                return "attacked", cell
        return None

    def castling_refusal(self, *, kingside: bool) -> str:
        match self._castling_obstacle(kingside=kingside):
            case "blocked", cell:
                return f"Castling is blocked by {self.name(self.space.names[cell])}."
            case "attacked", cell:
                attacks = self.attacks_on(tile := self.space.names[cell], opponent(self.turn))
                attackers = self.attackers_named(attacks)
                return f"The king cannot castle: {tile} is attacked by {attackers}."
        return (
            f"{self.turn.title()} has no right to castle {'kingside' if kingside else 'queenside'}."
        )

    def route(self, move: Move) -> Route:
        if not self.is_castling(move):
            return super().route(move)
        corner, beside = (self.space.names[cell] for cell in self._rook_ends(move))
        tiles = move.origin, beside, move.target
        return Route(tiles, tiles[1:], escort=super().route(Move(corner, beside)))

    def _rook_ends(self, castling: Move) -> tuple[int, int]:
        origin, target = self.numbers[castling.origin], self.numbers[castling.target]
        return self.space.home(self.colour, 7 * (target > origin)), (origin + target) // 2

    def after(self, move: Move) -> SpacePosition:
        space, cells, setup = self.space, bytearray(self.cells), self.setup
        origin, target = self.numbers[move.origin], self.numbers[move.target]
        cell, skipped = cells[origin], None
        halfmoves = 0 if cells[target] or cell & KIND == PAWN else self.halfmoves + 1
        if cell & KIND == PAWN:
            if target == setup.skipped and (taken := self.taken(move)):
                cells[self.numbers[taken]] = 0
            if abs(space.places[target][RANK] - space.places[origin][RANK]) == 2:
                skipped = (origin + target) // 2
        elif cell & KIND == KING and self.is_castling(move):
            corner, beside = self._rook_ends(move)
            cells[corner], cells[beside] = 0, ROOK | self.colour
        cells[origin] = 0
        cells[target] = PROMOTIONS[move.promotion] | self.colour if move.promotion else cell
        castling = setup.castling and supported(space, bytes(cells), setup.castling)
        number = self.move_number + (self.turn == "black")
        return SpacePosition(
            Setup(space, bytes(cells), opponent(self.turn), castling, skipped, halfmoves, number)
        )

    def ended_by_rule(self, occurrences: int) -> str | None:
        if self.cells.count(0) == len(self.cells) - 2:
            return "insufficient-material"
        return super().ended_by_rule(occurrences) or (
            "fifty-move" if self.halfmoves >= 100 else None
        )

    def with_turn(self, side: Side) -> SpacePosition:
        return (
            self
            if side == self.turn
            else SpacePosition(replace(self.setup, turn=side, skipped=None))
        )

    def fen(self) -> str:
        return self.setup.fen()

    def draft(self) -> Setup:
        return self.setup

    def san(self, move: Move) -> str:
        return self._san_of_piece_move(move)

    def _san_of_piece_move(self, move: Move) -> str:
        return str(move)

    def parse_move(self, text: str) -> Move:
        return parse_move(self, text)

    def _way(self, move: Move) -> Iterator[str]:
        start, end = (self.space.places[self.numbers[tile]] for tile in (move.origin, move.target))
        changes = zip(AXIS_NAMES, start, end, strict=False)
        along = (f"{abs(to - at)} along the {axis}" for axis, at, to in changes if to != at)
        yield f"It goes {listed(along)}."
        yield from super()._way(move)
