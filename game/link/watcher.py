"""A watcher: it follows the host's log, checks it as a guest would, and adds nothing to it."""

import asyncio
import secrets
import time
from collections.abc import Sequence

from game.link import discovery, messages
from game.link.agreed_state import AgreedState
from game.link.channel import Channel, KeyExchange
from game.link.dialer import Dialer, RefusedError, greet
from game.link.invite import Endpoint
from game.link.link_thread import LinkState, LinkThread, Timings
from game.link.messages import LinkError, LogEvent, Report, Terms, Welcome, clean_name
from rules import RulesError


class Watcher(LinkThread):
    def __init__(
        self, endpoints: Sequence[Endpoint], code: str, timings: Timings, terms: Terms | None = None
    ) -> None:
        """An organiser gives the `terms`. It then keeps calling, but only where it is told."""
        super().__init__(timings)
        self.code, self.match = code, ""
        self.log: list[LogEvent] = []
        service = "" if terms else discovery.SEATED
        self._dialer = Dialer(endpoints, timings, has_met=bool(terms), service=service)
        self._channel: Channel | None = None
        self._agreed = AgreedState.begin(terms) if terms else None
        self._host_left = False

    def redirect(self, endpoint: Endpoint) -> None:
        self._soon(lambda: self._dialer.redirect(endpoint))

    async def _serve(self) -> None:
        self._fail(await self._dialer.keep_calling(self._pair, self._follow, self._report))

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(self.timings.heartbeat)
            if self._channel:
                self._channel.send(messages.Beat("", 0))

    def _leave(self) -> None:
        if self._channel:
            self._channel.close()

    async def _pair(self, channel: Channel) -> Welcome:
        known = self._agreed.events if self._agreed else 0
        join = messages.Join(secrets.token_hex(16), "", known, messages.REVISION)
        exchange = KeyExchange("guest", self.code, returning=False, watching=True)
        return await greet(channel, exchange, lambda: join)

    async def _follow(self, channel: Channel, welcome: Welcome) -> None:
        try:
            agreed = self._agreed or AgreedState.begin(welcome.terms)
        except RulesError:
            raise RefusedError("version", proven=True) from None
        self._channel, self.match, self._host_left = channel, welcome.match, False
        try:
            while not self._host_left:
                match await channel.receive():
                    case messages.Logged(index, event) if index == agreed.events:
                        self._agreed = agreed = agreed.after(event)
                        self.log.append(event)
                    case Report() as report if report.digest == agreed.digest:
                        self._show(agreed, welcome.name, report)
                    case messages.Leave():
                        self._host_left = True
                    case messages.Refusal(why):
                        raise RefusedError(why, proven=True)
                    case _:
                        raise RefusedError("records", proven=True)
        except RulesError as error:
            raise LinkError("an illegal event") from error
        finally:
            self._channel = None
            if self._status == "up":
                self._status = "down"
                self._publish()

    def _show(self, agreed: AgreedState, host: str, report: Report) -> None:
        """Only with a report, so that the moves, the names and the clocks arrive as one."""
        self._status, self._problem = "up", ""
        self.link = LinkState(
            "up",
            agreed,
            {"host": clean_name(host, "Host"), "guest": clean_name(report.guest, "")},
            times=report.times and agreed.times[-1] | report.times,
            running=report.running,
            timed_at=time.monotonic(),
            watchers=report.watchers,
            absent=None if report.linked else "guest",
            left=report.guest_left,
        )

    def _publish(self) -> None:
        """While the host cannot be heard, the game stays as it was last reported."""
        self.link = self.link._replace(
            status=self._status,
            problem=self._problem,
            running=None,
            watchers=0,
            absent="host",
            left=self._host_left,
        )
