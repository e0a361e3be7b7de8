"""Two peers on loopback, a proxy that mistreats their bytes, and a guest that breaks the rules."""

import asyncio
import random
import socket
import threading
import time
from contextlib import asynccontextmanager, suppress

from game.link.channel import CONNECTION_ERRORS, Channel, KeyExchange
from game.link.guest import Guest, guest_seat
from game.link.host import Host
from game.link.invite import Endpoint, Invite
from game.link.link_thread import Timings
from game.link.messages import REVISION, Beat, Join, Terms
from game.link.seat import Seat, load_seat
from game.link.watcher import Watcher
from rules import Game
from tests.waiting import until

LOOPBACK = "127.0.0.1"
CODE, WATCH_CODE = "ACD346", "WXY346"
BRISK = Timings(heartbeat=0.05, timeout=5, retry=0.01)
IMPATIENT = BRISK._replace(claim=0, claim_without_clock=0)


class Proxy:
    """With a seed it cuts, splits and delays at random. `open` False holds every byte back, and
    `is_broken` turns every call away.
    """

    def __init__(self, port, seed=None, delay=0.0, source=LOOPBACK):
        self.source = source  # the address that its calls come from
        self.target, self.delay, self.cuts, self.seen = port, delay, 0, bytearray()
        self.is_broken, self.open = False, threading.Event()
        self.open.set()
        self.rng = None if seed is None else random.Random(seed)
        self._server = socket.create_server((LOOPBACK, 0))
        self.port, self._sockets = self._server.getsockname()[1], []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._server.accept()[0]
                if self.is_broken:
                    near.close()
                    continue
                try:
                    far = socket.create_connection((LOOPBACK, self.target), None, (self.source, 0))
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
        self,
        folder,
        rules="curvature",
        fen=None,
        clock=None,
        timings=BRISK,
        options=None,
        watchers=False,
        **faults,
    ):
        self.folder, self.timings, self.peers = folder, timings, {}
        terms = Terms(rules, Game.start(rules, fen, options).fen(), "white", clock, options or {})
        seat = Seat(role="host", name="Host", code=CODE, address=LOOPBACK, port=0, terms=terms)
        seat.watch_code = WATCH_CODE if watchers else ""
        self.start("host", Host(seat, folder / "host", timings))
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

    def start(self, name, peer):
        self.peers[name] = peer
        peer.start()
        return peer

    def call(self, name="guest", code=CODE):
        """A guest, once it is seated or refused."""
        self.stop(name)
        invite = Invite(LOOPBACK, self.proxy.port, code)
        seat = guest_seat(self.folder / name, invite, name.title())
        guest = self.start(name, Guest(seat, self.folder / name, self.timings))
        until(lambda: guest.link.status in ("up", "failed"))
        return guest

    def watch(self, name="watcher", code=WATCH_CODE, port=None):
        """A watcher, once it is let in or refused. Unless told, it does not use the proxy."""
        endpoint = Endpoint(LOOPBACK, port or self.host.seat.port)
        watcher = self.start(name, Watcher([endpoint], code, self.timings))
        until(lambda: watcher.link.status != "waiting")
        return watcher

    def break_link(self):
        """Until `mend_link`. Neither player can tell why."""
        self.proxy.is_broken = True

        def is_down():
            self.proxy.cut()
            return self.host.link.status == self.guest.link.status == "down"

        until(is_down)

    def mend_link(self):
        self.proxy.is_broken = False

    def stop(self, name):
        if peer := self.peers.get(name):
            peer.close()
            peer.wait_closed()

    def restart(self, name):
        """From the disk alone."""
        self.stop(name)
        seat = load_seat(self.folder / name / f"{self.peers[name].seat.id}.json")
        self.start(name, type(self.peers[name])(seat, self.folder / name, self.timings))
        self.proxy.target = self.host.seat.port

    def do(self, name, kind, text=""):
        """Returns once that side has dealt with it."""
        peer = self.peers[name]
        while len(peer.notices) > 2:  # it keeps only a few, and a new one must make it longer
            peer.notices.popleft()
        view, notices, pending = peer.link, len(peer.notices), len(peer.seat.pending)
        peer.send(kind, text, view.agreed)

        def is_dealt_with():
            is_pending = len(peer.seat.pending) > pending
            return is_pending or peer.link.agreed != view.agreed or len(peer.notices) > notices

        until(is_dealt_with)

    def settled(self):
        """The agreed state, once both have the same and nothing is in flight."""

        def same():
            host, guest = self.host, self.guest
            at_rest = host.link.status == guest.link.status == "up" and not guest.seat.pending
            ours, theirs = host.link.agreed, guest.link.agreed
            if not at_rest or host.seat.log != guest.seat.log:
                return None
            # Where both have claimed, each keeps a copy of their own.
            both_claimed = len(ours.claims) == 2 and ours.events == theirs.events
            return (ours == theirs or both_claimed) and ours

        return until(same)

    def play(self, moves):
        for move in moves.split():
            agreed = self.settled()
            self.do("host" if agreed.game.turn == agreed.side("host") else "guest", "move", move)
        return self.settled()


@asynccontextmanager
async def connected(port, *, paired, watching=False):
    """A bare channel to a host, let in as its guest or a watcher if `paired`."""
    channel = Channel(*await asyncio.open_connection(LOOPBACK, port), 10)
    try:
        if paired:
            exchange = KeyExchange(
                "guest", WATCH_CODE if watching else CODE, returning=False, watching=watching
            )
            channel.send(exchange.hello)
            exchange.finish(channel, await channel.receive())
            channel.send(Join("t" * 32, " Ro\0gue\n", 0, REVISION))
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
