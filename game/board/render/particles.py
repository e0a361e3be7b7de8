"""Effects that are not pieces: sparks, rings, confetti and words."""

import cmath
import math
from dataclasses import dataclass

import pygame

import sprites
from game.board.render.effects import Effect
from game.board.shape import Shape
from game.ui import text
from game.ui.paint import stamp, xy
from game.ui.text import BLACK, Font
from game.ui.theme import INK, PAPER, Theme
from rules.geometry import Tile

# The multiples of these scatter evenly, with no need for randomness.
_GOLDEN, _PLASTIC = 0.618034, 0.754878


@dataclass
class Sparks(Effect):
    tile: Tile
    count: int
    reach: float  # in tile widths

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not (spot := shape.spots.get(self.tile)):
            return
        size = min(max(spot.size, shape.viewport.badge * 1.6), shape.viewport.radius * 0.3)
        colours = (theme.gold, theme.red, PAPER, theme.wall, theme.cursor)[: 1 + self.count // 7]
        flown = self.reach * size * (1 - (1 - self.progress) ** 3)
        for spark in range(self.count):
            speed = 0.45 + 0.55 * (spark * _GOLDEN % 1)
            at = spot.centre + cmath.rect(flown * speed, spark * math.tau / self.count)
            across = size * 0.26 * (1 - self.progress) * (1.5 - speed)
            stamp(surface, sprites.mark("star", across, colours[spark % len(colours)]), at)


@dataclass
class Ripple(Effect):
    """A ring that spreads from a tile or, with none, over the whole board."""

    tile: Tile | None

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        viewport = shape.viewport
        centre, reach, colour = viewport.centre, viewport.radius, theme.wall
        if self.tile:
            if not (spot := shape.spots.get(self.tile)):
                return
            centre, reach, colour = (
                spot.centre,
                max(spot.size * 1.2, viewport.radius / 5),
                theme.red,
            )
        width = round(viewport.radius / 50 * (1 - self.progress))
        if width:
            radius = reach * (1 - (1 - self.progress) ** 2) + width
            pygame.draw.aacircle(surface, colour, xy(centre), radius, width)


@dataclass
class Swirl(Effect):
    """Stars that spiral out as the board curves, or in as it flattens."""

    outward: bool

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        centre, radius = shape.viewport.centre, shape.viewport.outer
        along = self.progress if self.outward else 1 - self.progress
        across = radius * 0.05 * math.sin(math.pi * self.progress)
        for star in range(18):
            far = (0.55 + 0.45 * (star * _GOLDEN % 1)) * (1 - (1 - along) ** 2)
            at = centre + cmath.rect(radius * far, star * math.tau / 18 + 1.4 * along)
            stamp(surface, sprites.mark("star", across, (theme.wall, theme.cursor)[star % 2]), at)


@dataclass
class Confetti(Effect):
    """Thrown up from the board's two lower corners."""

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        centre, radius = shape.viewport.centre, shape.viewport.outer
        colours = theme.gold, theme.wall, theme.cursor, theme.selection, theme.red, PAPER
        for scrap in range(140):
            side, speed, aim = (-1) ** scrap, scrap * _GOLDEN % 1, scrap * _PLASTIC % 1
            if (seconds := self.age - scrap / 280) < 0:
                continue
            thrown = cmath.rect(1.1 + 1.5 * speed, -0.75 - 0.75 * aim) * (1 - 0.05**seconds)
            drift = complex(0.04 * math.sin(4 * seconds + scrap), 0.2 * seconds**1.6)
            at = centre + radius * (complex(side * (thrown.real - 1), thrown.imag + 1) + drift)
            size = radius * 0.024 * min(1, 5 * (1 - self.progress))
            along = cmath.rect(size, scrap + seconds * (3 + 4 * aim))
            across = along * 0.6j * math.cos(scrap + 5 * seconds)
            corners = [
                xy(at + a * along + b * across) for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))
            ]
            pygame.draw.polygon(surface, colours[scrap // 2 % len(colours)], corners)
            pygame.draw.aalines(surface, colours[scrap // 2 % len(colours)], True, corners)


@dataclass
class Callout(Effect):
    """A word that pops up by a tile, on its side toward the middle of the board."""

    word: str
    tile: Tile

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not (spot := shape.spots.get(self.tile)):
            return
        centre, radius = shape.viewport.centre, shape.viewport.outer
        font, edge = Font(max(14, round(radius / 9)), BLACK), max(2, round(radius / 130))
        width = text.width(self.word, font) + 4 * edge
        picture = pygame.Surface((width, font.size + 4 * edge), pygame.SRCALPHA, 32)
        middle = complex(*picture.get_rect().center)
        for step in range(12):
            around = middle + cmath.rect(edge, step * math.tau / 12)
            text.draw(picture, self.word, font, INK, xy(around), 0.5)
        text.draw(picture, self.word, font, theme.gold, xy(middle), 0.5)
        grown = min(1, self.age / 0.16)
        picture = pygame.transform.rotozoom(picture, 4, grown + 0.35 * math.sin(math.pi * grown))
        picture.set_alpha(round(255 * min(1, 4 * (1 - self.progress))))
        room = max(0, radius - width / 2)
        x = min(max(spot.centre.real, centre.real - room), centre.real + room)
        inward = math.copysign(radius * (0.2 + 0.05 * self.progress), (centre - spot.centre).imag)
        stamp(surface, picture, complex(x, spot.centre.imag + inward))
