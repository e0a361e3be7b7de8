"""The title screen and its menu."""

from functools import cached_property, partial

import pygame

from game import __version__
from game.screens.browser import Browser
from game.screens.help import Help
from game.screens.lessons import LessonList
from game.screens.new_game import NewGame
from game.screens.opening import open_file, open_text
from game.screens.parade import Parade
from game.screens.puzzles import PuzzleList
from game.screens.saved_games import continue_game, show_saved_games
from game.screens.settings import SettingsDialog
from game.screens.shell import Screen, Shell
from game.ui import text
from game.ui.commands import Command, Dropped, Input
from game.ui.controls import Button, Label
from game.ui.text import BLACK, Font
from game.ui.theme import mix
from game.ui.widget import Column, Picture, Row, Widget
from rules import Game

_MENU_POINTS = 340


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scenery = pygame.Rect()

    @cached_property
    def _parade(self) -> Parade:
        return Parade()

    def _help(self) -> None:
        self.shell.open(Help(self.shell, Game.start()))

    def _browse(self) -> None:
        Browser(
            self.shell, "Open a PGN or FEN file", partial(open_file, self.shell), files=True
        ).show()

    # The LAN libraries are loaded only for a player who asks for them.

    def _host(self) -> None:
        from game.screens.lan.hosting import HostGame

        self.shell.open(HostGame(self.shell))

    def _join(self) -> None:
        from game.screens.lan.joining import JoinGame

        self.shell.open(JoinGame(self.shell))

    def _entries(self) -> list[Widget | None]:
        shell = self.shell
        return [
            Button("Play", lambda: shell.open(NewGame(shell)), primary=True, points=50),
            Button("Continue", partial(continue_game, shell)),
            Row(
                Button(
                    "Play the computer",
                    lambda: shell.open(NewGame(shell, str(shell.settings.level))),
                ),
                Button("Puzzles", lambda: shell.open(PuzzleList(shell))),
            ),
            Row(Button("Host a LAN game", self._host), Button("Join a LAN game", self._join)),
            Button("Explore curved routes", lambda: shell.open(LessonList(shell))),
            Row(
                Button("Saved games", partial(show_saved_games, shell)),
                Button("Open a file", self._browse),
            ),
            Row(
                Button("Settings", lambda: shell.open(SettingsDialog(shell))),
                Button("Help", self._help),
                Button("Quit", shell.quit),
            ),
        ]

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
        if event is Command.HELP:
            self._help()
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
        self._parade.seconds += seconds * alive
        return alive

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.shell.style.theme
        radius = self._scenery.width * 0.46
        surface.fill(theme.background, None if self.stale else self._scenery.scale_by(0.96))
        self._parade.draw(surface, theme, complex(*self._scenery.center), radius)
        if self.stale and self.shell.is_in_front(self):
            super().draw(surface)
