"""Brief shows on top of the board. They only decorate: the game has already moved on."""

import cmath
import math
from dataclasses import dataclass

import pygame

import sprites
from game.board.camera import ease
from game.board.painter import piece_size
from game.board.shape import Shape, Spot
from game.ui.paint import stamp, xy
from game.ui.theme import PAPER, Theme
from rules.geometry import Tile
from rules.position import Move, Piece, Position

_GOLDEN = 0.618034  # its multiples scatter evenly, with no need for randomness


@dataclass(kw_only=True)
class Effect:
    seconds: float
    age: float = 0  # negative until it starts
    hides: Tile | None = None  # a piece that the board should leave out meanwhile

    @property
    def progress(self) -> float:
        return self.age / self.seconds

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        raise NotImplementedError


@dataclass
class Travel(Effect):
    """A piece going along its route."""

    piece: Piece
    tiles: tuple[Tile, ...]

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not all(tile in shape.index for tile in self.tiles):
            return
        points, sizes = shape.path(self.tiles)
        place = ease(self.progress) * (len(points) - 1)
        step, share = min(int(place), len(points) - 2), place % 1
        spot = Spot(points[step] + (points[step + 1] - points[step]) * share, sizes[step])
        lift = math.sin(self.progress * math.pi)
        size = max(piece_size(spot, shape) * (1 + 0.12 * lift), shape.frame.badge * lift)
        stamp(surface, sprites.piece(self.piece.side, self.piece.kind, size), spot.centre)


@dataclass
class Sparks(Effect):
    tile: Tile
    count: int
    reach: float  # in tile widths

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not (spot := shape.spots.get(self.tile)):
            return
        size = min(max(spot.size, shape.frame.badge * 1.6), shape.frame.radius * 0.3)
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
        frame = shape.frame
        centre, reach, colour = frame.centre, frame.radius, theme.wall
        if self.tile:
            if not (spot := shape.spots.get(self.tile)):
                return
            centre, reach, colour = spot.centre, max(spot.size * 1.2, frame.radius / 5), theme.red
        width = round(frame.radius / 50 * (1 - self.progress))
        if width:
            radius = reach * (1 - (1 - self.progress) ** 2) + width
            pygame.draw.aacircle(surface, colour, xy(centre), radius, width)


@dataclass
class Lingering(Effect):
    """A captured piece, which stands until its captor arrives."""

    piece: Piece
    tile: Tile

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if spot := shape.spots.get(self.tile):
            sprite = sprites.piece(self.piece.side, self.piece.kind, piece_size(spot, shape))
            stamp(surface, sprite, spot.centre)


def effects_of(before: Position, move: Move, after: Position, *, dropped: bool) -> list[Effect]:
    """The show for a move. A piece `dropped` on its target by hand has no way left to go."""
    route, pieces = before.route(move), before.pieces()
    effects: list[Effect] = []
    arrival = 0.0 if dropped else min(0.14 + 0.06 * len(route.tiles), 0.6)
    if move.word:
        arrival = 0.5
        effects.append(Ripple(None, seconds=0.6))
    if taken := before.taken(move):
        if arrival:
            effects.append(Lingering(pieces[taken], taken, seconds=arrival))
        effects.append(Sparks(taken, 14, 1.1, seconds=0.45, age=-arrival))
    for way in (None if dropped else route, route.escort):
        if way and way.tiles:
            piece = pieces[way.tiles[0]]
            effects.append(Travel(piece, way.tiles, seconds=arrival or 0.25, hides=way.tiles[-1]))
    if after.checks() and (king := after.king(after.turn)):
        effects += [Ripple(king, seconds=0.5, age=-arrival - delay) for delay in (0, 0.18)]
        if not after.legal_moves():
            effects.append(Sparks(king, 48, 3.6, seconds=1.2, age=-arrival))
    return effects
