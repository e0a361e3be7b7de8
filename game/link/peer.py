"""What the two players, host and guest, share."""

import asyncio
import time
from abc import abstractmethod
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

from game.link.agreed_state import AgreedState, other
from game.link.channel import Channel
from game.link.claims import Claims
from game.link.link_thread import LinkState, LinkThread, Timings
from game.link.messages import MAX_CHAT, Beat, Kind, Leave, LogEvent, Message
from game.link.player_clock import PlayerClock
from game.link.seals import sealed
from game.link.seat import Seat
from rules import Outcome, RulesError
from rules.words import one_line

_TICK = 0.05  # how late a fallen flag may be noticed


class Peer(LinkThread):
    def __init__(self, seat: Seat, folder: Path, timings: Timings) -> None:
        super().__init__(timings)
        self.seat, self._folder = seat, folder
        start = seat.terms and AgreedState.begin(seat.terms)
        self._agreed = reduce(AgreedState.after, seat.log, start) if start else None
        self._channel: Channel | None = None
        self._status = "down" if seat.opponent else "waiting"
        self._clock, self._claims = PlayerClock(seat), Claims(seat, timings)
        self._beat_at = (0.0, 0.0)  # our last heartbeat, by `time.monotonic` and by `time.time`
        self._has_heard_beat = False  # on this connection, so its backlog has arrived
        self._opponent_left = False
        self._watchers = 0
        self._is_saved = True

    def send(self, kind: Kind, text: str, seen: AgreedState) -> None:
        """Act on the position `seen`. If that is refused, the reason comes as a notice."""
        self._soon(partial(self._send, kind, text, seen))

    def rule(self, outcome: Outcome) -> None:
        """The organiser of an event has ended the game, if the players have not."""
        self._soon(partial(self._rule, outcome))

    def log_so_far(self) -> list[LogEvent]:
        """What has been logged, and then this player's events that have had no answer."""
        pending = list(self.seat.pending)  # first, since another thread moves them to the log
        log = list(self.seat.log)
        return log + [each for each in pending if each not in log]

    def finish(self) -> None:
        super().finish()
        if self.seat.opponent and not (self._is_saved and self.seat.is_readable_in(self._folder)):
            self.seat.save(self._folder)

    # On the link's thread

    @abstractmethod
    def _submit(self, event: LogEvent) -> None:
        """Take this player's own event, which is known to be valid."""

    @abstractmethod
    def _receive(self, channel: Channel, message: Message) -> None: ...

    @abstractmethod
    def _is_delivered(self) -> bool:
        """That the link is up does not show it, since a dead one is noticed only later."""

    def _latest_state(self) -> AgreedState | None:
        return self._agreed

    def _state_to_show(self) -> AgreedState | None:
        shown = (latest := self._latest_state()) and self._claims.own_view(latest)
        if shown and self.seat.ruling and not shown.game.outcome():
            return replace(shown, game=shown.game.with_outcome(self.seat.ruling), offer=None)
        return shown

    def _rule(self, outcome: Outcome) -> None:
        if outcome != self.seat.ruling:
            self.seat.ruling = outcome
            self._publish()
            self._save()

    def _send(self, kind: Kind, text: str, seen: AgreedState) -> None:
        self._notice_freeze()
        if not (shown := self._state_to_show()):
            return
        if self._flag_has_fallen() and kind != "chat":
            kind, text, seen = "flag", "", shown
        self.seat.serial += 1
        text, left = one_line(text)[:MAX_CHAT], self._clock.time_left()
        event = LogEvent(
            self.seat.role, self.seat.serial, kind, seen.round, seen.digest, text, left
        )
        if self.seat.seal_key and kind != "chat":
            event = sealed(event, self.seat.seal_key)
        try:
            shown.after(event)
            if kind == "claim":
                self._claim(shown, event)
        except RulesError as refusal:
            self.notices.append(str(refusal))
        else:
            self._submit(event)

    def _claim(self, shown: AgreedState, claim: LogEvent) -> None:
        allowed_from = self._claims.allowed_from(shown)
        if allowed_from is None or time.monotonic() < allowed_from:
            raise RulesError("The game cannot be claimed now.")
        self._claims.keep(shown, claim)

    async def _receive_all(self, channel: Channel) -> None:
        """Until the connection breaks."""
        fell_silent = False
        try:
            while True:
                message = await channel.receive()
                self._notice_freeze()
                if channel is not self._channel:
                    return
                if isinstance(message, Leave):
                    self._opponent_left = True
                    return
                if isinstance(message, Beat):
                    self._on_heartbeat(message)
                else:
                    self._receive(channel, message)
        except TimeoutError:
            fell_silent = True
        finally:
            self._notice_freeze()
            if channel is self._channel:
                self._drop_link(fell_silent=fell_silent)

    def _set_link(self, channel: Channel) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self._status, self._problem = channel, "up", ""
        self._opponent_left = self._has_heard_beat = False
        self._claims.met()
        self._save()
        self._beat_at = time.monotonic(), time.time()
        self._publish()

    def _drop_link(self, *, fell_silent: bool) -> None:
        assert self._channel
        self._channel.close()
        self._channel = None
        if self._status != "failed":
            self._status = "down"
        self._clock.stop(at_last_contact=fell_silent)
        self._claims.parted()
        self._publish()
        self._save()

    def _leave(self) -> None:
        self._send_heartbeat()  # so that the other screen stops at the same reading
        if self._channel:
            self._channel.send(Leave())
            self._claims.went_away()
            self._drop_link(fell_silent=False)

    def _save(self) -> None:
        try:
            self.seat.save(self._folder)
            self._is_saved = True
        except OSError as error:
            self._is_saved = False
            self.notices.append(f"Could not save the LAN game: {error.strerror}.")

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(min(_TICK, self.timings.heartbeat))
            self._notice_freeze()
            if self._flag_has_fallen() and self.link.agreed:
                self._send("flag", "", self.link.agreed)
            if time.monotonic() >= self._beat_at[0] + self.timings.heartbeat:
                self._send_heartbeat()

    def _flag_has_fallen(self) -> bool:
        if not self._clock.is_out_of_time():
            return False
        self._notice_freeze()  # which may have come since the last look, and gives the time back
        return self._clock.is_out_of_time()

    def _send_heartbeat(self) -> None:
        now = time.monotonic(), time.time()  # first, so that a freeze at any moment shows
        self._notice_freeze()
        if self._channel and (agreed := self.link.agreed):
            self._beat_at = now
            self._channel.send(Beat(agreed.digest, self._clock.time_left(), self._watchers))

    def _on_heartbeat(self, beat: Beat) -> None:
        self._has_heard_beat = True
        self._claims.caught_up()
        self._clock.hear(beat)
        self._publish()

    def _notice_freeze(self) -> None:
        """If this program has said nothing for so long, the other has stopped the clocks."""
        # Both are needed, since on some systems the monotonic clock sleeps when the computer does.
        silence = max(time.monotonic() - self._beat_at[0], time.time() - self._beat_at[1])
        if self._channel and silence > self.timings.timeout:
            self._claims.went_away()
            self._drop_link(fell_silent=True)

    def _publish(self) -> None:
        seat, agreed, linked = self.seat, self._state_to_show(), self._status == "up"
        goes_on = self._status != "failed"
        if agreed:
            self._clock.follow(agreed, linked=linked)
            self._claims.follow(agreed)
        self.link = LinkState(
            self._status,
            agreed,
            {seat.role: seat.name, other(seat.role): seat.opponent},
            self._problem,
            self._clock.times(),
            self._clock.running,
            time.monotonic(),
            delivered=self._is_delivered(),
            watchers=self._watchers,
            absent=None if linked else other(seat.role),
            left=self._opponent_left,
            was_away=self._claims.was_away,
            claim_at=self._claims.allowed_from(agreed) if agreed and goes_on else None,
        )
