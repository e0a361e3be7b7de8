"""What the parts that draw one frame of a board have in common."""

from collections.abc import Container, Mapping
from copy import copy
from dataclasses import dataclass

import numpy as np
import pygame

import sprites
from game.board.render.tiles import tile_colours
from game.board.shape import Shape, Spot
from game.board.table_marks import NO_MARKS, TableMarks
from game.interaction.scene import Scene
from game.ui import paint
from game.ui.paint import Lengths, Points, stamp
from game.ui.theme import Colour, Theme, mix
from rules.explainer import Route
from rules.geometry import Tile


@dataclass
class Canvas:
    surface: pygame.Surface
    theme: Theme
    shape: Shape
    scene: Scene
    badges: Mapping[Tile, Spot]
    lifted: Container[Tile | None]  # pieces that are drawn elsewhere: dragged, or on their way
    quick: bool  # the board is moving, so speed matters more than finish
    table: TableMarks = NO_MARKS

    def __post_init__(self) -> None:
        shape, scene = self.shape, self.scene
        self.unit = shape.viewport.unit
        self.same_squares = frozenset(scene.same_squares)
        # Routes run on one geometry, and mean nothing on the other or half-way between.
        self.is_live = shape.geometry is scene.geometry and not shape.morphing
        self.threats: list[tuple[Route, Colour]] = []
        if self.is_live:
            self.threats += [(route, self.theme.red) for route in scene.aids.threats]
            self.threats += [(route, self.theme.green) for route in scene.aids.opportunities]
        elif not shape.morphing:
            self.threats += [(route, self.theme.red) for route in scene.aids.shift_threats]
        look = shape.look
        self.colours = list(tile_colours(shape.geometry, self.theme, scene.damage, look.muting))
        self.tints = {
            tile: mix(self.colour_of(tile), self.theme.trail, look.trail_tint)
            for tile in scene.last_move
            if tile in shape.index and tile not in scene.damage.holes
        }
        if scene.selected and scene.selected in shape.index:
            self.tints[scene.selected] = mix(
                self.colour_of(scene.selected), self.theme.selection, look.selection_tint
            )
        for tile, tint in self.tints.items():
            self.colours[shape.index[tile]] = tint

    def on_copy(self, shape: Shape) -> "Canvas":
        """For drawing pieces and marks again, on a strip of tiles beyond a seam."""
        twin = copy(self)
        twin.shape, twin.table = shape, NO_MARKS
        return twin

    def colour_of(self, tile: Tile) -> Colour:
        return self.colours[self.shape.index[tile]]

    def stroke(self, points: Points, *layers: tuple[Colour, Lengths | float]) -> None:
        draw = paint.quick_stroke if self.quick else paint.stroke
        for part in self.shape.in_sight(points):
            own = ((ink, w[part] if isinstance(w, np.ndarray) else w) for ink, w in layers)
            draw(self.surface, points[part], *own)

    def mark(
        self,
        name: str,
        at: complex,
        size: float,
        colour: Colour,
        opacity: int = 255,
        angle: float = 0,
    ) -> None:
        if not (self.shape.bulge and self.shape.is_behind(at)):
            stamp(self.surface, sprites.mark(name, size, colour, opacity, angle), at)
