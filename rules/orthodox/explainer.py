"""Routes and descriptions for the six orthodox pieces, on a board of any shape."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from chess import KING

from rules.explainer import Explainer, Explanation, Route
from rules.geometry import Tile
from rules.orthodox import castling
from rules.orthodox.cells import KIND, KINDS_BY_VALUE, kind_of, side_of
from rules.orthodox.illegal_moves import why_illegal
from rules.orthodox.position import ChessPosition, named
from rules.position import PROMOTION_KINDS, Move, Side, opponent
from rules.words import listed, quoted

ChessPositionT = TypeVar("ChessPositionT", bound=ChessPosition)


class ChessExplainer(Explainer[ChessPositionT]):
    kinds = KINDS_BY_VALUE

    def route(self, move: Move) -> Route:
        position = self.position
        if move.word:
            return Route((), ())
        if not castling.is_castling(position, move):
            return position.movement.route(position.cell(move.origin), move.origin, move.target)
        rook = castling.rook_move(position, move)
        tiles = move.origin, rook.target, move.target
        return Route(tiles, tiles[1:], escort=self.route(rook))

    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        position = self.position
        origins = position.attackers(tile, by)
        return [position.movement.route(position.cell(origin), origin, tile) for origin in origins]

    def is_capturable(self, tile: Tile) -> bool:
        return tile in self.position.geometry.shades and self.position.cell(tile) & KIND != KING

    def why_illegal(self, move: Move) -> str:
        if move.word:
            return f"This rule set has no {quoted(move.word)} move."
        if castling.is_castling(self.position, move):
            return self.why_no_castling(kingside=castling.is_kingside(move))
        return why_illegal(self.position, move)

    def why_no_castling(self, *, kingside: bool) -> str:
        position = self.position
        match castling.obstacle(position, kingside=kingside):
            case "no right", _:
                return self.no_right_to_castle("kingside" if kingside else "queenside")
            case "blocked", tile:
                return f"Castling is blocked by {named(position, tile)}."
            case "attacked", tile:
                attackers = named(position, *position.attackers(tile, opponent(position.turn)))
                return f"{self.cannot_castle_over(tile)}: {tile} is attacked by {attackers}."
        return f"Castling is written {'O-O' if kingside else 'O-O-O'}."

    def no_right_to_castle(self, wing: str) -> str:
        return f"{self.position.turn.title()} has lost the right to castle {wing}."

    def cannot_castle_over(self, tile: Tile) -> str:
        how = "out of" if tile[0] == "e" else "through" if tile[0] in "df" else "into"
        return f"The king cannot castle {how} check"

    def describe_move(self, move: Move) -> Explanation:
        kind = kind_of(self.position.cell(move.origin)).capitalize()
        title = f"{kind} from {move.origin} to {move.target}"
        if captured := self.position.captured_tile(move):
            title = f"{kind} takes the {kind_of(self.position.cell(captured))} on {captured}"
        return Explanation(title, (*self.result_sentences(move), *self.route_sentences(move)))

    def route_sentences(self, move: Move) -> Iterator[str]:
        if rook := self.route(move).escort:
            yield f"It castles, and the rook goes from {rook.tiles[0]} to {rook.tiles[-1]}."
        else:
            yield self.position.movement.descriptions[self.position.cell(move.origin) & KIND]

    def result_sentences(self, move: Move) -> Iterator[str]:
        if self.position.captured_tile(move) not in (None, move.target):
            yield f"It takes en passant, and ends on {move.target}."
        if move.promotion:
            yield f"It promotes to a {listed(PROMOTION_KINDS.values(), 'or')}."
        elif (after := self.position.after(move)).checkers():
            yield self.check_sentence(after)

    def check_sentence(self, after: ChessPosition) -> str:
        return "It gives check." if after.legal_moves() else "It gives checkmate."

    def describe_piece(self, tile: Tile) -> Explanation:
        title = named(self.position, tile).removeprefix("the ").capitalize()
        return Explanation(title, tuple(self.piece_sentences(tile)))

    def piece_sentences(self, tile: Tile) -> Iterator[str]:
        position, cell = self.position, self.position.cell(tile)
        yield position.movement.descriptions[cell & KIND]
        if attackers := position.attackers(tile, opponent(side_of(cell))):
            yield f"It is attacked by {named(position, *attackers)}."
