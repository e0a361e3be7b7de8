"""The line on screen that a route follows."""

from collections.abc import Container, Sequence
from itertools import pairwise

import numpy as np

from game.board.shape import SAMPLES, Shape
from game.ui.paint import Lengths, Points
from rules.explainer import Route
from rules.geometry import Tile

PER_STEP = 8  # points from one tile to the next
_ALONG = np.arange(1, PER_STEP + 1) / PER_STEP
_HALF = _ALONG[1::2]
# Cubic Hermite weights of a leg's start, its end, and the tangents there.
_HERMITE = np.array(
    [
        (1 + 2 * _HALF) * (1 - _HALF) ** 2,
        _HALF**2 * (3 - 2 * _HALF),
        _HALF * (1 - _HALF) ** 2,
        _HALF**2 * (_HALF - 1),
    ]
)


def line_through(
    shape: Shape, tiles: Sequence[Tile], crossed: Container[Tile] = ()
) -> tuple[Points, Lengths]:
    """A line through the tiles, and the tile size along it. It cuts the corner on crossed ones."""
    numbers = [shape.index[tile] for tile in tiles]
    steps, places = np.arange(len(tiles)), np.arange(PER_STEP * (len(tiles) - 1) + 1) / PER_STEP
    centres, sizes = shape.centres[numbers], np.interp(places, steps, shape.sizes[numbers])
    if shape.bend < 1 or len(tiles) < 2:
        return np.interp(places, steps, centres), sizes
    knots = np.repeat(centres, 2)[:-1]
    knots[1::2] = [_crossing(shape, *pair) for pair in pairwise(tiles)]
    for step, tile in enumerate(tiles[1:-1], start=1):
        if tile in crossed:
            entry, centre, leaving = knots[2 * step - 1 : 2 * step + 2]
            inward = centre - (entry + leaving) / 2
            pull = min(0.5, 0.3 * abs(leaving - entry) / max(abs(inward), 1e-9))
            knots[2 * step] = (entry + leaving) / 2 + inward * pull
    return _spline(knots), sizes


def _crossing(shape: Shape, tile: Tile, other: Tile) -> complex:
    """The middle of the edge between two tiles, or else their shared corner, or else half-way."""
    if other in (neighbours := shape.geometry.neighbours[tile]):
        return shape.edge_middle(tile, neighbours.index(other))
    numbers = [shape.index[tile], shape.index[other]]
    own, others = shape.outlines[numbers, ::SAMPLES]
    shared = own[np.abs(own[:, None] - others).min(axis=1) < 1e-3]
    return complex(shared[0] if len(shared) else shape.centres[numbers].mean())


def _spline(knots: Points) -> Points:
    legs = np.diff(knots)
    lengths = np.maximum(np.abs(legs), 1e-9)
    ways = legs / lengths
    tangents = np.concatenate((ways[:1], (ways[:-1] + ways[1:]) / 2, ways[-1:]))
    terms = np.array([knots[:-1], knots[1:], tangents[:-1] * lengths, tangents[1:] * lengths])
    return np.concatenate((knots[:1], (terms[:, :, None] * _HERMITE[:, None]).sum(axis=0).ravel()))


def lines_of(shape: Shape, route: Route) -> list[tuple[Points, Lengths]]:
    """A route's line: arched over what it hops, and in pieces where it wraps."""
    if shape.top_view and (projection := shape.projection) and route.wraps:
        return [
            (projection(at), sizes * projection.magnification(at))
            for at, sizes in lines_of(shape.top_view, route)
        ]
    points, sizes = line_through(shape, route.tiles, route.crossed)
    cuts = []
    for step in range(len(route.tiles) - 1):
        start, end = (shape.spots[tile] for tile in route.tiles[step : step + 2])
        leg, way = points[1 + step * PER_STEP :][:PER_STEP], end.centre - start.centre
        if step in route.wraps:  # half the way out through one side, and half in at the other
            across = shape.centres[1] - shape.centres[0]
            files = (way / across).real
            way -= across * (files + np.sign(files))
            leg[:] = np.where(_ALONG <= 0.5, start.centre, end.centre - way) + way * _ALONG
            cuts.append(1 + step * PER_STEP + PER_STEP // 2)
        if route.hops:
            aside = way / abs(way) * (1j if (way.real, way.imag) < (0, 0) else -1j)
            leg += aside * start.size * 0.5 * np.sin((step % 2 + _ALONG) * np.pi / 2)
    return list(zip(np.split(points, cuts), np.split(sizes, cuts), strict=True))
