"""The title screen's endless hyperbolic plane, with pieces moving along one straight line."""

import cmath
import math

import numpy as np
import pygame

import sprites
from game.board.camera.mobius import seen_from
from game.board.shape import strides_for
from game.board.tiling import incircles, outlines_of
from game.ui import paint
from game.ui.theme import Theme, mix
from rules.hyperbolic import STEP, Motion, rings

_SPEED = 0.16  # tiles a second
_PIECES = ("knight", "queen", "pawn", "rook", "king", "bishop", "pawn")


class TitleAnimation:
    """Sliding one tile along the axis maps the tiling onto itself, so the drift never ends."""

    def __init__(self) -> None:
        self.seconds = 0.0
        tiles = [tile for ring in rings(Motion(), 6) for tile in ring if abs(tile(0)) < 0.9915]
        self._outlines, self._centres = outlines_of(tiles)
        # Colour goes by distance from the axis, which that slide leaves unchanged.
        self._aside = np.arcsinh(2 * self._centres.imag / (1 - np.abs(self._centres) ** 2))

    def draw(self, surface: pygame.Surface, theme: Theme, centre: complex, radius: float) -> None:
        passed, part = divmod(self.seconds * _SPEED + 0.5, 1)
        eye = complex(math.tanh((part - 0.5) * STEP / 2))
        spin = cmath.exp(1j * (0.62 + 0.25 * math.sin(self.seconds * 0.13)))
        middles = seen_from(eye, self._centres)
        _, widths = incircles(middles)
        seen = widths > 0.016
        outlines = centre + radius * (spin * seen_from(eye, self._outlines[seen])).conj()
        depth = np.arctanh(np.abs(middles[seen]))
        pulse = 0.86 + 0.14 * np.sin(depth * 3.4 - self.seconds * 1.5)
        strengths = np.minimum((widths[seen] - 0.016) * 14, 1) ** 0.6 * pulse
        hues = 0.5 + 0.5 * np.sin(self._aside[seen] * 2.1)

        pygame.draw.circle(surface, theme.void, paint.xy(centre), radius)
        strides = strides_for(outlines)
        fills, lines = (
            paint.subsampled(outlines + nudge, strides) for nudge in (paint.HALF_PIXEL, 0)
        )
        for fill, line, strength, hue in zip(
            fills, lines, strengths.tolist(), hues.tolist(), strict=True
        ):
            tint = (
                mix(theme.horizon, theme.wall, hue * 2 - 1)
                if hue > 0.5
                else mix(theme.selection, theme.horizon, hue * 2)
            )
            pygame.draw.polygon(surface, mix(theme.void, tint, strength * 0.95), fill)
            pygame.draw.aalines(surface, theme.void, True, line)
        width = max(2, round(radius / 130))
        pygame.draw.aacircle(surface, theme.horizon, paint.xy(centre), radius + width - 1, width)

        places = range(-4, 5)
        axis = np.tanh((np.array(places) - part + 0.5) * STEP / 2).astype(np.complex128)
        spots, sizes = incircles(spin * axis)
        for place, spot, size in zip(places, spots.tolist(), sizes.tolist(), strict=True):
            number = int(passed) + place
            side, kind = ("white", "black")[number % 2], _PIECES[number % len(_PIECES)]
            sprite = sprites.piece(side, kind, size * radius * 0.9)
            paint.stamp(surface, sprite, centre + radius * spot.conjugate())
