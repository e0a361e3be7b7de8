"""Writes the atlas's table: `python -m tests.tools.solve_atlas`. It needs the `tools` extra.

The tiles keep their shared corners and edges, so the picture has the patch's own neighbours. The
corners, the middles of the edges and two points in each tile move until every tile has room for a
piece and for its name, with corners as near to the disk's 72 degrees as that allows.
"""

import json
import math
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from rules.hyperbolic import CORNERS, STEP, Motion, rings

TABLE = Path(__file__).parents[2] / "game/board/layout/atlas.json"
# Lengths are in radii of the whole picture.
PIECE_ROOM = np.array([0.115, 0.095, 0.07, 0.055, 0.051])  # the radius wanted, ring by ring
NAME_ROOM = 0.028
GAP_SLOPE = 0.08  # how far each side of a gap in the rim leans away from the other
NECK = 0.06  # the least width of a tile, so that each of its edges can be seen
ALONG = np.arange(8) / 8
FACING = np.r_[24:16:-1, 0, 31:24:-1]  # across the tile from each point of edges 0 and 1

RINGS = rings(Motion(), 4)
TILES = [tile for ring in RINGS for tile in ring]
WANTED = np.repeat(PIECE_ROOM, [len(ring) for ring in RINGS])
CENTRES = np.array([tile(0) for tile in TILES], dtype=complex)
DISK_CORNERS = np.array([[tile(corner) for corner in CORNERS] for tile in TILES])
DISK_MIDDLES = np.array([[tile(math.tanh(STEP / 4) * 1j**e) for e in range(4)] for tile in TILES])
IS_RIM = (np.abs(DISK_MIDDLES[..., None] - DISK_MIDDLES.ravel()) < 1e-6).sum(axis=2) == 1
# The picture has the square's eight symmetries, so one eighth of it is all that is solved.
EIGHTH = (np.angle(CENTRES.round(9) + 0j) >= 0) & (np.angle(CENTRES) < math.pi / 4 + 1e-6)


class Symmetric:
    """Points that move together with their mirror images. `free` is one of each family."""

    def __init__(self, points):
        turns = 1j ** np.arange(4)
        images = np.stack([side * turn for side in (points, points.conj()) for turn in turns], -1)
        in_eighth = (images.imag > -1e-9) & (images.real > images.imag - 1e-9)
        chosen = (images * in_eighth).sum(axis=-1) / in_eighth.sum(axis=-1)
        self.free, self._family = np.unique(chosen.round(7), return_inverse=True)
        shares = in_eighth / in_eighth.sum(axis=-1, keepdims=True)
        self._turned, self._mirrored = shares[..., :4] @ turns.conj(), shares[..., 4:] @ turns

    def placed(self, free):
        own = free[self._family].reshape(self._turned.shape)
        return own * self._turned + own.conj() * self._mirrored


GROUPS = [Symmetric(points) for points in (DISK_CORNERS, DISK_MIDDLES, CENTRES, CENTRES)]


def unpacked(unknowns):
    """The corners, the middles of the edges, and where the pieces and the names go."""
    ends = np.cumsum([len(group.free) for group in GROUPS])[:-1]
    parts = np.split(np.ascontiguousarray(unknowns).view(complex), ends)
    return [group.placed(part) for group, part in zip(GROUPS, parts, strict=True)]


def outlines_of(corners, middles):
    start, middle, end = corners[..., None], middles[..., None], np.roll(corners, -1, 1)[..., None]
    bow = middle - (start + end) / 2
    return (start + (end - start) * ALONG + 4 * bow * ALONG * (1 - ALONG)).reshape(len(corners), -1)


def bows(corners, middles):
    """How far each edge's middle is from that of its chord, along it and across, in chords."""
    following = np.roll(corners, -1, 1)
    return (middles - (corners + following) / 2) / (following - corners)


WANTED_BOWS = (
    0.7 * bows(DISK_CORNERS, DISK_MIDDLES)[EIGHTH].imag
)  # a little flatter than the disk's


def clearances(corners, middles, points):
    """From a point in each tile to each of its edges. They are negative if it has strayed out."""
    chords = np.roll(corners, -1, 1) - corners
    place = (points[:, None] - corners) / chords
    along = np.clip(place.real, 0, 1)
    return np.abs(chords) * (place.imag - 4 * bows(corners, middles).imag * along * (1 - along))


def faults(unknowns, growth):
    """Each fault with its weight, for the solver to bring near to nothing."""
    corners, middles, pieces, names = (each[EIGHTH] for each in unpacked(unknowns))
    outlines, room = outlines_of(corners, middles), WANTED[EIGHTH] * growth
    legs = np.roll(outlines, -1, 1) - outlines
    angles = math.pi - np.angle(legs / np.roll(legs, 1, 1))[:, :: len(ALONG)]
    unlike_disk = bows(corners, middles) - 1j * WANTED_BOWS
    rim = np.repeat(IS_RIM[EIGHTH], len(ALONG), 1)
    onward = (legs / outlines * np.abs(outlines))[rim]
    apart = np.abs(names - pieces) - (room + 0.8 * NAME_ROOM * growth)
    apart[0] = 0  # symmetry holds both points of the middle tile at its centre
    cramped = np.maximum(1 - clearances(corners, middles, pieces) / room[:, None], 0)
    necks = np.abs(outlines[:, : len(ALONG) * 2] - outlines[:, FACING])
    weighted = (
        (1.5, np.maximum(NECK * growth - necks, 0)),
        (0.3, cramped * (PIECE_ROOM[-1] / WANTED[EIGHTH, None]) ** 2),
        (4, np.maximum(NAME_ROOM * growth - clearances(corners, middles, names), 0)),
        (4, np.minimum(apart, 0)),
        (0.05, apart),
        (0.3, np.maximum(clearances(corners, middles, pieces).min(axis=1) - 1.25 * room, 0)),
        (0.25, np.abs(pieces - outlines.mean(axis=1))),
        (10, np.maximum(np.abs(outlines) - 1, 0)),
        (0.3, 1 - np.abs(outlines[IS_RIM[EIGHTH].any(axis=1)]).max(axis=1)),
        (20, np.maximum(GAP_SLOPE * np.abs(onward.real) - onward.imag, 0)),
        (0.008, angles - math.tau / 5),
        (0.1, np.maximum(0.6 - angles, 0) + np.maximum(angles - 2.0, 0)),
        (0.35, unlike_disk.imag),
        (1, unlike_disk.real),
    )
    return np.concatenate([weight * each.ravel() for weight, each in weighted])


def first_guess():
    """The disk, with its rim magnified."""

    def spread(points):
        depth = np.arctanh(np.abs(points)) / np.arctanh(np.abs(DISK_CORNERS).max())
        return depth * np.exp(1j * np.angle(points))

    corners, middles, centres, _ = (spread(group.free) for group in GROUPS)
    return np.concatenate((corners, middles, centres, centres * 1.03)).view(float)


def solve():
    unknowns = first_guess()
    for growth in (0.5, 0.8, 1):
        unknowns = least_squares(faults, unknowns, args=(growth,), method="lm", max_nfev=90).x
    corners, middles, pieces, _ = unpacked(unknowns)
    reach = np.abs(outlines_of(corners, middles)).max()
    return corners / reach, middles / reach, pieces / reach


def main():
    corners, middles, pieces = solve()
    widths = 2 * clearances(corners, middles, pieces).min(axis=1)
    print(f"In 750 px, the tiles hold circles of {375 * widths.min():.1f} px and more.")

    def written(points):
        return np.stack((points.real, points.imag), -1).round(4).tolist()

    columns = {"disk": CENTRES, "corners": corners, "middles": middles, "piece": pieces}
    rows = (
        json.dumps({key: written(each[n]) for key, each in columns.items()} | {"width": width})
        for n, width in enumerate(widths.round(4).tolist())
    )
    TABLE.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
