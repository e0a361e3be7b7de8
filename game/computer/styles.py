"""Styles of play. Each says which moves it likes, and the engine adds a bonus to those.

The search still sees what a move loses, so a style gives up at most its bonus, and never a mate.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.geometry import Patch, Tile
from rules.position import SHIFT, Move, Position


@dataclass(frozen=True)
class PlayingStyle:
    likes: Callable[[Position, Move], bool]
    bonus: int  # in hundredths of a pawn


def _moves_a(kind: str) -> Callable[[Position, Move], bool]:
    return lambda position, move: bool(move.origin) and position.pieces()[move.origin].kind == kind


def _disk_point(position: Position, tile: Tile) -> complex:
    """Where a tile lies on the curved board, with White's side below."""
    patch = (position.in_other_geometry() or position).geometry
    patch = patch if isinstance(patch, Patch) else position.geometry
    return patch.motions[tile](0) if isinstance(patch, Patch) else 0j


def _is_flat(position: Position) -> bool:
    return not isinstance(position.geometry, Patch)


def _hides(position: Position, move: Move) -> bool:
    """It takes pieces to the extra tiles, and then shifts so that they become shadows."""
    if _is_flat(position):
        return move == SHIFT and len(_on_extra_tiles(position)) < 2
    if move == SHIFT:
        return len(_on_extra_tiles(position)) >= 2
    shades, is_king = position.geometry.shades, position.pieces()[move.origin].kind == "king"
    return shades[move.target] == "extra" != shades[move.origin] and not is_king


def _on_extra_tiles(position: Position) -> list[Tile]:
    own = (tile for tile, piece in position.pieces().items() if piece.side == position.turn)
    return [tile for tile in own if position.geometry.shades.get(tile, "extra") == "extra"]


def _raids(position: Position, move: Move) -> bool:
    """It takes a piece into the opponent's half, or captures there."""
    if not move.origin or position.pieces()[move.origin].kind == "king":
        return False
    forward = 1 if position.turn == "white" else -1
    was_there, is_there = (
        _disk_point(position, tile).imag * forward > 0.01 for tile in (move.origin, move.target)
    )
    return is_there and (not was_there or bool(position.captured_tile(move)))


STYLES = {
    "pawns": PlayingStyle(_moves_a("pawn"), 170),
    "king": PlayingStyle(_moves_a("king"), 110),
    "knights": PlayingStyle(_moves_a("knight"), 110),
    "shifter": PlayingStyle(lambda _, move: move == SHIFT, 220),
    "flat": PlayingStyle(lambda at, move: (move == SHIFT) != _is_flat(at), 250),
    "curved": PlayingStyle(lambda at, move: (move == SHIFT) == _is_flat(at), 130),
    "hoarder": PlayingStyle(_hides, 170),
    "raider": PlayingStyle(_raids, 150),
    "checker": PlayingStyle(lambda at, move: at.after(move).in_check(), 130),
    "trader": PlayingStyle(lambda at, move: bool(at.captured_tile(move)), 110),
    "queen": PlayingStyle(_moves_a("queen"), 110),
}
