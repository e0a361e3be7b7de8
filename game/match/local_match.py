"""A match on this computer, where every action takes effect at once."""

from __future__ import annotations

from collections.abc import Mapping

from game.match.clock import TimeControl, Times
from game.match.events import AgreeDraw, MatchAction, Pause, Redo, Resign, Undo
from game.match.fair_play import TERMS, why_no_help
from game.match.history import recorded_times
from game.match.match import Match
from game.match.player_types import computer_sides
from game.match.score import score_after_swap
from rules import Game, GameTree, Move, Node, RulesError
from rules.limits import MAX_PLIES
from rules.position import SIDES, opponent


class LocalMatch(Match):
    def __init__(
        self,
        game: Game | GameTree,
        control: TimeControl | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(game, control, tags or {})
        self.local_sides = tuple(side for side in SIDES if side not in computer_sides(self.tags))
        self.notices: tuple[str, ...] = ()  # about the file that it came from
        self._set_clock(None)

    @property
    def paused(self) -> bool:
        return bool(self.clock and not self.clock.running and not self.game.outcome())

    @property
    def is_own(self) -> bool:
        return not why_no_help(self.tags, self.game)

    def poll(self) -> None:
        """End the game if the side to move has run out of time."""
        if self.clock and (side := self.clock.running) and not self.clock.times()[side]:
            self._declare(self.game.time_out(side))

    def act(self, action: MatchAction) -> None:
        self.poll()
        history, paused = self.history, self.paused
        times = self.times(history.latest)
        match action:
            case Move():
                self._play(action, times)
            case Resign(side):
                self._declare(self.game.resign(side))
            case AgreeDraw():
                self._declare(self.game.agree_draw())
            case Pause():
                self._set_clock(times, paused=action.paused)
                self._announce("paused")
            case Undo():
                history.undo(times)
                self.editor.forget()
                self._set_clock(recorded_times(history.latest), paused=paused)
                self._announce("jumped", history.latest)
            case Redo():
                self._set_clock(history.redo(), paused=paused)
                self.editor.forget()
                self._announce("jumped", history.latest, replayed=True)

    def _play(self, move: Move, times: Times) -> None:
        history, mover = self.history, self.game.turn
        if history.latest.ply >= MAX_PLIES:  # or its file could not be opened again
            raise RulesError(f"A game has at most {MAX_PLIES:,} plies.")
        # Somebody who only watches may look back through the game while it goes on.
        stays = not self.local_sides and history.cursor is not history.latest
        history.follow(self.game.play(move))
        if self.clock:
            times[mover] += self.clock.controls[mover].increment * (self.game.turn != mover)
            history.latest.clock = times[mover]
        if mover in self.local_sides:
            self.editor.forget()
        self.problem = ""
        self._set_clock(times)
        self._announce("moved", None if stays else history.latest)

    def _declare(self, ended: Game) -> None:
        self.history.follow(ended)
        self.editor.forget()
        self.problem = ""
        self._set_clock(self.times(self.history.latest))
        self._announce("jumped", self.history.latest)

    def _set_clock(self, times: Times | None, *, paused: bool = False) -> None:
        if self.clock:
            running = None if paused or self.game.outcome() else self.game.turn
            self.clock.set(self.clock.full() | (times or {}), running)

    def _edited(self, cursor: Node) -> None:
        if self.game is not self._announced:
            self.history.forget_undone()
            self.problem = ""
            self._set_clock(recorded_times(self.history.latest), paused=True)
        super()._edited(cursor)

    def rematch(self, start: Game | None = None) -> LocalMatch:
        """From the same start unless another is given, with the players changing sides."""
        tags = {
            opponent(side).title() + ending: self.tags[side.title() + ending]
            for side in SIDES
            for ending in ("", "Seat", "Profile", "TimeControl")
            if side.title() + ending in self.tags
        }
        tags |= {name: self.tags[name] for name in TERMS if name in self.tags}
        if len(self.local_sides) == len(SIDES):
            tags |= score_after_swap(self.tags, self.game)
        control = self.clock.control if self.clock else None
        return LocalMatch(start or self.game.rewound(0), control, tags)


class NoGame(LocalMatch):
    """Its position only gives the boards their shape, so nothing should be said about it."""

    def __init__(self, rules: str) -> None:
        super().__init__(Game.start(rules))
