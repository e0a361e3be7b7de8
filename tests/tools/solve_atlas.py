"""Writes the atlas's table: `python -m tests.tools.solve_atlas`.

The tiles keep their shared corners and edges, so the picture has the patch's own neighbours. The
corners, the middles of the edges and the centres move until the tiles fill a square, each has four
plain sides and room for a piece, and the straight lines bend little and cross squarely.
"""

import cmath
import json
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rules.hyperbolic import CORNERS, STEP, Motion, rings

TABLE = Path(__file__).parents[2] / "game/board/layout/atlas.json"


class Goal(NamedTuple):
    """Lengths are in half sides of the whole picture."""

    upward: str  # what the middle tile turns to the top: a "corner" or an "edge"
    sides: tuple[float, ...]  # of the square whose area a tile should have, ring by ring
    room: float  # the width of a piece's place

    @property
    def upright(self):
        return cmath.exp(0.25j * math.pi) if self.upward == "corner" else 1


GOALS = (
    Goal("corner", (0.3, 0.27, 0.23, 0.19, 0.15), 0.141),
    Goal("edge", (0.3, 0.27, 0.23, 0.19, 0.15), 0.137),
    Goal("corner", (0.4, 0.36, 0.32, 0.26), 0.267),  # what is left as Collapse's rings fall
    Goal("corner", (0.5, 0.48, 0.42), 0.45),
)
SHORTEST_SIDE = 0.61  # in the widths of a piece's place
ANGLES = math.radians(55), math.radians(122)  # the least and the most at a tile's corner
DEEPEST_BOW = 0.085  # of an edge, in its lengths
NOTCH = math.radians(14)  # the least angle of a gap in the rim
GAP = 0.016  # between tiles that share no corner
PIECE_REACH = 0.368  # from a piece's centre to its side, in the widths of its place
CLICKABLE = 0.37  # the radius of a circle that every tile holds, in the widths of a piece's place
SPACING = 1.27  # between neighbours' centres, in the widths of a piece's place
SQUARENESS = 24  # the exponent of the superellipse that holds the picture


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

    def placed(self, free, tiles):
        own = free[:, self._family.reshape(self._turned.shape)[tiles]]
        return own * self._turned[tiles] + own.conj() * self._mirrored[tiles]


def coincide(points):
    return np.abs(points.ravel()[:, None] - points.ravel()) < 1e-6


def clearances(corners, bows, points):
    """From a point to each edge of a tile. They are negative where it lies beyond the edge."""
    chords = np.roll(corners, -1, -1) - corners
    place = (points[..., None] - corners) / chords
    along = np.clip(place.real, 0, 1)
    return np.abs(chords) * (place.imag - 4 * (bows / chords).imag * along * (1 - along))


def widths_of(corners, bows, centres, upright):
    """By each edge of a tile, how wide a place it leaves for a piece, which is almost a square."""
    chords = (np.roll(corners, -1, -1) - corners) * upright
    across, down = (np.abs(part) / np.abs(chords) for part in (chords.real, chords.imag))
    reach = PIECE_REACH * (across**1.15 + down**1.15) ** (1 / 1.15)
    return clearances(corners, bows, centres) / reach


def over(values):
    return np.maximum(values, 0)


class Atlas:
    """One picture to be solved. It has a square's symmetries, so one eighth is all that is judged.

    The unknowns are the corners, how far each edge's middle is from that of its chord, and how far
    each centre is from its natural place. They come in rows, so that many are judged at once.
    """

    def __init__(self, goal):
        self.goal, tiles = goal, rings(Motion(), len(goal.sides) - 1)
        ring = np.repeat(range(len(tiles)), [len(each) for each in tiles])
        tiles = [tile for each in tiles for tile in each]
        self.disk = np.array([tile(0) for tile in tiles], dtype=complex)
        corners = np.array([[tile(corner) for corner in CORNERS] for tile in tiles])
        middles = np.array(
            [[tile(math.tanh(STEP / 4) * 1j**edge) for edge in range(4)] for tile in tiles]
        )
        self._groups = [Symmetric(points) for points in (corners, middles, self.disk)]

        bearings = np.angle(self.disk.round(9) + 0j)
        self._near = near = np.flatnonzero((bearings > -0.8) & (bearings < 1.6))
        self._own = own = np.flatnonzero((bearings[near] >= 0) & (bearings[near] < 0.7855))
        self._ring, count = ring[near][own], len(near)
        shared = (coincide(middles[near]) & ~np.eye(4 * count, dtype=bool)).reshape(count, 4, -1)
        self._is_rim, self._beyond = ~shared[own].any(axis=-1), shared[own].argmax(axis=-1) // 4
        meeting = coincide(corners[near]).reshape(count, 4, count, 4)[own]
        fans = meeting.reshape(4 * len(own), -1)
        self._open_fans = fans[np.isin(fans.sum(axis=1), (3, 4))].T.astype(float)
        close = np.abs(bearings[near][own, None] - bearings[near]) < 2.4 * goal.room
        outer = (self._ring == ring.max())[:, None] & (ring[near] >= ring.max() - 1)
        self._apart = np.nonzero(~meeting.any(axis=-1) & (close & outer)[:, None])

    def first_guess(self, crowding):
        """The disk, with its rim magnified."""
        corners, *others = (group.free for group in self._groups)
        depths = np.arctanh(np.abs(corners))
        spread = (depths / depths.max()) ** crowding * np.exp(1j * np.angle(corners))
        return np.concatenate((spread, *map(np.zeros_like, others))).view(float)

    def tiles(self, unknowns, numbers=slice(None)):
        """Their corners, the bows and middles of their edges, and their centres."""
        ends = np.cumsum([len(group.free) for group in self._groups])[:-1]
        parts = np.split(unknowns.view(complex), ends, axis=1)
        corners, bows, astray = (
            group.placed(part, numbers) for group, part in zip(self._groups, parts, strict=True)
        )
        middles = (corners + np.roll(corners, -1, -1)) / 2 + bows
        return corners, bows, middles, 2 * middles.mean(axis=-1) - corners.mean(axis=-1) + astray

    def faults(self, unknowns, growth):
        """Each fault with its weight, for the solver to bring near to nothing."""
        goal, own, (tile, corner, other) = self.goal, self._own, self._apart
        near = self.tiles(unknowns, self._near)
        corners, bows, middles, centres = (each[:, own] for each in near)
        chords = np.roll(near[0], -1, -1) - near[0]
        angles, between_chords = (
            math.pi - np.angle((chords + bend) / np.roll(chords - bend, 1, -1))
            for bend in (4 * near[1], 0)
        )
        fans = np.stack((angles, between_chords), 1).reshape(len(unknowns), 2, -1) @ self._open_fans
        chords, angles = chords[:, own], angles[:, own]
        sides, room = np.abs(chords), goal.room * growth
        intrusion = clearances(near[0][:, other], near[1][:, other], corners[:, tile, corner])

        outline = np.concatenate((corners, middles), -1) * goal.upright
        reach = (outline.real**SQUARENESS + outline.imag**SQUARENESS) ** (1 / SQUARENESS)

        arms = middles - centres[..., None]
        through = arms[..., :2] - arms[..., 2:]
        areas = np.abs((through[..., 0].conj() * through[..., 1]).imag)
        onward = np.angle((near[3][:, self._beyond] - middles) / arms) * ~self._is_rim
        apart = np.abs(near[3][:, self._beyond] - centres[..., None])
        is_inner = ~self._is_rim & (self._ring < self._ring.max())[:, None]
        weighted = (
            # Room for a piece, within the square
            (4, over(1 - widths_of(corners, bows, centres, goal.upright) / room)),
            (8, over(1 - clearances(corners, bows, centres) / (CLICKABLE * room))),
            (0.85, np.log(areas / (growth * np.array(goal.sides)[self._ring]) ** 2)),
            (30, over(reach - 1)),
            (3, (1 - reach.max(axis=-1)) * (self._ring == self._ring.max())),
            # Four plain sides
            (2, over(1 - sides / (SHORTEST_SIDE * room))),
            (3, over(ANGLES[0] - angles) + over(angles - ANGLES[1])),
            (0.2, angles - math.pi / 2),
            (0.2, np.log(sides[..., :2] / sides[..., 2:])),
            (0.3, np.log(np.abs(through[..., 0] / through[..., 1]))),
            (3.5, (bows / chords).imag),
            (30, over(np.abs((bows / chords).imag) - DEEPEST_BOW)),
            (8, (bows / chords).real),
            # Gaps between tiles that are not neighbours
            (3, over(fans - math.tau + NOTCH)),
            (30, over(intrusion.min(axis=-1) + GAP * growth)),
            # Lines that are easy to follow
            (0.6, np.angle(-arms[..., :2] / arms[..., 2:])),
            (0.6, onward),
            (2, over(1 - apart / (SPACING * room)) * is_inner),
            (0.8, np.angle(through[..., 1] / through[..., 0]) - math.pi / 2),
            (0.6, np.log(np.abs(arms[..., :2] / arms[..., 2:]))),
        )
        return np.hstack([weight * each.reshape(len(unknowns), -1) for weight, each in weighted])

    def improved(self, unknowns, growth, steps):
        """By Levenberg and Marquardt's method. Also gives the sum of the squared faults."""
        identity, damping = np.eye(len(unknowns)), 10
        for _ in range(steps):
            rows = self.faults(np.vstack((unknowns, unknowns + 1e-6 * identity)), growth)
            faults, slopes = rows[0], (rows[1:] - rows[0]) / 1e-6
            dampings = damping * np.array([0.1, 0.4, 1, 4, 20, 200])
            systems = slopes @ slopes.T + dampings[:, None, None] * identity
            tries = unknowns - np.linalg.solve(systems, (slopes @ faults)[:, None])[..., 0]
            costs = (self.faults(tries, growth) ** 2).sum(axis=1)
            if costs.min() < faults @ faults:
                unknowns, damping = tries[costs.argmin()], max(dampings[costs.argmin()], 0.01)
            else:
                damping = min(100 * damping, 1e6)
        return unknowns, (self.faults(unknowns[None], growth) ** 2).sum()

    def solved(self, crowding):
        """The tiles grow by stages, so that none is forced through another."""
        unknowns = self.first_guess(crowding)
        for growth, steps in ((0.3, 15), (0.6, 15), (0.85, 15), (1, 60)):
            unknowns, cost = self.improved(unknowns, growth, steps)
        return unknowns, cost


def written(points):
    return (np.stack((points.real, points.imag), -1).round(4) + 0).tolist()


def table_of(goal):
    atlas = Atlas(goal)
    unknowns, cost = min(map(atlas.solved, (0.8, 1.2, 1.6)), key=lambda each: each[1])
    corners, bows, middles, centres = (each[0] for each in atlas.tiles(unknowns[None]))
    widths = widths_of(corners, bows, centres, goal.upright).min(axis=1)
    name = f"{len(widths)} tiles, {goal.upward} up"
    print(f"{name}: faults {cost:.2f}; in 700 px, room for pieces of {350 * widths.min():.1f} px")
    columns = {"disk": atlas.disk, "corners": corners, "middles": middles, "piece": centres}
    rows = (
        json.dumps({key: written(each[n]) for key, each in columns.items()} | {"width": width})
        for n, width in enumerate(widths.round(4).tolist())
    )
    return f'"{name}": [\n' + ",\n".join(rows) + "\n]"


def main():
    TABLE.write_text("{\n" + ",\n".join(map(table_of, GOALS)) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
