"""The game's menu. It has every command that the screen has no button for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from game.modes.prompts import Choice
from game.screens.dialogs.command_menu import CommandMenu, camera_menu, in_rows
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.export import offers_export
from game.screens.dialogs.settings import SettingsDialog
from game.screens.play.game_boards import GameBoards
from game.screens.play.panel import Panel
from game.screens.shell import Shell
from game.ui.commands import Command
from game.ui.controls import Button
from game.ui.widget import Column, Row, Widget

C = Command
_BY_EAR = "Read aloud"  # a page that is offered only while speech is on
_PLAY = {C.HINT: "Hint", C.UNDO: "Undo", C.REDO: "Redo", C.THREATS: "Threats", C.CHAT: "Chat"}
_PAGES = {
    "Board": (
        *(C.PREVIEW, C.SWAP_VIEW, C.FLIP, C.TABLE, C.PAGE_UP, C.PAGE_DOWN),
        *(C.PREVIOUS_CHOICE, C.NEXT_CHOICE, C.TYPE_MOVE, C.COPY, C.PASTE),
    ),
    "Study": (
        *(C.STUDY, C.ANALYSE, C.STEP_BACK, C.STEP_ON, C.FIRST, C.LAST),
        *(C.ENTER_LINE, C.LEAVE_LINE, C.PROMOTE_LINE, C.DELETE, C.PLAY_ON, C.ANNOTATE),
        *(C.DRAW_ARROW, C.NEXT_PEN, C.STEP_BEST_LINE, C.ADD_BEST_LINE),
    ),
    _BY_EAR: (*(each for each in C if each.name.startswith("ASK_")), C.READ_SCREEN),
}
_LABELS = {
    C.STUDY: "Study tools",
    C.DELETE: "Delete a variation",
    C.COPY: "Copy the position",
    C.PASTE: "Paste a game",
    C.PAGE_UP: "Level up",
    C.PAGE_DOWN: "Level down",
    C.PREVIOUS_CHOICE: "Previous piece",
    C.NEXT_CHOICE: "Next piece",
}


class GameMenu(Dialog):
    title = "Game menu"
    width = 460

    def __init__(
        self,
        shell: Shell,
        panel: Panel,
        boards: GameBoards,
        commands: Iterable[Command],
        run: Callable[[Command], object],
        beside: Callable[[], pygame.Rect],
    ) -> None:
        """`commands` are those that work now, and `beside` is a place clear of the board."""
        super().__init__(shell)
        self._panel, self._boards, self._commands = panel, boards, set(commands)
        self._run, self._beside = run, beside

    def _button(self, choice: Choice) -> Button:
        button = self._panel.button(choice)
        return replace(button, action=button.action and self.closing(button.action))

    def _open_page(self, title: str) -> None:
        entries = [
            self._panel.button(Choice(_LABELS.get(each, each.value), each))
            for each in _PAGES[title]
            if each in self._commands
        ]
        camera = partial(camera_menu, self.shell, self._boards, self._run, self._beside)
        self.shell.open(
            CommandMenu(self.shell, title, entries, camera if title == "Board" else None)
        )

    def content(self) -> Sequence[Widget | None]:
        special, mode = self._panel.special_move(), self._panel.mode
        choices = [Choice(label, each) for each, label in _PLAY.items() if each in self._commands]
        choices += [each for each in mode.tools() if each.action not in self._commands]
        ways = [each for each in mode.menu() if each.action is not C.EXPORT]
        pages = [
            Button(f"{title}…", partial(self._open_page, title), key=title)
            for title in _PAGES
            if title != _BY_EAR or self.shell.settings.speech
        ]
        if not mode.policy().no_help:
            label = "Copy or export" if offers_export(mode) else "Diagram"
            pages.append(self._button(Choice(label, C.EXPORT)))
        return [
            special and replace(special, action=special.action and self.closing(special.action)),
            *in_rows(list(map(self._button, choices)), 3),
            *in_rows(list(map(self._button, ways)), 2),
            *in_rows(pages, 3),
        ]

    def buttons(self) -> Sequence[Widget]:
        settings = Button("Settings", lambda: self.shell.open(SettingsDialog(self.shell)))
        leave = Button("Main menu", lambda: self.shell.go_to(None))
        if way_back := self._panel.mode.way_back:
            leave = self._button(replace(way_back, primary=False))
        close = Button("Close", self.back, hint="Esc")
        return [Column(Row(self._button(Choice("Help", C.HELP)), settings), Row(close, leave))]
