"""An event on loopback: an organiser, its players' windows, and callers that break the rules."""

import asyncio
import secrets
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from game.event.event import Event
from game.event.records import Plan
from game.link.channel import CONNECTION_ERRORS, Channel, KeyExchange
from game.link.dialer import greet
from game.link.event import protocol
from game.link.event.organiser import Organiser
from game.link.event.participant import Participant, new_entry, saved_tickets
from game.link.invite import Endpoint
from game.link.link_thread import Timings
from game.link.messages import REVISION, Join
from tests.lan import LOOPBACK, Proxy
from tests.waiting import until

QUICK = Timings(heartbeat=0.2, retry=0.2)
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
SCHOLARS_MATE = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
needs_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="it has one loopback address")


class Club:
    """The windows reach the organiser through a proxy, which follows it when it is restarted."""

    def __init__(self, folder, names=(), timings=QUICK, **plan):
        self.folder, self.timings, self.windows = folder, timings, {}
        event = Event.new(Plan(**{"rules": "standard"} | plan))
        self.path = folder / "organiser" / f"{event.id}.json"
        self.organiser = Organiser.create(event, self.path.parent, LOOPBACK, 0, False, timings)
        self.organiser.start()
        self.proxy = Proxy(self.organiser.port)
        for name in names:
            self.join(name)

    def close(self):
        for each in (*self.windows.values(), self.organiser):
            each.close()
        for each in (*self.windows.values(), self.organiser):
            each.finish()
        self.proxy.close()

    @property
    def event(self):
        return self.organiser.view.event

    def open(self, name, window):
        self.windows[name] = window
        window.start()
        return window

    def join(self, name, code=None, port=None):
        """A window, once its player is in or is refused."""
        endpoints = [Endpoint(LOOPBACK, port or self.proxy.port)]
        entry, code = new_entry(name), code or self.organiser.code
        window = Participant.join(self.folder / name, endpoints, code, entry, self.timings)
        self.open(name, window)
        until(lambda: window.view.status in ("up", "failed"))
        return window

    def stop(self, name):
        self.windows[name].close()
        self.windows[name].finish()

    def reopen(self, name):
        """From the disk alone."""
        ((path, _),) = saved_tickets(self.folder / name, print)
        return self.open(name, Participant.reopen(path, timings=self.timings))

    def stop_organiser(self):
        self.organiser.close()
        self.organiser.finish()
        until(lambda: all(each.view.status != "up" for each in self.running()))

    def running(self):
        return [each for each in self.windows.values() if each._thread.is_alive()]

    def reopen_organiser(self):
        self.organiser = Organiser.reopen(self.path, port=0, timings=self.timings)
        self.organiser.start()
        self.proxy.target = self.organiser.port

    def change(self, step):
        before = self.event
        self.organiser.change(step)
        until(lambda: self.event is not before)

    def pair(self, *pairs):
        self.change(lambda event: event.with_round(pairs))

    def ready(self, *names):
        for window in map(self.windows.get, names or self.windows):
            for player in window.view.players:
                window.set_ready(player, True)

    def game(self, name, pairing):
        window = self.windows[name]
        return until(lambda: (game := window.view.game) and game.pairing_id == pairing and game)

    def peers(self, pairing, white, black):
        """The host and the guest, once they have met."""
        host = until(lambda: self.game(white, pairing).peers.get("host"))
        guest = until(lambda: self.game(black, pairing).peers.get("guest"))
        until(lambda: host.link.status == guest.link.status == "up")
        return host, guest

    def begin(self):
        """The first game, in which the first to have joined has White against the second."""
        white, black, *_ = self.windows
        self.pair((1, 2))
        self.ready(white, black)
        return self.peers(1, white, black)

    def result(self, pairing=1):
        return until(lambda: self.event.pairing(pairing).result)


def send(peer, kind, text=""):
    peer.send(kind, text, peer.link.agreed)


def moves_of(peer):
    return [str(move) for move in peer.link.agreed.game.moves]


def play(host, guest, moves):
    for move in moves.split():
        after = [*moves_of(host), move]
        send(host if len(after) % 2 else guest, "move", move)
        until(lambda after=after: moves_of(host) == moves_of(guest) == after)


@asynccontextmanager
async def member(organiser, token=None):
    """A bare channel from somebody who knows the code. With a token, it has entered too."""
    channel = Channel(*await asyncio.open_connection(LOOPBACK, organiser.port), 10)
    try:
        knock = Join(secrets.token_hex(16), "", 0, REVISION)
        await greet(channel, KeyExchange("guest", organiser.code, returning=False), lambda: knock)
        channel.proof = await channel.receive(protocol.from_organiser)
        if token:
            channel.send(protocol.Enter(token, "Rogue", ""))
            assert await heard(channel, protocol.Entered)
        yield channel
    finally:
        channel.close()


async def heard(channel, kind):
    """The next message of that kind, or None if the organiser hangs up first."""
    with suppress(*CONNECTION_ERRORS):
        while not isinstance(message := await channel.receive(protocol.from_organiser), kind):
            pass
        return message
    return None
