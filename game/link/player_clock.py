"""One player's view of the clocks. Each times only its own thinking, so delays cost nothing."""

from game.link.agreed_state import AgreedState, other
from game.link.messages import Beat
from game.link.seat import Seat
from game.match.clock import Clock, Times
from rules.position import Side


class PlayerClock:
    """In a game with no clock, it reads zero and does nothing."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._clock: Clock | None = None
        self._agreed: AgreedState | None = None  # the state that the clock was set for
        self._at_last_contact: Times = {}

    @property
    def running(self) -> Side | None:
        return self._clock.running if self._clock else None

    def times(self) -> Times | None:
        return self._clock.times() if self._clock else None

    def time_left(self) -> float:
        times, agreed = self.times(), self._agreed
        return times[agreed.side(self._seat.role)] if times and agreed else 0

    def is_out_of_time(self) -> bool:
        if not (agreed := self._agreed) or agreed.game.outcome():
            return False
        return agreed.game.turn == agreed.side(self._seat.role) and not self.time_left()

    def follow(self, agreed: AgreedState, *, linked: bool) -> None:
        if not agreed.control:
            return
        clock = self._clock = self._clock or Clock(agreed.control)
        is_set = self._agreed and self._agreed.digest == agreed.digest
        times = clock.times() if is_set else self._times_at(agreed, clock)
        if not (is_set and clock.running):
            self._at_last_contact = times
        self._agreed = agreed
        clock.set(times, agreed.game.turn if linked and not agreed.game.outcome() else None)

    def _times_at(self, agreed: AgreedState, clock: Clock) -> Times:
        times, outcome, seat = agreed.times[-1], agreed.game.outcome(), self._seat
        if outcome and outcome.reason == "timeout":
            return times | {agreed.game.turn: 0}
        if outcome and outcome.reason in ("resignation", "agreement", "abandoned") and self._agreed:
            return clock.times()
        if not self._agreed and seat.left and seat.left[0] == agreed.digest:
            return times | {agreed.side(seat.role): seat.left[1]}
        return times

    def hear(self, beat: Beat) -> None:
        clock, agreed = self._clock, self._agreed
        if clock and agreed and beat.digest == agreed.digest and not agreed.game.outcome():
            side = agreed.side(other(self._seat.role))
            self._at_last_contact = clock.times() | {side: min(beat.left, agreed.times[-1][side])}
            clock.set(self._at_last_contact, clock.running)

    def stop(self, *, at_last_contact: bool) -> None:
        """Silence is noticed late, and after a freeze much later, so nobody is charged for it."""
        if self._clock and self._agreed:
            self._clock.set(self._at_last_contact if at_last_contact else self._clock.times(), None)
            self._seat.left = self._agreed.digest, self.time_left()
