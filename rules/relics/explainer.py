"""What relics add to the words about two boards: whose rule a move follows, walls and drops."""

from collections.abc import Iterator, Sequence

from chess import PAWN

from rules.explainer import Explanation, MoveKind, PieceEffect, Route
from rules.geometry import Tile
from rules.orthodox.cells import KIND, kind_of, side_of
from rules.orthodox.explainer import how_it_moves
from rules.orthodox.position import named
from rules.position import SHIFT, Move, opponent
from rules.relics.position import RelicPosition
from rules.relics.tables import Alterations, Tables, alterations_in
from rules.two_boards.boards import boards_of
from rules.two_boards.explainer import TwoBoardExplainer, hole_on


class RelicExplainer(TwoBoardExplainer):
    position: RelicPosition

    def _moving(self, tile: Tile) -> Alterations:
        """Those that give the piece there more moves."""
        cell = self.position.cell(tile)
        return tuple(it for it in self.position.held_by(side_of(cell)) if cell & KIND in it.movers)

    def _rules_of(self, tile: Tile, alterations: Alterations | None = None) -> list[str]:
        side = side_of(self.position.cell(tile))
        return [each.sentence_for(side) for each in alterations or self._moving(tile)]

    def move_kind(self, move: Move) -> MoveKind:
        return "drop" if self.position.is_drop(move) else super().move_kind(move)

    def effects(self, move: Move) -> list[PieceEffect]:
        piece = self.position.is_drop(move) and self.position.pieces().get(move.target)
        dropped = [PieceEffect("fell", move.target, piece)] if piece else []
        return list(dict.fromkeys((*dropped, *super().effects(move))))

    def warning(self, move: Move) -> str:
        if not self.position.is_drop(move):
            return super().warning(move)
        return f"The king stays where it is. {super().warning(move)}".strip()

    def describe_move(self, move: Move) -> Explanation:
        position = self.position
        if position.is_drop(move):
            lost = f", with {named(position, move.target)}" if position.cell(move.target) else ""
            return Explanation(
                f"Make {move.target} fall{lost}", ("Nothing can land there or cross it again.",)
            )
        told = super().describe_move(move)
        if move == SHIFT and position.can_shift() and position.after(move).turn == position.turn:
            last = f"It is free, so {position.turn.title()} moves again."
            return Explanation(told.title, (last, *told.sentences[:-1]))
        return told

    def route_sentences(self, move: Move) -> Iterator[str]:
        position, moving = self.position, self._moving(move.origin)
        if not moving or _is_usual(position, move):
            yield from super().route_sentences(move)
        else:
            needed = (it for it in moving if move not in position.without(it).live.quick_moves())
            yield from self._rules_of(move.origin, tuple(needed))

    def piece_sentences(self, tile: Tile) -> Iterator[str]:
        yield from self._rules_of(tile)
        yield from super().piece_sentences(tile)

    def open_routes(self, route: Route) -> Sequence[Route]:
        """A relic may give a second way on the flat board too, but a jump adds none."""
        position, ends = self.position, (route.tiles[0], route.tiles[-1])
        cells = position.cells_for(*ends)
        others = position.movement.open_routes(*ends, cells)
        return route, *(
            each for each in others if each.tiles != route.tiles and each.landed != route.landed
        )

    def why_no_castling(self, *, kingside: bool) -> str:
        return "There is no castling in a game with relics."

    def why_illegal(self, move: Move) -> str:
        position = self.position
        if position.ending or position.why_forbidden(move):
            return super().why_illegal(move)
        if move in position.drops and position.in_check():
            return f"That leaves the king in check from {named(position, *position.checkers())}."
        is_plain = (
            position.is_shift_open() if move == SHIFT else move in position.live.quick_moves()
        )
        if (is_plain or move in position.drops) and not position.is_safe(move):
            return "The king would be attacked once the tiles had fallen."
        return self._why_no_way(move) or super().why_illegal(move)

    def _why_no_way(self, move: Move) -> str:
        position, ends = self.position, {move.origin, move.target}
        if not ends <= position.geometry.shades.keys() - position.holes:
            return ""
        if not (cell := position.cell(move.origin)) or side_of(cell) != position.turn:
            return ""
        movement, subject = position.movement, f"The {kind_of(cell)} on {move.origin}"
        origin, target = position.numbers[move.origin], position.numbers[move.target]
        if not movement.ray_to(cell, origin, target):
            if position.holes and (hole := hole_on(position, _route_if_whole(position, move))):
                return hole
            if not (rules := self._rules_of(move.origin)):
                return ""
            usual = how_it_moves(position, move.origin)
            return " ".join((f"{subject} cannot reach {move.target}.", usual, *rules))
        for tile in position.route(move.origin, move.target).landed:
            if tile in position.walls() and not position.cell(tile):
                return (
                    f"{subject} is blocked on {tile} by {opponent(position.turn).title()}'s shadow."
                )
        can_take = position.generator.table.reach(cell, origin).span >> target & 1
        if cell & KIND != PAWN and position.cell(move.target) and not can_take:
            return f"{subject} can go that way only to an empty tile."
        return ""


def _route_if_whole(position: RelicPosition, move: Move) -> Route:
    """The way that the piece would take with its relics, if the board had no holes."""
    start = position.boards.start
    world = boards_of(start.whole or start, frozenset())
    tables = Tables(world, alterations_in(position.modifiers), frozenset())
    movement = (tables.flat.generator if position.is_flat else tables.curved).movement
    return movement.route(position.cell(move.origin), move.origin, move.target)


def _is_usual(position: RelicPosition, move: Move) -> bool:
    """Whether the piece could go the same way with no relic."""
    boards, cells, ends = position.boards, position.cells, (move.origin, move.target)
    plain = boards.flat.generator if position.is_flat else boards.curved
    if move not in plain.piece_moves(cells, position.colour, position.ours, position.theirs):
        return False
    return position.route(*ends) == plain.movement.route(position.cell(move.origin), *ends, cells)
