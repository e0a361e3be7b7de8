"""The host: it admits one guest and any watchers, and puts both players' events in order."""

import asyncio
import secrets
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from pathlib import Path

from game.errors import UserError
from game.link import discovery, messages
from game.link.admission import Admission, revision_for
from game.link.agreed_state import AgreedState
from game.link.audience import Audience
from game.link.channel import Channel
from game.link.invite import Endpoint, Invite, new_watch_code
from game.link.link_thread import USUAL_TIMINGS, Timings
from game.link.listener import Listener
from game.link.messages import LinkError, LogEvent, Message
from game.link.peer import Peer
from game.link.seat import Seat
from rules import RulesError


class Host(Peer):
    def __init__(
        self,
        seat: Seat,
        folder: Path,
        timings: Timings = USUAL_TIMINGS,
        *,
        port_is_fixed: bool = False,
    ) -> None:
        super().__init__(seat, folder, timings)
        self._listener = Listener(seat.address, seat.port, or_any=not port_is_fixed)
        seat.port = self._listener.port
        self._moved = asyncio.Event()
        self._admission = Admission(seat, self._logged.terms.rules)
        self._audience = Audience(seat.log, self._report_game, self._count, timings.heartbeat)
        self._digests: dict[int, str] = {}  # sent, and not yet checked by the guest
        self._acknowledged = 0  # how many of the log's events the guest is known to have
        self._calls = count(1)
        self._guests_call = 0  # the number of the latest call on which the guest was let in

    # For the frame loop

    @property
    def addresses(self) -> list[str]:
        return self._listener.addresses

    @property
    def invites(self) -> list[Invite]:
        return self._listener.invites(self.seat.code)

    @property
    def inward(self) -> Endpoint:
        return self._listener.inward

    @property
    def watch_invite(self) -> Invite | None:
        return self.invites[0]._replace(code=code) if (code := self.seat.watch_code) else None

    @property
    def network_problem(self) -> str:
        return self._listener.problem

    def allow_watchers(self, allowed: bool) -> None:
        self._soon(partial(self._allow_watchers, allowed))

    def listen_on(self, address: str) -> None:
        """Instead of the address that it was bound to, which this computer may no longer have."""
        self._soon(partial(self._listen_on, address))

    # On the link's thread

    @property
    def _logged(self) -> AgreedState:
        assert self._agreed, "a host always has terms"
        return self._agreed

    async def _serve(self) -> None:
        async with AsyncExitStack() as stack:
            if self.seat.announce:
                announcer = discovery.announced(self._announcement, self.notices.append)
                await stack.enter_async_context(announcer)
            group = await stack.enter_async_context(asyncio.TaskGroup())
            while True:
                self._moved.clear()
                serving = group.create_task(
                    self._listener.serve(self._answer, self.timings.timeout)
                )
                await self._moved.wait()
                serving.cancel()

    def _listen_on(self, address: str) -> None:
        if address == self.seat.address:
            return
        try:
            self._listener = Listener(address, self.seat.port, or_any=True)
        except UserError as error:
            self.notices.append(str(error))
        else:
            self.seat.address, self.seat.port = address, self._listener.port
            self._moved.set()

    def _announcement(self) -> discovery.AnnouncedGame | None:
        """Once a guest is seated, only what watchers need, or what it needs to find us again."""
        seat, terms = self.seat, self._logged.terms
        hosts = tuple(self._listener.hosts)
        game = discovery.AnnouncedGame(seat.id, hosts, seat.port, seated=bool(seat.token))
        if seat.token and (terms.event or not seat.watch_code):
            return game if self._status == "down" else None
        modifiers = self._logged.game.rule_set.modifiers_in(terms.options)
        return game._replace(
            name=seat.name,
            rules=terms.rules,
            clock=control.tag() if (control := self._logged.control) else "-",
            side="" if seat.token else self._logged.side("guest"),
            guest=seat.opponent,
            watchable=bool(seat.watch_code),
            modifiers=tuple(each.name for each in modifiers),
        )

    async def _answer(self, channel: Channel, address: str) -> None:
        call = next(self._calls)
        if not (caller := await self._admission.pair(channel, address)):
            return
        if caller.join.revision < revision_for(self._logged.game):
            channel.send(messages.Refusal("version"))
        elif not caller.watch_code:
            # A call that the guest gave up may finish late, and must not displace the next.
            if call > self._guests_call and self._admit(channel, caller.join):
                self._guests_call = call
                await self._receive_all(channel)
        elif caller.watch_code == self.seat.watch_code:
            await self._audience.serve(channel, self._welcome(), caller.join.known)

    def _welcome(self) -> messages.Welcome:
        seat, terms = self.seat, self._logged.terms
        return messages.Welcome(
            terms, seat.name, len(seat.log), messages.REVISION, seat.id, seat.announce, seat.rating
        )

    def _admit(self, channel: Channel, join: messages.Join) -> bool:
        seat = self.seat
        if seat.token and not secrets.compare_digest(seat.token.encode(), join.token.encode()):
            channel.send(messages.Refusal("full"))
            return False
        if join.known > len(seat.log):
            channel.send(messages.Refusal("records"))
            return False
        if not seat.token:
            seat.token, seat.opponent = join.token, messages.clean_name(join.name, "Guest")
            seat.opponent_rating = join.rating
        if self._channel:
            self._channel.send(messages.Refusal("replaced"))
        self._acknowledged = join.known
        self._set_link(channel)  # which saves the seat, before the guest hears that it has one
        channel.send(self._welcome())
        for index in range(join.known, len(seat.log)):
            digest = self._logged.digest if index == len(seat.log) - 1 else ""
            channel.send(messages.Logged(index, seat.log[index], digest))
        self._digests = {len(seat.log) - 1: self._logged.digest}
        self._send_heartbeat()
        return True

    def _submit(self, event: LogEvent) -> None:
        self._agreed = self._logged.after(event)
        self.seat.log.append(event)
        self._publish()
        self._save()  # before the guest hears of it, so that a crash cannot leave the guest ahead
        if self._channel:
            index = len(self.seat.log) - 1
            self._digests[index] = self._agreed.digest
            self._channel.send(messages.Logged(index, event, self._agreed.digest))

    def _receive(self, channel: Channel, message: Message) -> None:
        match message:
            case messages.Propose(event) if event.by == "guest":
                serials = (each.serial for each in reversed(self.seat.log) if each.by == "guest")
                if event.serial <= next(serials, 0):
                    return  # sent again after a drop, and already logged or overtaken
                try:
                    if event.kind == "claim" and self._has_heard_beat and not self._logged.claims:
                        raise RulesError("The host has not been away.")
                    self._submit(event)
                except RulesError:
                    channel.send(messages.Rejected(event.serial))
            case messages.Checked(index, digest):
                if self._digests.pop(index, digest) != digest:
                    channel.send(messages.Refusal("records"))
                    self.notices.append("Your opponent's program sees a different position.")
                    raise LinkError("a different position")
                self._acknowledged = index + 1
                self._publish()
            case _:
                raise LinkError("a message that a guest does not send")

    def _is_delivered(self) -> bool:
        # Until its first heartbeat, a claim of the guest's own may still be on the way.
        return self._has_heard_beat and self._acknowledged == len(self.seat.log)

    def _publish(self) -> None:
        super()._publish()
        self._audience.tell()

    def _leave(self) -> None:
        super()._leave()
        self._audience.dismiss(messages.Leave())

    # Watchers

    def _allow_watchers(self, allowed: bool) -> None:
        if allowed != bool(self.seat.watch_code):
            self.seat.watch_code = new_watch_code() if allowed else ""
            self._audience.dismiss(messages.Refusal("closed"))
            if self.seat.token:
                self._save()

    def _count(self) -> None:
        self._watchers = len(self._audience)
        self._send_heartbeat()
        self._publish()

    def _report_game(self) -> messages.Report:
        return messages.Report(
            self._logged.digest,
            self.seat.opponent,
            self._status == "up",
            self._opponent_left,
            self._clock.times(),
            self._clock.running,
            self._watchers,
        )
