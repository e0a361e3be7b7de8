"""The Expedition's small pictures: armies, lives, relics and rewards."""

from itertools import product

import pygame

import sprites
from game.expedition.armies import KINDS
from game.expedition.sites import LIFE, Site
from game.ui import paint
from game.ui.theme import INK, Colour, Theme, mix
from rules.position import Side

_LANDS: dict[str, Colour] = {
    "pocket": (136, 116, 255),
    "cylinder": (56, 168, 255),
    "mobius": (236, 110, 236),
    "torus": (255, 160, 72),
    "klein": (40, 205, 190),
    "sphere": (96, 210, 96),
}
_CARVED: Colour = (244, 84, 104)
_FILES, _RANKS = "bcdefg", "765432"


def land_colour(site: Site) -> Colour:
    return _CARVED if site.holes else _LANDS.get(site.world, _CARVED)


def draw_carving(theme: Theme, site: Site, surface: pygame.Surface, rect: pygame.Rect) -> None:
    """Pocket's flat board, with the site's holes."""
    side = min(rect.size) // len(_FILES)
    for (x, file), (y, rank) in product(enumerate(_FILES), enumerate(_RANKS)):
        square = pygame.Rect(rect.left + x * side, rect.top + y * side, side, side)
        shade = theme.dark if (x + y) % 2 else theme.light
        surface.fill(INK if file + rank in site.holes else shade, square)


def draw_army(
    surface: pygame.Surface, side: Side, army: str, at: complex, size: float, align: float = 0
) -> float:
    """In a row, whose left end is `at` if `align` is 0. K is a king. Gives its width."""
    step = size * 0.8
    left = at - align * step * len(army) + step / 2
    for place, letter in enumerate(army):
        sprite = sprites.piece(side, KINDS.get(letter, "king"), size)
        paint.stamp(surface, sprite, left + step * place)
    return step * len(army)


def draw_enemies(
    surface: pygame.Surface, theme: Theme, army: str, at: complex, size: float, align: float = 0
) -> int:
    """On a pale strip, since Black's pieces are lost against a dark card. Gives its width."""
    if not army:
        return 0
    strip = pygame.Rect(0, 0, size * (0.8 * len(army) + 0.3), size * 1.06)
    strip.midleft = paint.xy(at - align * strip.width)
    paint.box(surface, strip, round(size / 4), mix(theme.light, theme.red, 0.22))
    draw_army(surface, "black", army, complex(*strip.center), size, 0.5)
    return strip.width


def draw_reward(
    surface: pygame.Surface, theme: Theme, site: Site, at: complex, size: float
) -> None:
    pygame.draw.aacircle(surface, theme.edge, paint.xy(at), size / 2)
    pygame.draw.aacircle(surface, theme.light, paint.xy(at), size * 0.45)
    if site.reward == LIFE:
        paint.stamp(surface, sprites.mark("heart", size * 0.66, theme.red), at + size * 0.03j)
    elif site.reward:
        draw_army(surface, "white", site.reward, at, size * (0.92 - 0.18 * len(site.reward)), 0.5)
    else:
        paint.stamp(surface, sprites.mark("star", size * 0.74, theme.gold), at)


def draw_relic(
    surface: pygame.Surface, theme: Theme, name: str, side: Side, at: complex, size: float
) -> None:
    colour = theme.gold if side == "white" else theme.red
    pygame.draw.aacircle(surface, colour, paint.xy(at), size / 2)
    pygame.draw.aacircle(surface, theme.edge, paint.xy(at), size * 0.45)
    paint.stamp(surface, sprites.mark(f"relics/{name}", size * 0.66, colour), at)
