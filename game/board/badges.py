"""Rim badges: stand-ins, on a ring outside the disk, for tiles that are too small to read."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from game.board.camera import extent
from game.board.shape import Shape, Spot
from game.ui.paint import Lengths, Points
from rules.geometry import Tile

_ANGLES = np.linspace(-math.pi, math.pi, 73)
READABLE = 0.9  # a tile narrower than this share of a badge gets one
_SPACING = 1.08  # from one badge's centre to the next, in diameters
_SLIDE_RATE = 11  # per second; higher is snappier


@dataclass(frozen=True)
class Ellipse:
    """A bearing is a share of the way round it, in radians, so equal steps are equally long."""

    centre: complex
    across: float
    down: float

    def grown(self, by: float) -> "Ellipse":
        return Ellipse(self.centre, self.across + by, self.down + by)

    def _point(self, angles: Lengths) -> Points:
        return np.asarray(
            self.centre + self.across * np.cos(angles) + 1j * self.down * np.sin(angles)
        )

    @cached_property
    def _walked(self) -> Lengths:
        return np.concatenate(([0], np.abs(np.diff(self._point(_ANGLES))).cumsum()))

    @cached_property
    def radius(self) -> float:
        """That of a circle as long."""
        return self.across if self.across == self.down else float(self._walked[-1]) / math.tau

    def _round(self, point: complex) -> complex:
        offset = point - self.centre
        return complex(offset.real / self.across, offset.imag / self.down)

    def reach(self, point: complex) -> float:
        """How far out a point is, where the edge is 1."""
        return abs(self._round(point))

    def bearing(self, point: complex) -> float:
        angle = math.atan2(self._round(point).imag, self._round(point).real)
        if self.across == self.down:
            return angle
        return float(np.interp(angle, _ANGLES, self._walked)) / self.radius - math.pi

    def at(self, bearings: Lengths) -> Points:
        if self.across == self.down:
            return self._point(bearings)
        walked = (bearings + math.pi) % math.tau * self.radius
        return self._point(np.interp(walked, self._walked, _ANGLES))


@lru_cache(maxsize=8)
def horizon_of(shape: Shape) -> Ellipse:
    """The disk's edge or, if that has been moved out of view, as much of it as fits."""
    centre, radius = shape.viewport.centre, shape.viewport.radius
    if not shape.projection:
        return Ellipse(centre, radius, radius)
    low, high = extent(shape.projection(centre + radius * np.exp(1j * _ANGLES)))
    across, down = min((high - low).real / 2, radius), min((high - low).imag / 2, radius)
    astray = (low + high) / 2 - centre
    astray = complex(
        np.clip(astray.real, across - radius, radius - across),
        np.clip(astray.imag, down - radius, radius - down),
    )
    return Ellipse(centre + astray, across, down + (radius - down) * 0.16)  # the board is thick


def spread(bearings: list[float], gap: float) -> list[float]:
    """Angles in the same order round the circle, `gap` apart or more, moved as little as can be.

    `bearings` are sorted and span less than a turn. Neighbours that collide are pooled into a run
    that is centred on what its members want, until no runs collide, across the seam included.
    """
    runs = [(first, 1, bearing) for first, bearing in enumerate(bearings)]  # first, count, start
    at = clear = 0
    while len(runs) > 1 and clear < len(runs):
        following = (at + 1) % len(runs)
        (first, count, start), (_, more, next_start) = runs[at], runs[following]
        fitted = next_start + (0 if following else math.tau) - count * gap
        if fitted >= start:
            at, clear = following, clear + 1
            continue
        runs[at] = first, count + more, (start * count + fitted * more) / (count + more)
        del runs[following]
        at, clear = (at - (1 if following else 2)) % len(runs), 0
    angles = list(bearings)
    for first, count, start in runs:
        for place in range(count):
            angles[(first + place) % len(angles)] = start + place * gap
    return angles


def _ring(shape: Shape) -> Ellipse:
    return horizon_of(shape).grown(shape.viewport.ring - shape.viewport.radius)


@dataclass
class _Badge:
    angle: float
    grown: float = 0  # from 0 to 1


class Badges:
    def __init__(self) -> None:
        self.spots: dict[Tile, Spot] = {}  # as drawn now
        self.moving = False
        self._badges: dict[Tile, _Badge] = {}
        self._wanted: Mapping[Tile, float] = {}
        self._diameter = 0.0

    def retarget(self, shape: Shape, tiles: Iterable[Tile]) -> None:
        """Decide which of `tiles` need a badge in the view that is coming, and where."""
        badge, horizon = shape.viewport.badge, horizon_of(shape)
        least, ring = badge * READABLE, _ring(shape)
        squash = shape.projection.squash**0.5 if shape.projection else 1  # tilted, it is less deep
        small = sorted(
            (horizon.bearing(spot.centre), tile)
            for tile in tiles
            if (spot := shape.spots[tile]).size * squash < least
            or horizon.reach(spot.centre) > 1 - max(least, spot.size * 0.5) / 2 / horizon.across
        )
        gap = min(badge * _SPACING / ring.radius, math.tau / max(1, len(small)))
        angles = spread([bearing for bearing, _ in small], gap)
        self._wanted = {tile: angle for (_, tile), angle in zip(small, angles, strict=True)}
        self._diameter = gap * ring.radius / _SPACING
        self.moving = True

    def advance(self, seconds: float, shape: Shape) -> None:
        if not self._wanted and not self._badges:
            self.moving = False
            return
        pull, growth = 1 - math.exp(-_SLIDE_RATE * seconds), seconds * 5
        self.moving, still_to_go = False, (1 - pull) * shape.viewport.ring
        for tile, angle in self._wanted.items():
            if (badge := self._badges.get(tile)) is None:
                badge = self._badges[tile] = _Badge(angle)
            left = math.remainder(angle - badge.angle, math.tau)
            arrived = abs(left) * still_to_go < 0.4
            badge.angle = angle if arrived else badge.angle + left * pull
            badge.grown = min(1, badge.grown + growth)
            self.moving |= not arrived or badge.grown < 1
        for tile in self._badges.keys() - self._wanted.keys():
            self._badges[tile].grown -= growth * 1.5
            if self._badges[tile].grown <= 0:
                del self._badges[tile]
            self.moving = True
        self.spots = self._laid_out(_ring(shape), self._diameter)

    def _laid_out(self, ring: Ellipse, diameter: float) -> dict[Tile, Spot]:
        """Two that pass each other both shrink, so that badges never overlap even in motion."""
        angles = np.array([badge.angle for badge in self._badges.values()])
        wanted = diameter * np.array([badge.grown for badge in self._badges.values()])
        centres = ring.at(angles)
        room = 2 * np.abs(centres[:, None] - centres) / (wanted[:, None] + wanted + 1e-9)
        np.fill_diagonal(room, 1)
        sizes = wanted * room.min(axis=1, initial=1)
        spots = zip(self._badges, map(Spot, centres.tolist(), sizes.tolist()), strict=True)
        return {tile: spot for tile, spot in spots if spot.size >= 2}

    def tile_at(self, point: complex) -> Tile | None:
        near = (tile for tile, (at, size) in self.spots.items() if abs(at - point) <= size / 2)
        return next(near, None)
