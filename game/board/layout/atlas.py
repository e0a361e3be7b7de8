"""The atlas: the disk's tiles with the same neighbours, reshaped so that none is small.

`tests/tools/solve_atlas.py` writes the table, `atlas.json`, for a picture of radius 1.
"""

import cmath
import json
from functools import lru_cache
from pathlib import Path

import numpy as np

from game.board.arrow_keys import Steps, step_table
from game.board.camera.mobius import Camera
from game.board.camera.perspective import Pose
from game.board.layout.curved import CurvedLayout
from game.board.layout.shrunk_atlas import AtlasTiles, shrunk_atlas
from game.board.shape import SAMPLES, Shape, Viewport
from game.ui.paint import Points
from game.ui.theme import Colour, Theme, mix
from rules.geometry import Patch, Tile

_FILL = 0.985  # of the backdrop's radius, which leaves room for the wall
_PIECE_SIZES = 0.124, 0.175  # the least and the most, in radii
_NAME_SIZE = 0.031
_LARGER = 0.25  # by how much pieces grow for each ring that is cropped
_ALONG = np.arange(SAMPLES) / SAMPLES


def outlines_through(corners: Points, middles: Points) -> Points:
    """Each edge is the parabola through two corners and a middle."""
    start, end = corners[..., None], np.roll(corners, -1, 1)[..., None]
    bow = middles[..., None] - (start + end) / 2
    points = start + (end - start) * _ALONG + 4 * bow * _ALONG * (1 - _ALONG)
    return np.asarray(points).reshape(len(corners), -1)


class AtlasLayout(CurvedLayout):
    name = "atlas"

    def __init__(self, patch: Patch) -> None:
        super().__init__(patch)
        rows = json.loads(Path(__file__).with_name("atlas.json").read_bytes())
        # The table is for a middle tile whose edge 0 is to the right, and each map turns that.
        centres = np.array([motion(0) for motion in patch.motions.values()])
        turn = list(patch.motions.values())[np.abs(centres).argmin()].a ** 2
        in_disk = np.array([complex(*row["disk"]) for row in rows]) * turn
        own = [rows[number] for number in np.abs(centres[:, None] - in_disk).argmin(axis=1)]
        corners, middles, self._centres = (
            np.array([row[column] for row in own]).view(complex)[..., 0] * turn
            for column in ("corners", "middles", "piece")
        )
        widths = np.array([row["width"] for row in own])
        self._whole = AtlasTiles(outlines_through(corners, middles), self._centres, widths)

    def _tiles(self, cropped: float) -> AtlasTiles:
        rings, share = int(cropped), cropped % 1
        start = shrunk_atlas(self.geometry, rings) if rings else self._whole
        if not share:
            return start
        pairs = zip(start, shrunk_atlas(self.geometry, rings + 1), strict=True)
        return AtlasTiles._make(np.add(old * (1 - share), new * share) for old, new in pairs)

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        radius = viewport.outer * _FILL
        spin = radius * cmath.exp(1j * camera.facing)
        tiles, larger = self._tiles(viewport.cropped), 1 + _LARGER * viewport.cropped
        outlines, centres = (
            viewport.centre + (spin * points).conj() for points in (tiles.outlines, tiles.centres)
        )
        least, most = (radius * share * larger for share in _PIECE_SIZES)
        return Shape(
            viewport,
            camera,
            self.geometry,
            self.index,
            outlines,
            centres,
            radius * tiles.widths,
            bend=1,
            radius=viewport.outer,
            piece_sizes=(least, most),
            name_size=radius * _NAME_SIZE * larger**0.5,
        )

    def wall_colour(self, theme: Theme) -> Colour:
        return mix(theme.void, theme.wall, 0.72)

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        return self._step_table(shape.camera.facing + pose.orbit * pose.tilt)[tile]

    @lru_cache(maxsize=8)  # noqa: B019  (there is one layout for each map)
    def _step_table(self, turn: float) -> dict[Tile, Steps]:
        on_screen = (self._centres * cmath.exp(1j * turn)).conj().tolist()
        return step_table(self.geometry, dict(zip(self.index, on_screen, strict=True)))
