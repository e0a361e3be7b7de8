"""The art, at any size.

The six orthodox pieces are Colin M. L. Burnett's, as python-chess ships them. The rest are the SVG
files beside this one: pieces drawn in BODY and DETAIL, and marks drawn in `currentColor`.
"""

import math
import re
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache
from io import BytesIO
from pathlib import Path

import chess
import chess.svg
import pygame

FONT = Path(__file__).parent / "font" / "Inter.ttf"  # variable; its licence is beside it
CACHE_BYTES = 32 << 20
_SIZE_STEP = 1.03  # large sprites come in steps that the eye misses, so a glide reuses them
_TURNS = 36
# Across and down, so that each of the six pieces fits a narrow tile, and fills it.
_EDGED_SCALES = {"queen": (0.88, 0.98), "pawn": (1.06, 1.06), "rook": (1.03, 1.08)}
# What SVG and FreeType give has its colours in another order, and blits some 25 times slower.
FAST_FORMAT = pygame.Surface((1, 1), pygame.SRCALPHA, 32)


class _Cache:
    """Least recently used first out, by the bytes held."""

    def __init__(self) -> None:
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._bytes = 0

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if (surface := self._surfaces.get(key)) is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = make()
        self._bytes += 4 * surface.width * surface.height
        while self._bytes > CACHE_BYTES:
            _, oldest = self._surfaces.popitem(last=False)
            self._bytes -= 4 * oldest.width * oldest.height
        return surface


_cache = _Cache()


def piece(side: str, kind: str, size: float, opacity: int = 255) -> pygame.Surface:
    return _sized(piece_svg(side, kind), _stepped(size), opacity)


def edged_piece(side: str, kind: str, size: float, opacity: int = 255) -> pygame.Surface:
    """With an edge in the other side's colour, which parts it from whatever it stands on."""
    return _sized(edged_svg(side, kind), _stepped(size), opacity)


def standing(side: str, kind: str, size: float, squash: float, foot: float) -> pygame.Surface:
    """A piece over its soft shadow, which is foreshortened and `foot` widths below its middle.

    A black one has a pale edge, since it may stand against a dark background.
    """
    asked, size = size, _stepped(size)
    squash, foot = round(squash, 1), round(foot * 20) / 20

    def make() -> pygame.Surface:
        figure, edge = piece(side, kind, asked), max(1, round(size / 60))
        pad = size // 4
        whole = pygame.Surface((size + 2 * edge, size + 2 * pad), pygame.SRCALPHA, 32)
        shadow = mark("shadow", size * 0.95, (8, 9, 24), squash=squash)
        whole.blit(shadow, shadow.get_rect(center=(size * 0.54, pad + size * (0.5 + foot))))
        if side == "black":
            pale = figure.copy()
            pale.fill((206, 210, 240), special_flags=pygame.BLEND_RGB_MAX)
            whole.blits([(pale, (0, pad)), (pale, (2 * edge, pad)), (pale, (edge, pad - edge))])
        whole.blit(figure, (edge, pad))
        return whole

    return _cache.get((side, kind, size, squash, foot), make)


def mark(
    name: str,
    size: float,
    colour: tuple[int, int, int],
    opacity: int = 255,
    angle: float = 0,
    squash: float = 1,
) -> pygame.Surface:
    """A mark, turned clockwise by `angle` radians. Keep to a few colours: each is drawn anew."""
    return _sized(mark_svg(name, colour, angle), _stepped(size), opacity, round(squash, 1))


def emblem(name: str, size: float, opacity: int = 255) -> pygame.Surface:
    """The face of one of the ladder's opponents."""
    return _sized(_source(f"emblems/{name}"), _stepped(size), opacity)


def player(emblem: str, size: float) -> pygame.Surface:
    """The emblem that a person has chosen."""
    return _sized(_source(f"players/{emblem}"), _stepped(size))


def _stepped(size: float) -> int:
    if size < 48:
        return max(1, round(size))
    return round(_SIZE_STEP ** math.floor(math.log(size, _SIZE_STEP)))


@cache
def piece_svg(side: str, kind: str) -> str:
    if kind not in chess.PIECE_NAMES:
        body, detail = ("#fff", "#000") if side == "white" else ("#000", "#fff")
        return _source(kind).replace("BODY", body).replace("DETAIL", detail)
    return str(chess.svg.piece(chess.Piece(chess.PIECE_NAMES.index(kind), side == "white")))


@cache
def edged_svg(side: str, kind: str) -> str:
    """One of the six orthodox pieces, drawn twice: first with every stroke widened."""
    opening, _, figure = piece_svg(side, kind).removesuffix("</svg>").partition(">")
    colour, width = ("#000", 2.2) if side == "white" else ("#dde1f4", 3.2)
    bare = re.sub(r'stroke(-width|-linecap|-linejoin)?(="[^"]*"|:[^;"]*;?)', "", figure)
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"'
    across, down = _EDGED_SCALES.get(kind, (1, 1))
    fit = f"translate({22.5 * (1 - across):.2f} {34 * (1 - down):.2f}) scale({across} {down})"
    return f'{opening}><g transform="{fit}"><g {pen}>{bare}</g>{figure}</g></svg>'


def mark_svg(name: str, colour: tuple[int, int, int], angle: float = 0) -> str:
    return _turned_svg(name, colour, round(angle / math.tau * _TURNS) % _TURNS)


@cache
def _turned_svg(name: str, colour: tuple[int, int, int], turn: int) -> str:
    svg = _source(name).replace("currentColor", "#" + bytes(colour).hex())
    turned = f'><g transform="rotate({turn * 360 / _TURNS} 50 50)">'
    return svg.replace(">", turned, 1).replace("</svg>", "</g></svg>")


@cache
def _source(name: str) -> str:
    return (Path(__file__).parent / f"{name}.svg").read_text(encoding="utf-8")


def _sized(svg: str, size: int, opacity: int = 255, squash: float = 1) -> pygame.Surface:
    def make() -> pygame.Surface:
        # Scaling down from the next power of two is as sharp as drawing anew, and much quicker.
        master = max(32, 1 << (size - 1).bit_length())
        if size == master and opacity == 255 and squash == 1:
            drawn = pygame.image.load_sized_svg(BytesIO(svg.encode()), (size, size))
            return drawn.convert(FAST_FORMAT)
        height = max(1, round(size * squash))
        surface = pygame.transform.smoothscale(_sized(svg, master), (size, height))
        if opacity < 255:
            surface.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
        return surface

    return _cache.get((svg, size, opacity, squash), make)
