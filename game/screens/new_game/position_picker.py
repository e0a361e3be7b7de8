"""Choosing where a new game starts: as usual, from a FEN, or on the set-up board."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import pygame

from game.board.small_boards import Diagram
from game.interaction.position_editor import PositionEditor, playable
from game.interaction.scene import still_scene
from game.screens.dialogs.export import pasted_position
from game.screens.new_game.own_boards import show_own_boards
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
from rules.options import HOLES, NO_HOLES
from rules.rule_set import RuleSet


class PositionPicker(Picker):
    title = "Position"

    def __init__(self, shell: Shell, rules: RulePicker, set_up: Callable[[], object]) -> None:
        super().__init__(shell)
        self._rules, self._set_up = rules, set_up
        self._holes = NO_HOLES
        self._named: Game | None = None  # the board that was last kept or chosen by its name
        self.name = ""
        self._fen = TextField("fen", "Type or paste a FEN", self.done, self.check)
        self.check()

    def check(self) -> None:
        """Read the FEN under the chosen rules. If it is refused, `game` is the usual start."""
        rule_set, options, self._error = self._rules.rule_set, self._rules.options, ""
        options = options | ({HOLES: self._holes} if rule_set.has_option(HOLES) else {})
        try:
            self.game = playable(rule_set.id, self._fen.value.strip() or None, options)
        except RulesError as error:
            self.game, self._error = Game.start(rule_set.id), str(error)
        self._editor: PositionEditor | None = None
        self._thumbnail = Diagram(still_scene(self.game.position), 0)
        self._preview = PositionDiagram(self.game.rule_set, self.game.position, 280)

    def _take(self, rule_set: RuleSet, options: Mapping[str, str], fen: str) -> None:
        self._holes = options.get(HOLES, NO_HOLES)
        if fen == rule_set.start and self._holes == NO_HOLES:  # so other rules may bring their own
            fen = ""
        self._fen.value = fen  # first, so that the last position is not tried under these rules
        self._rules.choose(rule_set, options)
        self._fen.set(fen)

    def editor(self) -> PositionEditor:
        """The last one, unless the position has changed since. Its draft may not be playable."""
        return self._editor or PositionEditor(self.game)

    def keep(self, editor: PositionEditor) -> None:
        self._take(editor.rule_set, editor.draft.options, editor.draft.fen())
        self._editor = editor

    def choose(self, game: Game, name: str = "") -> None:
        self._take(game.rule_set, game.options, game.fen())
        self._named, self.name = game, name

    def _reset(self) -> None:
        self._holes, self.name = NO_HOLES, ""
        self._fen.set("")

    def paste(self) -> None:
        """The clipboard's text takes the place of the FEN, and of the rules if it names any."""
        text = pygame.scrap.get_text().strip()
        try:
            game = pasted_position(self.shell, text)
        except RulesError as refusal:
            self.shell.notify(f"Not pasted. {refusal}")
            return
        if game:
            self.choose(game)
        elif text:
            self._reset()
            self._fen.write(text)
            self._fall_back_on_curvature()

    def _fall_back_on_curvature(self) -> None:
        """Most FENs are of a whole board, and do not fit the small one that is offered first."""
        if self._error and self.game.position.absent:
            with suppress(RulesError):
                self.choose(game := playable("curvature", self._fen.value, {}))
                self.shell.notify(
                    f"The position needs a whole board, so it is {game.rule_set.name}."
                )

    def error(self) -> str:
        return self._error

    def summary(self) -> str:
        if self._error:
            return "Not playable"
        if (game := self.game) == self._named and self.name:
            return self.name
        is_usual = HOLES not in game.options and game == Game.start(game.rules, None, game.options)
        return "The usual start" if is_usual else f"Your own, {self.game.turn.title()} to move"

    def picture(self) -> Painter:
        return self._thumbnail.picture

    def open(self) -> None:
        self.shell.open(_PositionSheet(self))

    def content(self) -> Sequence[Widget | None]:
        reset = self._reset if self._fen.value or self._holes != NO_HOLES else None
        own = Button("Your boards", partial(show_own_boards, self.shell, self.choose))
        return [
            Column(self._preview, pad=10, fill=self.shell.style.theme.card),
            Row(Button("Set-up board", self._set_up), own, Button("The usual start", reset)),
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
