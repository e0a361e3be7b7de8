"""Players' emblems, as the widgets want them."""

import pygame

import sprites
from game.ui.controls import Icon
from game.ui.paint import stamp
from game.ui.picture_card import Painter
from game.ui.theme import Colour, Style


def emblem_icon(emblem: str) -> Icon:
    return lambda surface, at, size: stamp(surface, sprites.player(emblem, size), at)


def emblem_picture(emblem: str) -> Painter:
    def paint(side: int, _style: Style, _backdrop: Colour) -> pygame.Surface:
        return sprites.player(emblem, side)

    return paint
