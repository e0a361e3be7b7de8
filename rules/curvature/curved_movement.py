"""How the pieces move on the curved board."""

from collections.abc import Iterator
from functools import cache, partial

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.curvature.maps import MAPS
from rules.curvature.tiling import Tiling
from rules.orthodox.move_generator import AttackTable, MoveGenerator
from rules.orthodox.movement import Movement, PawnRays, Rays, Stop

LEFT, RIGHT = 1, -1  # edges are numbered anticlockwise
_DESCRIPTIONS = {
    PAWN: "A pawn follows its line, one tile the way its arrow points. It captures one along and "
    "one across.",
    KNIGHT: "A knight leaps two tiles along a line and then one across, over anything.",
    BISHOP: "A bishop goes one along a line and one across, again and again, zig-zagging left and "
    "right.",
    ROOK: "A rook follows a line, either way, and never turns onto another.",
    QUEEN: "A queen follows a line like a rook, or zig-zags like a bishop, one along and one "
    "across.",
    KING: "A king steps to any tile that touches its own, even at a corner.",
}


def _straight(tiling: Tiling, tile: int, edge: int) -> Iterator[Stop]:
    while ahead := tiling.step(tile, edge):
        tile, edge = ahead
        yield Stop(tile, (), tiling.heading(tile, edge))


def _zigzag(tiling: Tiling, tile: int, edge: int, turn: int) -> Iterator[Stop]:
    while (over := tiling.step(tile, edge)) and (onto := tiling.step(over[0], over[1] + turn)):
        tile, edge = onto[0], onto[1] - turn
        yield Stop(tile, (over[0],), tiling.heading(tile, edge))


def _rook_rays(tiling: Tiling, tile: int) -> Rays:
    return tuple(ray for edge in range(4) if (ray := tuple(_straight(tiling, tile, edge))))


def _bishop_rays(tiling: Tiling, tile: int) -> Rays:
    return tuple(
        ray
        for edge in range(4)
        for turn in (LEFT, RIGHT)
        if (ray := tuple(_zigzag(tiling, tile, edge, turn)))
    )


def _knight_rays(tiling: Tiling, tile: int) -> Rays:
    return tuple(
        (Stop(sideways[0], (first[0], second[0])),)
        for edge in range(4)
        if (first := tiling.step(tile, edge)) and (second := tiling.step(*first))
        for turn in (LEFT, RIGHT)
        if (sideways := tiling.step(second[0], second[1] + turn))
    )


def _king_rays(tiling: Tiling, tile: int) -> Rays:
    return tuple((Stop(other),) for other in tiling.touching[tile])


@cache
def _pawn_rays(tiling: Tiling, tile: int, heading: int) -> PawnRays:
    push = next(_straight(tiling, tile, heading), None)
    captures = (next(_zigzag(tiling, tile, heading, turn), None) for turn in (LEFT, RIGHT))
    return PawnRays(((push,),) if push else (), tuple((stop,) for stop in captures if stop))


class CurvedBoard:
    """One map's tiling, with how the pieces move on it."""

    def __init__(self, map_id: str, tiling: Tiling, movement: Movement) -> None:
        self.map_id, self.tiling, self.movement = map_id, tiling, movement
        self.attack_table = AttackTable(movement)
        self.generator = MoveGenerator(
            self.attack_table, lambda colour, stop: tiling.promotes(colour, stop.tile, stop.heading)
        )


@cache
def curved_board(map_id: str) -> CurvedBoard:
    tiling = Tiling(MAPS[map_id])
    finders = {ROOK: _rook_rays, BISHOP: _bishop_rays, KNIGHT: _knight_rays, KING: _king_rays}
    movement = Movement(
        tiling.patch,
        {kind: partial(find, tiling) for kind, find in finders.items()},
        lambda tile, _colour, heading: _pawn_rays(tiling, tile, heading),
        _DESCRIPTIONS,
    )
    return CurvedBoard(map_id, tiling, movement)
