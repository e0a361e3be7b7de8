"""The computer's seats in a local match."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from game.computer import jobs
from game.computer.built_in_players import DEFAULT_SECONDS, seconds_for_move
from game.computer.player import Decision
from game.computer.worker import Worker
from game.errors import UserError
from game.match.events import AgreeDraw, MatchEvent, Resign
from game.match.match import Match
from game.match.player_types import UCI, computer_sides
from rules import Game, RulesError
from rules.position import SIDES, Side

_MIN_DELAY = 0.7  # the least seconds before a move, so that the eye has finished with the last one
_PLIES_BETWEEN_OFFERS = 20


class Opponent:
    def __init__(self, match: Match, programs: Mapping[Side, str], style: str = "") -> None:
        """`programs` are the UCI engines for sides that have one."""
        self.match = match
        self.seats = {
            side: f"{kind}:{programs[side] if kind == UCI else style}"
            for side, kind in computer_sides(match.tags).items()
        }
        # What the worker is asked, given the game and the seconds that it may take.
        self.job: Callable[[Game, float], Callable[[], Decision]] = lambda game, seconds: partial(
            jobs.choose, game, self.seats[game.turn], seconds
        )
        self.stopped = False  # the player has stopped it
        self.may_resign = False
        self.error = ""  # why it cannot go on
        self.offering: set[Side] = set()  # a draw
        self._worker = Worker()
        self._asked: Game | None = None
        self._decision: Decision | None = None
        self._due = 0.0
        self._last_offer = -_PLIES_BETWEEN_OFFERS
        match.listeners.append(self._follow)

    @property
    def thinking(self) -> bool:
        game = self.match.game
        idle = self.stopped or self.error or self.match.paused or game.outcome()
        return game.turn in self.seats and not idle

    def _follow(self, event: MatchEvent) -> None:
        if event.changes_game or event.kind == "paused":
            self._forget()
            self.offering = set()
        if event.changes_game:
            self.error = ""  # it gets another try

    def _forget(self) -> None:
        self._worker.cancel()
        self._asked = self._decision = None

    def close(self) -> None:
        self._worker.close()

    def poll(self) -> None:
        """Once a frame."""
        if not self.thinking:
            self._forget()
        elif not self._asked:
            self._ask()
        else:
            try:
                self._worker.poll()
                if self._decision and time.monotonic() >= self._due:
                    self._play(self._decision)
            except (UserError, RulesError) as error:
                self.error = str(error)

    def _ask(self) -> None:
        game, clock = self.match.game, self.match.clock
        seconds = DEFAULT_SECONDS
        if clock:
            seconds = seconds_for_move(
                clock.times()[game.turn], clock.controls[game.turn].increment
            )
        self._asked, self._due = game, time.monotonic() + min(_MIN_DELAY, seconds / 2)
        self._worker.ask(partial(setattr, self, "_decision"), self.job(game, seconds))

    def _has_no_hope_on_time(self) -> bool:
        """Two computers always play to the end."""
        clock, people = self.match.clock, self.match.local_sides
        return bool(people) and not (clock and clock.times()[people[0]] <= clock.control.low)

    def _play(self, decision: Decision) -> None:
        match = self.match
        match.poll()
        if match.game.outcome():  # its time ran out meanwhile
            return
        if decision.would_resign and self.may_resign and self._has_no_hope_on_time():
            match.act(Resign(match.game.turn))
            return
        offering = self.offering | {match.game.turn}
        match.act(decision.move)
        if not decision.offers_draw or match.game.outcome():
            return
        if len(offering) == len(SIDES):
            match.act(AgreeDraw())
        elif (
            not match.local_sides
            or len(match.game.moves) >= self._last_offer + _PLIES_BETWEEN_OFFERS
        ):
            self.offering, self._last_offer = offering, len(match.game.moves)
