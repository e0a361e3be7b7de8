"""A curved board that is made of squares: a grid, whose edges may be joined."""

import cmath

import numpy as np
import pygame

from game.board.arrow_keys import Steps, steps_across_edges
from game.board.camera import Camera, Pose
from game.board.layout.base import CurvedLayout
from game.board.layout.grid import SQUARE_OUTLINE, cells_of
from game.board.lines import seams_of
from game.board.render.tiles import TileJob
from game.board.shape import ARM, Shape, Viewport
from game.ui import text
from game.ui.paint import xy
from game.ui.text import BOLD, Font
from rules.geometry import Grid, Tile

_MARGIN = 0.45  # round the grid, in squares, for the names beyond its seams
_NAME = 0.21  # their height, in squares
_LEAST_NAME = 9  # pixels
_ROUNDING = 0.05
_ARMS = np.outer(1j ** np.arange(4), np.linspace(0, 0.5, ARM + 1))


class SquaresLayout(CurvedLayout):
    name = "squares"
    shows = Grid
    geometry: Grid
    arrows_cross_edges = True

    def top_view(self, camera: Camera, viewport: Viewport, tilt: float = 0) -> Shape:
        grid, spin = self.geometry, cmath.exp(1j * camera.facing)
        across = max(len(grid.files), len(grid.ranks)) + 2 * (_MARGIN - viewport.cropped)
        side = 2 * viewport.outer / across / (abs(spin.real) + abs(spin.imag))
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
        )

    def steps(self, tile: Tile, shape: Shape, pose: Pose) -> Steps:
        return steps_across_edges(self.geometry, tile, shape.camera.facing, pose)

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        """Beyond each seam stands the name of the tile that it leads to."""
        super().draw_tiles(surface, shape, job)
        for tile, edge in () if job.quick else seams_of(self.geometry):
            (centre, size), beyond = shape.spots[tile], self.geometry.neighbours[tile][edge]
            if beyond and job.holes.isdisjoint((tile, beyond)) and size * _MARGIN > _LEAST_NAME + 3:
                at = centre + (shape.edge_middle(tile, edge) - centre) * (1 + _MARGIN)
                font = Font(max(_LEAST_NAME, round(size * _NAME)), BOLD)
                text.draw(surface, beyond, font, job.theme.muted, xy(at), 0.5)
