"""A cube blown up into a ball: as a globe that turns, and as an atlas of the whole."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from game.board.arrow_keys import Steps, steps_across_edges
from game.board.camera import Camera, Pose
from game.board.layout.base import CurvedLayout
from game.board.layout.grid import SQUARE_OUTLINE
from game.board.layout.turning import TurningLayout
from game.board.rotation import Rotation, Vectors, across, unit
from game.board.shape import ARM, SPECK, Shape, Viewport, piece_room
from game.ui.paint import Lengths, Points
from rules.geometry import Cube, Tile

_OUTER_LINE = 0.5  # from the ball's middle to the plane of a face's outer line
# From the middle of the globe to its edge. It is more than a real ball shows, so that both armies
# are in view at the start and the tiles near the edge are less thin.
_IN_VIEW = math.radians(108)
_OVERHANG = 1.25  # a piece may be this much wider than its tile is deep
_BEHIND = math.radians(150)  # a tile further round than this would be stretched all round the edge

# The atlas is a square from -1 to 1.
_FILL = 0.985
_ROUNDING = 0.05
_LAST_LINE = 0.955  # how far out the outermost line runs, half a tile from the back of the ball
_PIECES = 0.15, 0.165  # the least width and the greatest, so that they look like one set


class _Ball(NamedTuple):
    """The tiles on a sphere of radius 1, laid out as in a `Shape`."""

    outlines: Vectors
    centres: Vectors
    arms: Vectors


@cache
def _ball(cube: Cube) -> _Ball:
    centres = np.array([cube.centres[tile] for tile in cube.shades], dtype=float)
    ways = 2.0 * np.array([cube.directions[tile] for tile in cube.shades])
    around = np.stack((SQUARE_OUTLINE.real, SQUARE_OUTLINE.imag), axis=-1) @ ways[:, :2]
    arms = ways[:, :, None] * np.linspace(0, 0.5, ARM + 1)[:, None]
    on_cube = centres[:, None] + around, centres, centres[:, None, None] + arms
    return _Ball._make(_blown_up(points, centres.max() - 1) for points in on_cube)


def _blown_up(points: Vectors, outer_line: float) -> Vectors:
    """From the cube to the ball, so that every straight line becomes a true circle.

    Up to a face's outer lines, a coordinate is only scaled. What lies past those is stretched by
    as much as it takes to reach the ball.
    """
    within = points.clip(-outer_line, outer_line)
    fixed, past = within * (_OUTER_LINE / outer_line), points - within
    a, b, c = (past**2).sum(-1), (fixed * past).sum(-1), (fixed**2).sum(-1) - 1
    return np.asarray(fixed + past * ((np.sqrt(b**2 - a * c) - b) / a)[..., None])


def _polar(points: Vectors) -> tuple[Lengths, Points]:
    """How far round the ball each is from its front, in radians, and which way."""
    ways = across(points)
    return np.arccos(points[..., 2].clip(-1, 1)), ways / np.maximum(np.abs(ways), 1e-12)


def _spans(arms: Points) -> Points:
    """Each tile's two lines, from edge to edge."""
    return np.asarray(arms[..., :2, -1] - arms[..., 2:, -1])


def _bearing(spans: Points) -> float:
    """That of a tile's edge 0, judged by both of its lines."""
    return cmath.phase(spans[0] / abs(spans[0]) - 1j * spans[1] / abs(spans[1]))


class GlobeLayout(TurningLayout):
    """What is on the far side lies along the edge, and has no size."""

    name = "globe"
    caption = "The globe"
    shows = Cube
    geometry: Cube
    movable = arrows_cross_edges = True

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        def seen(points: Vectors) -> Points:
            angles, ways = _polar(camera.attitude(points))
            out = np.sin(np.minimum(angles / _in_view(camera), 1) * (math.pi / 2))
            return np.asarray(viewport.centre + (viewport.radius * camera.spin * out * ways).conj())

        ball = _ball(self.geometry)
        outlines, centres, arms = map(seen, ball)
        angles = _polar(camera.attitude(ball.centres))[0]
        outlines[angles > _BEHIND] = centres[angles > _BEHIND, None]
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            outlines,
            centres,
            np.where(angles > _BEHIND, SPECK, piece_room(_spans(arms), _OVERHANG)),
            bend=1,
            radius=viewport.radius,
            exact_arms=arms,
            bulge=1,
        )

    def turned_to(self, camera: Camera, tiles: Sequence[Tile]) -> Camera:
        """By the shortest way, and then upright, so that a held arrow key keeps to one line."""
        ball, first, last = _ball(self.geometry), self.index[tiles[0]], self.index[tiles[-1]]
        angle, way = _polar(camera.attitude(unit(ball.centres[first] + 1.5 * ball.centres[last])))
        attitude = camera.attitude.then(Rotation.rolling(complex(-angle * way)))
        askew = math.remainder(_bearing(_spans(across(attitude(ball.arms[last])))), math.pi / 2)
        return camera._replace(attitude=attitude.then(Rotation.spinning(-askew)))

    def dragged(self, camera: Camera, start: complex, end: complex) -> Camera:
        way = (end - start) / camera.spin * _in_view(camera) / (math.pi / 2)
        return camera._replace(attitude=camera.attitude.then(Rotation.rolling(way)))

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        """By how the tile lies once it is in front."""
        camera = self.turned_to(shape.camera, [tile])
        arms = across(camera.attitude(_ball(self.geometry).arms[self.index[tile]])) * camera.spin
        return steps_across_edges(self.geometry, tile, _bearing(_spans(arms)), Pose())


def _in_view(camera: Camera) -> float:
    """Zooming in brings the edge nearer, as coming closer to a ball does."""
    return _IN_VIEW / math.sqrt(camera.zoom)


def _spaced(angles: Lengths) -> Lengths:
    """How far out the atlas draws them: in even rows, but for the back's long ones."""
    return np.sin(0.27 * (angles + 0.04 * np.sin(4 * angles) - 0.03 * np.sin(2 * angles)))


@cache
def _atlas(cube: Cube) -> tuple[Points, Points, Points, Lengths]:
    """The front of the ball is in the middle, and its back is drawn out into the four corners.

    Four tiles meet at the very back, so no tile and no line has to be cut.
    """
    ball = _ball(cube)
    last_line = _polar(ball.arms[..., -1, :])[0].max()
    rim, homes = last_line + (math.pi - last_line) / 4, _polar(ball.centres)[1]

    def placed(points: Vectors) -> Points:
        angles, ways = _polar(points)
        out = _LAST_LINE * _spaced(angles) / _spaced(last_line)
        power = 2 + 4.5 * out**2  # of the rounded square that a circle round the front becomes
        norm = (np.abs(ways.real) ** power + np.abs(ways.imag) ** power) ** (1 / power)
        inner = out * ways / np.maximum(norm, SPECK)
        # Past the last line, the edges of those four tiles run along the rim to their corners.
        corners = math.sqrt(2) * homes.reshape(-1, *[1] * (ways.ndim - 1))
        along_rim = ways + (corners - ways) * (angles - rim) / (math.pi - rim)
        return np.where(angles < rim - 0.01, inner, along_rim)

    outlines, centres, arms = map(placed, ball)
    return outlines, centres, arms, piece_room(_spans(arms), _OVERHANG)


class SphereAtlasLayout(CurvedLayout):
    name = "atlas"
    shows = Cube
    geometry: Cube
    arrows_cross_edges = True

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        spin, (*points, widths) = cmath.exp(1j * camera.facing), _atlas(self.geometry)
        half = viewport.outer * _FILL / (abs(spin.real) + abs(spin.imag))
        outlines, centres, arms = (viewport.centre + (half * spin * at).conj() for at in points)
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            outlines,
            centres,
            half * widths,
            bend=1,
            radius=viewport.outer,
            rounding=_ROUNDING,
            piece_sizes=(half * _PIECES[0], half * _PIECES[1]),
            exact_arms=arms,
        )

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        bearing = _bearing(_spans(_atlas(self.geometry)[2][self.index[tile]]))
        return steps_across_edges(self.geometry, tile, bearing + shape.camera.facing, pose)
