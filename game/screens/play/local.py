"""The play screen in a game on this computer, which may take a seat and will give advice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.computer.opponent import Opponent
from game.match.archive import Autosave, Saved
from game.match.clock import TimeControl
from game.match.match import AgreeDraw, Match, Pause, Redo, Undo
from game.match.scene import Scene
from game.match.seats import seat_tags
from game.screens.play.adviser import Adviser
from game.screens.play.dialogs import resign_button, ways_to_end
from game.screens.play.screen import PlayScreen
from game.screens.shell import Shell
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Widget
from rules import Game
from rules.position import SIDES, Side, opponent


def play(
    shell: Shell,
    match: Match,
    source: Saved | None = None,
    programs: Mapping[Side, str] | None = None,
) -> None:
    """Open a match, which is saved from its first action on. `programs` are UCI engines."""
    autosave = Autosave(shell.games, shell.writer, match, source)
    engines = dict.fromkeys(SIDES, shell.settings.engine) | dict(programs or {})
    screen = LocalScreen(shell, match, engines)
    screen.autosave = autosave
    shell.go_to(screen)


def begin(
    shell: Shell,
    game: Game,
    control: TimeControl | None,
    players: Mapping[Side, str],
    names: Mapping[str, str] | None = None,
) -> None:
    """A new game. `players` are as `parse_who` gives them."""
    tags, programs = dict(names or {}), {}
    for side, who in players.items():
        tags |= seat_tags(side, who)
        if program := who.partition(":")[2]:
            programs[side] = program
            shell.change(
                engine=str(Path(program).absolute()) if Path(program).is_file() else program
            )
        elif who.isdigit():
            shell.change(level=int(who))
    play(shell, Match(game, control, tags), programs=programs)


class LocalScreen(PlayScreen):
    def __init__(self, shell: Shell, match: Match, programs: Mapping[Side, str]) -> None:
        super().__init__(shell, match)
        self.opponent = Opponent(match, programs)
        self.adviser = Adviser(self.selection, shell.notify)
        self._programs = programs
        self._state: object = None
        self.commands |= {
            Command.HINT: self.adviser.hint,
            Command.ANALYSE: self.adviser.toggle_analysis,
            Command.PAUSE: self._pause,
            Command.UNDO: partial(self._step, Undo()),
            Command.REDO: partial(self._step, Redo()),
        }

    def closed(self) -> None:
        self.opponent.close()
        self.adviser.close()
        if self.match.game.moves:
            self._stop_clock()  # which saves the times as they stand

    def advance(self, seconds: float) -> bool:
        computer = self.opponent
        computer.poll()
        state = computer.thinking, computer.error, computer.offering
        if self.adviser.poll() | (state != self._state):
            self._state = state
            if computer.error:
                self._stop_clock()
            self.refresh()
        return super().advance(seconds)

    def thinker(self) -> Side | None:
        return self.match.game.turn if self.opponent.thinking else None

    def _stop_clock(self) -> None:
        if self.match.clock and self.match.clock.running:
            self.selection.act(Pause(paused=True))

    def _pause(self) -> None:
        match, computer = self.match, self.opponent
        stopping = not (match.paused or computer.stopped or computer.error)
        computer.stopped, computer.error = stopping and not match.seated_here, ""
        if match.clock and not match.game.outcome():
            self.selection.act(Pause(stopping))

    def _step(self, action: Undo | Redo) -> None:
        """Past the computer's turns, or it would only move again."""
        match, before = self.match, None
        if not match.seated_here and self.opponent.thinking:
            self._pause()
        self.selection.act(action)
        while match.seated_here and self.selection.waiting and match.game is not before:
            before = match.game
            if not match.game.outcome():
                self.selection.act(action)
                self.selection.notice = ""
        self.opponent.stopped = not match.seated_here

    def rematch(self) -> None:
        programs = {opponent(side): program for side, program in self._programs.items()}
        play(self.shell, self.match.rematch(), programs=programs)

    def _play_on(self) -> None:
        play(self.shell, self.match.branch(self.selection.ply), programs=self._programs)

    def _review(self) -> None:
        self.adviser.analysing = True
        self.refresh()

    def after_the_game(self) -> list[Button]:
        return [Button("Analyse", self._review)]

    def ways_to_end(self) -> list[Button]:
        match, shell = self.match, self.shell
        running = (match.clock and match.clock.running) or not match.seated_here
        ways = (
            [Button("Pause the clock" if match.clock else "Pause", self._pause)] if running else []
        )
        if len(match.seated_here) == len(SIDES):
            ways += ways_to_end(shell, self.selection)
        elif match.seated_here:
            offer = partial(self.adviser.offer_draw, opponent(self.selection.side))
            ways += [resign_button(shell, self.selection), Button("Offer a draw", offer)]
        return ways

    def scene(self, *, cursor: bool) -> Scene:
        scene = super().scene(cursor=cursor)
        return replace(scene, arrows=scene.arrows + self.adviser.best_arrows())

    def _question(self) -> Widget | None:
        computer, theme = self.opponent, self.shell.style.theme
        if computer.error:
            words = Label(f"The game is safe. {computer.error}", theme.warning, weight=BOLD)
            answers = Row(Button("Try again", self._pause, primary=True))
        elif computer.offering and self.match.seated_here:
            name = self.match.name(opponent(self.selection.side))
            words = Label(f"{name} offers a draw.", theme.accent, weight=BOLD)
            answers = Row(
                Button("Accept", partial(self.selection.act, AgreeDraw()), primary=True),
                Button("Decline", computer.offering.clear),
            )
        elif computer.stopped and not self.match.paused and not self.match.game.outcome():
            return self.panel.button("Go on playing", Command.PAUSE, primary=True)
        else:
            return None
        return Column(words, answers, pad=10, fill=theme.card)

    def build(self) -> list[Widget]:
        self.panel.terse = self.adviser.analysing and not self.selection.premove
        return super().build()

    def lead(self) -> Widget | None:
        standing = self.panel.standing(self._play_on, self.rematch, self.finish)
        lead = Column(self._question(), standing, self.adviser.card(self.shell.style.theme))
        return lead if lead.children else None

    def tools(self) -> list[Button]:
        adviser, button = self.adviser, self.panel.button
        return [
            button("Hint", Command.HINT, on=adviser.hinting),
            button("Analysis", Command.ANALYSE, on=adviser.analysing),
        ]
