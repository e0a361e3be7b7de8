"""Where the board is looked at from, and gliding from one such place to another."""

from __future__ import annotations

import cmath
import math
from typing import Generic, NamedTuple, TypeVar

from game.board.lens import Pose
from game.ui.paint import Points

Plane = TypeVar("Plane", complex, Points)
MAX_ZOOM = 3
REACH = 0.972  # just past the farthest tile's centre, so the board is never lost
GLIDE_SECONDS = 0.42


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def seen_from(centre: complex, points: Plane) -> Plane:
    """The Möbius motion that brings `centre` to 0 along a diameter."""
    return (points - centre) / (1 - centre.conjugate() * points)


def between(start: complex, end: complex, share: float) -> complex:
    """The point that share of the way along the geodesic."""
    length, bearing = cmath.polar(seen_from(start, end))
    return seen_from(-start, cmath.rect(math.tanh(share * math.atanh(length)), bearing))


class Camera(NamedTuple):
    """Holds where it is rather than a product of motions, so a round trip cannot drift or turn."""

    centre: complex = 0j  # the point of the plane in the middle of the disk
    turn: float = 0  # radians anticlockwise, for the disk alone
    zoom: float = 1
    facing: float = 0  # 0 with White at the bottom, pi with Black

    @property
    def spin(self) -> complex:
        return cmath.exp(1j * (self.turn + self.facing))

    def project(self, points: Plane) -> Plane:
        """Onto a disk of radius 1 with y up. Zoomed in, points may fall outside it."""
        return self.zoom * self.spin * seen_from(self.centre, points)

    def unproject(self, point: complex) -> complex:
        return seen_from(-self.centre, point / self.zoom / self.spin)

    def looking_at(self, centre: complex) -> Camera:
        return self._replace(centre=centre * min(1, REACH / (abs(centre) or 1)))

    def dragged(self, start: complex, end: complex) -> Camera:
        """Moved so that what shows at `start` shows at `end`, both in the projected disk."""
        # At the horizon a pixel is an endless way, so a grip there acts as one further in.
        grip = min(1, 0.85 / max(abs(start), abs(end), 1e-9))
        held, shown = self.unproject(start * grip), end * grip / self.zoom / self.spin
        product, gap = shown * held, held - shown
        return self.looking_at((gap + product * gap.conjugate()) / (1 - abs(product) ** 2))

    def zoomed(self, factor: float) -> Camera:
        return self._replace(zoom=max(1, min(self.zoom * factor, MAX_ZOOM)))

    def toward(self, other: Camera, share: float) -> Camera:
        return Camera(
            between(self.centre, other.centre, share),
            self.turn + math.remainder(other.turn - self.turn, math.tau) * share,
            self.zoom * (other.zoom / self.zoom) ** share,
            self.facing + (other.facing - self.facing) * share,
        )


Place = TypeVar("Place", Camera, Pose)


class Glide(Generic[Place]):
    """A camera or a pose on its way to a target, which may change at any time."""

    def __init__(self, place: Place) -> None:
        self.current: Place = place
        self.target: Place = place
        self._start: Place = place
        self._progress, self._seconds = 1.0, GLIDE_SECONDS
        self._under_way = False

    def to(self, target: Place, seconds: float = GLIDE_SECONDS) -> None:
        if target == self.target:
            return
        # Restarting from rest on every repeat of a held key would stutter.
        self._under_way = self.moving
        self._start, self.target, self._progress, self._seconds = self.current, target, 0, seconds
        if not seconds:
            self.finish()

    def finish(self) -> None:
        self.current, self._progress = self.target, 1

    @property
    def moving(self) -> bool:
        return self._progress < 1

    def advance(self, seconds: float) -> None:
        if not self.moving:
            return
        self._progress += seconds / self._seconds
        if self._progress >= 1:
            self.finish()
        else:
            share = 1 - (1 - self._progress) ** 2 if self._under_way else ease(self._progress)
            self.current = self._start.toward(self.target, share)
