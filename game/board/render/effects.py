"""Brief shows on top of the board. They only decorate: the game has already moved on."""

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
from rules.position import Move, Piece, Position, opponent
from rules.rule_set import RuleSet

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
class CapturedPiece(Effect):
    """A captured piece, which stands until its captor arrives."""

    piece: Piece
    tile: Tile

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if spot := shape.spots.get(self.tile):
            size = shape.piece_size(spot.size)
            draw_piece(surface, self.piece, shape.standing(spot.centre, size), size)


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


def effects_of(rule_set: RuleSet, before: Position, move: Move, *, dropped: bool) -> list[Effect]:
    """The show for a move. A piece `dropped` on its target by hand has no way left to go."""
    route, pieces = rule_set.explainer(before).route(move), before.pieces()
    after = before.after(move)
    effects: list[Effect] = []
    arrival = 0.0 if dropped else min(0.14 + 0.06 * len(route.tiles), 0.6)
    if move.word:
        arrival = 0.5
        effects.append(Ripple(None, seconds=0.6))
    for each in rule_set.explainer(before).effects(move):
        change, tile, piece = each.change, each.tile, each.piece
        if change in ("shield lost", "shield gained"):
            effects.append(
                ShieldChange(tile, change == "shield gained", seconds=0.55, age=-arrival * 0.7)
            )
            continue
        if arrival and piece != pieces[move.origin]:
            effects.append(CapturedPiece(piece, tile, seconds=arrival))
        count, reach = (14, 1.1) if change == "lost" else (35, 2.1)
        effects.append(Sparks(tile, count, reach, seconds=0.45, age=-arrival))
        if change == "annihilated":
            effects.append(Ripple(tile, seconds=0.7, age=-arrival))
    for way in (None if dropped else route, route.escort):
        if way and way.tiles:
            effects.append(
                MovingPiece(pieces[way.tiles[0]], way, seconds=arrival or 0.25, hides=way.end)
            )
    checks = rule_set.explainer(after.with_turn(opponent(before.turn))).checks()
    if king := checks[0].tiles[-1] if checks else None:
        effects += [Ripple(king, seconds=0.5, age=-arrival - delay) for delay in (0, 0.18)]
        if not after.legal_moves():
            effects.append(Sparks(king, 48, 3.6, seconds=1.2, age=-arrival))
    return effects
