"""A curved board that is made of squares: a grid, whose edges may be joined."""

import cmath

import numpy as np
import pygame

from game.board.arrow_keys import Steps, steps_across_edges
from game.board.camera import Camera, Pose, extent
from game.board.layout.base import CurvedLayout
from game.board.layout.grid import SQUARE_OUTLINE, cells_of
from game.board.lines import seams_of
from game.board.render.backdrop import Fade
from game.board.render.tiles import TileJob, inside_rim
from game.board.shape import ARM, Shape, Slab, Viewport
from game.interaction.seams import is_regular, surround
from game.ui import paint, text
from game.ui.paint import pairs, xy
from game.ui.text import BOLD, Font
from game.ui.theme import ink_on
from rules.geometry import Grid, Tile

_BORDER = 0.08  # round the copies, in squares
_RIM = 0.25  # and beside an edge that has none
_NAMES = 0.45  # round a grid that is joined in some other way, for the names beyond its seams
_LEAST_LETTERED = 28  # pixels of a square's side
_ROUNDING = 0.05
_ARMS = np.outer(1j ** np.arange(4), np.linspace(0, 0.5, ARM + 1))


class SquaresLayout(CurvedLayout):
    name = "squares"
    shows = Grid
    geometry: Grid
    arrows_cross_edges = True

    def _size(self, viewport: Viewport) -> complex:
        """In squares, with the copies. The fall of the outer ring takes those with it."""
        grid, cropped = self.geometry, viewport.cropped
        outside, rim = surround(grid), _RIM if is_regular(grid) else _NAMES
        sides = (len(grid.files), (-1, 0) in outside), (len(grid.ranks), (0, -1) in outside)
        beyond = (1 + _BORDER - _RIM) * max(0, 1 - cropped)
        return complex(*(count + 2 * (rim + beyond * joined - cropped) for count, joined in sides))

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        grid, spin, size = self.geometry, cmath.exp(1j * camera.facing), self._size(viewport)
        room = viewport.room or viewport.outer * (2 + 2j)
        turned = abs(spin.real) * size + abs(spin.imag) * complex(size.imag, size.real)
        side = min(room.real / turned.real, room.imag / turned.imag)
        centres = viewport.centre + (cells_of(grid) * spin * side).conj()
        return Shape(
            viewport,
            camera,
            grid,
            self.index,
            centres[:, None] + (SQUARE_OUTLINE * spin * side).conj(),
            centres,
            np.full(len(centres), side),
            bend=1,
            radius=viewport.outer,
            rounding=_ROUNDING,
            exact_arms=centres[:, None, None] + (_ARMS * spin * side).conj(),
            in_rows=is_regular(grid),
        )

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        return steps_across_edges(self.geometry, tile, shape.camera.facing, pose)

    def slabs(self, top_view: Shape) -> list[Slab]:
        half, right = self._size(top_view.viewport) / 2, top_view.centres[1] - top_view.centres[0]
        corners = np.array([half.conjugate(), half, -half.conjugate(), -half]).conj()
        outline = top_view.centres.mean() + corners * right
        return [Slab(outline, 0, top_view.sizes[0] * 0.3, list(self.index))]

    def table_room(self, top_view: Shape) -> complex:
        return top_view.viewport.space * 0.97

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        low, high = extent(self.slabs(top_view)[0].outline)
        rect, radius = pygame.Rect(xy(low), xy(high - low)), round(top_view.sizes[0] * 0.15)
        paint.box(surface, rect, radius, fade(fade.theme.void))

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        for tile in job.holes & inside_rim(self.geometry, job.holes):
            pygame.draw.polygon(surface, job.theme.pit, pairs(shape.outlines[self.index[tile]]))
        super().draw_tiles(surface, shape, job)
        if job.quick or shape.sizes[0] < _LEAST_LETTERED:
            return
        if not shape.in_rows:
            self._draw_names_beyond_seams(surface, shape, job)
        elif not shape.projection:
            self._draw_files_and_ranks(surface, shape, job)

    def _draw_names_beyond_seams(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        for tile, edge in seams_of(self.geometry):
            (centre, size), beyond = shape.spots[tile], self.geometry.neighbours[tile][edge]
            if beyond and job.holes.isdisjoint((tile, beyond)):
                at = centre + (shape.edge_middle(tile, edge) - centre) * (1 + _NAMES)
                font = Font(max(9, round(size * 0.21)), BOLD)
                text.draw(surface, beyond, font, job.theme.muted, xy(at), 0.5)

    def _draw_files_and_ranks(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        """Ranks are in the leftmost squares, and files below the board unless copies are there."""
        size, is_turned = shape.sizes[0], shape.centres[1].real < shape.centres[0].real
        font = Font(max(9, round(size * 0.17)), BOLD)
        inset = size / 2 - size * 0.09 - font.size * 0.45
        inside = inside_rim(self.geometry, job.holes)
        tiles = [tile for tile in self.index if tile in inside][:: 1 if is_turned else -1]
        for rank, tile in {tile[1]: tile for tile in tiles if tile not in job.holes}.items():
            at = shape.spots[tile].centre - (1 + 1j) * inset
            text.draw(surface, rank, font, ink_on(job.colours[self.index[tile]]), xy(at), 0.5)
        if (0, -1) not in surround(self.geometry) or len(inside) < len(self.index):
            for file, tile in {tile[0]: tile for tile in tiles}.items():
                at = shape.spots[tile].centre + 1j * size * (0.5 + _RIM * 0.55)
                text.draw(surface, file, font, job.theme.muted, xy(at), 0.5)
