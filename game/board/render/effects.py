"""Brief animations of pieces. Effects only decorate: the game has already moved on."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
import pygame

import sprites
from game.board.camera.glide import ease
from game.board.render.pieces import PIECE_MARKS, draw_piece
from game.board.route_lines import lines_of
from game.board.shape import Shape, Spot
from game.ui.paint import stamp, xy
from game.ui.theme import PAPER, Theme
from rules.explainer import Route
from rules.geometry import Tile
from rules.position import Piece

_TOPPLE = 0, 14, -90, -74, -90, -90, 0  # degrees: it rears, falls, bounces, lies and rises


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
        size = max(size, shape.viewport.badge * lift * shape.bend)
        draw_piece(surface, self.piece, shape.standing(spot.centre, size * (1 + lift)), size)


@dataclass
class CapturedPiece(Effect):
    """A captured piece, which stands until its captor arrives."""

    piece: Piece
    tile: Tile

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if spot := shape.spots.get(self.tile):
            size = shape.piece_size(spot.size)
            draw_piece(surface, self.piece, shape.standing(spot.centre, size), size)


@dataclass
class KnockedOff(Effect):
    """A captured piece, thrown spinning away from its captor."""

    piece: Piece
    tile: Tile
    captor: Tile  # where that came from

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not (spot := shape.spots.get(self.tile)) or not (came := shape.spots.get(self.captor)):
            return
        size, progress = shape.piece_size(spot.size), self.progress
        way = math.copysign(1, (spot.centre - came.centre).real)
        flight = complex(1.5 * way * progress, 4.2 * progress**2 - 3.2 * progress)
        sprite = sprites.piece(self.piece.side, self.piece.kind, size)
        turned = pygame.transform.rotozoom(sprite, -300 * way * progress, 1 - 0.45 * progress)
        turned.set_alpha(round(255 * min(1, 3 * (1 - progress))))
        stamp(surface, turned, shape.standing(spot.centre, size) + size * flight)


@dataclass
class Promoted(Effect):
    """The new piece swells out of a wheel of rays, and settles."""

    piece: Piece
    tile: Tile

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not (spot := shape.spots.get(self.tile)):
            return
        size, swell = shape.piece_size(spot.size), math.sin(math.pi * self.progress) ** 0.7
        at, reach = shape.standing(spot.centre, size), max(size, shape.viewport.badge * 1.5) * swell
        for ray in range(12):
            angle = ray * math.tau / 12 + self.progress * 1.2
            tips = (at + cmath.rect(reach * (1.9 - ray % 2 * 0.6), angle + s) for s in (-0.1, 0.1))
            corners, colour = [xy(at), *map(xy, tips)], PAPER if ray % 2 else theme.gold
            pygame.draw.polygon(surface, colour, corners)
            pygame.draw.aalines(surface, colour, True, corners)
        draw_piece(surface, self.piece, at, size + 0.6 * reach)


@dataclass
class Rocking(Effect):
    """A king that is rocked by a check or, if `toppled`, knocked flat and then set upright."""

    piece: Piece
    tile: Tile
    toppled: bool = False

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not (spot := shape.spots.get(self.tile)):
            return
        size, progress = shape.piece_size(spot.size), self.progress
        degrees = 20 * math.sin(progress * 4 * math.pi) * (1 - progress)
        if self.toppled:
            degrees = float(np.interp(progress, (0, 0.1, 0.25, 0.32, 0.4, 0.85, 1), _TOPPLE))
        sprite = sprites.piece(self.piece.side, self.piece.kind, size)
        turned = pygame.transform.rotozoom(sprite, degrees, 1)
        stamp(surface, turned, shape.standing(spot.centre, size))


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
