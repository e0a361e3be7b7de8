"""A joined board as the surface that it really is, and a board of squares rolling up into that."""

import math
from collections.abc import Collection, Sequence
from copy import copy

import numpy as np
import pygame

from game.board.camera import Camera, Pose
from game.board.layout.base import Layout
from game.board.layout.grid import SQUARE_OUTLINE, cells_of
from game.board.layout.turning import TurningLayout
from game.board.render.backdrop import Fade
from game.board.rotation import Vectors, across
from game.board.shape import SAMPLES, SPECK, Shape, Slab, Viewport, piece_room
from game.board.solid import COARSE, Mesh, Solid
from game.board.surfaces import surface_of
from game.ui.paint import Points
from rules.geometry import Geometry, Grid, Tile

_DISTANCE = 7  # from the eye to the middle of a surface, in halves of its width
_STEPS = np.linspace(-0.5, 0.5, 33)
_WHOLE = (_STEPS + 1j * _STEPS[:, None]).ravel()
_BEND = 0.1  # it has the look of squares, whose bright colours bear the shading
_OVERHANG = 1.7  # a piece may be this much wider than its square is deep
_LARGEST_PIECE = 0.3  # of the picture's radius
_VIEWS_TRIED = 8  # for an opening; each takes some milliseconds
_TRIAL = Viewport(0j, 100, 100, 0, 100, 100)
_LEAST_SEEN = 10  # pixels, in that viewport


class SurfaceLayout(TurningLayout):
    """Too much of it is hidden to play on, so it is only ever a small board or a shift's turn."""

    name = "surface"
    shows = Grid
    geometry: Grid
    may_be_big = False

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        surface = surface_of(grid)
        assert surface
        self._surface, self.caption = surface, f"The {surface.name}"
        self._places = cells_of(grid) / len(grid.files)

    @classmethod
    def can_show(cls, geometry: Geometry) -> bool:
        return super().can_show(geometry) and surface_of(geometry) is not None

    def turned_to(self, camera: Camera, tiles: Sequence[Tile]) -> Camera:
        """Past a flipped seam the board is upside down, so it takes two laps to come round."""
        place = complex(self._places[self.index[tiles[-1]]]) * _way_up(camera)
        by, laps = place - self._surface.front - camera.slide, 1 + self._surface.is_flipped
        by = complex(math.remainder(by.real, laps), math.remainder(by.imag, 1))
        return camera._replace(slide=camera.slide + by)

    def opening(self, camera: Camera, pieces: Collection[Tile]) -> Camera:
        """As it lies or turned to one of the nearer army, whichever shows the most pieces."""
        tiles = [tile for tile in self.index if tile in pieces][:: _way_up(camera)]
        numbers = [self.index[tile] for tile in tiles]
        views = camera, *(self.turned_to(camera, [tile]) for tile in tiles[:_VIEWS_TRIED])
        return max(views, key=lambda it: sum(self.solid(it, _TRIAL).sizes[numbers] > _LEAST_SEEN))

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        return self.solid(camera, viewport)

    def solid(
        self, camera: Camera, viewport: Viewport, flat: Shape | None = None, rolled: float = 1
    ) -> Solid:
        """Given the board as it lies flat, it is only partly rolled up from that."""
        surface, squares, way_up = self._surface, len(self.geometry.files), _way_up(camera)
        whole = surface.points(_WHOLE, rolled, 1j * camera.slide.imag)
        middle = (whole.min(axis=0) + whole.max(axis=0)) / 2
        eye = _DISTANCE * np.abs(whole - middle).max()

        def in_perspective(points: Vectors) -> Points:
            return np.asarray(across(points - middle) / (1 - (points[..., 2] - middle[2]) / eye))

        seen = in_perspective(whole)
        scale: complex = viewport.radius / np.abs((seen.real, seen.imag)).max()
        if flat:
            right = np.diff((flat.top_view or flat).centres[:2])[0] * way_up
            scale *= (right * squares / 2 / viewport.radius) ** (1 - rolled)

        def place(places: Points) -> Vectors:
            points = surface.points(places * way_up, rolled, camera.slide)
            at = viewport.centre + scale * in_perspective(points).conj()
            at = flat.seen(at) if flat else at
            return np.stack((at.real, at.imag, (points[..., 2] - middle[2]) * abs(scale)), axis=-1)

        mesh = Mesh(place, squares, COARSE)
        around = np.append(0, SQUARE_OUTLINE[:: SAMPLES // 2]) / squares
        points = place(self._places[:, None] + around)
        centres, outlines = across(points[:, 0]), across(points[:, 1:])
        which, facets = mesh.under(centres)
        covers = (mesh.tiles[facets] != which) & (mesh.nearness[facets] > points[which, 0, 2])
        sizes = piece_room(outlines[:, 1:4:2] - outlines[:, 5::2], _OVERHANG)
        sizes[which[covers]] = SPECK
        return Solid(
            viewport,
            camera,
            self.geometry,
            self.index,
            outlines.repeat(SAMPLES // 2, axis=1),
            centres,
            sizes,
            bend=_BEND + (flat.look.muting - _BEND) * (1 - rolled) if flat else _BEND,
            piece_sizes=(0, viewport.radius * _LARGEST_PIECE),
            rolled=rolled,
            morphing=bool(flat),
            place=place,
            mesh=mesh,
            nearness=points[:, 0, 2],
        )

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        """It floats."""


def _way_up(camera: Camera) -> int:
    """For Black the board is turned round on the surface, which is still seen from above."""
    return 1 if math.cos(camera.facing) > 0 else -1


class Roll(Layout):
    """Between a board of squares and its surface, in either direction."""

    name = "roll"

    def __init__(self, start: Layout, end: Layout) -> None:
        self.start, self.end = start, end
        self._flat, solid = sorted((start, end), key=lambda each: isinstance(each, SurfaceLayout))
        assert isinstance(solid, SurfaceLayout)
        self._solid, self._rolled = solid, 0.0
        self.geometry, self.index = solid.geometry, solid.index
        self.seconds = 0.55 if self._flat.shows_curved else 0.95  # the second time is no news

    def at(self, share: float) -> "Roll":
        moment = copy(self)
        moment._rolled = share if self._solid is self.end else 1 - share
        moment.opacity = max(0, 1 - 4 * moment._rolled)
        return moment

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        return self.shape(camera, Pose(), viewport)

    def shape(self, camera: Camera, pose: Pose, viewport: Viewport) -> Shape:
        flat = self._flat.shape(
            camera, pose._replace(tilt=pose.tilt * (1 - self._rolled)), viewport
        )
        return self._solid.solid(camera, viewport, flat, self._rolled)

    def slabs(self, top_view: Shape) -> list[Slab]:
        return []

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        if fade.opacity:
            flat = self._flat.shape(top_view.camera, Pose(), top_view.viewport)
            self._flat.draw_backdrop(surface, flat, fade)
