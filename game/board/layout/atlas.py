"""The atlas: the disk's tiles with the same neighbours, reshaped to fill a square.

`tests/tools/solve_atlas.py` writes the table, `atlas.json`, for a square from -1 to 1.
"""

import cmath
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.board.arrow_keys import Steps, step_table
from game.board.camera import Camera, Pose
from game.board.layout.base import CurvedLayout
from game.board.shape import SAMPLES, Shape, Viewport
from game.ui.paint import Lengths, Points
from rules.geometry import Geometry, Patch, Tile

_FILL = 0.988  # of the backdrop's side
_ROUNDING = 0.05
_LARGEST_PIECE = 1.4  # times the smallest, so that they look like one set
_SPECK = 1e-5  # the size of a tile that has fallen
_ALONG = np.arange(SAMPLES) / SAMPLES


class _Tiles(NamedTuple):
    outlines: Points
    centres: Points
    widths: Lengths
    least_width: float


def _outlines_through(corners: Points, middles: Points) -> Points:
    """Each edge is the parabola through two corners and a middle."""
    start, end = corners[..., None], np.roll(corners, -1, 1)[..., None]
    bow = middles[..., None] - (start + end) / 2
    points = start + (end - start) * _ALONG + 4 * bow * _ALONG * (1 - _ALONG)
    return np.asarray(points).reshape(len(corners), -1)


@cache
def _pictures(patch: Patch) -> list[_Tiles]:
    """The whole patch, and then what is left without each further ring. Or nothing, if unsolved."""
    # The table is for a middle tile whose edge 0 is to the right, and each map turns that.
    in_disk = np.array([motion(0) for motion in patch.motions.values()])
    turn = list(patch.motions.values())[np.abs(in_disk).argmin()].a ** 2
    upward = "edge up" if (turn**4).real > 0 else "corner up"
    tables = json.loads(Path(__file__).with_name("atlas.json").read_bytes())
    pictures: list[_Tiles] = []
    for rows in (rows for name, rows in tables.items() if name.endswith(upward)):
        disk, corners, middles, centres = (
            np.array([row[column] for row in rows]).view(complex)[..., 0] * turn
            for column in ("disk", "corners", "middles", "piece")
        )
        gaps, widths = np.abs(in_disk[:, None] - disk), np.array([row["width"] for row in rows])
        own, fallen = gaps.argmin(axis=1), gaps.min(axis=1) > 1e-3
        if not pictures and (fallen.any() or len(own) != len(rows)):
            break
        outlines = _outlines_through(corners, middles)
        tiles = _Tiles(outlines[own], centres[own], widths[own], widths.min())
        if pictures:
            before = pictures[-1].centres[fallen]
            tiles.outlines[fallen] = before[:, None] + tiles.outlines[fallen] * _SPECK
            tiles.centres[fallen], tiles.widths[fallen] = before, _SPECK
        pictures.append(tiles)
    return pictures


class AtlasLayout(CurvedLayout):
    name = "atlas"
    shows = Patch
    geometry: Patch

    @classmethod
    def can_show(cls, geometry: Geometry) -> bool:
        return isinstance(geometry, Patch) and bool(_pictures(geometry))

    def _tiles(self, cropped: float) -> _Tiles:
        pictures = _pictures(self.geometry)
        rings, share = divmod(min(cropped, len(pictures) - 1), 1)
        if not share:
            return pictures[int(rings)]
        pairs = zip(*pictures[int(rings) :][:2], strict=True)
        return _Tiles._make(np.add(old * (1 - share), new * share) for old, new in pairs)

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        spin, tiles = cmath.exp(1j * camera.facing), self._tiles(viewport.cropped)
        half = viewport.outer * _FILL / (abs(spin.real) + abs(spin.imag))  # it turns within bounds
        outlines, centres = (
            viewport.centre + (half * spin * points).conj()
            for points in (tiles.outlines, tiles.centres)
        )
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            outlines,
            centres,
            half * tiles.widths,
            bend=1,
            radius=viewport.outer,
            rounding=_ROUNDING,
            piece_sizes=(0, half * tiles.least_width * _LARGEST_PIECE),
        )

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        return self._step_table(shape.camera.facing + pose.orbit * pose.tilt)[tile]

    @lru_cache(maxsize=8)  # noqa: B019  (there is one layout for each map)
    def _step_table(self, turn: float) -> dict[Tile, Steps]:
        on_screen = (self._tiles(0).centres * cmath.exp(1j * turn)).conj().tolist()
        return step_table(self.geometry, dict(zip(self.index, on_screen, strict=True)))
