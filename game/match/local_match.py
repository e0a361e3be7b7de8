"""A match on this computer, where every action takes effect at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from game.match.clock import TimeControl, Times
from game.match.events import AgreeDraw, MatchAction, Pause, Redo, Resign, Undo
from game.match.match import Match
from game.match.player_types import computer_sides
from rules import Game, Move, RulesError
from rules.pgn.syntax import MAX_PLIES
from rules.position import SIDES, Side


class LocalMatch(Match):
    def __init__(
        self, game: Game, control: TimeControl | None = None, tags: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(game, control, tags or {})
        self.local_sides = tuple(side for side in SIDES if side not in computer_sides(self.tags))
        self._set_clock(None)

    @property
    def paused(self) -> bool:
        return bool(self.clock and not self.clock.running and not self.game.outcome())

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
                self.tags.pop("Termination", None)
                self._set_clock(history.latest.times, paused=paused)
                self._announce("jumped", history.latest)
            case Redo():
                self._set_clock(history.redo(), paused=paused)
                self._announce("jumped", history.latest)

    def _play(self, move: Move, times: Times | None) -> None:
        history, mover = self.history, self.game.turn
        if history.latest.ply >= MAX_PLIES:  # or its file could not be opened again
            raise RulesError(f"A game has at most {MAX_PLIES:,} plies.")
        # Somebody who only watches may look back through the game while it goes on.
        stays = not self.local_sides and history.cursor is not history.latest
        history.follow(self.game.play(move))
        if self.clock and times and self.game.turn != mover:
            times[mover] += self.clock.control.increment
        history.latest.times, self.problem = times, ""
        self._set_clock(times)
        self._announce("moved", None if stays else history.latest)

    def _declare(self, ended: Game) -> None:
        self.history.follow(ended)
        self.problem = ""
        self._set_clock(self.times(self.history.latest))
        self._announce("jumped", self.history.latest)

    def _set_clock(self, times: Times | None, *, paused: bool = False) -> None:
        if self.clock:
            running = None if paused or self.game.outcome() else self.game.turn
            self.clock.set(times or self.clock.full(), running)

    def branch(self) -> LocalMatch:
        """A new match between the same players, going on from the position on show."""
        match = self._restarted(self.history.cursor.ply, SIDES)
        for new, old in zip(match.history.line, self.history.line, strict=False):
            new.times, new.comment, new.arrows = old.times, old.comment, old.arrows
        match._set_clock(match.history.latest.times)
        return match

    def rematch(self) -> LocalMatch:
        """From the same start, with the players changing sides."""
        return self._restarted(0, SIDES[::-1])

    def _restarted(self, ply: int, sides: Sequence[Side]) -> LocalMatch:
        tags = {
            new.title() + ending: self.tags[old.title() + ending]
            for old, new in zip(SIDES, sides, strict=True)
            for ending in ("", "Seat")
            if old.title() + ending in self.tags
        }
        return LocalMatch(self.game.rewound(ply), self.clock.control if self.clock else None, tags)
