"""The outlines of tiles in the hyperbolic plane, and which tile draws which edge."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.camera import between
from game.board.lines import rims
from game.board.shape import ARM, SAMPLES, Shape
from game.ui.paint import Lengths, Numbers, Points
from rules.geometry import Patch, Tile
from rules.hyperbolic import CORNERS, STEP, Motion, point_key

_INRADIUS = math.tanh(STEP / 4)  # of the model tile, in the disk's own measure
_MODEL_OUTLINE = np.array(
    [
        between(CORNERS[edge], CORNERS[(edge + 1) % 4], step / SAMPLES)
        for edge in range(4)
        for step in range(SAMPLES)
    ]
)
_MODEL_ARMS = np.outer(1j ** np.arange(4), np.tanh(np.linspace(0, STEP / 4, ARM + 1)))


def on_each(motions: Iterable[Motion], points: Points) -> Points:
    """Points of the model tile, with a row for each tile."""
    a, b = np.array([(each.a, each.b) for each in motions], dtype=complex).T[:, :, None]
    return np.asarray((a * points + b) / (b.conj() * points + a.conj()))


def outlines_of(motions: Iterable[Motion]) -> tuple[Points, Points]:
    """The outlines and centres of tiles, in the plane."""
    points = on_each(motions, np.append(_MODEL_OUTLINE, 0))
    return points[:, :-1], points[:, -1]


def arms_of(motions: Iterable[Motion]) -> Points:
    """By tile and edge, the geodesic from the centre to the edge's middle, in the plane."""
    return on_each(motions, _MODEL_ARMS.ravel()).reshape(-1, *_MODEL_ARMS.shape)


def incircles(centres: Points) -> tuple[Points, Lengths]:
    """The middle and width of the largest circle in each tile: the disk shows it off-centre."""
    squared = np.abs(centres) ** 2
    shrink = 1 - _INRADIUS**2 * squared
    return centres * (1 - _INRADIUS**2) / shrink, 2 * _INRADIUS * (1 - squared) / shrink


def own_edges(outlines: Points, skipped: Iterable[complex] = ()) -> tuple[Numbers, Numbers]:
    """Share the edges out so that each is drawn once, for tiles listed from the centre outward.

    Gives each outline's indices from its first own edge round to the same point, and how many
    edges in a row are its own. Edges whose middles are in `skipped` go to no tile.
    """
    drawn = set(map(point_key, skipped))
    firsts, counts = [], []
    for middles in outlines[:, SAMPLES // 2 :: SAMPLES].tolist():
        edges = [point_key(middle) for middle in middles]
        fresh = [edge not in drawn for edge in edges]
        drawn.update(edges)
        first = next((edge for edge in range(4) if fresh[edge] and not fresh[edge - 1]), 0)
        firsts.append(first)
        counts.append(max((step + 1 for step in range(4) if fresh[(first + step) % 4]), default=0))
    along = np.array(firsts)[:, None] * SAMPLES + np.arange(4 * SAMPLES + 1)
    return along % (4 * SAMPLES), np.array(counts)


class Edges(NamedTuple):
    """The edges of a patch, as indices into its tiles and their outlines."""

    own: Numbers  # `own_edges`, in the order of the tiles, with the rim left out
    own_counts: Numbers
    standing: NDArray[np.bool_]  # by tile


def rim_points(shape: Shape, holes: frozenset[Tile], stride: int) -> list[Points]:
    """A loop on screen for each rim of what stands."""
    edges, index = shape.outlines.reshape(-1, SAMPLES), shape.index
    return [
        edges[[4 * index[tile] + edge for tile, edge in rim], ::stride].ravel()
        for rim in rims(shape.geometry, holes)
    ]


@lru_cache(maxsize=16)
def edges_of(patch: Patch, holes: frozenset[Tile]) -> Edges:
    outlines, centres = outlines_of(patch.motions.values())
    standing = np.array([tile not in holes for tile in patch.shades])
    outward = np.lexsort((np.abs(centres), ~standing))
    is_rim = [[not each or each in holes for each in patch.neighbours[t]] for t in patch.shades]
    rim_middles = outlines[:, SAMPLES // 2 :: SAMPLES][np.array(is_rim)]
    own, counts = own_edges(outlines[outward], rim_middles.tolist())
    back = np.argsort(outward)
    return Edges(own[back], counts[back] * standing, standing)
