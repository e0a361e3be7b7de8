"""The line on screen that a route follows."""

from collections.abc import Container, Sequence
from itertools import pairwise

import numpy as np

from game.board.copies import nearest_copy
from game.board.lines import seams_of
from game.board.shape import ARM, SAMPLES, Shape
from game.interaction.seams import beyond_seam
from game.ui.paint import Lengths, Points
from rules.explainer import Route
from rules.geometry import Tile

Lines = list[tuple[Points, Lengths]]  # cut at each seam, and with the tile size at each point

PER_STEP = 2 * ARM  # points from one tile to the next
_ALONG = np.arange(1, PER_STEP + 1) / PER_STEP
_ROUND = np.linspace(0, 1, 2 * ARM + 1)


def lines_through(shape: Shape, tiles: Sequence[Tile], crossed: Container[Tile] = ()) -> Lines:
    """The line through the tiles, which rounds its turns on crossed ones."""
    numbers = [shape.index[tile] for tile in tiles]
    steps, places = np.arange(len(tiles)), np.arange(PER_STEP * (len(tiles) - 1) + 1) / PER_STEP
    points = np.interp(places, steps, shape.centres[numbers])
    sizes = np.interp(places, steps, shape.sizes[numbers])
    entries = {}  # where the line comes in after each seam
    for step, (tile, other) in enumerate(pairwise(tiles) if shape.is_curved else ()):
        out, back, at = _way_out(shape, tile, other), _way_out(shape, other, tile), step * PER_STEP
        points[at : at + PER_STEP + 1] = np.concatenate((out, back[-2::-1]))
        if step and tile in crossed and _turns_on(shape, *tiles[step - 1 : step + 2]):
            before, after = _way_out(shape, tile, tiles[step - 1])[-1] - out[0], out[-1] - out[0]
            turn = out[0] + before * (1 - _ROUND) ** 2 + after * _ROUND**2
            points[at - ARM + 1 : at + ARM + 1] = turn[1:]
        if abs(out[-1] - back[-1]) > sizes[at]:
            entries[at + ARM + 1] = back[-1]
    points.put(list(entries), list(entries.values()))
    return _cut(points, sizes, list(entries))


def _cut(points: Points, sizes: Lengths, cuts: list[int]) -> Lines:
    return list(zip(np.split(points, cuts), np.split(sizes, cuts), strict=True))


def rough_lines(shape: Shape, route: Route) -> list[list[complex]]:
    """Among curved tiles, `lines_through` with few points: a moving board draws many at once."""
    if seams_of(shape.geometry):
        return [points.tolist() for points, _ in lines_of(shape, route)]
    spots, neighbours, tiles = shape.spots, shape.geometry.neighbours, route.tiles
    points = [spots[tiles[0]].centre]
    for step, (tile, other) in enumerate(pairwise(tiles)):
        if other in neighbours[tile]:
            middle = shape.edge_middle(tile, neighbours[tile].index(other))
        else:
            middle = _corner_toward(shape, tile, other)
        if step and tile not in route.landed and _turns_on(shape, *tiles[step - 1 : step + 2]):
            points[-1] = (points[-2] + 2 * points[-1] + middle) / 4
        points += middle, spots[other].centre
    return [points]


def _turns_on(shape: Shape, before: Tile, tile: Tile, after: Tile) -> bool:
    edges = shape.geometry.neighbours[tile]
    return before not in edges or edges[edges.index(before) - 2] != after


def _way_out(shape: Shape, tile: Tile, other: Tile) -> Points:
    """From a tile's centre toward another: along the straight line that joins them, if any."""
    if other in (beside := shape.geometry.neighbours[tile]):
        return np.asarray(shape.arms[shape.index[tile], beside.index(other)])
    ends = shape.spots[tile].centre, _corner_toward(shape, tile, other)
    return np.linspace(*ends, ARM + 1, dtype=np.complex128)


def _corner_toward(shape: Shape, tile: Tile, other: Tile) -> complex:
    """The one that the tiles share, even across a seam, or else the point half-way."""
    numbers, neighbours = [shape.index[tile], shape.index[other]], shape.geometry.neighbours
    own, others = shape.outlines[numbers, ::SAMPLES]
    leads = [bool(beside) and beside in neighbours[other] for beside in neighbours[tile]]
    shared = [
        *own[np.abs(own[:, None] - others).min(axis=1) < 1e-3],
        *(own[edge] for edge in range(4) if leads[edge] and leads[edge - 1]),
    ]
    return complex(shared[0] if shared else shape.centres[numbers].mean())


def as_drawn(shape: Shape, route: Route) -> Route:
    return among_squares(route) if shape.in_rows else route


def among_squares(route: Route) -> Route:
    """There, a zig-zag is drawn as the diagonal that it is."""
    if len(route.tiles) == 2 * len(route.landed) + 1:
        return Route(route.tiles[::2], route.landed)
    return route


def lines_into_copies(shape: Shape, route: Route) -> Lines:
    """`lines_of`, with each step across a seam going on to a copy, and coming in from one."""
    lines = lines_of(shape, route)
    if len(lines) == 1 or not shape.in_rows:
        return lines
    steps = pairwise(as_drawn(shape, route).tiles)
    for cut, (tile, other) in enumerate(s for s in steps if beyond_seam(shape.geometry, *s)):
        lines[cut] = _run_on(shape, *lines[cut], other)
        points, sizes = _run_on(shape, lines[cut + 1][0][::-1], lines[cut + 1][1][::-1], tile)
        lines[cut + 1] = points[::-1], sizes[::-1]
    return lines


def _run_on(shape: Shape, points: Points, sizes: Lengths, tile: Tile) -> tuple[Points, Lengths]:
    copy = nearest_copy(shape, tile, points[-1])
    assert copy
    further = np.linspace(points[-1], copy.centre, ARM + 1)[1:]
    return np.append(points, further), np.append(sizes, np.full(ARM, copy.size))


def lines_of(shape: Shape, route: Route) -> Lines:
    """A route's line: arched over what it hops, and in pieces where it wraps."""
    if shape.is_curved:
        route = as_drawn(shape, route)
        return lines_through(shape, route.tiles, route.crossed)
    if shape.top_view and (projection := shape.projection) and route.wraps:
        return [
            (projection(at), sizes * projection.magnification(at))
            for at, sizes in lines_of(shape.top_view, route)
        ]
    ((points, sizes),), cuts = lines_through(shape, route.tiles), []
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
    return _cut(points, sizes, cuts)
