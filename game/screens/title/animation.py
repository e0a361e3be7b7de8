"""The title screen's endless hyperbolic plane and its straight lines, with pieces along one."""

import cmath
import math

import numpy as np
import pygame

import sprites
from game.board.camera import seen_from
from game.board.shape import strides_for
from game.board.tiling import arms_of, incircles, outlines_of
from game.ui import paint
from game.ui.paint import Points
from game.ui.theme import Theme, mix
from rules.hyperbolic import STEP, Motion, rings

_SPEED = 0.16  # tiles a second
_PIECES = ("knight", "queen", "pawn", "rook", "king", "bishop", "pawn")
_LEAST_LINED = 0.05  # a tile's width, in radii, below which its lines have faded away


def _line_kinds(arms: Points) -> tuple[list[int], list[int]]:
    """For both lines of each tile: a rank by how far it is from the axis, and its step along it."""
    centres, middles = arms[:, :2, 0, None], arms[:, :2, -1, None]
    ways = (middles - centres) / (1 - centres.conj() * middles)
    ways = ways / np.abs(ways) * np.array([1, -1])
    ends = (ways + centres) / (1 + centres.conj() * ways)  # on the horizon
    sines, cosines = np.sin(np.angle(ends) / 2), np.cos(np.angle(ends) / 2)
    one, other = sines[..., 0] * cosines[..., 1], sines[..., 1] * cosines[..., 0]
    # This grows with the distance. It is 0 across the axis, and 1 for the axis itself.
    apart = np.abs((one + other) / (one - other)).round(4).ravel()
    _, ranks = np.unique(np.where(apart == 1, -1, apart), return_inverse=True)
    along = np.log((np.abs(cosines) + 1e-9) / (np.abs(sines) + 1e-9)).mean(axis=-1) / STEP
    return ranks.tolist(), along.round().astype(int).ravel().tolist()


class TitleAnimation:
    """Sliding one tile along the axis maps the tiling onto itself, so the drift never ends."""

    def __init__(self) -> None:
        self.seconds = 0.0
        tiles = [tile for ring in rings(Motion(), 6) for tile in ring if abs(tile(0)) < 0.9915]
        self._outlines, self._centres = outlines_of(tiles)
        # Colour goes by distance from the axis, which that slide leaves unchanged.
        self._aside = np.arcsinh(2 * self._centres.imag / (1 - np.abs(self._centres) ** 2))
        arms = arms_of(tiles)
        lines = np.concatenate((arms[:, 2:, :0:-2], arms[:, :2, ::2]), axis=-1)
        self._lines = lines.reshape(2 * len(tiles), -1)
        self._ranks, self._steps = _line_kinds(arms)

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
            tint = mix(theme.dark, theme.extra, hue)
            pygame.draw.polygon(surface, mix(theme.void, tint, strength), fill)
            pygame.draw.aalines(surface, theme.void, True, line)
        lined = np.flatnonzero(widths.repeat(2) > _LEAST_LINED)
        courses = centre + radius * (spin * seen_from(eye, self._lines[lined])).conj()
        for number, points in zip(lined.tolist(), courses, strict=True):
            rank, across = self._ranks[number], widths[number // 2]
            # Lines of one rank may meet, so each takes two colours in turn along the axis.
            style = rank and 2 * rank - (self._steps[number] + int(passed)) % 2
            colour = theme.lines[style % len(theme.lines)]
            colour = mix(theme.dark, colour, min(1, (across - _LEAST_LINED) * 12))
            if (thick := min(across * 0.075, 0.018) * radius) > 2:
                paint.stroke(surface, points, (colour, thick))
            else:
                pygame.draw.aalines(surface, colour, False, paint.pairs(points[::2]))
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
