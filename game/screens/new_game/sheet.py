"""One part of a new game: the card that sums it up, and the dialog that the card opens."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import pygame

from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui import paint
from game.ui.controls import Button, CardButton, Label
from game.ui.picture_card import Painter
from game.ui.widget import Widget


class Picker(ABC):
    """It keeps what has been chosen, while its sheet comes and goes."""

    title: str
    width: float = 560  # of its sheet

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def picture(self) -> Painter: ...

    @abstractmethod
    def content(self) -> Sequence[Widget | None]: ...

    def error(self) -> str:
        """Why no game can start with what has been chosen."""
        return ""

    def first_focus(self) -> str:
        return ""

    def open(self) -> None:
        self.shell.open(Sheet(self))

    def done(self) -> None:
        if self.error():
            self.shell.sound("refuse")
        else:
            self.shell.close(self.shell.top)

    def card(self) -> Widget:
        style = self.shell.style

        def icon(surface: pygame.Surface, at: complex, size: int) -> None:
            paint.stamp(surface, self.picture()(size, style, style.theme.card), at)

        return CardButton(
            self.title, self.open, self.summary(), icon=icon, size=76, keeps_fill=True
        )


class Sheet(Dialog):
    def __init__(self, picker: Picker) -> None:
        super().__init__(picker.shell)
        self._picker, self.title, self.width = picker, picker.title, picker.width
        self.form.focus = picker.first_focus()

    def content(self) -> Sequence[Widget | None]:
        return self._picker.content()

    def footnote(self) -> Widget | None:
        error = self._picker.error()
        return Label(error, self.shell.style.theme.warning) if error else None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Done", self.back, hint="Esc")]
