"""A board as it lies on screen. Drawing and picking know nothing else about it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.camera import seen_from
from game.board.ellipse import CIRCLE, Ellipse
from game.board.lens import Lens
from game.ui.paint import Lengths, Numbers, Points
from rules.explainer import Route
from rules.geometry import Tile

SAMPLES = 16  # points along each edge; a power of two, so that it can be thinned evenly
FOOT = 0.36  # from the middle of a piece down to its base, in its widths
_ALONG = np.linspace(0, 1, 9)[1:]


class Frame(NamedTuple):
    """Where a board goes, in pixels."""

    centre: complex
    radius: float  # of the disk
    half_side: float  # of the grid
    badge: float  # a badge's diameter; 0 for none
    drop: int = 0  # how much lower the grid lies, since its corners need the room
    room: complex = 0j  # the width and height that are free below the signs; 0 if only the grid's
    sink: int = 0  # how much lower the middle of that room lies

    @property
    def space(self) -> complex:
        return self.room or self.half_side * (2 + 2j)

    @property
    def ring(self) -> float:
        """The radius on which badges stand."""
        return self.radius + self.badge * 0.72


class Spot(NamedTuple):
    """Where something that stands on a tile is drawn."""

    centre: complex
    size: float  # the width that is free for it


def spots_at(centres: Points, sizes: Lengths) -> Iterator[Spot]:
    """As `map(Spot, ...)`, but quicker: a moving board makes them all anew in every frame."""
    return map(tuple.__new__, repeat(Spot), zip(centres.tolist(), sizes.tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class Shape:
    frame: Frame
    index: Mapping[Tile, int]
    outlines: Points  # a row for each tile, edge by edge from the start of edge 0
    centres: Points
    sizes: Lengths
    bend: float  # 0 for the grid, 1 for the disk, between during the morph
    zoom: float = 1
    heights: Lengths | None = None  # in pixels, where slices are stacked
    # In the table view: the shape as seen from above, and what tilts it.
    plan: "Shape | None" = None
    lens: Lens | None = None

    def through(self, lens: Lens) -> "Shape":
        heights = np.zeros(len(self.sizes)) if self.heights is None else self.heights
        centres, larger = lens.project(self.centres, heights)
        return replace(
            self,
            outlines=lens(self.outlines, heights[:, None]),
            centres=centres,
            sizes=self.sizes * larger,
            heights=heights,
            plan=self,
            lens=lens,
        )

    def seen(self, points: Points) -> Points:
        """Where points of the top-down picture show."""
        return self.lens(points) if self.lens else points

    def standing(self, centre: complex, size: float) -> complex:
        """The middle of a piece of that size whose foot is on a point."""
        return centre - FOOT * 1j * size * self.lens.rise if self.lens else centre

    @cached_property
    def horizon(self) -> Ellipse:
        """The disk's edge or, if that has been moved out of view, as much of it as fits."""
        centre, radius = self.frame.centre, self.frame.radius
        if not self.lens:
            return Ellipse(centre, radius, radius)
        edge = self.lens(centre + radius * CIRCLE)
        low, high = (complex(end(edge.real), end(edge.imag)) for end in (np.min, np.max))
        across, down = min((high - low).real / 2, radius), min((high - low).imag / 2, radius)
        astray = (low + high) / 2 - centre
        astray = complex(
            np.clip(astray.real, across - radius, radius - across),
            np.clip(astray.imag, down - radius, radius - down),
        )
        return Ellipse(centre + astray, across, down + (radius - down) * 0.16)  # the board is thick

    @cached_property
    def spots(self) -> dict[Tile, Spot]:
        return dict(zip(self.index, spots_at(self.centres, self.sizes), strict=True))

    def near_view(self) -> NDArray[np.bool_]:
        """Which tiles may show. Zoom magnifies the disk behind a round window that stays put."""
        reach = self.frame.radius * (2 if self.lens else 1)
        return np.abs(self.centres - self.frame.centre) < reach + 1.5 * self.sizes

    def edge_middle(self, tile: Tile, edge: int) -> complex:
        return complex(self.outlines[self.index[tile], edge * SAMPLES + SAMPLES // 2])

    def path(self, tiles: Sequence[Tile]) -> tuple[Points, Lengths]:
        """A line through the tiles, along geodesics on the disk, and the tile size along it."""
        if self.plan and self.bend == 1:  # a straight line stays one, but a geodesic does not
            points, sizes = self.plan.path(tiles)
            return self.seen(points), sizes * (self.lens.magnification(points) if self.lens else 1)
        return self._path(tiles)

    def _path(self, tiles: Sequence[Tile]) -> tuple[Points, Lengths]:
        spots = [self.spots[tile] for tile in tiles]
        points, sizes = [np.array([spots[0].centre])], [np.array([spots[0].size])]
        for start, end in pairwise(spots):
            points.append(self._leg(start.centre, end.centre))
            sizes.append(start.size + (end.size - start.size) * _ALONG)
        return np.concatenate(points), np.concatenate(sizes)

    def strokes(self, route: Route) -> list[tuple[Points, Lengths]]:
        """A route's line: arched over what it hops, and in pieces where it wraps."""
        if self.plan and self.lens and route.wraps:
            lens = self.lens
            return [
                (lens(at), sizes * lens.magnification(at)) for at, sizes in self.plan.strokes(route)
            ]
        points, sizes = self.path(route.tiles)
        each, cuts = len(_ALONG), []
        for step in range(len(route.tiles) - 1):
            start, end = (self.spots[tile] for tile in route.tiles[step : step + 2])
            leg, way = points[1 + step * each :][:each], end.centre - start.centre
            if step in route.wraps:  # half the way out through one side, and half in at the other
                across = self.centres[1] - self.centres[0]
                files = (way / across).real
                way -= across * (files + np.sign(files))
                leg[:] = np.where(_ALONG <= 0.5, start.centre, end.centre - way) + way * _ALONG
                cuts.append(1 + step * each + each // 2)
            if route.hops:
                aside = way / abs(way) * (1j if (way.real, way.imag) < (0, 0) else -1j)
                leg += aside * start.size * 0.5 * np.sin((step % 2 + _ALONG) * np.pi / 2)
        return list(zip(np.split(points, cuts), np.split(sizes, cuts), strict=True))

    def _leg(self, start: complex, end: complex) -> Points:
        straight = start + (end - start) * _ALONG.astype(np.complex128)
        if self.bend < 1:
            return straight
        origin, unit = self.frame.centre, self.frame.radius * self.zoom * 1.0001
        near, far = (start - origin) / unit, (end - origin) / unit
        ahead = seen_from(near, far)
        length = max(abs(ahead), 1e-9)
        steps = (np.tanh(_ALONG * np.arctanh(length)) * ahead / length).astype(np.complex128)
        return np.asarray(origin + unit * seen_from(-near, steps))

    def tile_at(self, point: complex, occupied: Sequence[Tile] = ()) -> Tile | None:
        """The tile drawn on top at a point. Tiles overlap in the morph, and pieces lie over all."""
        if self.bend == 1 and not self.lens and abs(point - self.frame.centre) > self.frame.radius:
            return None
        for tile in reversed(occupied):
            if (spot := self.spots.get(tile)) and abs(spot.centre - point) < spot.size * 0.35:
                return tile
        return next(iter(self.tiles_at(point)), None)

    def tiles_at(self, point: complex) -> list[Tile]:
        near = np.flatnonzero(np.abs(self.centres - point) < 2 * self.sizes + 2)
        around = self.outlines[near] - point
        winding = np.angle(np.roll(around, -1, axis=1) * around.conj()).sum(axis=1)
        names = list(self.index)
        return [names[number] for number in near[np.abs(winding) > np.pi]]


def thinned(outlines: Points, tolerance: float = 0.3) -> Numbers:
    """For each outline, the stride through its points that stays within `tolerance` pixels."""
    corners = outlines[:, ::SAMPLES]
    chords = corners[:, (1, 2, 3, 0)] - corners
    bulges = (outlines[:, SAMPLES // 2 :: SAMPLES] - corners) * chords.conj()
    sagitta = (np.abs(bulges.imag) / np.maximum(np.abs(chords), 1e-9)).max(axis=1)
    halvings = np.ceil(np.log2(np.maximum(sagitta / tolerance, 1)) / 2).astype(int)
    return np.asarray(np.maximum(SAMPLES >> halvings, 1))
