"""Choosing where a new game starts: as usual, from a FEN, or on the set-up board."""

from collections.abc import Callable, Sequence

import pygame

from game.board.small_boards import Diagram
from game.interaction.scene import still_scene
from game.screens.dialogs.export import pasted_position
from game.screens.new_game.rule_picker import RulePicker
from game.screens.new_game.sheet import Picker, Sheet
from game.screens.position_diagram import PositionDiagram
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button
from game.ui.picture_card import Painter
from game.ui.text_field import TextField
from game.ui.widget import Column, Row, Widget
from rules import Game, RulesError
from rules.draft import Draft
from rules.options import HOLES


class PositionPicker(Picker):
    title = "Position"

    def __init__(self, shell: Shell, rules: RulePicker, set_up: Callable[[], object]) -> None:
        super().__init__(shell)
        self._rules, self._set_up = rules, set_up
        self._fen = TextField("fen", "Type or paste a FEN", self.done, self.check)
        self.check()

    def check(self) -> None:
        """Read the FEN under the chosen rules. If it is refused, `game` is the usual start."""
        rules, options, self._error = self._rules.rule_set.id, self._rules.options, ""
        try:
            self.game = Game.start(rules, self._fen.value.strip() or None, options)
        except RulesError as error:
            self.game, self._error = Game.start(rules), str(error)
        self._thumbnail = Diagram(still_scene(self.game.position), 0)
        self._preview = PositionDiagram(self.game.rule_set, self.game.position, 280)

    def keep(self, draft: Draft) -> None:
        self._rules.options |= draft.options
        self._fen.set(draft.fen())

    def paste(self) -> None:
        """The clipboard's text takes the place of the FEN, and of the rules if it names any."""
        text = pygame.scrap.get_text().strip()
        try:
            game = pasted_position(self.shell, text)
        except RulesError as refusal:
            self.shell.notify(f"Not pasted. {refusal}")
            return
        if game:
            self._rules.choose(game.rule_set, game.options)
            self._fen.set(game.fen())
        elif text:
            self._fen.set("")
            self._fen.write(text)

    def error(self) -> str:
        return self._error

    def summary(self) -> str:
        if self._error:
            return "Not playable"
        game = self.game
        is_usual = HOLES not in game.options and game == Game.start(game.rules, None, game.options)
        return "The usual start" if is_usual else f"Your own, {self.game.turn.title()} to move"

    def picture(self) -> Painter:
        return self._thumbnail.picture

    def open(self) -> None:
        self.shell.open(_PositionSheet(self))

    def content(self) -> Sequence[Widget | None]:
        reset = (lambda: self._fen.set("")) if self._fen.value else None
        return [
            Column(self._preview, pad=10, fill=self.shell.style.theme.card),
            Row(Button("Set-up board", self._set_up), Button("The usual start", reset)),
            self._fen,
        ]

    def first_focus(self) -> str:
        return self._fen.key if self._error else ""


class _PositionSheet(Sheet):
    takes_paste = True

    def __init__(self, picker: PositionPicker) -> None:
        super().__init__(picker)
        self._paste = picker.paste

    def handle(self, event: Input) -> None:
        if event is Command.PASTE:
            self._paste()
            self.refresh()
        else:
            super().handle(event)
