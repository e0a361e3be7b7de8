"""The title screen and its menu."""

from functools import cached_property, partial

import pygame

from game import __version__
from game.screens.parade import Parade
from game.screens.shell import Screen, Shell
from game.ui import text
from game.ui.commands import Command, Dropped, Input
from game.ui.controls import Button, Label
from game.ui.text import BLACK, Font
from game.ui.theme import mix
from game.ui.widget import Column, Picture, Row, Widget

_MENU_POINTS = 340
_MENU = (
    ("Continue",),
    ("Play the computer", "Puzzles"),
    ("Host a LAN game", "Join a LAN game"),
    ("Explore curved routes",),
    ("Saved games", "Open a file"),
    ("Settings", "Help", "Quit"),
)


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scenery = pygame.Rect()

    @cached_property
    def _parade(self) -> Parade:
        return Parade()

    def _enter(self, by: str | Dropped) -> None:
        from game.screens.entrances import enter

        enter(self.shell, by)

    def _entries(self) -> list[Widget]:
        play = Button("Play", partial(self._enter, "Play"), primary=True, points=50)
        rows = (Row(*(Button(name, partial(self._enter, name)) for name in row)) for row in _MENU)
        return [play, *rows]

    def build(self) -> list[Widget]:
        style, window = self.shell.style, self.shell.rect
        menu = Column(
            Picture(128, self._draw_name),
            Label("One game. Two geometries.", style.theme.muted, 16, align=0.5),
            Picture(4, lambda *_: None),
            *self._entries(),
            Label(f"Version {__version__}", style.theme.muted, 12, align=0.5),
            gap=10,
        )
        width, margin = style.px(_MENU_POINTS), style.px(28)
        rect = pygame.Rect(0, 0, width, menu.height(style, width))
        if window.width >= window.height:
            side = min(window.height, window.width - width - margin)
            spare = (window.width - width - side) // 2
            rect.midleft = max(margin, spare), window.centery
            self._scenery = pygame.Rect(0, 0, side, side).move_to(centery=window.centery)
            self._scenery.left = rect.right + (window.right - rect.right - side) // 2
        else:
            side = min(window.width, window.height - rect.height - margin)
            spare = (window.height - rect.height - side) // 3
            self._scenery = pygame.Rect(0, spare, side, side).move_to(centerx=window.centerx)
            rect.midtop = window.centerx, self._scenery.bottom + spare // 2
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
        if event in (Command.HELP, Command.PASTE):
            self._enter("Help" if event is Command.HELP else "Paste")
        elif isinstance(event, Dropped):
            self._enter(event)
        else:
            super().handle(event)

    def back(self) -> None:
        self.form.focus = "Quit"
        self.refresh()

    def advance(self, seconds: float) -> bool:
        alive = self.shell.top is self and not self.shell.settings.reduced_motion
        self._parade.seconds += seconds * alive
        return alive

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.shell.style.theme
        radius = self._scenery.width * 0.46
        surface.fill(theme.background, None if self.stale else self._scenery.scale_by(0.96))
        self._parade.draw(surface, theme, complex(*self._scenery.center), radius)
        if self.stale and self.shell.is_in_front(self):
            super().draw(surface)
