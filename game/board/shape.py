"""A board as it lies on screen. Drawing and picking know nothing else about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.camera import Camera, Projection
from game.ui.paint import HALF_PIXEL, Lengths, Numbers, Points, pairs
from rules.geometry import Geometry, Tile

SAMPLES = 16  # points along each edge; a power of two, so that it can be thinned evenly
ARM = 8  # steps from a tile's centre to the middle of an edge; also a power of two
SPECK = 1e-3  # pixels: the size of a tile that is out of sight
FOOT = 0.36  # from the middle of a piece down to its base, in its widths


class Viewport(NamedTuple):
    """Where a board goes, in pixels."""

    centre: complex
    radius: float  # of the disk
    half_side: float  # of the grid
    badge: float  # a badge's diameter; 0 for none
    ring: float  # the radius on which badges stand
    outer: float  # half the width of a board that needs no room for badges
    room: complex = 0j  # the width and height that are free; 0 if only the grid's
    cropped: float = 0  # how many fallen rings are left out, so that the rest are larger
    absent: int = 0  # and how many of those were never there, and so leave no trace

    def without_rings(self, absent: int) -> "Viewport":
        """A smaller disk seldom needs badges, so they stand on its edge and it has their room."""
        if not absent:
            return self
        radius = max(self.radius, self.outer * 0.975)
        ring = min(self.ring, self.outer - self.badge / 2)
        return self._replace(radius=radius, ring=ring, absent=absent)

    @property
    def unit(self) -> float:
        """The widths of lines and marks are given for a disk of 680 pixels, and scaled by this."""
        return max(0.6, self.radius / 340)

    @property
    def space(self) -> complex:
        return self.room or self.half_side * (2 + 2j)


class Spot(NamedTuple):
    """Where something that stands on a tile is drawn."""

    centre: complex
    size: float  # the width that is free for it


class Slab(NamedTuple):
    """What tiles lie on, as seen from above."""

    outline: Points
    height: float
    thickness: float
    tiles: list[Tile]


class Look(NamedTuple):
    """All that differs by degree between squares and curved tiles, and so changes in a flow."""

    muting: float  # of the tiles' colours; in tenths, since those are cached
    trail_tint: float
    selection_tint: float
    edges: float  # the strength of the lines between tiles
    lines: float  # how far the straight lines have grown
    piece: float  # its width, as a share of its tile's
    is_piece_edged: bool
    pieces_across: float  # half the board, which gives the size of the piece in hand
    badge_in_flight: float  # a moving piece swells to this share of a badge
    attack_mark: float  # as a share of the piece
    risk_mark: float  # as a share of a destination's ring, as is the next
    anchor_ring: float
    cursor_width: float
    outline_inset: float  # squares have no gap between them for an outline to lie in


def _look_at(bend: float) -> Look:
    def between(flat: float, curved: float, share: float = bend) -> float:
        return flat + (curved - flat) * share

    return Look(
        muting=(muting := round(bend, 1)),
        trail_tint=between(0.8, 0.55, muting),
        selection_tint=between(1, 0.65, muting),
        edges=min(1, 3 * bend),
        lines=max(0, (bend - 0.6) / 0.4),
        piece=between(0.92, 0.88),
        is_piece_edged=bend > 0.5,
        pieces_across=between(4, 6.5),
        badge_in_flight=bend,
        attack_mark=between(1, 0.92),
        risk_mark=between(0.85, 1.05),
        anchor_ring=between(0.7, 0.96),
        cursor_width=between(4.5, 3.5),
        outline_inset=1 - bend,
    )


@dataclass(frozen=True, eq=False)
class Shape:
    viewport: Viewport
    camera: Camera
    geometry: Geometry
    index: Mapping[Tile, int]
    outlines: Points  # a row for each tile, edge by edge from the start of edge 0
    centres: Points  # where pieces stand
    sizes: Lengths
    bend: float  # 0 for squares, 1 for curved tiles, between as one flows into the other
    radius: float = 0  # half the width of a curved board's backdrop
    rounding: float = 1  # the radius of the backdrop's corners, as a share of that: 1 is a disk
    zoom: float = 1
    piece_sizes: tuple[float, float] = (0, math.inf)  # the least and the most, whatever the tile
    exact_arms: Points | None = None  # where the layout knows them; see `arms`
    in_rows: bool = False  # a curved board of plain squares, which needs no lines to be read
    bulge: float = 0  # 1 for a globe, which is shaded and has a far side
    morphing: bool = False
    heights: Lengths | None = None  # in pixels, where slices are stacked
    # In the table view: the shape as seen from above, and what tilts it.
    top_view: "Shape | None" = None
    projection: Projection | None = None

    @property
    def is_flat(self) -> bool:
        return self.bend == 0

    @property
    def is_curved(self) -> bool:
        """In a shift's flow, a shape is neither this nor flat."""
        return self.bend == 1

    @cached_property
    def look(self) -> Look:
        look = _look_at(self.bend)
        if not self.in_rows:
            return look
        return _look_at(0)._replace(
            muting=round(self.bend / 2, 1), edges=look.edges, is_piece_edged=look.is_piece_edged
        )

    def through(self, projection: Projection) -> "Shape":
        heights = np.zeros(len(self.sizes)) if self.heights is None else self.heights
        centres, larger = projection.project(self.centres, heights)
        least, most = self.piece_sizes
        return replace(
            self,
            outlines=projection(self.outlines, heights[:, None]),
            centres=centres,
            sizes=self.sizes * larger,
            piece_sizes=(least * larger.min(), most * larger.max()),
            heights=heights,
            top_view=self,
            projection=projection,
        )

    def only(self, tiles: Sequence[Tile]) -> "Shape":
        """Some tiles that follow each other in board order, such as a slice."""
        part = slice(self.index[tiles[0]], self.index[tiles[-1]] + 1)
        return replace(
            self,
            index={tile: number for number, tile in enumerate(tiles)},
            outlines=self.outlines[part],
            centres=self.centres[part],
            sizes=self.sizes[part],
            heights=None if self.heights is None else self.heights[part],
            top_view=self.top_view and self.top_view.only(tiles),
        )

    def piece_size(self, tile_size: float) -> float:
        size, (least, most) = tile_size * self.look.piece, self.piece_sizes
        if projection := self.projection:  # one as big as the middle tiles would hide too much
            modest = size * (1 - 0.6 * projection.tilt) + self.viewport.radius * 0.16
            size = min(size * (1 + 0.1 * projection.rise), modest, self.viewport.radius)
        return max(least, min(size, most))

    def seen(self, points: Points) -> Points:
        """Where points of the top-down picture show."""
        return self.projection(points) if self.projection else points

    def is_behind(self, points: Points | complex) -> NDArray[np.bool_]:
        """Whether they are on the far side of a globe, all of which lies along its edge."""
        depths = self.radius - np.abs(points - self.viewport.centre)
        return np.asarray((self.bulge == 1) & (depths > -SPECK) & (depths < self.radius * 0.007))

    def in_sight(self, line: Points | Sequence[complex]) -> list[slice]:
        """The parts of a line that are not on the far side of a globe."""
        if self.bulge < 1:
            return [slice(None)]
        if (inside := ~self.is_behind(np.asarray(line))).all():
            return [slice(None)]
        changes = np.diff(inside[:-1] | inside[1:], prepend=False, append=False)
        return [slice(start, end + 1) for start, end in np.flatnonzero(changes).reshape(-1, 2)]

    def standing(self, centre: complex, size: float) -> complex:
        """The middle of a piece of that size whose foot is on a point."""
        return centre - FOOT * 1j * size * self.projection.rise if self.projection else centre

    @cached_property
    def spots(self) -> dict[Tile, Spot]:
        spots = map(Spot, self.centres.tolist(), self.sizes.tolist())
        return dict(zip(self.index, spots, strict=True))

    @cached_property
    def corners(self) -> list[tuple[float, float]]:
        """Four for each tile in turn, as pygame draws them."""
        return pairs((self.outlines[:, ::SAMPLES] + HALF_PIXEL / 2).ravel())

    @cached_property
    def arms(self) -> Points:
        """By tile and edge, the straight line from the tile's centre to the edge's middle."""
        if self.top_view:
            return self.seen(self.top_view.arms)
        return _smooth_arms(self) if self.exact_arms is None else self.exact_arms

    def near_view(self) -> NDArray[np.bool_]:
        """Which tiles may show. Zoom magnifies the disk behind a round window that stays put."""
        reach = self.radius * (2 if self.projection or self.rounding < 1 else 1)
        return np.abs(self.centres - self.viewport.centre) < reach + 1.5 * self.sizes

    def edge_middle(self, tile: Tile, edge: int) -> complex:
        return complex(self.outlines[self.index[tile], edge * SAMPLES + SAMPLES // 2])

    def tile_at(self, point: complex, occupied: Sequence[Tile] = ()) -> Tile | None:
        """The tile drawn on top at a point. Tiles overlap in the morph, and pieces lie over all."""
        is_disk = self.is_curved and self.rounding == 1 and not self.projection
        if is_disk and abs(point - self.viewport.centre) > self.radius:
            return None
        for tile in reversed(occupied):
            if (spot := self.spots.get(tile)) and abs(spot.centre - point) < spot.size * 0.35:
                return tile
        return next(iter(self.tiles_at(point)), None)

    def tiles_at(self, point: complex) -> list[Tile]:
        reach = np.abs(self.outlines[:, ::SAMPLES] - self.centres[:, None]).max(axis=1)
        near = np.flatnonzero(np.abs(self.centres - point) < 1.2 * reach + 2)
        names = list(self.index)
        return [names[number] for number in near[encloses(self.outlines[near] - point)]]


def encloses(outlines: Points) -> NDArray[np.bool_]:
    """Which of them go round 0."""
    turns = np.angle(np.roll(outlines, -1, axis=-1) * outlines.conj())
    return np.asarray(np.abs(turns.sum(axis=-1)) > np.pi)


def piece_room(spans: Points, overhang: float) -> Lengths:
    """The sizes of slanted or thin tiles, from the two spans between the middles of their edges."""
    areas = np.abs((spans[:, 0] * spans[:, 1].conj()).imag)
    depths = areas / np.maximum(np.abs(spans).max(axis=1), SPECK)
    return np.asarray(np.minimum(np.sqrt(areas), overhang * depths) + SPECK)


def _smooth_arms(shape: Shape) -> Points:
    """At each centre and edge, a line runs like the circle through that point and the next two."""

    def unit(ways: Points) -> Points:
        return np.asarray(ways / np.maximum(np.abs(ways), 1e-12))

    def tangent(before: Points, after: Points) -> Points:
        return unit(unit(before) * np.abs(after) + unit(after) * np.abs(before))

    index, neighbours = shape.index, shape.geometry.neighbours
    beyond = np.array([[index.get(each or "", -1) for each in neighbours[tile]] for tile in index])
    centres, middles = shape.centres[:, None], shape.outlines[:, SAMPLES // 2 :: SAMPLES]
    chords = middles - centres
    leaving = tangent(-np.roll(chords, 2, axis=1), chords)
    goes_on = (beyond >= 0) & (shape.sizes[beyond] > 1)
    arriving = np.where(goes_on, tangent(chords, shape.centres[beyond] - middles), unit(chords))
    along = np.arange(ARM + 1) / ARM
    bends = leaving[..., None] * (1 - along) - arriving[..., None] * along
    return np.asarray(
        centres[..., None]
        + chords[..., None] * along**2 * (3 - 2 * along)
        + np.abs(chords)[..., None] * bends * along * (1 - along)
    )


def strides_for(outlines: Points, tolerance: float = 0.3) -> Numbers:
    """For each outline, the stride through its points that stays within `tolerance` pixels."""
    corners = outlines[:, ::SAMPLES]
    chords = corners[:, (1, 2, 3, 0)] - corners
    bulges = (outlines[:, SAMPLES // 2 :: SAMPLES] - corners) * chords.conj()
    sagitta = (np.abs(bulges.imag) / np.maximum(np.abs(chords), 1e-9)).max(axis=1)
    halvings = np.ceil(np.log2(np.maximum(sagitta / tolerance, 1)) / 2).astype(int)
    return np.asarray(np.maximum(SAMPLES >> halvings, 1))
