"""The organiser's end of an event. It owns the `Event`, and saves it before anyone hears of it."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.event import arena
from game.event.event import FULL, Event
from game.event.files import stored_in
from game.event.records import Pairing
from game.link import discovery, listener, messages
from game.link.agreed_state import AgreedState
from game.link.event import protocol
from game.link.event.files import Ledger, OwnFile, Ticket
from game.link.event.identity import Identity
from game.link.event.participant import Participant
from game.link.event.reception import Reception, Window
from game.link.event.referee import Referee, role_of
from game.link.invite import DEFAULT_PORT, Invite
from game.link.link_thread import USUAL_TIMINGS, LinkState, NetworkThread, Timings
from game.link.watcher import Watcher

CLOSED = "The organiser is taking no more players."
BARRED = "A player at this computer was removed, so nobody new can join from it. Ask the organiser."


class OrganiserView(NamedTuple):
    """All that the screen may look at, but for the boards. It is replaced whole, never changed."""

    event: Event
    connected: frozenset[int] = frozenset()
    ready: frozenset[int] = frozenset()
    is_open: bool = True
    has_barred: bool = False  # the computer of a removed player


def saved_events(folder: Path, warn: Callable[[str], object]) -> list[tuple[Path, Event]]:
    return [(path, ledger.event) for path, ledger in stored_in(folder, Ledger, warn)]


class Organiser(NetworkThread):
    def __init__(
        self, ledger: Ledger, file: OwnFile, timings: Timings, *, port_is_fixed: bool
    ) -> None:
        self._listener = listener.Listener(ledger.address, ledger.port, or_any=not port_is_fixed)
        super().__init__(timings)
        self._ledger, self._file, self.notices = ledger, file, file.notices
        self._identity, self._referee = Identity(ledger.key), Referee(ledger.tables, timings)
        self.code, self.announces = self._identity.code, ledger.announce
        self.port = ledger.port = self._listener.port
        event, self._start = ledger.event, ledger.event.plan.start()
        terms = messages.Terms(event.plan.rules, "", "white", None)  # each game has its own
        welcome = messages.Welcome(terms, "", 0, messages.REVISION, event.id, ledger.announce)
        self._reception = Reception(self, self._identity, welcome, timings, self._on_attendance)
        self._publish()
        self.packed = protocol.packed(event)
        self._referee.follow(event)
        file.save(ledger)

    # For the frame loop

    @staticmethod
    def create(
        event: Event,
        folder: Path,
        address: str | None = None,
        port: int | None = None,
        announce: bool = True,
        timings: Timings = USUAL_TIMINGS,
    ) -> "Organiser":
        ledger = Ledger(
            event=event,
            key=os.urandom(32),
            address=address or listener.EVERYWHERE,
            port=DEFAULT_PORT if port is None else port,
            announce=announce,
        )
        file = OwnFile(folder / f"{event.id}.json")
        return Organiser(ledger, file, timings, port_is_fixed=port is not None)

    @staticmethod
    def reopen(
        path: Path,
        address: str | None = None,
        port: int | None = None,
        announce: bool | None = None,
        timings: Timings = USUAL_TIMINGS,
    ) -> "Organiser":
        """What is not given stays as it was."""
        with (file := OwnFile(path)).opened(Ledger) as ledger:
            ledger.address = ledger.address if address is None else address
            ledger.port = ledger.port if port is None else port
            ledger.announce = ledger.announce if announce is None else announce
            return Organiser(ledger, file, timings, port_is_fixed=port is not None)

    @property
    def invites(self) -> list[Invite]:
        return self._listener.invites(self.code)

    @property
    def network_problem(self) -> str:
        return self._listener.problem

    def change(self, step: Callable[[Event], Event]) -> None:
        """If it raises UserError, that comes as a notice."""
        self._soon(partial(self._change, step))

    def set_open(self, is_open: bool) -> None:
        self._soon(partial(self._set_open, is_open))

    def lift_bars(self) -> None:
        self._soon(self._lift_bars)

    def watcher(self, pairing: int) -> Watcher | None:
        board = self._referee.boards.get(pairing)
        return board.watcher if board else None

    def boards(self) -> dict[int, LinkState]:
        """Each game that is being played, by its pairing."""
        boards = self._referee.boards.items()
        return {id: each.watcher.link if each.watcher else LinkState() for id, each in boards}

    def participant(self, folder: Path) -> Participant:
        """For those who play at this window."""
        inward = self._listener.inward
        ticket = Ticket(id=self.view.event.id, code=self.code, endpoints=[inward])
        if (path := ticket.path_in(folder)).exists():
            return Participant.reopen(path, [inward], self.timings)
        ticket.key, ticket.is_organisers = self._identity.token, True
        return Participant(ticket, OwnFile(path), self.timings)

    def finish(self) -> None:
        super().finish()
        if not self._file.is_saved:
            self._file.write(self._ledger)
        self._file.release()

    # On the link's thread

    async def _serve(self) -> None:
        async with AsyncExitStack() as stack:
            if self.announces:
                announcer = discovery.announced(self._announcement, self.notices.append)
                await stack.enter_async_context(announcer)
            await self._listener.serve(self._reception.answer, self.timings.timeout)

    def _announcement(self) -> discovery.AnnouncedGame:
        event = self._ledger.event
        plan, start = event.plan, self._start
        return discovery.AnnouncedGame(
            event.id,
            tuple(self._listener.hosts),
            self.port,
            name=plan.title,
            rules=plan.rules,
            clock=plan.control.tag() if plan.control else "-",
            modifiers=tuple(each.name for each in start.rule_set.modifiers_in(start.options)),
            is_event=True,
        )

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(self.timings.heartbeat / 4)
            self._keep(self._referee.settled(self._ledger.event))
            if not self._file.is_saved:
                self._file.save(self._ledger)

    def _leave(self) -> None:
        self._reception.close()
        self._referee.close()

    def _run(self) -> None:
        super()._run()
        if self._problem:
            self.notices.append(self._problem)
        self._file.release()

    def _change(self, step: Callable[[Event], Event]) -> None:
        try:
            self._keep(step(self._ledger.event))
        except UserError as refusal:
            self.notices.append(str(refusal))

    def _set_open(self, is_open: bool) -> None:
        self._ledger.is_open = is_open
        self._file.save(self._ledger)
        self._publish()

    def _lift_bars(self) -> None:
        for player in self._ledger.barred:
            del self._ledger.addresses[player]
        self._file.save(self._ledger)
        self._publish()

    def _on_attendance(self) -> None:
        self._keep(self._ledger.event)
        self._publish()

    def _keep(self, event: Event) -> None:
        """With whatever follows from it: an arena's new pairings, and the games that can begin."""
        event = self._with_games_begun(arena.paired(event, time.time()))
        if event is not self._ledger.event:
            self._ledger.event, self.packed = event, protocol.packed(event)
            self._referee.follow(event)
            self._file.save(self._ledger)
            self._publish()

    def _with_games_begun(self, event: Event) -> Event:
        """A window plays one game at a time."""
        playing = {player for each in event.unfinished if each.is_live for player in each.players}
        free = [window for window in self._reception.windows if not window.players & playing]
        ready = {player: window for window in free for player in window.ready}
        for pairing in event.unfinished:
            if not pairing.has_begun and all(player in ready for player in pairing.players):
                event = self._referee.begin(event, pairing)
                taken = [ready[player] for player in pairing.players]
                ready = {player: window for player, window in ready.items() if window not in taken}
        return event

    def _publish(self) -> None:
        present, ledger = self._reception.attendance(), self._ledger
        self.view: OrganiserView = OrganiserView(
            ledger.event, present.connected, present.ready, ledger.is_open, bool(ledger.barred)
        )
        self._reception.tell()

    # For the reception

    def enter(self, entry: protocol.Enter, address: str) -> int:
        ledger = self._ledger
        if entry.token not in ledger.players:
            if not ledger.is_open:
                raise UserError(CLOSED)
            if address in ledger.barred.values():
                raise UserError(BARRED)
            if len(ledger.players) >= protocol.MOST_ENTRIES:
                raise UserError(FULL)
            event = ledger.event.joined(entry.name, entry.emblem, rating=entry.rating)
            ledger.players[entry.token] = event.players[-1].id
            if address != self._listener.inward.host:
                ledger.addresses[event.players[-1].id] = address
            self._keep(event)
        player = ledger.players[entry.token]
        if ledger.addresses.get(player, address) != address:
            ledger.addresses[player] = address
            self._file.save(ledger)
        return player

    def withdraw(self, player: int, is_out: bool) -> None:
        event = self._ledger.event
        if event.player(player).is_in == is_out:
            self._keep(event.withdrawn(player) if is_out else event.returned(player))

    def _live_game(self, window: Window) -> Pairing | None:
        games = map(self._ledger.event.pairing, self._referee.boards)
        return next((each for each in games if not window.players.isdisjoint(each.players)), None)

    def hear(self, window: Window) -> None:
        if (game := self._live_game(window)) and game.id == window.presence.pairing:
            for player in window.players.intersection(game.players):
                if self._referee.hear(game.id, role_of(game, player), window.presence):
                    self._reception.tell()

    def seatings(self, window: Window) -> list[protocol.Seating]:
        if not (game := self._live_game(window)):
            return []
        table, board = self._referee.tables[game.id], self._referee.boards[game.id]
        roles = [role_of(game, player) for player in game.players if player in window.players]
        return [
            protocol.Seating(
                game.id,
                role,
                table.terms,
                table.token,
                table.seal_keys[role],
                table.watch_code if role == "host" else "",
                self._bind_for(window),
                self.announces,
                board.hosts,
                board.port,
            )
            for role in roles
        ]

    def _bind_for(self, window: Window) -> str | None:
        """An event that keeps to one address keeps its games to the same network."""
        if not self._ledger.address:
            return None
        if ip_address(self._listener.bound).is_unspecified:
            return self._listener.bound
        return window.address

    def terms_of(self, pairing: int, player: int) -> messages.Terms | None:
        """None if the game needs no more logs."""
        if not (table := self._referee.tables.get(pairing)):
            return None
        if player not in self._ledger.event.pairing(pairing).players:
            raise messages.LinkError("a log of somebody else's game")
        return table.terms

    def take_account(
        self, account: protocol.Account, log: list[messages.LogEvent], end: AgreedState
    ) -> None:
        event = self._ledger.event
        pairing = event.pairing(account.pairing)
        self._keep(self._referee.take_account(event, pairing, account.player, log, end))
