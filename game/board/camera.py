"""Where a board is seen from: a camera over the disk, a pose at the table, and their glides."""

from __future__ import annotations

import cmath
import math
from copy import copy
from typing import Generic, NamedTuple, TypeVar

from game.board.rotation import Rotation
from game.ui.paint import HALF_PIXEL, Lengths, Points

Plane = TypeVar("Plane", complex, Points)
MAX_ZOOM = 3
REACH = 0.972  # just past the farthest tile's centre, so the board is never lost
PITCHES = math.radians(10), math.radians(75)
NEAREST = 5
_DISTANCE = 6  # from the eye to the middle of the board, in radii of the disk
GLIDE_SECONDS = 0.42


def seen_from(centre: complex, points: Plane) -> Plane:
    """The Möbius motion that brings `centre` to 0 along a diameter."""
    return (points - centre) / (1 - centre.conjugate() * points)


def between(start: complex, end: complex, share: float) -> complex:
    """The point that share of the way along the geodesic."""
    length, bearing = cmath.polar(seen_from(start, end))
    return seen_from(-start, cmath.rect(math.tanh(share * math.atanh(length)), bearing))


def extent(points: Points) -> tuple[complex, complex]:
    """The least and the greatest corner of the upright box round them."""
    xs, ys = points.real, points.imag
    return complex(xs.min(), ys.min()), complex(xs.max(), ys.max())


class Camera(NamedTuple):
    """Holds where it is rather than a product of motions, so a round trip cannot drift or turn."""

    centre: complex = 0j  # the point of the plane in the middle of the disk
    turn: float = 0  # radians anticlockwise, for the disk alone
    zoom: float = 1
    facing: float = 0  # 0 with White at the bottom, pi with Black
    offset: complex = 0j  # of the middle of a zoomed picture from the middle of the disk
    attitude: Rotation = Rotation()  # of a globe
    slide: complex = 0j  # how far a joined board has slid along its surface

    @property
    def spin(self) -> complex:
        return cmath.exp(1j * (self.turn + self.facing))

    def magnify(self, points: Plane) -> Plane:
        """The second half of `project`, for points that are already seen from the centre."""
        return self.zoom * self.spin * (points - self.offset)

    def project(self, points: Plane) -> Plane:
        """Onto a disk of radius 1 with y up. Zoomed in, points may fall outside it."""
        return self.magnify(seen_from(self.centre, points))

    def on_screen(self, mirrored: Points, centre: complex, radius: float) -> Points:
        """`project` to pixels as one Möbius map, for speed. It takes the points' conjugates."""
        eye, offset = self.centre.conjugate(), self.offset.conjugate()
        scale = radius * self.zoom * self.spin.conjugate()
        shift = centre - scale * offset
        points, divisors = mirrored * (scale - shift * self.centre), mirrored * -self.centre
        points += shift - scale * eye
        divisors += 1
        points /= divisors
        return points

    def unproject(self, point: complex) -> complex:
        return seen_from(-self.centre, point / self.zoom / self.spin + self.offset)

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
            self.offset + (other.offset - self.offset) * share,
            self.attitude.toward(other.attitude, share),
            self.slide + (other.slide - self.slide) * share,
        )


class Pose(NamedTuple):
    """Where the player stands."""

    tilt: float = 0  # 0 for the top-down view, 1 for the table, between while it changes
    pitch: float = math.radians(50)  # from straight down
    orbit: float = 0  # radians anticlockwise
    closeness: float = 1  # at 1, the board fills its area
    pan: complex = 0j  # in radii of the disk

    def orbited(self, orbit: float, pitch: float) -> Pose:
        pitch = max(PITCHES[0], min(self.pitch + pitch, PITCHES[1]))
        return self._replace(orbit=self.orbit + orbit, pitch=pitch)

    def panned(self, by: complex) -> Pose:
        """No further than keeps some of the board in view."""
        pan = self.pan + by
        return self._replace(pan=pan * min(1, self.closeness * 0.95 / (abs(pan) or 1)))

    def zoomed(self, factor: float) -> Pose:
        closeness = max(0.6, min(self.closeness * factor, NEAREST))
        return self._replace(closeness=closeness, pan=self.pan * closeness / self.closeness)

    def toward(self, other: Pose, share: float) -> Pose:
        return Pose(
            self.tilt + (other.tilt - self.tilt) * share,
            self.pitch + (other.pitch - self.pitch) * share,
            self.orbit + math.remainder(other.orbit - self.orbit, math.tau) * share,
            self.closeness + (other.closeness - self.closeness) * share,
            self.pan + (other.pan - self.pan) * share,
        )


class Fit(NamedTuple):
    scale: float = 1
    middle: complex = 0j  # of the board's picture, before it is scaled

    def toward(self, other: Fit, share: float) -> Fit:
        return Fit(
            self.scale + (other.scale - self.scale) * share,
            self.middle + (other.middle - self.middle) * share,
        )


class Projection:
    """From pixels of the top-down picture, and heights above it, to pixels on screen."""

    def __init__(self, pose: Pose, centre: complex, radius: float, fit: Fit) -> None:
        self.tilt, self._centre, self._distance = pose.tilt, centre, _DISTANCE * radius
        self._spin = cmath.exp(-1j * math.remainder(pose.orbit, math.tau) * pose.tilt)
        self.squash, self.rise = math.cos(pose.pitch * pose.tilt), math.sin(pose.pitch * pose.tilt)
        self._scale = 1 + (fit.scale * pose.closeness - 1) * pose.tilt
        self._origin = centre + pose.tilt * (pose.pan * radius - fit.middle * self._scale)

    def project(self, points: Points, heights: Lengths | float) -> tuple[Points, Lengths]:
        """Where they show, and how much larger things look there."""
        turned = (points - self._centre) * self._spin
        eye = self._distance - heights * self.squash
        larger = self._scale * self._distance / (eye - turned.imag * self.rise)
        turned.real *= larger
        turned.imag = (turned.imag * self.squash - heights * self.rise) * larger
        return turned + self._origin, larger

    def __call__(self, points: Points, heights: Lengths | float = 0) -> Points:
        return self.project(points, heights)[0]

    def magnification(self, points: Points, heights: Lengths | float = 0) -> Lengths:
        return self.project(points, heights)[1]

    def doubled(self, corner: complex) -> Projection:
        """For drawing what lies beyond that pixel at twice the size."""
        twin = copy(self)
        twin._scale, twin._origin = 2 * self._scale, 2 * (self._origin - corner) + HALF_PIXEL
        return twin


def fitted(
    pose: Pose, centre: complex, radius: float, bounds: Points, heights: Lengths, room: complex
) -> Fit:
    """What makes those points fill a space `room` wide and high, from this pose's angle."""
    projection = Projection(pose._replace(closeness=1, pan=0j), centre, radius, Fit())
    low, high = extent(projection(bounds, heights) - centre)
    return Fit(min(room.real / (high - low).real, room.imag / (high - low).imag), (low + high) / 2)


Place = TypeVar("Place", Camera, Pose)


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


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
