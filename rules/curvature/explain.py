"""What is particular to Curvature, in plain words: routes, shadows, headings and the shift."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from chess import KING, KNIGHT, PAWN

from rules.orthodox.cells import KIND, kind_of
from rules.orthodox.flat import FLAT
from rules.orthodox.flat_position import FlatPosition
from rules.position import SHIFT, Account, Move, PawnPath, Side, opponent
from rules.words import counted, listed

if TYPE_CHECKING:
    from rules.curvature.position import CurvaturePosition

SHADOW = (
    "It is a shadow: it cannot move, attack, block or be captured until the board is curved again."
)


def curved_way(position: CurvaturePosition, move: Move) -> Iterator[str]:
    route, kind = position.route(move), position.cell(move.origin) & KIND
    passed = route.landed[:-1]
    if kind == KING:
        by_edge = move.target in position.geometry.neighbours[move.origin]
        yield f"It steps across {'an edge' if by_edge else 'a corner'} of its tile."
    elif kind == KNIGHT:
        yield f"It leaps two tiles straight, over {listed(route.crossed)}, then one sideways."
    elif kind == PAWN and route.crossed:
        yield f"It goes ahead over {route.crossed[0]}, then one tile aside."
    elif kind == PAWN:
        yield "It steps through the edge it faces."
    elif route.crossed:
        landing = f", landing on {listed(passed)}" if passed else ""
        yield f"It zig-zags over {listed(route.crossed)}{landing}. Only landing tiles can block it."
    else:
        yield (
            f"It goes straight through {listed(passed)}."
            if passed
            else "It goes one tile straight."
        )


def curved_effects(position: CurvaturePosition, move: Move) -> Iterator[str]:
    if position.cell(move.target) & KIND == KING:  # an onlooker's view of a check
        return
    after = position.after(move)
    if move.target in after.stranded():
        piece = kind_of(after.cell(move.target))
        yield f"It bars the return to flat while the {piece} stays on {move.target}."
    elif move.target not in FLAT.shades:
        yield "It would be a shadow on the flat board."
    elif move.origin not in FLAT.shades:
        yield "It is back on a tile that the flat board has too."
    if not after.stranded():
        flat = after.preview().with_turn(position.turn)
        if (checks := flat.checks()) and not position.preview().checks():
            yield (
                f"It bars {position.turn.title()}'s return to flat: the king would be attacked "
                f"there by {flat.attackers_named(checks)}."
            )
    if path := after.pawn_path(move.target):
        yield pawn_prospects(path)


def flat_effects(position: CurvaturePosition, move: Move) -> Iterator[str]:
    if position.cell(move.origin) & KIND != PAWN or position.cell(move.target) & KIND == KING:
        return
    if path := position.after(move).preview().pawn_path(move.target):
        end = "promotion" if path.promotes else "a dead end"
        yield f"On the curved board it would face {path.tiles[1]}, and head for {end}."


def pawn_prospects(path: PawnPath) -> str:
    if path.promotes:
        return f"Pushed straight on, it promotes on {path.tiles[-1]}."
    if len(path.tiles) == 1:
        return "It faces the rim: a dead end, where a pawn has no curved move."
    return (
        f"Straight lines diverge here: pushed on, it meets a dead end on {path.tiles[-1]}. "
        "A capture or a flat move aims it anew."
    )


def shift_refusal(position: CurvaturePosition) -> str:
    causes = []
    if position.lock:
        causes.append(f"The shift is locked for {counted(position.lock, 'more move')}.")
    if stranded := position.stranded():
        pieces = listed(map(position.name, stranded))
        causes.append(f"The flat board has no place for {pieces}.")
    other = position.preview()
    if checks := other.checks():
        causes.append(
            f"On the {other.geometry.name} board the {position.turn} king would be attacked by "
            f"{other.attackers_named(checks)}."
        )
    return " ".join(causes)


def shift_account(position: CurvaturePosition) -> Account:
    other = position.preview()
    return Account(f"Shift to {other.geometry.name}", tuple(_shift_changes(position, other)))


def _shift_changes(now: CurvaturePosition, then: CurvaturePosition) -> Iterator[str]:
    mover, waiting = now.turn, opponent(now.turn)
    if now.checks() and then.king(mover) and not then.checks():
        yield f"{mover.title()} gets out of check."
    if checks := then.with_turn(waiting).checks():
        mate = now.can_shift() and not now.after(SHIFT).legal_moves()
        threat = "checkmated by" if mate else "in check from"
        yield f"{waiting.title()} would be {threat} {then.attackers_named(checks)}."
    changes = [*_capture_changes(now, then, waiting), *_capture_changes(now, then, mover)]
    yield from changes or ["Neither side gains or loses a capture."]
    stranded = now.stranded()
    if shadows := [
        tile for tile in now.pieces() if tile not in FLAT.shades and tile not in stranded
    ]:
        fate = "Becoming shadows" if then.geometry is FLAT else "No longer shadows"
        yield f"{fate}: {listed(map(now.name, shadows))}."
    if isinstance(now, FlatPosition) and now.board.castling_rights:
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
    def named(tile: str) -> str:
        return f"{kind_of(position.cell(tile))} {tile}"

    return {
        f"{named(move.origin)} takes {named(taken)}"
        for move in position.legal_moves()
        if (taken := position.taken(move)) and position.cell(taken) & KIND != KING
    }
