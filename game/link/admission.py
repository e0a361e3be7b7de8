"""Pairing with whoever calls the host: who knows which secret, and who has guessed too often."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from game.link import messages
from game.link.channel import RULE_VERSIONS, Channel, KeyExchange, WrongKeyError
from game.link.messages import Hello, Join, LinkError, Refusal
from rules import Game
from rules.options import HOLES
from rules.position import SIDES

FREE_GUESSES, GUESS_SECONDS = 5, 10  # for each address; after those, one every so often
_MOST_UNPAIRED = 32
_UNGUESSABLE = 32  # characters in a secret that no player has to type


def revision_for(game: Game) -> int:
    """The oldest that can play it. An older guest would take the seat and then have to leave."""
    pieces = game.positions[0].pieces().values()
    armies = ([each.kind for each in pieces if each.side == side] for side in SIDES)
    is_large = any(len(army) > 16 or army.count("pawn") > 8 for army in armies)
    if game.rule_set.modifiers_in(game.options) or (is_large and game.rule_set.has_option(HOLES)):
        return messages.REVISION
    return messages.OLDEST_REVISION


class Caller(NamedTuple):
    join: Join
    watch_code: str  # the one that it has proved, if it is a watcher


class Secrets(Protocol):
    """Each is empty while nobody may come in by it."""

    code: str
    token: str  # for one who returns
    watch_code: str


class Admission:
    def __init__(self, known: Secrets, rules: str) -> None:
        self._known, self._rules = known, rules
        self._unpaired: dict[Channel, str] = {}  # oldest first, with their addresses
        self._throttled_until: dict[str, float] = {}

    async def pair(self, channel: Channel, address: str) -> Caller | None:
        """None if the caller has been refused."""
        with self.among_the_unpaired(channel, address):
            hello, rules = await channel.receive(), self._rules
            if not isinstance(hello, Hello):
                raise LinkError("no hello")
            same_rules = hello.rules.get(rules) == RULE_VERSIONS[rules]
            if hello.protocol != messages.PROTOCOL or not same_rules:
                channel.send(Refusal("version"))
                return None
            watch_code = self._known.watch_code if hello.watching else ""
            exchange = KeyExchange(
                "host", self._secret(hello), returning=hello.returning, watching=bool(watch_code)
            )
            channel.send(exchange.hello)
            exchange.finish(channel, hello)
            # A token is too long to guess, so a seated guest never waits for others' tries.
            is_a_guess = len(watch_code) < _UNGUESSABLE if hello.watching else not hello.returning
            join = self._read_join(channel, await channel.frame(), address, is_a_guess=is_a_guess)
            return Caller(join, watch_code) if join else None

    def _secret(self, hello: Hello) -> str:
        """Where there is none to be known, one that nobody can have."""
        known = self._known
        players = known.token if hello.returning else known.code
        return (known.watch_code if hello.watching else players) or secrets.token_hex()

    def _read_join(
        self, channel: Channel, frame: bytes, address: str, *, is_a_guess: bool
    ) -> Join | None:
        if is_a_guess and self._throttled_until.get(address, 0) > time.monotonic():
            channel.send(Refusal("throttled"), plain=True)
            return None
        try:
            join = channel.read(frame)
        except WrongKeyError:
            if is_a_guess:
                rested = time.monotonic() - (FREE_GUESSES - 1) * GUESS_SECONDS
                until = max(self._throttled_until.get(address, rested), rested)
                self._throttled_until[address] = until + GUESS_SECONDS
            channel.send(Refusal("code"), plain=True)
            return None
        return join if isinstance(join, Join) else None

    @contextmanager
    def among_the_unpaired(self, channel: Channel, address: str) -> Iterator[None]:
        """Only so many may wait, so the channel may be closed to make room for another."""
        self._unpaired[channel] = address
        if len(self._unpaired) > _MOST_UNPAIRED:
            self._evict()
        try:
            yield
        finally:
            self._unpaired.pop(channel, None)

    def _evict(self) -> None:
        """The oldest from the address that holds most, so that idlers cannot crowd a guest out."""
        addresses = list(self._unpaired.values())
        channel = max(self._unpaired, key=lambda each: addresses.count(self._unpaired[each]))
        del self._unpaired[channel]
        channel.close()
