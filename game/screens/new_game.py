"""Choosing a rule set and a start position."""

from collections.abc import Sequence
from functools import partial

from game.board.diagram import Diagram
from game.match.match import Match
from game.match.scene import Scene
from game.screens.dialog import Dialog
from game.screens.play.screen import PlayScreen
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.field import TextField
from game.ui.widget import Column, Row, Widget
from rules import Game, RulesError
from rules.catalogue import RULE_SETS


class NewGame(Dialog):
    title = "New game"
    points = 620

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._rules = next(iter(RULE_SETS))
        self._fen = TextField("fen", "The usual start, or paste a FEN", self._start, self._check)
        self._game: Game | None = None
        self._error = ""
        self._diagram: Diagram | None = None
        self._check()
        self.form.focus = "Start"

    def _choose(self, rules: str) -> None:
        self._rules = rules
        self._check()

    def _check(self) -> None:
        try:
            self._game, self._error = Game.start(self._rules, self._fen.value.strip() or None), ""
        except RulesError as error:
            self._game, self._error = None, str(error)
            return
        position = self._game.position
        # The usual start looks the same in all of them, so show the board that sets this one apart.
        shown = position if self._fen.value.strip() else position.preview() or position
        self._diagram = Diagram(Scene(shown.geometry, shown.pieces()), 200)

    def _start(self) -> None:
        if self._game:
            self.shell.go_to(PlayScreen(self.shell, Match(self._game)))
        else:
            self.form.focus = self._fen.key
            self.shell.sound("refuse")

    def handle(self, event: Input) -> None:
        if event is Command.PASTE and not self.form.typing:
            self.form.focus, self._fen.all_selected = self._fen.key, True
        super().handle(event)

    def content(self) -> Sequence[Widget | None]:
        theme = self.shell.style.theme
        choices = [
            Button(each.name, partial(self._choose, each.id), on=each.id == self._rules)
            for each in RULE_SETS.values()
        ]
        summary = Label(RULE_SETS[self._rules].summary, theme.muted)
        picker = Row(Column(*choices, summary), self._diagram, gap=14, tight=True)
        card = Column(picker, pad=12, fill=theme.card)
        return [
            card,
            Label("Start position", theme.muted, 13),
            self._fen,
            Label(self._error, theme.warning) if self._error else None,
        ]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Start", self._start, primary=True), *super().buttons()]
