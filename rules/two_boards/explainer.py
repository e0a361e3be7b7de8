"""What is particular to two boards, in plain words: routes, shadows, headings and the shift."""

from collections.abc import Iterator, Sequence

from chess import KING, KNIGHT, PAWN

from rules.board import Step
from rules.explainer import Explanation, PawnPath, Route
from rules.geometry import Grid, Tile
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import HEADING, KIND, KINDS_BY_VALUE, kind_of, side_of
from rules.orthodox.explainer import ChessExplainer
from rules.orthodox.position import named
from rules.position import SHIFT, Move, Side, king_tile, opponent
from rules.two_boards.boards import boards_of
from rules.two_boards.position import TwoBoardPosition
from rules.words import capitalised, counted, placed, spelled

_SHADOW = (
    "It is a shadow: it cannot move, attack, block or be captured until the board is curved again."
)
_TOUCHING = {True: "along a side", False: "only at a corner"}
_NAMED = 3  # more pieces than this are counted instead


class TwoBoardExplainer(ChessExplainer[TwoBoardPosition]):
    def why_illegal(self, move: Move) -> str:
        position = self.position
        if forbidden := position.why_forbidden(move):
            return forbidden
        if move == SHIFT:
            return " ".join(_shift_obstacles(position))
        return _meets_hole(position, move) or super().why_illegal(move)

    def why_no_castling(self, *, kingside: bool) -> str:
        if self.position.absent & FLAT.shades.keys():
            return "There is no castling on this board."
        if self.position.holes - self.position.absent:
            return "There is no castling once tiles have fallen."
        if self.position.is_flat:
            return super().why_no_castling(kingside=kingside)
        return "There is no castling on the curved board."

    def describe_move(self, move: Move) -> Explanation:
        if move != SHIFT:
            return super().describe_move(move)
        position, other = self.position, self.position.in_other_geometry()
        first = self.modifier_sentences(move) if position.can_shift() else ()
        changes = *first, *_shift_changes(position, other)
        return Explanation(f"Shift to the {other.geometry.name} board", changes)

    def route_sentences(self, move: Move) -> Iterator[str]:
        route, kind = self.route(move), self.position.cell(move.origin) & KIND
        steps = len(route.landed)
        if isinstance(self.position.geometry, Grid) or kind == KNIGHT:
            yield from super().route_sentences(move)
        elif kind == KING:
            by_side = move.target in self.position.geometry.neighbours[move.origin]
            yield f"It steps to a tile that touches its own {_TOUCHING[by_side]}."
        elif route.crossed and steps == 1:
            yield "It goes one along and one across, over whatever stands between."
        elif route.crossed:
            times = "twice" if steps == 2 else f"{spelled(steps)} times"
            yield f"It goes one along and one across, {times}, and is blocked only where it lands."
        else:
            tiles = f"{spelled(steps)} tiles" if steps > 1 else "one tile"
            yield f"It follows {'its' if kind == PAWN else 'a'} line for {tiles}."

    def result_sentences(self, move: Move) -> Iterator[str]:
        yield from super().result_sentences(move)
        position = self.position
        if position.cell(move.target) & KIND == KING:  # a check, seen with the checker to move
            return
        if not position.is_flat:
            yield from _curved_results(position, move)
        elif path := _pawn_path(position.after(move), move.target):
            end = "promotion" if path.promotes else "no end" if path.closes else "a dead end"
            yield f"On the curved board, its line would lead to {end}."

    def piece_sentences(self, tile: Tile) -> Iterator[str]:
        if tile not in self.position.geometry.shades:
            yield _SHADOW
            return
        yield from super().piece_sentences(tile)
        if self.position.holes and self.position.cell(tile) & KIND == KNIGHT:
            yield "It cannot leap over a hole."
        if path := self.pawn_path(tile):
            yield _describe_path(path)

    def barred_tiles(self, tile: Tile) -> Sequence[Tile]:
        position, board = self.position, self.position.boards.board
        if (
            position.is_flat
            or not board.kings_keep_to_anchors
            or position.cell(tile) & KIND != KING
        ):
            return ()
        return sorted(board.touching(tile) - FLAT.shades.keys())

    def open_routes(self, route: Route) -> Sequence[Route]:
        position = self.position
        if position.is_flat:
            return (route,)
        routes = position.movement.open_routes(route.tiles[0], route.tiles[-1], position.cells)
        return route, *(each for each in routes if each.landed != route.landed)

    def pawn_path(self, tile: Tile) -> PawnPath | None:
        return None if self.position.is_flat else _pawn_path(self.position, tile)


def _meets_hole(position: TwoBoardPosition, move: Move) -> str:
    ends, holes = (move.origin, move.target), position.holes
    if absent := [tile for tile in ends if tile in position.absent]:
        return f"This board has no tile {absent[0]}."
    if fallen := [tile for tile in ends if tile in holes]:
        return f"{fallen[0]} has fallen, so no piece can stand there."
    start, tiles = position.boards.start, position.geometry.shades
    if (position.is_flat and not start.whole) or not holes or not {*ends} <= tiles.keys():
        return ""
    if not (cell := position.cell(move.origin)) or side_of(cell) != position.turn:
        return ""
    if position.movement.ray_to(cell, position.numbers[move.origin], position.numbers[move.target]):
        return ""
    world = boards_of(start.whole or start, frozenset())
    route = (world.flat.generator if position.is_flat else world.curved).movement.route(cell, *ends)
    return hole_on(position, route)


def hole_on(position: TwoBoardPosition, route: Route) -> str:
    """Why a route of the whole board cannot be taken on this one, if a hole is the reason."""
    target = route.tiles[-1]
    if gaps := [tile for tile in route.tiles if tile in position.absent]:
        return f"The way to {target} crosses the hole on {gaps[0]}."
    fallen = [tile for tile in route.tiles if tile in position.holes]
    return f"The way to {target} crosses {fallen[0]}, which has fallen." if fallen else ""


def _pawn_path(position: TwoBoardPosition, tile: Tile) -> PawnPath | None:
    """On the curved board, whether or not it is live."""
    if (cell := position.cell(tile)) & KIND != PAWN:
        return None
    board = position.board
    steps, promotes = board.pushes(side_of(cell), Step(tile, cell // HEADING))
    closes = not promotes and bool(board.step(steps[-1]))
    return PawnPath(tuple(each.tile for each in steps), steps[-1].edge, promotes, closes)


def _describe_path(path: PawnPath) -> str:
    if path.promotes:
        return f"Its line leads to promotion on {path.tiles[-1]}."
    if path.closes:
        return "Its line comes back round. A capture or a flat move can put it on another."
    if len(path.tiles) == 1:
        return "Its line ends here, so it has no curved move."
    return (
        f"Its line leads to a dead end on {path.tiles[-1]}. "
        "A capture or a flat move can put it on another."
    )


def _curved_results(position: TwoBoardPosition, move: Move) -> Iterator[str]:
    after = position.after(move)
    if move.target in after.stranded():
        piece = kind_of(after.cell(move.target))
        yield f"Nobody can shift to the flat board while the {piece} stays there."
    elif move.target not in FLAT.shades:
        yield "It would be a shadow on the flat board."
    elif move.origin not in FLAT.shades:
        yield "It is back on a tile that the flat board has too."
    if not after.stranded():
        flat = after.in_other_geometry().with_turn(position.turn)
        if (checkers := flat.checkers()) and not position.in_other_geometry().checkers():
            yield (
                f"{position.turn.title()} could not then shift to the flat board, where the king "
                f"would be attacked by {named(flat, *checkers)}."
            )
    if path := _pawn_path(after, move.target):
        yield _describe_path(path)


def _shift_obstacles(position: TwoBoardPosition) -> Iterator[str]:
    if position.wait:
        yield f"The shift is locked for {counted(position.wait, 'more move')}."
    if stranded := position.stranded():
        yield f"The flat board has no place for {named(position, *stranded)}."
    other = position.in_other_geometry()
    if checkers := other.checkers():
        yield (
            f"On the {other.geometry.name} board the {position.turn} king would be attacked by "
            f"{named(other, *checkers)}."
        )


def _shift_changes(now: TwoBoardPosition, then: TwoBoardPosition) -> Iterator[str]:
    mover, waiting = now.turn, opponent(now.turn)
    if now.checkers() and king_tile(then, mover) and not then.checkers():
        yield f"{mover.title()} would get out of check."
    if checkers := then.with_turn(waiting).checkers():
        ending = now.can_shift() and now.after(SHIFT).outcome(1)
        mate = ending and ending.reason == "checkmate"
        threat = "checkmated by" if mate else "in check from"
        yield f"{waiting.title()} would be {threat} {named(then, *checkers)}."
    yield from _capture_changes(now, then)
    not_shadows = {*FLAT.shades, *now.stranded()}
    if shadows := [tile for tile in now.pieces() if tile not in not_shadows]:
        fate = f"would {'become' if then.is_flat else 'no longer be'}"
        who = named(now, *shadows) if len(shadows) <= _NAMED else f"{spelled(len(shadows))} pieces"
        yield f"{capitalised(who)} {fate} {'shadows' if shadows[1:] else 'a shadow'}."
    if now.castling_rights():
        yield "Neither side could castle again."
    if now.can_shift():
        yield f"{waiting.title()} moves next."


def _capture_changes(now: TwoBoardPosition, then: TwoBoardPosition) -> list[str]:
    """What could newly be taken comes first, and of that, what the shifter could lose."""
    opened, closed, has_any = [], [], False
    for side in (opponent(now.turn), now.turn):
        before, after = _victims(now, side), _victims(then, side)
        has_any |= bool(before)
        if after - before:
            opened.append(f"{side.title()} could then take {_any_of(now, after - before)}.")
        if before - after:
            closed.append(f"{side.title()} could no longer take {_any_of(now, before - after)}.")
    same = "The same pieces could still be taken." if has_any else "Nothing could be taken there."
    return opened + closed or [same]


def _victims(position: TwoBoardPosition, side: Side) -> set[Tile]:
    position = position.with_turn(side)
    taken = map(position.captured_tile, position.captures_and_promotions())
    return {tile for tile in taken if tile and position.cell(tile) & KIND != KING}


def _any_of(position: TwoBoardPosition, tiles: set[Tile]) -> str:
    """The most valuable by name, and a count of the rest."""
    pieces = sorted(
        ((kind_of(position.cell(tile)), tile) for tile in tiles),
        key=lambda each: (KINDS_BY_VALUE.index(each[0]), each[1]),
    )
    if len(pieces) <= _NAMED:
        return placed(pieces, "or")
    return f"{placed(pieces[:1])} or any of {spelled(len(pieces) - 1)} other pieces"
