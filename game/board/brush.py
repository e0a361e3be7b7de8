"""What the parts that paint one frame of a board have in common."""

from collections.abc import Mapping
from dataclasses import dataclass

import pygame

import sprites
from game.board.shape import Shape, Spot
from game.match.scene import Scene
from game.ui import paint
from game.ui.paint import Lengths, Points, stamp
from game.ui.theme import Colour, Theme
from rules.geometry import Geometry, Tile


@dataclass
class Brush:
    surface: pygame.Surface
    theme: Theme
    geometry: Geometry
    shape: Shape
    scene: Scene
    badges: Mapping[Tile, Spot]
    quick: bool  # the board is moving, so speed matters more than finish

    def __post_init__(self) -> None:
        self.unit = max(0.6, self.shape.frame.radius / 340)  # widths are for a 680 px disk
        # Routes run on one geometry, and mean nothing on the other or half-way between.
        self.shows_routes = self.geometry is self.scene.geometry and self.shape.bend in (0, 1)

    def _stroke(self, points: Points, *coats: tuple[Colour, Lengths | float]) -> None:
        (paint.quick_stroke if self.quick else paint.stroke)(self.surface, points, *coats)

    def _mark(
        self,
        name: str,
        at: complex,
        size: float,
        colour: Colour,
        opacity: int = 255,
        angle: float = 0,
    ) -> None:
        stamp(self.surface, sprites.mark(name, size, colour, opacity, angle), at)

    def _lying(
        self, name: str, at: complex, size: float, colour: Colour, opacity: int = 255
    ) -> None:
        """A mark that lies on the board, so that the table view foreshortens it."""
        squash = self.shape.lens.squash if self.shape.lens else 1
        stamp(self.surface, sprites.mark(name, size, colour, opacity, squash=squash), at)
