"""The table view's camera, which looks at a board's top-down picture in perspective."""

from __future__ import annotations

import cmath
import math
from copy import copy
from typing import NamedTuple

import numpy as np

from game.ui.paint import HALF_PIXEL, Lengths, Points

PITCHES = math.radians(10), math.radians(75)
NEAREST = 5
_DISTANCE = 6  # from the eye to the middle of the board, in radii of the disk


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

    def __init__(
        self, pose: Pose, centre: complex, radius: float, fit: Fit, drop: float = 0
    ) -> None:
        """`drop` is how far below `centre` the middle of the free space lies."""
        self.tilt, self._centre, self._distance = pose.tilt, centre, _DISTANCE * radius
        self._spin = cmath.exp(-1j * math.remainder(pose.orbit, math.tau) * pose.tilt)
        self.squash, self.rise = math.cos(pose.pitch * pose.tilt), math.sin(pose.pitch * pose.tilt)
        self._scale = 1 + (fit.scale * pose.closeness - 1) * pose.tilt
        self._origin = centre + pose.tilt * (
            pose.pan * radius + drop * 1j - fit.middle * self._scale
        )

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
    seen = (
        Projection(pose._replace(closeness=1, pan=0j), centre, radius, Fit())(bounds, heights)
        - centre
    )
    low, high = (complex(end(seen.real), end(seen.imag)) for end in (np.min, np.max))
    return Fit(min(room.real / (high - low).real, room.imag / (high - low).imag), (low + high) / 2)
