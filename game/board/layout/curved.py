"""What the disk and the atlas share: curved tiles and their wall, on a round backdrop."""

import pygame

from game.board.ellipse import CIRCLE
from game.board.layout.base import Layout
from game.board.render import tiles
from game.board.render.backdrop import Fade, draw_round_backdrop
from game.board.render.tiles import TileJob
from game.board.shape import Shape, Slab
from game.board.tiling import edges_of
from game.ui.theme import Colour, Theme
from rules.geometry import Patch


class CurvedLayout(Layout):
    shows = Patch
    geometry: Patch
    slab_colour = "void"

    def slabs(self, top_view: Shape) -> list[Slab]:
        outline = top_view.viewport.centre + top_view.radius * CIRCLE[::-1]
        return [Slab(outline, 0, top_view.radius * 0.07, list(self.index))]

    def table_room(self, top_view: Shape) -> complex:
        return top_view.radius * (2 + 2j)

    def wall_colour(self, theme: Theme) -> Colour:
        return theme.wall

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        draw_round_backdrop(surface, top_view, fade)

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        line, wall = job.theme.edge, self.wall_colour(job.theme)
        edges = edges_of(self.geometry, job.holes)
        if job.quick:
            tiles.draw_patch_quickly(surface, edges, shape, job.colours, line)
            tiles.draw_wall_quickly(surface, edges, shape, wall)
        else:
            tiles.draw_patch_finely(surface, edges, shape, job.colours, line, wall)
