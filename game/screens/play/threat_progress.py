"""The strip in place of the advice that shows while threats are slow to work out."""

from collections.abc import Callable

import pygame

from game.screens.dialogs.progress import progress_bar
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.keymap import key_for
from game.ui.theme import Style
from game.ui.widget import Column, Row, Widget


def threat_progress(
    style: Style, rect: pygame.Rect, share: float, cancel: Callable[[], object]
) -> Widget:
    back = key_for(Command.BACK)
    label = Label("Looking for threats", wide=134).captioned(f"Looking for threats. {back} cancels")
    button = Button("Cancel", cancel, key="Cancel threats", hint=back, size=24)
    row = Row(label, progress_bar(style, lambda: share), button, tight=True)
    strip = Column(row, pad=2, fill=style.theme.background)
    strip.place(style, rect.inflate(-style.px(20), -style.px(24)))
    return strip
