"""The hyperbolic plane as the unit disk of complex numbers, and its {4,5} tiling."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass

STEP = 2 * math.acosh(math.cos(math.pi / 5) / math.sin(math.pi / 4))  # centre to next centre
CORNER = math.acosh(1 / math.tan(math.pi / 5))  # centre to corner


@dataclass(frozen=True, slots=True)
class Motion:
    """A rigid motion, z -> (az + b) / (b*z + a*). It never mirrors, so left stays left."""

    a: complex = 1
    b: complex = 0

    @staticmethod
    def turn(angle: float) -> Motion:
        return Motion(cmath.exp(0.5j * angle))

    @staticmethod
    def advance(length: float) -> Motion:
        """Slide along the real axis."""
        return Motion(math.cosh(length / 2), math.sinh(length / 2))

    def __call__(self, point: complex) -> complex:
        return (self.a * point + self.b) / (self.b.conjugate() * point + self.a.conjugate())

    def __matmul__(self, first: Motion) -> Motion:
        return Motion(
            self.a * first.a + self.b * first.b.conjugate(),
            self.a * first.b + self.b * first.a.conjugate(),
        )


# A tile is the motion that carries the model tile onto it. The model tile is centred on 0, with
# edge 0 to the right, and its edges and corners are numbered anticlockwise.
ACROSS_EDGE = tuple(Motion.turn(edge * math.pi / 2) @ Motion.advance(STEP) for edge in range(4))
CORNERS = tuple(cmath.rect(math.tanh(CORNER / 2), (edge - 0.5) * math.pi / 2) for edge in range(4))


def distance(one: complex, other: complex) -> float:
    return 2 * math.atanh(abs((one - other) / (1 - other.conjugate() * one)))


def point_key(point: complex) -> tuple[int, int]:
    """A key that is equal for one point reached two ways, despite rounding."""
    return round(point.real * 1e5), round(point.imag * 1e5)


def rings(centre: Motion, steps: int) -> list[list[Motion]]:
    """The tiles 0, 1, ... `steps` edge steps away from the tile `centre`."""
    found = [[centre]]
    seen = {point_key(centre(0))}
    for _ in range(steps):
        ring = []
        for tile in found[-1]:
            for crossing in ACROSS_EDGE:
                neighbour = tile @ crossing
                if (key := point_key(neighbour(0))) not in seen:
                    seen.add(key)
                    ring.append(neighbour)
        found.append(ring)
    return found
