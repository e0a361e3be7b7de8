"""Whether a player may claim the game from an absent opponent, and the copy that a claim keeps."""

import time
from dataclasses import replace

from game.link.agreed_state import AgreedState, claimed_outcome
from game.link.link_thread import Timings
from game.link.messages import LogEvent
from game.link.seat import ClaimedGame, Seat
from rules import Game, Outcome


class Claims:
    """Only the one who stayed may claim: not one who has left, crashed or slept."""

    def __init__(self, seat: Seat, timings: Timings) -> None:
        self._seat, self._timings = seat, timings
        self.was_away = bool(seat.opponent) and not seat.stayed
        self._parted_at = time.monotonic() if seat.stayed else None
        self._is_claimed_against = True  # so that a claim in a reopened log is not taken as new
        self._may_answer = False
        self._own_games: dict[int, Game] = {}

    def met(self) -> None:
        self._parted_at, self._seat.stayed = None, False

    def caught_up(self) -> None:
        """All that the opponent did in the meantime has arrived."""
        self.was_away = False

    def went_away(self) -> None:
        self.was_away = True

    def parted(self) -> None:
        self._seat.stayed = not self.was_away
        self._parted_at = time.monotonic() if self._seat.stayed else None

    def follow(self, agreed: AgreedState) -> None:
        """One who was waiting too may answer a claim in kind, or pulling a cable would win."""
        against = len(agreed.claims) == 1 and agreed.claims[0].by != self._seat.role
        if against != self._is_claimed_against:
            self._is_claimed_against, self._may_answer = against, against and not self.was_away

    def allowed_from(self, agreed: AgreedState) -> float | None:
        if self._may_answer:
            return 0
        if self._parted_at is None or agreed.game.outcome():
            return None
        timings = self._timings
        return self._parted_at + (timings.claim if agreed.control else timings.claim_without_clock)

    def keep(self, shown: AgreedState, claim: LogEvent) -> None:
        moves, winner = list(map(str, shown.game.moves)), claimed_outcome(shown, claim).winner
        self._seat.claimed[shown.round] = ClaimedGame(moves, shown.times, winner)

    def own_view(self, agreed: AgreedState) -> AgreedState:
        """Where both have claimed a game, this player's copy stays as it was when they did."""
        if not self._seat.claimed:
            return agreed
        return replace(self._own(agreed), finished=tuple(map(self._own, agreed.finished)))

    def _own(self, agreed: AgreedState) -> AgreedState:
        if len(agreed.claims) < 2 or not (claimed := self._seat.claimed.get(agreed.round)):
            return agreed
        if agreed.round not in self._own_games:
            game = agreed.game.rewound(0)
            for move in claimed.moves:
                game = game.play(move)
            self._own_games[agreed.round] = game.with_outcome(Outcome(claimed.winner, "abandoned"))
        return replace(agreed, game=self._own_games[agreed.round], times=claimed.times)
