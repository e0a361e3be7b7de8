"""A ring falling: its tiles tremble, break away one after another, tip and drop into the void.

The board has already lost them, so the effect draws them from its first frame.
"""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

import sprites
from game.board.camera import extent
from game.board.render.effects import Effect
from game.board.render.tiles import tile_colours
from game.board.shape import SAMPLES, Shape
from game.board.tiling import rim_points
from game.match.damage import Damage, damage_of
from game.ui.paint import HALF_PIXEL, Points, pairs, stamp, xy
from game.ui.theme import INK, PAPER, Colour, Theme, mix
from rules.explainer import Explainer
from rules.geometry import Tile
from rules.position import Move, Piece, Position

# In seconds: the ring trembles, the break runs round it, and each tile drops out of sight.
_TREMBLE, _SWEEP, _DROP = 0.45, 0.85, 1.25
_DUST, _KING_HANGS = 0.9, 0.3
_CUT_OUT = (255, 0, 255)
_CRACK = (58, 18, 34)
_CRACK_ROOM = 14  # pixels of a tile's width for each crack
_Line = list[tuple[float, float]]


class _Tile(NamedTuple):
    """A doomed tile as it stood."""

    name: Tile
    centre: complex
    size: float
    outward: complex  # of length 1, on screen
    outline: list[complex]  # about the centre, as are the cracks
    cracks: list[list[complex]]
    quirks: list[float]  # from -1 to 1, so that no two fall alike


@lru_cache(maxsize=4)
def _tiles_of(shape: Shape, doomed: frozenset[Tile], detailed: bool) -> list[_Tile]:
    tiles, stride = [], SAMPLES if shape.is_flat else SAMPLES // (4 if detailed else 2)
    for name, outline in zip(shape.index, shape.outlines, strict=True):
        centre, size = shape.spots[name]
        if name in doomed and size > 2:
            rng = Random(name)
            mouths = rng.sample((outline - centre).tolist(), min(3, int(size / _CRACK_ROOM)))
            cracks = [_crack(rng, mouth) for mouth in mouths if detailed]
            outward = cmath.rect(1, cmath.phase(centre - shape.viewport.centre))
            lines = (outline[::stride] - centre).tolist(), cracks
            quirks = [rng.uniform(-1, 1) for _ in range(3)]
            tiles.append(_Tile(name, centre, size, outward, *lines, quirks))
    return tiles


def _crack(rng: Random, mouth: complex) -> list[complex]:
    """A jagged line from a point of a tile's outline toward its centre, which is 0."""
    turns = ((-1) ** bend * rng.uniform(0.1, 0.75) for bend in range(5))
    steps = (-mouth * cmath.rect(rng.uniform(0.08, 0.2), turn) for turn in turns)
    return list(accumulate(steps, initial=mouth))


class _Slab(NamedTuple):
    """A tile in one frame."""

    tile: _Tile
    depth: float  # from 0 until it breaks away, to 1 when it is out of sight
    centre: complex
    turn: complex  # which also scales it
    tip: float  # in radians, about the line along the ring

    def placed(self, points: list[complex], aside: complex = 0j) -> _Line:
        flat, mirror = math.cos(self.tip), self.tile.outward**2
        kept, mirrored = self.turn * (flat + 1) / 2, self.turn * mirror * (flat - 1) / 2
        centre = self.centre + aside
        moved = [centre + kept * point + mirrored * point.conjugate() for point in points]
        return [(point.real, point.imag) for point in moved]


@dataclass
class Fall(Effect):
    before: Damage
    pieces: Mapping[Tile, Piece]
    wait: float  # for the move to arrive
    arriving: Tile  # the piece that is on its way there meanwhile
    detailed: bool = True  # a small board does without cracks, dust and smooth edges

    def _gone(self, tile: _Tile) -> float:
        """Seconds since it broke away. The break runs down both sides, and a king goes last."""
        turn = abs(cmath.phase(tile.outward * 1j)) / math.pi + 0.1 * tile.quirks[0]
        is_king = tile.name in self.pieces and self.pieces[tile.name].kind == "king"
        return (
            self.age - self.wait - _TREMBLE - (_SWEEP + _KING_HANGS if is_king else _SWEEP * turn)
        )

    def _slab(self, shape: Shape, tile: _Tile) -> _Slab:
        centre, (_, spin, lean) = tile.centre, tile.quirks
        if (depth := min(1, self._gone(tile) / _DROP)) <= 0:
            strain, beat = min(1, max(0, self.age - self.wait) / _TREMBLE), self.age * 46 + 3 * spin
            centre += (
                strain * min(tile.size, 70) * 0.04 * complex(math.sin(beat), math.cos(beat * 1.3))
            )
            turn = cmath.rect(1 - 0.04 * strain, 0.035 * strain * math.sin(beat * 0.8))
            return _Slab(tile, 0, centre, turn, 0)
        rise = shape.projection.rise if shape.projection else 0
        sunk = 1j * shape.viewport.radius * (0.1 + 0.1 * rise) - 0.2 * (
            centre - shape.viewport.centre
        )
        centre += tile.outward * min(tile.size, 90) * 0.55 * math.sqrt(depth) + sunk * depth**2
        turn = cmath.rect(0.96 / (1 + 2.6 * depth**2), 1.5 * spin * depth**1.5)
        return _Slab(tile, depth, centre, turn, (2.1 + 0.8 * lean) * depth**1.1)

    def draw_under(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        slabs = [
            self._slab(shape, tile) for tile in _tiles_of(shape, self.before.doomed, self.detailed)
        ]
        slabs.sort(key=lambda slab: (-slab.depth, slab.centre.imag))
        rims = rim_points(shape, self.before.holes | self.before.doomed, 4)
        standing, corner = _cut_out(surface, rims)
        colours = tile_colours(shape.geometry, theme, self.before, shape.look.muting)
        for slab in (slab for slab in slabs if slab.depth < 1):
            colour = colours[shape.index[slab.tile.name]]
            _draw_slab(surface, slab, colour, theme, detailed=self.detailed)
            if slab.depth > 0.3:
                self._draw_piece(surface, shape, slab)
        surface.blit(standing, corner)  # what drops goes under the board
        if 0 < (heat := (self.age - self.wait) / (_TREMBLE + _SWEEP + 0.4)) < 1:
            glow = math.sin(math.pi * heat) * shape.viewport.radius / 60
            for line in map(pairs, rims):
                pygame.draw.lines(surface, theme.wall, True, line, round(1 + glow * 1.5))
                pygame.draw.lines(surface, PAPER, True, line, round(glow * 0.5))
        for slab in slabs:
            if slab.depth <= 0.3:
                self._draw_piece(surface, shape, slab)

    def _draw_piece(self, surface: pygame.Surface, shape: Shape, slab: _Slab) -> None:
        tile, depth, scale = slab.tile, slab.depth, abs(slab.turn)
        piece = self.pieces.get(tile.name)
        if not piece or tile.size < 5 or (tile.name == self.arriving and self.age < self.wait):
            return
        size = shape.piece_size(tile.size)
        sprite = sprites.piece(piece.side, piece.kind, size)
        at = shape.standing(slab.centre, size * scale)
        if depth:  # it is thrown up as its tile tips, and then tumbles after it
            hop = math.sin(math.pi * min(1, depth / 0.55))
            degrees = -math.copysign(200 + 90 * tile.quirks[1], tile.outward.real) * depth**1.3
            sprite = pygame.transform.rotozoom(sprite, degrees, scale * (1 + 0.45 * hop))
            if depth > 0.6:
                sprite.set_alpha(round(255 * 2.5 * (1 - depth)))
            at -= 0.45j * size * hop
        stamp(surface, sprite, at)

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        if not self.detailed:
            return
        tiles, radius = _tiles_of(shape, self.before.doomed, self.detailed), shape.viewport.radius
        for tile in tiles[:: 1 + len(tiles) // 40]:
            if 0 < (age := self._gone(tile) / _DUST) < 1:
                _draw_dust(surface, tile, radius / 6, age, theme)
        if 0 < (shaken := (self.age - self.wait - _TREMBLE) / (_SWEEP + 0.3)) < 1:
            jolt = (
                radius
                / 90
                * (1 - shaken)
                * complex(math.sin(self.age * 53), math.cos(self.age * 41))
            )
            surface.scroll(round(jolt.real), round(jolt.imag))


def _cut_out(surface: pygame.Surface, rims: list[Points]) -> tuple[pygame.Surface, tuple[int, int]]:
    """A copy of what lies inside the rims, and where it belongs."""
    if not rims:
        return pygame.Surface((0, 0)), (0, 0)
    low, high = extent(np.concatenate(rims))
    area = pygame.Rect(xy(low), xy(high - low)).inflate(4, 4).clip(surface.get_clip())
    copy = surface.subsurface(area).copy() if area else pygame.Surface((0, 0))
    frame = np.array([0, area.width, complex(*area.size), area.height * 1j]) * 1.1 - 2 - 2j
    # One polygon goes from the frame round each rim and back, so only what stands is left unfilled.
    loops = (np.append(rim, rim[0]) - complex(*area.topleft) + HALF_PIXEL for rim in rims)
    polygon = np.concatenate([frame, *(np.append(frame[0], loop) for loop in loops)])
    pygame.draw.polygon(copy, _CUT_OUT, pairs(polygon))
    copy.set_colorkey(_CUT_OUT)
    return copy, area.topleft


def _draw_slab(
    surface: pygame.Surface, slab: _Slab, colour: Colour, theme: Theme, *, detailed: bool
) -> None:
    tile, edge, facing = slab.tile, theme.edge, math.cos(slab.tip)
    if fade := slab.depth**2.4:
        if detailed:  # tipped, it shows its thickness
            thickness = min(tile.size, 80) * 0.17 * abs(slab.turn) * math.sin(slab.tip)
            side = mix(mix(colour, INK, 0.6), theme.void, fade)
            pygame.draw.polygon(surface, side, slab.placed(tile.outline, -tile.outward * thickness))
        colour = mix(mix(colour, INK, 0.3 * (1 - facing)), theme.void, fade)
        edge = mix(edge, theme.void, fade)
    pygame.draw.polygon(surface, colour, top := slab.placed(tile.outline))
    (pygame.draw.aalines if detailed else pygame.draw.lines)(surface, edge, True, top)
    for crack in tile.cracks if facing > 0.6 else ():
        pygame.draw.lines(surface, _CRACK, False, slab.placed(crack), 2)


def _draw_dust(surface: pygame.Surface, tile: _Tile, size: float, age: float, theme: Theme) -> None:
    """A puff and some chips, from where the tile broke away."""
    spread, start = 1 - (1 - age) ** 3, tile.centre - tile.outward * tile.size * 0.4
    step = int(age * 10) / 10  # each look is cached
    across, opacity = size * (1.9 - 1.2 * (1 - step) ** 3), round(255 * (1 - step))
    cloud = sprites.mark("dust", across, mix(theme.muted, PAPER, 0.3), opacity)
    stamp(surface, cloud, start + size * spread * complex(0.3 * tile.quirks[1], -0.3))
    for chip, colour in enumerate((theme.light, theme.wall, theme.gold)):
        quirk = tile.quirks[chip]
        thrown = tile.outward * cmath.rect(0.9 + 0.5 * quirk, (chip - 1) * 1.2 + quirk)
        at = start + size * (thrown * spread + 1.3j * age * (age - 0.6))
        corners = (cmath.rect(size * 0.09 * (1 - age), n * 2.2 + age * 9 * quirk) for n in range(3))
        pygame.draw.polygon(surface, colour, [xy(at + corner) for corner in corners])


def fall_of(explainer: Explainer[Position], move: Move, wait: float) -> list[Effect]:
    """The fall that a move brings about, if any."""
    before = explainer.position
    if not (falling := before.after(move).holes - before.holes):
        return []
    pieces = {each.tile: each.piece for each in explainer.effects(move) if each.change == "fell"}
    seconds = wait + _TREMBLE + _SWEEP + _KING_HANGS + _DROP
    damage = damage_of(before)._replace(doomed=falling)
    return [Fall(damage, pieces, wait, move.target, seconds=seconds)]
