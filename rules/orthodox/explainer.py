"""Routes, descriptions and refusals for the six orthodox pieces, on a board of any shape."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

from chess import KING, PAWN

from rules.explainer import Explainer, Explanation, PieceEffect, Route, Spoiler
from rules.geometry import Tile
from rules.orthodox import castling
from rules.orthodox.cells import BLACK, KIND, KINDS_BY_VALUE, kind_of, side_of
from rules.orthodox.position import ChessPosition, named
from rules.position import PROMOTION_KINDS, Move, Side, king_tile, opponent
from rules.words import listed, quoted

ChessPositionT = TypeVar("ChessPositionT", bound=ChessPosition)


class ChessExplainer(Explainer[ChessPositionT]):
    kinds = KINDS_BY_VALUE

    def route(self, move: Move) -> Route:
        position = self.position
        if move.word:
            return Route((), ())
        if not castling.is_castling(position, move):
            return position.route(move.origin, move.target)
        rook = castling.rook_move(position, move)
        tiles = move.origin, rook.target, move.target
        return Route(tiles, tiles[1:], escort=self.route(rook))

    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        return [self.position.route(origin, tile) for origin in self.position.attackers(tile, by)]

    def pins(self, tile: Tile) -> Sequence[Route]:
        position, cells = self.position, _cells_without(self.position, tile)
        king = king_tile(position, side_of(position.cell(tile)))
        return [
            position.movement.route(position.cell(origin), origin, king, cells)
            for origin in _pinners(position, tile)
            if king
        ]

    def is_capturable(self, tile: Tile) -> bool:
        return tile in self.position.geometry.shades and self.position.cell(tile) & KIND != KING

    def alert(self) -> Explanation | None:
        alerts = [alert for each in self.position.modifiers if (alert := each.alert(self.position))]
        if not alerts:
            return None
        title = max((each.title for each in alerts), key=len)  # the one that says most
        return Explanation(title, tuple(said for each in alerts for said in each.sentences))

    def warning(self, move: Move) -> str:
        said = (each.warning(self.position, move) for each in self.position.modifiers)
        return " ".join(filter(None, said))

    def effects(self, move: Move) -> list[PieceEffect]:
        further = (each.effects(self.position, move) for each in self.position.modifiers)
        return [*super().effects(move), *chain(*further)]

    def why_illegal(self, move: Move) -> str:
        if move.word:
            return f"This rule set has no {quoted(move.word)} move."
        if forbidden := self.position.why_forbidden(move):
            return forbidden
        if castling.is_castling(self.position, move):
            return self.why_no_castling(kingside=castling.is_kingside(move))
        return _why_no_piece_move(self.position, move)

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
        parts = self.modifier_sentences, self.result_sentences, self.route_sentences
        return Explanation(title, tuple(said for part in parts for said in part(move)))

    def modifier_sentences(self, move: Move) -> Iterator[str]:
        for each in self.position.modifiers:
            yield from each.move_sentences(self.position, move)

    def route_sentences(self, move: Move) -> Iterator[str]:
        if rook := self.route(move).escort:
            yield f"It castles, and the rook goes from {rook.tiles[0]} to {rook.tiles[-1]}."
        else:
            yield how_it_moves(self.position, move.origin)

    def result_sentences(self, move: Move) -> Iterator[str]:
        if self.position.captured_tile(move) not in (None, move.target):
            yield f"It takes en passant, and ends on {move.target}."
        if move.promotion:
            yield f"It promotes to a {listed(PROMOTION_KINDS.values(), 'or')}."
        elif (after := self.position.after(move)).checkers():
            yield Spoiler(self.check_sentence(after))

    def check_sentence(self, after: ChessPosition) -> str:
        if (outcome := after.outcome(1)) and outcome.reason == "checkmate":
            return "It gives checkmate."
        said = (each.check_sentence(self.position) for each in self.position.modifiers)
        return next(filter(None, said), "It gives check.")

    def describe_piece(self, tile: Tile) -> Explanation:
        title = named(self.position, tile).removeprefix("the ").capitalize()
        first = (each.piece_sentences(self.position, tile) for each in self.position.modifiers)
        return Explanation(title, (*chain(*first), *self.piece_sentences(tile)))

    def piece_sentences(self, tile: Tile) -> Iterator[str]:
        position, cell = self.position, self.position.cell(tile)
        if pinners := _pinners(position, tile):
            yield Spoiler(f"It is pinned to its king by {named(position, *pinners)}.")
        yield how_it_moves(position, tile)
        attackers = position.attackers(tile, opponent(side_of(cell)))
        if others := [each for each in attackers if each not in pinners]:
            yield Spoiler(f"It is attacked by {named(position, *others)}.")


def how_it_moves(position: ChessPosition, tile: Tile) -> str:
    """A double step is named only for a pawn that has one: some games start with none."""
    movement, cell = position.movement, position.cell(tile)
    pushes = movement.pushes[cell][position.numbers[tile]] if cell & KIND == PAWN else ()
    has_double_step = any(len(push) > 1 for push in pushes)
    return movement.descriptions[cell & KIND] + " From here it may go two." * has_double_step


def _king_attackers(position: ChessPosition, cells: bytes, colour: int) -> list[Tile]:
    """Those of that colour's king, if the pieces stood as in `cells`."""
    names = position.movement.names
    if (king := cells.find(KING | colour, 0, len(names))) < 0:
        return []
    return [names[at] for at in position.generator.table.attackers_in(cells, king, colour ^ BLACK)]


def _cells_without(position: ChessPosition, tile: Tile) -> bytes:
    cells = bytearray(position.cells)
    cells[position.numbers[tile]] = 0
    return bytes(cells)


def _pinners(position: ChessPosition, tile: Tile) -> list[Tile]:
    cells, colour = _cells_without(position, tile), position.cell(tile) & BLACK
    checkers = _king_attackers(position, position.cells, colour)
    return [at for at in _king_attackers(position, cells, colour) if at not in checkers]


def _why_no_piece_move(position: ChessPosition, move: Move) -> str:
    return (
        _wrong_tiles(position, move)
        or _unreachable(position, move)
        or _king_exposed(position, move)
        or _wrong_promotion(position, move)
    )


def _subject(position: ChessPosition, move: Move) -> str:
    return f"The {kind_of(position.cell(move.origin))} on {move.origin}"


def _wrong_tiles(position: ChessPosition, move: Move) -> str | None:
    for tile in (move.origin, move.target):
        if tile not in position.numbers:
            return f"There is no tile {quoted(tile)}."
    cell = position.cell(move.origin)
    if not cell:
        return f"There is no piece on {move.origin}."
    subject = _subject(position, move)
    if side_of(cell) != position.turn:
        return f"{subject} is {side_of(cell).title()}'s, and it is {position.turn.title()}'s turn."
    if move.origin not in position.geometry.shades:
        return f"{subject} is a shadow: it cannot move until the board is curved again."
    if move.target not in position.geometry.shades:
        return f"{move.target} is an extra tile: it exists only on the curved board."
    return None


def _unreachable(position: ChessPosition, move: Move) -> str | None:
    movement, cell = position.movement, position.cell(move.origin)
    origin, target = position.numbers[move.origin], position.numbers[move.target]
    subject = _subject(position, move)
    ray = movement.ray_to(cell, origin, target, position.cells)
    is_pawn = cell & KIND == PAWN
    if is_pawn and position.geometry.name == "curved" and not movement.pushes[cell][origin]:
        return f"{subject} has no tile ahead of it, so it has no curved move."
    if not ray:
        return f"{subject} cannot reach {move.target}. {how_it_moves(position, move.origin)}"
    pushing = is_pawn and any(ray[-1] in push for push in movement.pushes[cell][origin])
    for stop in ray:
        other = position.cells[stop.tile]
        if other and (stop.tile != target or pushing or side_of(other) == position.turn):
            return f"{subject} is blocked by {named(position, movement.names[stop.tile])}."
    if is_pawn and not pushing and not position.captured_tile(move):
        return f"{subject} can go to {move.target} only to capture, and there is nothing to take."
    return None


def _king_exposed(position: ChessPosition, move: Move) -> str | None:
    cells = bytearray(position.cells)
    if captured := position.captured_tile(move):
        cells[position.numbers[captured]] = 0
    cells[position.numbers[move.target]] = position.cell(move.origin)
    cells[position.numbers[move.origin]] = 0
    if not (tiles := _king_attackers(position, bytes(cells), position.colour)):
        return None
    attackers = named(position, *tiles)
    if position.cell(move.origin) & KIND == KING:
        return f"The king would be attacked on {move.target} by {attackers}."
    if any(checker in tiles for checker in position.checkers()):
        return f"That leaves the king in check from {attackers}."
    return f"{_subject(position, move)} is pinned to its king by {attackers}."


def _wrong_promotion(position: ChessPosition, move: Move) -> str:
    if Move(move.origin, move.target, "q") in position.legal_moves():
        return f"The pawn must promote on {move.target}: add Q, R, B or N."
    return move.promotion and f"{_subject(position, move)} does not promote on {move.target}."
