"""Brief animations, which only decorate: the game has already moved on."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
import pygame

import sprites
from game.board.camera import ease
from game.board.copies import copied_points
from game.board.render.pieces import PIECE_MARKS, draw_piece
from game.board.render.seams import COPY_OPACITY, COPY_SIZE
from game.board.route_lines import lines_of
from game.board.shape import Shape, Spot
from game.ui import text
from game.ui.paint import stamp, xy
from game.ui.text import BLACK, Font
from game.ui.theme import INK, PAPER, Theme
from rules.explainer import Route
from rules.geometry import Tile
from rules.position import Piece

_TOPPLE = 0, 14, -90, -74, -90, -90, 0  # degrees: it rears, falls, bounces, lies and rises
# The multiples of these scatter evenly, with no need for randomness.
_GOLDEN, _PLASTIC = 0.618034, 0.754878


@dataclass(kw_only=True)
class Effect:
    seconds: float
    age: float = 0  # negative until it starts
    hides: Tile | None = None  # a piece that the board should leave out meanwhile
    holds_result: bool = True  # the card for the result waits until it is over

    @property
    def progress(self) -> float:
        return self.age / self.seconds

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        raise NotImplementedError

    def draw_under(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        """What goes over the bare tiles but under the pieces."""


@dataclass
class MovingPiece(Effect):
    """A piece going along its route."""

    piece: Piece
    route: Route

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        route = self.route
        if not all(tile in shape.index for tile in route.tiles):
            return
        points, sizes = map(np.concatenate, zip(*lines_of(shape, route), strict=True))
        steps, gone = len(route.tiles) - 1, ease(self.progress)
        if route.halt:  # it lunges at its target, and falls back
            rest, struck = route.tiles.index(route.halt) / steps, 1 - 0.4 / steps
            gone = float(np.interp(gone, (0, 0.75, 1), (0, struck, rest)))
        place = gone * (len(points) - 1)
        step, share = min(int(place), len(points) - 2), place % 1
        ahead = points[step + 1] - points[step]
        spot = Spot(points[step] + ahead * share * (abs(ahead) < 2 * sizes[step]), sizes[step])
        lift = abs(math.sin(gone * math.pi * (steps // 2 if route.hops else 1)))
        size = shape.piece_size(spot.size) * (1 + (0.3 if route.hops else 0.12) * lift)
        size = max(size, shape.viewport.badge * lift * shape.look.badge_in_flight)
        for at in copied_points(shape, spot.centre):
            at = shape.standing(at, size * (1 + lift))
            draw_piece(surface, self.piece, at, size * COPY_SIZE, COPY_OPACITY)
        draw_piece(surface, self.piece, shape.standing(spot.centre, size * (1 + lift)), size)


@dataclass
class PieceOnTile(Effect):
    """It only stands there, as a captured piece does until its captor arrives."""

    piece: Piece
    tile: Tile

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if spot := shape.spots.get(self.tile):
            size = shape.piece_size(spot.size)
            self.draw_at(surface, shape, theme, Spot(shape.standing(spot.centre, size), size))

    def draw_at(self, surface: pygame.Surface, shape: Shape, theme: Theme, spot: Spot) -> None:
        draw_piece(surface, self.piece, *spot)

    def turned(self, size: float, degrees: float, scale: float = 1) -> pygame.Surface:
        sprite = sprites.piece(self.piece.side, self.piece.kind, size)
        return pygame.transform.rotozoom(sprite, degrees, scale)


@dataclass
class KnockedOff(PieceOnTile):
    """A captured piece, thrown spinning away from its captor."""

    captor: Tile  # where that came from

    def draw_at(self, surface: pygame.Surface, shape: Shape, theme: Theme, spot: Spot) -> None:
        if came := shape.spots.get(self.captor):
            way, progress = math.copysign(1, (spot.centre - came.centre).real), self.progress
            flight = complex(1.5 * way * progress, 4.2 * progress**2 - 3.2 * progress)
            turned = self.turned(spot.size, -300 * way * progress, 1 - 0.45 * progress)
            turned.set_alpha(round(255 * min(1, 3 * (1 - progress))))
            stamp(surface, turned, spot.centre + spot.size * flight)


class Promoted(PieceOnTile):
    """The new piece swells out of a wheel of rays, and settles."""

    def draw_at(self, surface: pygame.Surface, shape: Shape, theme: Theme, spot: Spot) -> None:
        at, size = spot
        reach = max(size, shape.viewport.badge * 1.5) * math.sin(math.pi * self.progress) ** 0.7
        for ray in range(12):
            angle = ray * math.tau / 12 + self.progress * 1.2
            tips = (at + cmath.rect(reach * (1.9 - ray % 2 * 0.6), angle + s) for s in (-0.1, 0.1))
            corners, colour = [xy(at), *map(xy, tips)], PAPER if ray % 2 else theme.gold
            pygame.draw.polygon(surface, colour, corners)
            pygame.draw.aalines(surface, colour, True, corners)
        draw_piece(surface, self.piece, at, size + 0.6 * reach)


@dataclass
class Rocking(PieceOnTile):
    """A king that is rocked by a check or, if `toppled`, knocked flat and then set upright."""

    toppled: bool = False

    def draw_at(self, surface: pygame.Surface, shape: Shape, theme: Theme, spot: Spot) -> None:
        degrees = 20 * math.sin(self.progress * 4 * math.pi) * (1 - self.progress)
        if self.toppled:
            degrees = float(np.interp(self.progress, (0, 0.1, 0.25, 0.32, 0.4, 0.85, 1), _TOPPLE))
        stamp(surface, self.turned(spot.size, degrees), spot.centre)


@dataclass
class ShieldChange(Effect):
    """A shield that splits and falls or, if `gained`, closes on its piece."""

    tile: Tile
    gained: bool

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        (centre, size), progress = shape.spots[self.tile], self.progress
        colour, place, share = PIECE_MARKS["shield"]
        if self.gained:
            shield = sprites.mark("shield", size * (1.3 + (share - 1.3) * ease(progress)), colour)
            stamp(surface, shield, centre + size * place * ease(progress))
            return
        shield = sprites.mark("shield", size * 0.8, colour, 255 - 32 * int(progress**2 * 8))
        for half, way in enumerate((-1, 1)):
            shard = shield.copy()
            shard.fill(0, ((1 - half) * shield.width // 2, 0, shield.width // 2 + 1, shield.height))
            fall = complex(way * 0.5 * progress, 1.1 * progress**2 - 0.4 * progress)
            turned = pygame.transform.rotozoom(shard, -50 * way * progress, 1)
            stamp(surface, turned, centre + size * fall)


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
            centre, colour = spot.centre, theme.red
            reach = max(spot.size * 1.2, viewport.radius / 5)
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
