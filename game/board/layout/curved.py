"""What the disk and the atlas share: curved tiles and their wall, on a round backdrop."""

from collections.abc import Sequence

import pygame

from game.board.ellipse import CIRCLE
from game.board.layout.base import Layout
from game.board.render import tiles
from game.board.render.backdrop import draw_round_backdrop
from game.board.shape import Shape, Slab
from game.board.tiling import edges_of
from game.ui.theme import Colour, Theme
from rules.geometry import Patch


class CurvedLayout(Layout):
    shows = Patch
    geometry: Patch
    slab_colour = "void"

    def __init__(self, patch: Patch) -> None:
        super().__init__(patch)
        self.edges = edges_of(patch)

    def slabs(self, plan: Shape) -> list[Slab]:
        outline = plan.frame.centre + plan.radius * CIRCLE[::-1]
        return [Slab(outline, 0, plan.radius * 0.07, list(self.index))]

    def table_room(self, plan: Shape) -> complex:
        return plan.radius * (2 + 2j)

    def wall_colour(self, theme: Theme) -> Colour:
        return theme.wall

    def draw_backdrop(
        self, surface: pygame.Surface, plan: Shape, theme: Theme, ground: Colour, opacity: float
    ) -> None:
        draw_round_backdrop(surface, plan, theme, ground, opacity)

    def draw_tiles(
        self,
        surface: pygame.Surface,
        shape: Shape,
        slab: Slab | None,
        colours: Sequence[Colour],
        theme: Theme,
        *,
        quick: bool,
    ) -> None:
        if quick:
            tiles.draw_patch_quickly(surface, self.edges, shape, colours, theme.edge)
            tiles.draw_wall_quickly(surface, self.edges, shape, self.wall_colour(theme))
        else:
            wall = self.wall_colour(theme)
            tiles.draw_patch_finely(surface, self.edges, shape, colours, theme.edge, wall)
