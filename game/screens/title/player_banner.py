"""Whose turn at the computer it is. The title shows it only if there are several players."""

import pygame

import sprites
from game.profiles.profile import Profile
from game.ui import paint, text
from game.ui.text import BLACK, Font
from game.ui.theme import Style
from game.ui.widget import UiState, Widget


class PlayerBanner(Widget):
    def __init__(self, profile: Profile) -> None:
        self._name, self._emblem = profile.name, profile.emblem

    def spoken(self) -> str:
        return f"{self._name} is playing"

    def height(self, style: Style, width: int) -> int:
        return style.px(46)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        font, face = Font(px(24), BLACK), px(42)
        name = text.shortened(self._name, font, rect.width - face - px(90))
        left = rect.centerx - (face + px(10) + text.width(name, font)) / 2
        paint.stamp(
            surface, sprites.player(self._emblem, face), complex(left + face / 2, rect.centery)
        )
        text.draw(surface, name, font, theme.text, (left + face + px(10), rect.centery))
        for sign, x in (("←", rect.left + px(20)), ("→", rect.right - px(20))):
            text.draw(surface, sign, Font(px(22), BLACK), theme.accent, (x, rect.centery), 0.5)
