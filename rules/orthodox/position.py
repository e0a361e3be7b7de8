"""The part of a position that follows from its cells and its table of routes."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from chess import KING

from rules.geometry import Tile
from rules.orthodox.cells import (
    BLACK,
    COLOURS,
    KIND,
    KINDS_BY_WORTH,
    PROMOTIONS,
    kind_of,
    piece_of,
    side_of,
)
from rules.orthodox.movement import Movement
from rules.orthodox.reading import parse_move
from rules.orthodox.refusals import refusal
from rules.position import Account, Move, Outcome, Piece, Position, Route, Side, opponent
from rules.words import listed


class ChessPosition(Position):
    kinds = KINDS_BY_WORTH
    cells: bytes
    headed = False  # whether its pawns have headings
    halfmoves: int  # since a capture, pawn move or shift
    movement: Movement  # of the live geometry
    numbers: Mapping[Tile, int]  # the place in `cells` of every tile of either geometry

    def cell(self, tile: Tile) -> int:
        return self.cells[self.numbers[tile]]

    def name(self, tile: Tile) -> str:
        """`the white knight on f3`."""
        return f"the {side_of(self.cell(tile))} {kind_of(self.cell(tile))} on {tile}"

    def pieces(self) -> Mapping[Tile, Piece]:
        return {
            tile: piece_of(cell, headed=self.headed)
            for tile, cell in zip(self.numbers, self.cells, strict=True)
            if cell
        }

    def king(self, side: Side) -> Tile | None:
        tile = self.cells.find(KING | COLOURS[side], 0, len(self.movement.names))
        return self.movement.names[tile] if tile >= 0 else None

    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        if (target := self.movement.numbers.get(tile)) is None:
            return ()
        return [
            self.movement.route(self.cells[origin], origin, target)
            for origin in self.movement.attackers(self.cells, target, COLOURS[by])
        ]

    def in_check(self) -> bool:
        colour = COLOURS[self.turn]
        return self.movement.is_attacked(
            self.cells, self.cells.index(KING | colour), colour ^ BLACK
        )

    def attackers_named(self, attacks: Sequence[Route]) -> str:
        return listed(self.name(route.tiles[0]) for route in attacks)

    def route(self, move: Move) -> Route:
        if move.word:
            return Route((), ())
        origin = self.numbers[move.origin]
        return self.movement.route(self.cells[origin], origin, self.numbers[move.target])

    def taken(self, move: Move) -> Tile | None:
        return move.target if move.target and self.cell(move.target) else None

    def outcome(self, occurrences: int) -> Outcome | None:
        if not self.legal_moves():
            if self.checks():
                return Outcome(opponent(self.turn), "checkmate")
            return Outcome(None, "stalemate")
        draw = self.ended_by_rule(occurrences)
        return Outcome(None, draw) if draw else None

    def ended_by_rule(self, occurrences: int) -> str | None:
        return "repetition" if occurrences >= 3 else None

    def san(self, move: Move) -> str:
        text = move.word.capitalize() or self._san_of_piece_move(move)
        after = self.after(move)
        if not after.checks():
            return text
        return text + ("+" if after.legal_moves() else "#")

    @abstractmethod
    def _san_of_piece_move(self, move: Move) -> str:
        """Without the sign for check or mate."""

    def parse_move(self, text: str) -> Move:
        return parse_move(self, text)

    def refusal(self, move: Move) -> str:
        return refusal(self, move)

    def is_castling(self, move: Move) -> bool:
        """Whether a move, legal or not, is an attempt to castle."""
        return False

    def castling(self, *, kingside: bool) -> Move:
        rank = "1" if self.turn == "white" else "8"
        return Move("e" + rank, ("g" if kingside else "c") + rank)

    @abstractmethod
    def castling_refusal(self, *, kingside: bool) -> str: ...

    def describe(self, move: Move) -> Account:
        verb = "takes on" if self.taken(move) else "to"
        title = f"{kind_of(self.cell(move.origin)).capitalize()} {move.origin} {verb} {move.target}"
        return Account(title, (*self._way(move), *self._effects(move)))

    def _way(self, move: Move) -> Iterator[str]:
        if rook := self.route(move).escort:
            yield f"It castles: the rook goes from {rook.tiles[0]} to {rook.tiles[-1]}."
        else:
            yield self.movement.manners[self.cell(move.origin) & KIND]

    def _effects(self, move: Move) -> Iterator[str]:
        if taken := self.taken(move):
            passing = "" if taken == move.target else " en passant"
            yield f"It takes {self.name(taken)}{passing}."
        if move.promotion:
            yield f"It promotes to {listed(map(kind_of, PROMOTIONS.values()), 'or')}."
        elif (after := self.after(move)).checks():
            yield "It gives check." if after.legal_moves() else "It gives checkmate."

    def describe_piece(self, tile: Tile) -> Account:
        title = self.name(tile).removeprefix("the ").capitalize()
        return Account(title, tuple(self._piece_notes(tile)))

    def _piece_notes(self, tile: Tile) -> Iterator[str]:
        cell = self.cell(tile)
        yield self.movement.manners[cell & KIND]
        if attacks := self.attacks_on(tile, opponent(side_of(cell))):
            yield f"It is attacked by {self.attackers_named(attacks)}."
