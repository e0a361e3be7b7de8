"""Rotations in space, where x is to the right, y is up and z is toward the player."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float64]  # x, y and z lie along the last axis


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def across(vectors: Vectors) -> NDArray[np.complex128]:
    """x + iy, which is what the player sees of them."""
    return np.asarray(vectors[..., 0] + 1j * vectors[..., 1])


class Rotation(NamedTuple):
    """A unit quaternion."""

    w: float = 1
    x: float = 0
    y: float = 0
    z: float = 0

    @classmethod
    def rolling(cls, way: complex) -> Rotation:
        """It carries the front of a ball that way, by that many radians."""
        axis = way * 1j * math.sin(abs(way) / 2) / (abs(way) or 1)
        return cls(math.cos(abs(way) / 2), axis.real, axis.imag, 0)

    @classmethod
    def spinning(cls, angle: float) -> Rotation:
        """Anticlockwise, as the player sees it."""
        return cls(math.cos(angle / 2), 0, 0, math.sin(angle / 2))

    def then(self, other: Rotation) -> Rotation:
        (a, b, c, d), (w, x, y, z) = other, self
        return Rotation(
            a * w - b * x - c * y - d * z,
            a * x + b * w + c * z - d * y,
            a * y - b * z + c * w + d * x,
            a * z + b * y - c * x + d * w,
        )

    def toward(self, other: Rotation, share: float) -> Rotation:
        """By the shortest way."""
        if other == self:
            return self
        nearer = math.copysign(share, np.dot(self, other))  # a quaternion and its negative agree
        return Rotation(*unit(np.multiply(self, 1 - share) + np.multiply(other, nearer)).tolist())

    def __call__(self, vectors: Vectors) -> Vectors:
        w, x, y, z = self
        cross = np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]])
        return np.asarray(vectors @ (np.eye(3) + 2 * w * cross + 2 * cross @ cross))
