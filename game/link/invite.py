"""Codes and invites, as they are made and as people type them."""

import re
from contextlib import suppress
from ipaddress import IPv6Address
from random import SystemRandom
from typing import NamedTuple

from game.errors import UserError
from rules.words import quoted

DEFAULT_PORT = 8787
CODE_LENGTH = 6
EVENT_CODE_LENGTH = 8  # a whole room knows it for a whole evening; the length also tells it apart
ALPHABET = "34679ACDEFGHJKMNPRTWXY"  # without 0 O Q, 1 I L, 2 Z, 5 S, 8 B and U V
WATCH = "W"  # a watchers' code begins with it, which tells the caller what to ask for
_PORT = r"(?::(?P<port>[0-9]{1,5}))?"
_NAMED = re.compile(r"(?P<host>[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63}){0,5})" + _PORT)
# A zone, as in fe80::1%eth0, is dropped: it may name an adapter of the host's, and all are tried.
_IPV6 = r"(?P<host>[0-9a-f:.]{2,45})(?:%[\w.-]{1,64})?"
_BRACKETED, _BARE = re.compile(rf"\[{_IPV6}\]{_PORT}"), re.compile(_IPV6)


def new_code() -> str:
    return SystemRandom().choice(ALPHABET.replace(WATCH, "")) + _rest_of_a_code()


def new_watch_code() -> str:
    return WATCH + _rest_of_a_code()


def _rest_of_a_code() -> str:
    return "".join(SystemRandom().choices(ALPHABET, k=CODE_LENGTH - 1))


def spaced(code: str) -> str:
    """As it is read out."""
    half = len(code) // 2
    return f"{code[:half]}-{code[half:]}"


def parse_code(text: str) -> str:
    code = re.sub(r"[\s\u2010-\u2015-]", "", text).upper()
    if len(code) not in (CODE_LENGTH, EVENT_CODE_LENGTH):
        lengths = f"{CODE_LENGTH} characters, or {EVENT_CODE_LENGTH} for an event"
        raise UserError(f"A code has {lengths}; this has {len(code)}.")
    if stray := next((char for char in code if char not in ALPHABET), None):
        raise UserError(f"A code never has {quoted(stray)} in it. Check it with the host.")
    return code


class Endpoint(NamedTuple):
    host: str
    port: int

    @staticmethod
    def parse(address: str) -> "Endpoint":
        text = "".join(address.split()).lower()
        named = _NAMED.fullmatch(text)
        if found := named or _BRACKETED.fullmatch(text) or _BARE.fullmatch(text):
            port = int(found.groupdict().get("port") or DEFAULT_PORT)
            with suppress(ValueError):
                if 0 < port < 65536:
                    host = found["host"] if named else str(IPv6Address(found["host"]))
                    return Endpoint(host, port)
        like = "192.168.1.20, 192.168.1.20:8787 or [fd00::20]:8787"
        raise UserError(f"An address is like {like}, not {quoted(address)}.")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Invite(NamedTuple):
    host: str
    port: int
    code: str

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(self.host, self.port)

    @property
    def is_to_event(self) -> bool:
        return len(self.code) == EVENT_CODE_LENGTH

    @staticmethod
    def of(address: str, code: str) -> "Invite":
        return Invite(*Endpoint.parse(address), parse_code(code))

    @staticmethod
    def parse(text: str) -> "Invite":
        found = re.fullmatch(
            r"(?:cwb://)?([^/]+)/([^/]+)/?", text.strip("\ufeff<>\"'. \t\r\n"), re.IGNORECASE
        )
        if not found:
            raise UserError(f"An invite is like cwb://192.168.1.20:8787/CODE, not {quoted(text)}.")
        return Invite.of(found[1], found[2])

    def __str__(self) -> str:
        return f"cwb://{self.endpoint}/{self.code}"
