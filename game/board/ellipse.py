"""The disk's edge as it shows on screen: a circle from above, and an ellipse at the table."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.ui.paint import Lengths, Points

_ANGLES = np.linspace(-math.pi, math.pi, 73)
CIRCLE: Points = np.exp(1j * _ANGLES[:-1])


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
