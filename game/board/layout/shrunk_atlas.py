"""The atlas once rings have fallen: the disk, spread outward so that what is left fills it."""

import cmath
import math
from functools import cache
from typing import NamedTuple

import numpy as np

from game.board.tiling import outlines_of
from game.ui.paint import Lengths, Points
from rules.collapse.stages import stage_after
from rules.geometry import Patch

_CROWDING = 0.55  # 0 would make all rings equally deep, and 1 is the disk itself
_TRIED = np.array([0, 0.15, 0.3, 0.45])[:, None]  # places for a piece, on the way to the outline


class AtlasTiles(NamedTuple):
    """In a picture of radius 1."""

    outlines: Points
    centres: Points
    widths: Lengths


@cache
def shrunk_atlas(patch: Patch, falls: int) -> AtlasTiles:
    stage = stage_after(falls)
    bearings = np.sort([cmath.phase(patch.motions[tile](0)) for tile in stage.doomed])
    uneven = np.arange(len(bearings)) * math.tau / len(bearings) - bearings

    def spread(points: Points) -> Points:
        """Outward, and round so that the outermost tiles are evenly spaced."""
        radii, angles = np.tanh(_CROWDING * np.arctanh(np.abs(points))), np.angle(points)
        turns = np.interp(angles, bearings, uneven - uneven.mean(), period=math.tau)
        return np.asarray(radii * np.exp(1j * (angles + turns * np.abs(points) ** 6)))

    outlines, centres = map(spread, outlines_of(patch.motions.values()))
    standing = [tile not in stage.holes for tile in patch.shades]
    scale = 1 / np.abs(outlines[standing]).max()
    around = (outlines - centres[:, None])[:, None, ::4]
    places = (centres[:, None, None] + _TRIED * around).reshape(len(centres), -1)
    room = np.abs(outlines[:, None, ::2] - places[..., None]).min(axis=2)
    best = np.arange(len(centres)), room.argmax(axis=1)
    return AtlasTiles(outlines * scale, places[best] * scale, 2 * room[best] * scale)
