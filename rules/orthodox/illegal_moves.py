"""Why a piece move is illegal, in a sentence."""

from chess import KING, PAWN

from rules.orthodox.cells import BLACK, KIND, kind_of, side_of
from rules.orthodox.position import ChessPosition, named
from rules.position import Move
from rules.words import quoted


def why_illegal(position: ChessPosition, move: Move) -> str:
    return (
        _wrong_tiles(position, move)
        or _unreachable(position, move)
        or _king_exposed(position, move)
        or _wrong_promotion(position, move)
        or f"These rules do not let the {kind_of(position.cell(move.origin))} go there now."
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
    ray = movement.ray_to(cell, origin, target)
    is_pawn = cell & KIND == PAWN
    if is_pawn and not movement.pushes[cell][origin]:
        return f"{subject} faces the rim, where its line ends, so it has no curved move."
    if not ray:
        return f"{subject} cannot reach {move.target}. {movement.descriptions[cell & KIND]}"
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
    king = cells.find(KING | position.colour, 0, len(position.movement.names))
    if king < 0:
        return None
    origins = position.generator.table.attackers_in(bytes(cells), king, position.colour ^ BLACK)
    tiles = [position.movement.names[origin] for origin in origins]
    if not tiles:
        return None
    attackers = named(position, *tiles)
    if king == position.numbers[move.target]:
        return f"The king would be attacked on {move.target} by {attackers}."
    if any(checker in tiles for checker in position.checkers()):
        return f"That leaves the king in check from {attackers}."
    return f"{_subject(position, move)} is pinned to its king by {attackers}."


def _wrong_promotion(position: ChessPosition, move: Move) -> str:
    if Move(move.origin, move.target, "q") in position.legal_moves():
        return f"The pawn must promote on {move.target}: add Q, R, B or N."
    return move.promotion and f"{_subject(position, move)} does not promote on {move.target}."
