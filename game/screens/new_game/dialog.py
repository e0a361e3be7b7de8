"""Choosing a rule set, the players, a clock and a start position."""

from collections.abc import Sequence
from functools import partial

from game.board.diagram import Diagram
from game.errors import UserError
from game.match.clock import TimeControl
from game.match.scene import still_scene
from game.modes.local import new_local_game
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.progress import when_prepared
from game.screens.new_game.player_picker import PlayerPicker
from game.screens.new_game.rule_picker import RulePicker
from game.screens.new_game.setup_board import SetupBoard
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label, Stepper
from game.ui.text_field import TextField
from game.ui.widget import Row, Widget
from rules import Game, RulesError
from rules.draft import Draft

_CUSTOM = "custom"
_CLOCKS = (
    {"": "None"}
    | {each: each for each in ("1+0", "3+2", "5+3", "10+5", "15+10", "30+0")}
    | {_CUSTOM: "Your own"}
)


class NewGame(Dialog):
    title = "New game"
    width = 680
    takes_paste = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._picker = RulePicker(shell, self._check)
        self._clock = ""
        self._own_clock = TextField(
            "own clock", "Minutes + seconds, like 7+4", self.start, limit=20
        )
        self._player_picker = PlayerPicker(shell.settings, self.start)
        self._fen = TextField("fen", "The usual start, or paste a FEN", self.start, self._check)
        self._game: Game | None = None
        self._error = ""
        self._diagram: Diagram | None = None
        self._check()
        self.form.focus = "Start"

    def _game_from(self, fen: str | None) -> Game:
        return Game.start(self._picker.rule_set.id, fen, self._picker.options)

    def _keep(self, draft: Draft) -> None:
        self._picker.options = dict(draft.options)
        self._fen.set(draft.fen())

    def _check(self) -> None:
        try:
            self._game, self._error = self._game_from(self._fen.value.strip() or None), ""
        except RulesError as error:
            self._game, self._error = None, str(error)
            return
        position = self._game.position
        # The usual start looks the same in all of them, so show the board that sets this one apart.
        shown = position if self._fen.value.strip() else position.in_other_geometry() or position
        self._diagram = Diagram(still_scene(shown), 200)

    def control(self) -> TimeControl | None:
        if not self._clock:
            return None
        return TimeControl.parse(self._own_clock.value if self._clock == _CUSTOM else self._clock)

    def _clock_error(self) -> str:
        try:
            self.control()
        except UserError as error:
            return str(error) if self._own_clock.value else "Type the minutes, plus seconds a move."
        return ""

    def start(self) -> None:
        if self._game and not self._clock_error():
            self.begin(self._game)
        else:
            self.form.focus = (self._own_clock if self._game else self._fen).key
            self.shell.sound("refuse")

    def begin(self, game: Game) -> None:
        try:
            players = self._player_picker.players(game.rules)
        except UserError as error:
            self.shell.notify(str(error))
        else:
            names = self._player_picker.names()
            mode = partial(new_local_game, self.shell, game, self.control(), players, names)
            when_prepared(self.shell, game, lambda: play(self.shell, mode()))

    def _set_up(self) -> None:
        if self._clock_error():
            self.form.focus = self._own_clock.key
        else:
            game = self._game or self._game_from(None)
            self.shell.open(SetupBoard(self.shell, game, self.begin, self._keep))

    def handle(self, event: Input) -> None:
        if event is Command.PASTE and not self.form.typing:
            self.form.focus, self._fen.all_selected = self._fen.key, True
        super().handle(event)

    def players(self) -> Widget:
        return self._player_picker.widget(self._picker.rule_set.id, self.shell.style.theme)

    def content(self) -> Sequence[Widget | None]:
        theme = self.shell.style.theme
        clock = Stepper("Clock", _CLOCKS, self._clock, partial(setattr, self, "_clock"))
        return [
            self._picker.widget(self._diagram),
            self.players(),
            Row(clock, self._own_clock if self._clock == _CUSTOM else None),
            Label(error, theme.warning) if (error := self._clock_error()) else None,
            Row(self._fen, Button("Set-up board", self._set_up), tight=True),
        ]

    def footnote(self) -> Widget | None:
        return Label(self._error, self.shell.style.theme.warning) if self._error else None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Start", self.start, primary=True), *super().buttons()]
