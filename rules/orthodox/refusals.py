"""Why a piece move is illegal, in a sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from chess import KING, PAWN

from rules.orthodox.cells import COLOURS, KIND, kind_of, side_of
from rules.position import Move, opponent
from rules.words import listed, quoted

if TYPE_CHECKING:
    from rules.orthodox.position import ChessPosition


def refusal(position: ChessPosition, move: Move) -> str:
    if move.word:
        return f"This rule set has no {quoted(move.word)} move."
    if position.is_castling(move):
        return position.castling_refusal(kingside=move.target > move.origin)
    return (
        _wrong_tiles(position, move)
        or _no_way(position, move)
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


def _no_way(position: ChessPosition, move: Move) -> str | None:
    movement, cell = position.movement, position.cell(move.origin)
    origin, target = position.numbers[move.origin], position.numbers[move.target]
    subject = _subject(position, move)
    line = movement.line_to(cell, origin, target)
    is_pawn = cell & KIND == PAWN
    if is_pawn and not movement.pushes[cell][origin]:
        return f"{subject} faces the rim, so it has no curved move."
    if not line:
        return f"{subject} cannot reach {move.target}. {movement.manners[cell & KIND]}"
    pushing = is_pawn and any(line[-1] in push for push in movement.pushes[cell][origin])
    for stop in line:
        other = position.cells[stop.tile]
        if other and (stop.tile != target or pushing or side_of(other) == position.turn):
            return f"{subject} is blocked by {position.name(movement.names[stop.tile])}."
    if is_pawn and not pushing and not position.taken(move):
        return f"{subject} can go to {move.target} only to capture, and there is nothing to take."
    return None


def _king_exposed(position: ChessPosition, move: Move) -> str | None:
    cells = bytearray(position.cells)
    if taken := position.taken(move):
        cells[position.numbers[taken]] = 0
    cells[position.numbers[move.target]] = position.cell(move.origin)
    cells[position.numbers[move.origin]] = 0
    king = cells.find(KING | COLOURS[position.turn], 0, len(position.movement.names))
    if king < 0:
        return None
    enemy = COLOURS[opponent(position.turn)]
    tiles = [position.movement.names[at] for at in position.movement.attackers(cells, king, enemy)]
    if not tiles:
        return None
    attackers = listed(map(position.name, tiles))
    if king == position.numbers[move.target]:
        return f"The king would be attacked on {move.target} by {attackers}."
    if any(check.tiles[0] in tiles for check in position.checks()):
        return f"That leaves the king in check from {attackers}."
    return f"{_subject(position, move)} is pinned to its king by {attackers}."


def _wrong_promotion(position: ChessPosition, move: Move) -> str:
    if Move(move.origin, move.target, "q") in position.legal_moves():
        return f"The pawn must promote on {move.target}: add Q, R, B or N."
    return f"{_subject(position, move)} does not promote on {move.target}."
