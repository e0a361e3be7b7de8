"""New game: the rules, the players, the clock and the start position, each as a card."""

from collections.abc import Sequence
from functools import partial

from game.modes.local import new_local_game
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.introduction import when_introduced
from game.screens.dialogs.progress import when_prepared
from game.screens.new_game.clock_picker import ClockPicker
from game.screens.new_game.player_picker import PlayerPicker
from game.screens.new_game.position_picker import PositionPicker
from game.screens.new_game.rule_picker import RulePicker
from game.screens.new_game.setup_board import SetupBoard
from game.screens.new_game.sheet import Picker
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.picture_card import Gallery
from game.ui.widget import Widget
from rules import Game
from rules.position import SIDES, Side

_START = "Start"


class NewGame(Dialog):
    title = "New game"
    width = 1120
    takes_paste = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._rules = RulePicker(shell, self._rules_changed)
        self._position = PositionPicker(shell, self._rules, self._set_up)
        self.clock = ClockPicker(shell, shell.settings.clock, self._two_people)
        self._players = PlayerPicker(
            shell, lambda: self._position.game, lambda: bool(self.clock.odds())
        )
        self.form.focus = _START

    def _rules_changed(self) -> None:
        self._position.check()

    def players(self) -> Picker:
        return self._players

    def _two_people(self) -> dict[Side, str]:
        """Their names, if both sides are played at this screen."""
        players = self._players
        is_hot_seat = self.players() is players and players.are_people
        return {side: players.name(side) or side.title() for side in SIDES if is_hot_seat}

    def _pickers(self) -> tuple[Picker, ...]:
        return self.players(), self.clock, self._position

    def _refuses(self, *pickers: Picker) -> bool:
        """Opens the first of them that has something to mend."""
        if faulty := next((each for each in pickers if each.error()), None):
            self.shell.sound("refuse")
            faulty.open()
        return bool(faulty)

    def start(self) -> None:
        if not self._refuses(*self._pickers()):
            self._remember_and_begin(self._position.game)

    def _remember_and_begin(self, game: Game) -> None:
        offered = {each.name for each in game.rule_set.choices}  # not its holes or relics
        options = {name: value for name, value in game.options.items() if name in offered}
        self.shell.change(rules=game.rules, options=options)
        self.remember_clock()
        self.begin(game)

    def remember_clock(self) -> None:
        self.shell.change(clock=self.clock.text)

    def begin(self, game: Game) -> None:
        self._players.remember()
        game = odds.game if (odds := self._players.odds(game)) else game
        players, tags = self._players.players(), self._players.tags(game) | self.clock.tags()
        mode = partial(new_local_game, self.shell, game, self.clock.control(), players, tags)
        begin = partial(when_prepared, self.shell, game, lambda: play(self.shell, mode()))
        when_introduced(self.shell, game.rule_set, begin)

    def _set_up(self) -> None:
        """The set-up board can start the game, so all else must be in order first."""
        if not self._refuses(self.players(), self.clock):
            self.shell.open(SetupBoard(self.shell, self._position, self._remember_and_begin))

    def handle(self, event: Input) -> None:
        if event is Command.PASTE:
            self._position.paste()
            self.form.focus = _START
            self.refresh()
        else:
            super().handle(event)

    def content(self) -> Sequence[Widget]:
        cards = (each.card() for each in self._pickers())
        return [self._rules.widget(), Gallery(*cards, narrowest=220)]

    def footnote(self) -> Widget | None:
        error = next(filter(None, (each.error() for each in self._pickers())), "")
        if error:
            return Label(error, self.shell.style.theme.warning)
        is_ours = self.players() is self._players
        if not (odds := self._players.odds(self._position.game) if is_ours else None):
            return None
        words = f"A fair match: {self._players.name(odds.side)} plays without {odds.words}."
        return Label(words, self.shell.style.theme.accent)

    def buttons(self) -> Sequence[Widget]:
        return [
            Button(_START, self.start, primary=True, size=50),
            Button("Back", self.back, hint="Esc", size=50),
        ]
