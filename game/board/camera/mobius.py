"""The camera over a board, which moves on the disk by Möbius maps."""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple, TypeVar

from game.ui.paint import Points

Plane = TypeVar("Plane", complex, Points)
MAX_ZOOM = 3
REACH = 0.972  # just past the farthest tile's centre, so the board is never lost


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
    offset: complex = 0j  # of the middle of a zoomed picture from the middle of the disk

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
        )
