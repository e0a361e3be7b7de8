"""The 8x8 board and its routes. They explain flat moves; python-chess generates them."""

from functools import cache, partial

import chess

from rules.geometry import Grid
from rules.orthodox.cells import WHITE
from rules.orthodox.movement import Movement, PawnRays, Ray, Rays, Stop

_EDGES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_DESCRIPTIONS = {
    chess.PAWN: "A pawn steps forward, two squares from its start, and captures diagonally.",
    chess.KNIGHT: "A knight leaps two squares straight and one sideways, over anything.",
    chess.BISHOP: "A bishop slides along diagonals.",
    chess.ROOK: "A rook slides along ranks and files.",
    chess.QUEEN: "A queen slides along ranks, files and diagonals.",
    chess.KING: "A king steps to any square beside it.",
}


@cache
def _ray(square: int, way: tuple[int, int]) -> Ray:
    file, rank = chess.square_file(square) + way[0], chess.square_rank(square) + way[1]
    if not (0 <= file < 8 and 0 <= rank < 8):
        return ()
    ahead = chess.square(file, rank)
    return Stop(ahead), *_ray(ahead, way)


def _short_ray(square: int, way: tuple[int, int], reach: int) -> Ray:
    return _ray(square, way)[:reach]


def _rays(ways: tuple[tuple[int, int], ...], reach: int, square: int) -> Rays:
    return tuple(ray for way in ways if (ray := _short_ray(square, way, reach)))


def _knight_rays(square: int) -> Rays:
    return tuple(
        (Stop(sideways.tile, (straight[0].tile, straight[1].tile)),)
        for x, y in _EDGES
        if len(straight := _short_ray(square, (x, y), 2)) == 2
        for (sideways,) in _rays(((y, x), (-y, -x)), 1, straight[1].tile)
    )


def _pawn_rays(square: int, colour: int, _heading: int) -> PawnRays:
    forward, start = (1, chess.RANK_2) if colour == WHITE else (-1, chess.RANK_7)
    push = _short_ray(square, (0, forward), 2 if chess.square_rank(square) == start else 1)
    return PawnRays((push,) if push else (), _rays(((-1, forward), (1, forward)), 1, square))


FLAT = Grid(
    "flat",
    shades={
        name: "light" if chess.BB_LIGHT_SQUARES >> square & 1 else "dark"
        for square, name in enumerate(chess.SQUARE_NAMES)
    },
    neighbours={
        name: tuple(
            chess.square_name(ray[0].tile) if (ray := _short_ray(square, edge, 1)) else None
            for edge in _EDGES
        )
        for square, name in enumerate(chess.SQUARE_NAMES)
    },
    files=tuple(chess.FILE_NAMES),
    ranks=tuple(chess.RANK_NAMES),
)


@cache
def flat_movement() -> Movement:
    return Movement(
        FLAT,
        {
            chess.KNIGHT: _knight_rays,
            chess.BISHOP: partial(_rays, _DIAGONALS, 7),
            chess.ROOK: partial(_rays, _EDGES, 7),
            chess.KING: partial(_rays, _EDGES + _DIAGONALS, 1),
        },
        _pawn_rays,
        _DESCRIPTIONS,
    )
