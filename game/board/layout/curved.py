"""What the disk and the atlas share: curved tiles on a backdrop with round corners."""

import pygame

from game.board.layout.base import Layout
from game.board.render import tiles
from game.board.render.backdrop import Fade, backdrop_outline, draw_plane
from game.board.render.tiles import TileJob
from game.board.shape import Shape, Slab
from game.board.tiling import edges_of
from rules.geometry import Patch


class CurvedLayout(Layout):
    shows = Patch
    geometry: Patch
    slab_colour = "void"

    def slabs(self, top_view: Shape) -> list[Slab]:
        return [Slab(backdrop_outline(top_view), 0, top_view.radius * 0.07, list(self.index))]

    def table_room(self, top_view: Shape) -> complex:
        return top_view.radius * (2 + 2j)

    def draw_backdrop(self, surface: pygame.Surface, top_view: Shape, fade: Fade) -> None:
        draw_plane(surface, top_view, fade)

    def draw_tiles(self, surface: pygame.Surface, shape: Shape, job: TileJob) -> None:
        draw = tiles.draw_patch_quickly if job.quick else tiles.draw_patch_finely
        draw(surface, edges_of(self.geometry, job.holes), shape, job.colours, job.theme.edge)
