"""A ring falling: its tiles tremble, break away one after another, tip and drop into the void.

The board has already lost them, so the effect draws them from its first frame.
"""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

import sprites
from game.board.render.cracks import draw_cracks_in
from game.board.render.effects import Effect
from game.board.render.tiles import tile_colours
from game.board.shape import Shape
from game.board.tiling import rim_points
from game.match.damage import WORST, Damage, damage_of
from game.ui import paint
from game.ui.paint import HALF_PIXEL, Points, pairs, stamp, xy
from game.ui.theme import INK, PAPER, Colour, Theme, mix
from rules.explainer import Explainer
from rules.geometry import Tile
from rules.position import Move, Piece, Position

# In seconds: the ring trembles, the break runs round it, and each tile drops out of sight.
_TREMBLE, _SWEEP, _DROP = 0.45, 0.85, 1.25
_DUST, _KING_HANGS = 0.9, 0.3
_CUT_OUT = (255, 0, 255)


class _Quirks(NamedTuple):
    """What makes one tile fall unlike the next. Each is from -1 to 1."""

    late: float
    spin: float
    tip: float
    phase: float


@cache
def _quirks(tile: Tile) -> _Quirks:
    rng = Random(tile)
    return _Quirks(*(rng.uniform(-1, 1) for _ in _Quirks._fields))


class _Slab(NamedTuple):
    """One tile in one frame."""

    tile: Tile
    gone: float  # seconds since it broke away; negative until then
    outline: Points
    centre: complex
    scale: float
    tip: float  # radians
    outward: complex  # of length 1, on screen

    @property
    def depth(self) -> float:
        return min(1, max(0, self.gone / _DROP))


@dataclass
class Fall(Effect):
    before: Damage
    pieces: Mapping[Tile, Piece]
    wait: float  # for the move to arrive
    arriving: Tile  # the piece that is on its way there meanwhile

    def _slabs(self, shape: Shape) -> list[_Slab]:
        """From the deepest up."""
        tiles = (tile for tile in shape.index if tile in self.before.doomed)
        slabs = [self._slab(shape, tile) for tile in tiles if shape.spots[tile].size > 1.5]
        return sorted(slabs, key=lambda slab: (-slab.depth, slab.centre.imag))

    def _slab(self, shape: Shape, tile: Tile) -> _Slab:
        (centre, size), quirks, middle = shape.spots[tile], _quirks(tile), shape.viewport.centre
        outward = cmath.rect(1, cmath.phase(centre - middle))
        # The break starts at the top and runs down both sides. A king is the last to go.
        turn = abs(cmath.phase(outward * 1j)) / math.pi + 0.1 * quirks.late
        is_king = tile in self.pieces and self.pieces[tile].kind == "king"
        gone = (
            self.age - self.wait - _TREMBLE - (_SWEEP + _KING_HANGS if is_king else _SWEEP * turn)
        )
        around = shape.outlines[shape.index[tile]] - centre
        if gone < 0:
            strain = min(1, max(0, self.age - self.wait) / _TREMBLE) * (1.8 if is_king else 1)
            beat = self.age * 46 + quirks.phase * math.pi
            centre += strain * min(size, 70) * 0.035 * complex(math.sin(beat), math.cos(beat * 1.3))
            around = around * cmath.rect(1 - 0.04 * strain, 0.035 * strain * math.sin(beat * 0.8))
            return _Slab(tile, gone, centre + around, centre, 1, 0, outward)
        depth = min(1, gone / _DROP)
        scale, tip = 0.96 / (1 + 2.6 * depth**2), (2.1 + 0.8 * quirks.tip) * depth**1.1
        level = around / outward  # so that it tips about the line along the ring
        around = (level.real * math.cos(tip) + 1j * level.imag) * outward
        around = around * cmath.rect(scale, 1.5 * quirks.spin * depth**1.5)
        rise = shape.projection.rise if shape.projection else 0
        centre += (
            outward * min(size, 90) * 0.55 * math.sqrt(depth) - (centre - middle) * 0.2 * depth**2
        )
        centre += 1j * shape.viewport.radius * (0.1 + 0.35 * rise) * depth**2
        return _Slab(tile, gone, centre + around, centre, scale, tip, outward)

    def draw_under(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        slabs, rim = self._slabs(shape), rim_points(shape, self.before.holes | self.before.doomed)
        standing = _cut_out(surface, rim.ravel())
        colours = tile_colours(shape.geometry, theme, self.before)
        for slab in slabs:
            if slab.depth < 1:
                _draw_slab(surface, shape, slab, colours[shape.index[slab.tile]], theme)
                if slab.depth > 0.3:
                    self._draw_piece(surface, shape, slab)
        surface.blit(standing, surface.get_clip())  # what drops goes under the board
        if 0 < (heat := (self.age - self.wait) / (_TREMBLE + _SWEEP + 0.4)) < 1:
            glow = math.sin(math.pi * heat) * shape.viewport.radius / 60
            layers = (theme.wall, 1 + glow * 1.5), (PAPER, glow * 0.5)
            paint.quick_stroke(surface, np.append(rim[:, :-1:4], rim[0, 0]), *layers)
        for slab in slabs:
            if slab.depth <= 0.3:
                self._draw_piece(surface, shape, slab)

    def _draw_piece(self, surface: pygame.Surface, shape: Shape, slab: _Slab) -> None:
        piece, size = self.pieces.get(slab.tile), shape.piece_size(shape.spots[slab.tile].size)
        if not piece or size < 5 or (slab.tile == self.arriving and self.age < self.wait):
            return
        sprite, depth, quirks = (
            sprites.piece(piece.side, piece.kind, size),
            slab.depth,
            _quirks(slab.tile),
        )
        at = shape.standing(slab.centre, size * slab.scale)
        if slab.gone > 0:  # it is thrown up as its tile tips, and then tumbles after it
            hop = math.sin(math.pi * min(1, depth / 0.55))
            degrees = -math.copysign(200 + 90 * quirks.spin, slab.outward.real) * depth**1.3
            sprite = pygame.transform.rotozoom(sprite, degrees, slab.scale * (1 + 0.45 * hop))
            sprite.set_alpha(round(255 * min(1, 2.5 * (1 - depth))))
            at -= 0.45j * size * hop
        stamp(surface, sprite, at)

    def draw(self, surface: pygame.Surface, shape: Shape, theme: Theme) -> None:
        for slab in self._slabs(shape):
            if 0 < slab.gone < _DUST:
                _draw_dust(surface, shape, slab, theme)
        if 0 < (shaken := (self.age - self.wait - _TREMBLE) / (_SWEEP + 0.3)) < 1:
            reach = shape.viewport.radius / 90 * (1 - shaken)
            jolt = reach * complex(math.sin(self.age * 53), math.cos(self.age * 41))
            surface.scroll(round(jolt.real), round(jolt.imag))


def _cut_out(surface: pygame.Surface, outline: Points) -> pygame.Surface:
    """A copy of the area being drawn, see-through outside the outline."""
    area = surface.get_clip()
    copy, right, down = surface.subsurface(area).copy(), area.width, area.height * 1j
    inner = np.append(outline[::2], outline[0]) - complex(*area.topleft) + HALF_PIXEL
    frame = np.array([0, right, right + down, down, 0]) * 1.1 - 2 - 2j
    pygame.draw.polygon(copy, _CUT_OUT, pairs(np.concatenate((frame, inner))))
    copy.set_colorkey(_CUT_OUT)
    return copy


def _draw_slab(
    surface: pygame.Surface, shape: Shape, slab: _Slab, colour: Colour, theme: Theme
) -> None:
    size, facing = shape.spots[slab.tile].size * slab.scale, math.cos(slab.tip)
    top, fade = slab.outline[:: 4 if shape.bend else 16], slab.depth**2.4
    side = mix(mix(colour, INK, 0.6), theme.void, fade)
    face = mix(mix(colour, INK, 0.3 * (1 - facing)), theme.void, fade)
    if slab.gone > 0:  # tipped, it shows its thickness
        thickness = -slab.outward * min(size, 80) * 0.2 * math.sin(slab.tip)
        for layer in (top + thickness, top + thickness / 2):
            pygame.draw.polygon(surface, side, pairs(layer + HALF_PIXEL))
        pygame.draw.aalines(surface, side, True, pairs(top + thickness))
    pygame.draw.polygon(surface, face, pairs(top + HALF_PIXEL))
    pygame.draw.aalines(surface, mix(theme.edge, theme.void, fade), True, pairs(top))
    if facing > 0.4:
        draw_cracks_in(surface, slab.tile, slab.outline, slab.centre, size, WORST, quick=True)


def _draw_dust(surface: pygame.Surface, shape: Shape, slab: _Slab, theme: Theme) -> None:
    """A puff and some chips, from where the tile broke away."""
    (centre, size), quirks, age = shape.spots[slab.tile], _quirks(slab.tile), slab.gone / _DUST
    size = min(max(size, shape.viewport.radius / 12), shape.viewport.radius / 5)
    spread, start = 1 - (1 - age) ** 3, centre - slab.outward * size * 0.4
    across = 8 * round(size * (0.7 + 1.1 * spread) / 8 + 0.5)  # in steps, since each is cached
    cloud = sprites.mark("dust", across, mix(theme.muted, PAPER, 0.3), 255 - 32 * int(age * 8))
    stamp(surface, cloud, start + size * spread * complex(0.3 * quirks.spin, -0.3))
    for chip, quirk in enumerate(quirks):
        thrown = slab.outward * cmath.rect(0.9 + 0.5 * quirk, (chip - 1.5) * 0.9 + quirk)
        at = start + size * (thrown * spread + 1.3j * age * (age - 0.6))
        colour = (theme.light, theme.wall, theme.dark, theme.gold)[chip]
        corners = (
            cmath.rect(size * 0.075 * (1 - age), n * 2.2 + age * 9 * quirk) for n in range(3)
        )
        pygame.draw.polygon(surface, colour, [xy(at + corner) for corner in corners])


def fall_of(explainer: Explainer[Position], move: Move, wait: float) -> list[Effect]:
    """The fall that a move brings about, if any."""
    before = explainer.position
    if before.after(move).holes == before.holes:
        return []
    pieces = {each.tile: each.piece for each in explainer.effects(move) if each.change == "fell"}
    seconds = wait + _TREMBLE + _SWEEP + _KING_HANGS + _DROP
    return [Fall(damage_of(before), pieces, wait, move.target, seconds=seconds)]
