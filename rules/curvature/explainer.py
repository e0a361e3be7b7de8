"""What is particular to Curvature, in plain words: routes, shadows, headings and the shift."""

from collections.abc import Iterator
from typing import TypeVar

from chess import KING, KNIGHT, PAWN

from rules.curvature.position import CurvaturePosition
from rules.curvature.tiling import NAMES, NUMBERS
from rules.explainer import Explanation, PawnPath
from rules.geometry import Tile
from rules.orthodox.cells import BLACK, HEADING, KIND, kind_of
from rules.orthodox.explainer import ChessExplainer
from rules.orthodox.flat_movement import FLAT
from rules.orthodox.position import named
from rules.position import SHIFT, Move, Side, king_tile, opponent
from rules.words import counted, listed

_SHADOW = (
    "It is a shadow: it cannot move, attack, block or be captured until the board is curved again."
)


CurvaturePositionT = TypeVar("CurvaturePositionT", bound=CurvaturePosition)


class CurvatureExplainer(ChessExplainer[CurvaturePositionT]):
    def why_illegal(self, move: Move) -> str:
        if move != SHIFT:
            return super().why_illegal(move)
        if SHIFT in self.position.legal_moves():
            return ""
        return " ".join(_shift_obstacles(self.position)) or "These rules allow no shift now."

    def why_no_castling(self, *, kingside: bool) -> str:
        if self.position.is_flat:
            return super().why_no_castling(kingside=kingside)
        return "There is no castling on the curved board."

    def describe_move(self, move: Move) -> Explanation:
        if move != SHIFT:
            return super().describe_move(move)
        other = self.position.in_other_geometry()
        changes = tuple(_shift_changes(self.position, other))
        return Explanation(f"Shift to {other.geometry.name}", changes)

    def route_sentences(self, move: Move) -> Iterator[str]:
        route, kind = self.route(move), self.position.cell(move.origin) & KIND
        passed = route.landed[:-1]
        if self.position.is_flat:
            yield from super().route_sentences(move)
        elif kind == KING:
            by_edge = move.target in self.position.geometry.neighbours[move.origin]
            yield f"It steps across {'an edge' if by_edge else 'a corner'} of its tile."
        elif kind == KNIGHT:
            yield f"It leaps two tiles straight, over {listed(route.crossed)}, then one sideways."
        elif kind == PAWN and route.crossed:
            yield f"It goes ahead over {route.crossed[0]}, then one tile aside."
        elif kind == PAWN:
            yield "It steps through the edge it faces."
        elif route.crossed:
            way = listed(route.crossed) + (f", landing on {listed(passed)}" if passed else "")
            yield f"It zig-zags over {way}. Only landing tiles can block it."
        elif passed:
            yield f"It goes straight through {listed(passed)}."
        else:
            yield "It goes one tile straight."

    def result_sentences(self, move: Move) -> Iterator[str]:
        yield from super().result_sentences(move)
        position = self.position
        if position.cell(move.target) & KIND == KING:  # a check, seen with the checker to move
            return
        if not position.is_flat:
            yield from _curved_results(position, move)
        elif path := _pawn_path(position.after(move), move.target):
            end = "promotion" if path.promotes else "a dead end"
            way = f"{path.tiles[1]}, and head for {end}" if path.tiles[1:] else f"the rim, {end}"
            yield f"On the curved board it would face {way}."

    def piece_sentences(self, tile: Tile) -> Iterator[str]:
        if tile not in self.position.geometry.shades:
            yield _SHADOW
            return
        yield from super().piece_sentences(tile)
        if path := self.pawn_path(tile):
            yield _describe_path(path)

    def pawn_path(self, tile: Tile) -> PawnPath | None:
        return None if self.position.is_flat else _pawn_path(self.position, tile)


def _pawn_path(position: CurvaturePosition, tile: Tile) -> PawnPath | None:
    """On the curved board, whether or not it is live."""
    if (cell := position.cell(tile)) & KIND != PAWN:
        return None
    steps, promotes = position.curved.tiling.pushes(cell & BLACK, NUMBERS[tile], cell // HEADING)
    return PawnPath(tuple(NAMES[at] for at, _ in steps), steps[-1][1], promotes)


def _describe_path(path: PawnPath) -> str:
    if path.promotes:
        return f"Pushed straight on, it promotes on {path.tiles[-1]}."
    if len(path.tiles) == 1:
        return "It faces the rim: a dead end, where a pawn has no curved move."
    return (
        f"Straight lines diverge here: pushed on, it meets a dead end on {path.tiles[-1]}. "
        "A capture or a flat move aims it anew."
    )


def _curved_results(position: CurvaturePosition, move: Move) -> Iterator[str]:
    after = position.after(move)
    if move.target in after.stranded():
        piece = kind_of(after.cell(move.target))
        yield f"It bars the return to flat while the {piece} stays on {move.target}."
    elif move.target not in FLAT.shades:
        yield "It would be a shadow on the flat board."
    elif move.origin not in FLAT.shades:
        yield "It is back on a tile that the flat board has too."
    if not after.stranded():
        flat = after.in_other_geometry().with_turn(position.turn)
        if (checkers := flat.checkers()) and not position.in_other_geometry().checkers():
            yield (
                f"It bars {position.turn.title()}'s return to flat: the king would be attacked "
                f"there by {named(flat, *checkers)}."
            )
    if path := _pawn_path(after, move.target):
        yield _describe_path(path)


def _shift_obstacles(position: CurvaturePosition) -> Iterator[str]:
    if position.lock:
        yield f"The shift is locked for {counted(position.lock, 'more move')}."
    if stranded := position.stranded():
        yield f"The flat board has no place for {named(position, *stranded)}."
    other = position.in_other_geometry()
    if checkers := other.checkers():
        yield (
            f"On the {other.geometry.name} board the {position.turn} king would be attacked by "
            f"{named(other, *checkers)}."
        )


def _shift_changes(now: CurvaturePosition, then: CurvaturePosition) -> Iterator[str]:
    mover, waiting = now.turn, opponent(now.turn)
    if now.checkers() and king_tile(then, mover) and not then.checkers():
        yield f"{mover.title()} gets out of check."
    if checkers := then.with_turn(waiting).checkers():
        ending = now.can_shift() and now.after(SHIFT).outcome(1)
        mate = ending and ending.reason == "checkmate"
        threat = "checkmated by" if mate else "in check from"
        yield f"{waiting.title()} would be {threat} {named(then, *checkers)}."
    changes = [*_capture_changes(now, then, waiting), *_capture_changes(now, then, mover)]
    yield from changes or ["Neither side gains or loses a capture."]
    not_shadows = {*FLAT.shades, *now.stranded()}
    if shadows := [tile for tile in now.pieces() if tile not in not_shadows]:
        fate = "Becoming shadows" if then.is_flat else "No longer shadows"
        yield f"{fate}: {named(now, *shadows)}."
    if now.castling_rights():
        yield "Castling rights are lost for good."
    if now.can_shift():
        yield f"It takes {mover.title()}'s turn: {waiting.title()} moves first."


def _capture_changes(now: CurvaturePosition, then: CurvaturePosition, side: Side) -> Iterator[str]:
    before, after = _captures(now.with_turn(side)), _captures(then.with_turn(side))
    if opened := sorted(after - before):
        yield f"New captures for {side.title()}: {', '.join(opened)}."
    if closed := sorted(before - after):
        yield f"{side.title()} no longer has: {', '.join(closed)}."


def _captures(position: CurvaturePosition) -> set[str]:
    kinds = {tile: piece.kind for tile, piece in position.pieces().items()}
    return {
        f"{kinds[move.origin]} {move.origin} takes {kinds[tile]} {tile}"
        for move in position.captures_and_promotions()
        if (tile := position.captured_tile(move)) and kinds[tile] != "king"
    }
