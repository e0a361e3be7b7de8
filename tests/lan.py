"""Two peers on loopback, a proxy that mistreats their bytes, and a guest that breaks the rules."""

import asyncio
import random
import socket
import threading
import time
from contextlib import asynccontextmanager, suppress

from game.link.channel import CONNECTION_ERRORS, Channel, Pairing
from game.link.guest import Guest, guest_seat
from game.link.host import Host
from game.link.invite import Invite
from game.link.messages import Beat, Join, Terms
from game.link.peer import Timings
from game.link.seat import Seat, load_seat
from rules import Game
from tests.waiting import until

LOOPBACK = "127.0.0.1"
CODE = "ACD346"
BRISK = Timings(heartbeat=0.05, timeout=5, retry=0.01)


class Proxy:
    """With a seed it cuts, splits and delays at random. `open` False holds every byte back."""

    def __init__(self, port, seed=None, delay=0.0):
        self.target, self.delay, self.cuts, self.seen = port, delay, 0, bytearray()
        self.open = threading.Event()
        self.open.set()
        self.rng = None if seed is None else random.Random(seed)
        self._server = socket.create_server((LOOPBACK, 0))
        self.port, self._sockets = self._server.getsockname()[1], []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._server.accept()[0]
                try:
                    far = socket.create_connection((LOOPBACK, self.target))
                except OSError:
                    near.close()
                    continue
                self._sockets += near, far
                for end in (near, far):  # before a pump can have closed it
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for ends in ((near, far), (far, near)):
                    rng = self.rng and random.Random(self.rng.random())
                    threading.Thread(target=self._pump, args=(*ends, rng), daemon=True).start()

    def _pump(self, source, sink, rng):
        allowance = rng.randrange(3000) if rng else 10**12
        with suppress(OSError):
            while data := source.recv(min(allowance, rng.choice([3, 50, 4096]) if rng else 4096)):
                self.open.wait()
                time.sleep(0.01 if rng and rng.random() < 0.02 else self.delay)
                self.seen += data
                sink.sendall(data)
                allowance -= len(data)
        self.cuts += not allowance
        _disconnect(source, sink)

    def cut(self):
        sockets, self._sockets = self._sockets, []
        _disconnect(*sockets)

    def close(self):
        self.open.set()
        _disconnect(self._server)
        self.cut()


def _disconnect(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()


class Table:
    """A host, and a guest that reaches it through the proxy."""

    def __init__(
        self, folder, rules="curvature", fen=None, clock=None, timings=BRISK, options=None, **faults
    ):
        self.folder, self.timings, self.peers = folder, timings, {}
        terms = Terms(rules, Game.start(rules, fen).fen(), "white", clock, options or {})
        seat = Seat(role="host", name="Host", code=CODE, address=LOOPBACK, port=0, terms=terms)
        self._start("host", Host(seat, folder / "host", timings))
        self.proxy = Proxy(seat.port, **faults)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for name in list(self.peers):
            self.stop(name)
        self.proxy.close()

    @property
    def host(self):
        return self.peers["host"]

    @property
    def guest(self):
        return self.peers["guest"]

    def _start(self, name, peer):
        self.peers[name] = peer
        peer.start()
        return peer

    def call(self, name="guest", code=CODE):
        """A guest, once it is seated or refused."""
        self.stop(name)
        invite = Invite(LOOPBACK, self.proxy.port, code)
        seat = guest_seat(self.folder / name, invite, name.title())
        guest = self._start(name, Guest(seat, self.folder / name, self.timings))
        until(lambda: guest.link.status in ("up", "failed"))
        return guest

    def stop(self, name):
        if peer := self.peers.get(name):
            peer.close()
            peer.wait_closed()

    def restart(self, name):
        """From the disk alone."""
        self.stop(name)
        seat = load_seat(self.folder / name / f"{self.peers[name].seat.id}.json")
        self._start(name, type(self.peers[name])(seat, self.folder / name, self.timings))
        self.proxy.target = self.host.seat.port

    def do(self, name, kind, text=""):
        """Returns once that side has dealt with it."""
        peer = self.peers[name]
        view, notices = peer.link, len(peer.notices)
        peer.send(kind, text, view.agreed)
        until(
            lambda: (
                peer.seat.pending or peer.link.agreed != view.agreed or len(peer.notices) > notices
            )
        )

    def settled(self):
        """The agreed state, once both have the same and nothing is in flight."""

        def same():
            host, guest = self.host, self.guest
            at_rest = host.link.status == guest.link.status == "up" and not guest.seat.pending
            alike = host.seat.log == guest.seat.log and host.link.agreed == guest.link.agreed
            return at_rest and alike and host.link.agreed

        return until(same)

    def play(self, moves):
        for move in moves.split():
            agreed = self.settled()
            self.do("host" if agreed.game.turn == agreed.side("host") else "guest", "move", move)
        return self.settled()


@asynccontextmanager
async def connected(port, *, paired):
    """A bare channel to a host, seated as its guest if `paired`."""
    channel = Channel(*await asyncio.open_connection(LOOPBACK, port), 10)
    try:
        if paired:
            pairing = Pairing("guest", CODE, returning=False)
            channel.send(pairing.hello)
            pairing.finish(channel, await channel.receive())
            channel.send(Join("t" * 32, " Ro\0gue\n", 0))
            await channel.receive()
        yield channel
    finally:
        channel.close()


async def answer(channel):
    """The next message that is not a heartbeat, or None if the peer hangs up."""
    with suppress(*CONNECTION_ERRORS):
        while isinstance(message := await channel.receive(), Beat):
            pass
        return message
    return None
