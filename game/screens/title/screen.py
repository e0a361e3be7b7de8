"""The title screen: the game's name, its menu and an animation."""

import pygame

from game import __version__
from game.screens.dialogs.help import Help
from game.screens.library.open_games import open_file, open_text
from game.screens.shell import Screen, Shell
from game.screens.title.animation import TitleAnimation
from game.screens.title.menu import menu_rows
from game.ui import text
from game.ui.commands import Command, Dropped, Input
from game.ui.controls import Label
from game.ui.text import BLACK, Font
from game.ui.theme import mix
from game.ui.widget import Column, Picture, Widget

_MENU_POINTS = 340


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._animation_rect = pygame.Rect()
        self._animation = TitleAnimation()

    def build(self) -> list[Widget]:
        style, window = self.shell.style, self.shell.rect
        menu = Column(
            Picture(128, self._draw_name),
            Label("One game. Two geometries.", style.theme.muted, 16, align=0.5),
            Picture(4, lambda *_: None),
            *menu_rows(self.shell),
            Label(f"Version {__version__}", style.theme.muted, 12, align=0.5),
            gap=10,
        )
        width, margin = style.px(_MENU_POINTS), style.px(28)
        rect = pygame.Rect(0, 0, width, menu.height(style, width))
        if window.width >= window.height:
            side = min(window.height, window.width - width - margin)
            spare = (window.width - width - side) // 2
            rect.midleft = max(margin, spare), window.centery
            self._animation_rect = pygame.Rect(0, 0, side, side).move_to(centery=window.centery)
            self._animation_rect.left = rect.right + (window.right - rect.right - side) // 2
        else:
            side = min(window.width, window.height - rect.height - margin)
            spare = (window.height - rect.height - side) // 3
            self._animation_rect = pygame.Rect(0, spare, side, side).move_to(centerx=window.centerx)
            rect.midtop = window.centerx, self._animation_rect.bottom + spare // 2
        menu.place(style, rect)
        return [menu]

    def _draw_name(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        theme, px = self.shell.style.theme, self.shell.style.px
        big, small = Font(px(94), BLACK), Font(px(33), BLACK)
        for depth in range(px(7), 0, -1):
            colour = mix(theme.wall, theme.horizon, depth / px(7))
            at = rect.centerx + depth - px(3), rect.top + px(42) + depth
            text.draw(surface, "CHESS", big, colour, at, 0.5)
        text.draw(surface, "CHESS", big, theme.text, (rect.centerx - px(3), rect.top + px(42)), 0.5)
        text.draw(
            surface, "WITHOUT BORDERS", small, theme.accent, (rect.centerx, rect.top + px(110)), 0.5
        )

    def handle(self, event: Input) -> None:
        if event is Command.HELP:
            self.shell.open(Help(self.shell))
        elif event is Command.PASTE:
            pasted = pygame.scrap.get_text()
            open_text(self.shell, "Pasted games", lambda: pasted)
        elif isinstance(event, Dropped):
            open_file(self.shell, event.path)
        else:
            super().handle(event)

    def back(self) -> None:
        self.form.focus = "Quit"
        self.refresh()

    def advance(self, seconds: float) -> bool:
        alive = self.shell.top is self and not self.shell.settings.reduced_motion
        self._animation.seconds += seconds * alive
        return alive

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.shell.style.theme
        radius = self._animation_rect.width * 0.46
        surface.fill(theme.background, None if self.stale else self._animation_rect.scale_by(0.96))
        self._animation.draw(surface, theme, complex(*self._animation_rect.center), radius)
        if self.stale and self.shell.is_in_front(self):
            super().draw(surface)
