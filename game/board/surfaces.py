"""The four surfaces that a square board can be rolled into, by joining its edges.

Each is a cross-section, straight or round, that is carried along a plane curve: its spine. The
files follow each other along the spine, and the ranks across it. A place on the board is a complex
number, from -0.5 to 0.5 each way.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from game.board.camera import ease
from game.board.rotation import Vectors
from game.interaction.seams import cells_by_tile, surround
from game.ui.paint import Lengths, Points
from rules.geometry import Geometry, Grid

_ALONG = np.linspace(-0.5, 0.5, 257)
_MIDWAY = (_ALONG[1:] + _ALONG[:-1]) / 2
_CIRCLE = np.exp(-1j * math.tau * _ALONG)
_CURLED_BY, _BENT_FROM = 0.6, 0.3  # shares of the rolling: a tube is made first, and then bent


@dataclass(frozen=True, eq=False)
class Surface:
    name: str
    spine: Points  # x + iz
    widths: Lengths | float  # of the cross-section, along the spine and in its units
    pitch: float  # how far above the spine's plane the player is, in radians
    is_tube: bool = False  # the ranks are joined
    is_flipped: bool = False  # and the files, with a flip
    front: float = 0  # the place along the spine that is seen best
    slant: float = 0  # of the whole picture, so that a long one fits a square

    @cached_property
    def _legs(self) -> tuple[Lengths, Lengths, float]:
        """The spine's steps as shares of its length, their headings, and that length."""
        legs = np.diff(self.spine)
        headings, length = np.unwrap(np.angle(legs)), float(np.abs(legs).sum())
        return np.abs(legs) / length, headings - np.interp(self.front, _MIDWAY, headings), length

    def points(self, places: Points, rolled: float = 1, slide: complex = 0j) -> Vectors:
        """Where places are in space, once the board has slid along the surface by `slide`."""
        curl = self.is_tube * ease(min(1, rolled / _CURLED_BY))
        bend = ease(max(0, (rolled - _BENT_FROM) / (1 - _BENT_FROM))) if self.is_tube else rolled
        laps = np.round(places.real - slide.real)
        along = places.real - slide.real - laps
        over = places.imag * (1 - 2 * (laps % 2) * self.is_flipped)

        shares, headings, length = self._legs
        legs = ((1 - bend) / len(shares) + bend * shares) * np.exp(1j * bend * headings)
        spine = np.append(0, legs.cumsum())
        widths = 1 - bend + bend * np.broadcast_to(self.widths, _ALONG.shape) / length

        # The cross-section, with the way out of the spine's curve as real and y as imaginary.
        arc = max(math.tau * curl, 1e-6)
        section = (np.exp(1j * arc * over) - 1) / arc + curl / math.tau
        twist, pitch = self._turns(along, slide.imag)
        section *= np.interp(along, _ALONG, widths) * np.exp(1j * bend * twist)
        level = np.interp(along, _ALONG, spine)
        beyond = np.pad(headings, 1, "reflect", reflect_type="odd")  # so that the ends meet
        heading = np.interp(along, _ALONG, (beyond[1:] + beyond[:-1]) / 2)
        level += section.real * 1j * np.exp(1j * bend * heading)
        side_view = (level.imag + 1j * section.imag) * np.exp(-1j * bend * pitch)
        seen = (level.real + 1j * side_view.imag) * np.exp(1j * bend * self.slant)
        return np.stack((seen.real, seen.imag, side_view.real), axis=-1)

    def _turns(self, along: Lengths, rank: float) -> tuple[Lengths | float, float]:
        """The twist of the cross-section and the pitch of the whole, to put a rank in front."""
        if not self.is_tube:  # most of a strip's twist is at the back
            twist = math.pi * along - 0.42 * np.sin(math.tau * along) + 0.3 * self.pitch
            return twist * self.is_flipped, self.pitch
        if self.is_flipped:  # a twist would part the flipped seam, so the whole bottle turns
            aside = 0.55 * math.sin(2 * math.tau * rank)  # or its neck would be in the way
            return math.pi / 2, self.pitch + math.tau * rank - aside
        return 1.2 * self.pitch - math.tau * rank, self.pitch


def _klein_bottle() -> Surface:
    """The tube starts at the bottle's base, and comes back to it from the inside."""
    angles = math.pi / 2 - math.tau * _ALONG
    spine = 16 * np.sin(angles) - 6j * np.cos(angles) * (1 + np.sin(angles))
    from_belly = (_ALONG + 0.84) % 1 - 0.5
    widths = math.tau * (2.5 + 5.6 * np.exp(-((from_belly / 0.145) ** 2)))
    return Surface("Klein bottle", spine, widths, math.pi / 2, True, True, -0.3, slant=0.9)


_SURFACES = (
    Surface("cylinder", _CIRCLE, 2.3, 0.42),
    Surface("Möbius strip", _CIRCLE, 1.15, 0.62, is_flipped=True),
    Surface("torus", _CIRCLE, 3.4, 0.85, is_tube=True),
    _klein_bottle(),
)


@lru_cache(maxsize=32)
def surface_of(geometry: Geometry) -> Surface | None:
    """The one whose joins are exactly those of the grid."""
    if not isinstance(geometry, Grid) or len(geometry.files) != len(geometry.ranks):
        return None
    side, cells = len(geometry.files), cells_by_tile(geometry)
    joins = {cell: cells[beyond.tile] for cell, beyond in surround(geometry).items()}
    for surface in _SURFACES:
        rows = range(-surface.is_tube, side + surface.is_tube)
        own = {
            (x, y): (x % side, (~y if surface.is_flipped and x % side != x else y) % side)
            for x in range(-1, side + 1)
            for y in rows
            if (x % side, y % side) != (x, y)
        }
        if own == joins:
            return surface
    return None
