"""The line on screen that a route follows."""

from collections.abc import Container, Sequence
from itertools import pairwise

import numpy as np

from game.board.shape import ARM, SAMPLES, Shape
from game.ui.paint import Lengths, Points
from rules.explainer import Route
from rules.geometry import Tile

PER_STEP = 2 * ARM  # points from one tile to the next
_ALONG = np.arange(1, PER_STEP + 1) / PER_STEP
_TURN = ARM  # points before and after a crossing, between which a route rounds it
_ROUND = np.linspace(0, 1, 2 * _TURN + 1)


def line_through(
    shape: Shape, tiles: Sequence[Tile], crossed: Container[Tile] = ()
) -> tuple[Points, Lengths]:
    """A line through the tiles, and the tile size along it. It rounds its turns on crossed ones."""
    numbers = [shape.index[tile] for tile in tiles]
    steps, places = np.arange(len(tiles)), np.arange(PER_STEP * (len(tiles) - 1) + 1) / PER_STEP
    centres, sizes = shape.centres[numbers], np.interp(places, steps, shape.sizes[numbers])
    if not shape.is_curved or len(tiles) < 2:
        return np.interp(places, steps, centres), sizes
    legs = [_leg(shape, *pair) for pair in pairwise(tiles)]
    points = np.concatenate([legs[0][:1], *(leg[1:] for leg in legs)])
    for step, tile in enumerate(tiles[1:-1], start=1):
        if tile in crossed and _turns_on(shape, *tiles[step - 1 : step + 2]):
            turn = points[step * PER_STEP - _TURN : step * PER_STEP + _TURN + 1]
            before, corner, after = turn[::_TURN]
            turn[:] = corner + (before - corner) * (1 - _ROUND) ** 2 + (after - corner) * _ROUND**2
    return points, sizes


def rough_line(shape: Shape, route: Route) -> list[complex]:
    """Among curved tiles, `line_through` with few points: a moving board draws many at once."""
    spots, neighbours, tiles = shape.spots, shape.geometry.neighbours, route.tiles
    points = [spots[tiles[0]].centre]
    for step, (tile, other) in enumerate(pairwise(tiles)):
        if other in neighbours[tile]:
            middle = shape.edge_middle(tile, neighbours[tile].index(other))
        else:
            middle = complex(_leg(shape, tile, other)[ARM])
        if step and tile not in route.landed and _turns_on(shape, *tiles[step - 1 : step + 2]):
            points[-1] = (points[-2] + 2 * points[-1] + middle) / 4
        points += middle, spots[other].centre
    return points


def _turns_on(shape: Shape, before: Tile, tile: Tile, after: Tile) -> bool:
    edges = shape.geometry.neighbours[tile]
    return before not in edges or edges[edges.index(before) - 2] != after


def _leg(shape: Shape, tile: Tile, other: Tile) -> Points:
    """Along the straight line between two tiles, or else by their shared corner, or else direct."""
    numbers, neighbours = [shape.index[tile], shape.index[other]], shape.geometry.neighbours
    if other in neighbours[tile]:
        out = shape.arms[numbers[0], neighbours[tile].index(other)]
        return np.concatenate((out, shape.arms[numbers[1], neighbours[other].index(tile), -2::-1]))
    (start, end), (own, others) = shape.centres[numbers], shape.outlines[numbers, ::SAMPLES]
    shared = own[np.abs(own[:, None] - others).min(axis=1) < 1e-3]
    middle = shared[0] if len(shared) else (start + end) / 2
    return np.asarray(np.interp(np.append(0, _ALONG), (0, 0.5, 1), np.array((start, middle, end))))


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
