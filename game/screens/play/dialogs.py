"""Dialogs that leave the big board in view, such as the choice of a promotion."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.interaction.selection import Selection
from game.screens.dialogs.dialog import Dialog
from game.screens.play.cards import piece_icon
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.widget import Column, Row, Widget
from rules import Move
from rules.position import PROMOTION_KINDS, Piece


class OverPanel(Dialog):
    """It leaves the board in view, since that is what the player has to go by."""

    widest: float

    def __init__(self, shell: Shell, panel: Callable[[], pygame.Rect]) -> None:
        super().__init__(shell)
        self.over = panel

    def build(self) -> list[Widget]:
        self.width = max(290, min(self.over().width / self.shell.style.scale - 8, self.widest))
        return super().build()


class Promotion(OverPanel):
    title = "Promote to"
    widest = 370

    def __init__(
        self, shell: Shell, selection: Selection, panel: Callable[[], pygame.Rect]
    ) -> None:
        super().__init__(shell, panel)
        self._selection, self._moves = selection, selection.choice.promotions
        self._warning = selection.explainer(selection.position).warning(self._moves[0])

    def advance(self, seconds: float) -> bool:
        if not self._selection.choice.promotions:  # the clock has run out meanwhile
            self.shell.close(self)
        return False

    def _option(self, move: Move) -> Widget:
        piece = Piece(self._selection.position.turn, PROMOTION_KINDS[move.promotion])
        action = self.closing(partial(self._selection.act, move))
        icon = piece_icon(piece, self.shell.style.theme.light)
        button = Button("", action, key=piece.kind, icon=icon, size=self.width / 4 - 16)
        return Column(button, Label(piece.kind.title(), align=0.5).quiet(), gap=4)

    def content(self) -> Sequence[Widget]:
        return [Row(*map(self._option, self._moves))]

    def footnote(self) -> Widget | None:
        return Label(self._warning, self.shell.style.theme.warning) if self._warning else None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Cancel", self.back, hint="Esc")]

    def back(self) -> None:
        self._selection.back()
        super().back()
