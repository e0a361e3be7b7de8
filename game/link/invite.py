"""Codes and invites, as they are made and as people type them."""

import re
from random import SystemRandom
from typing import NamedTuple

from game.errors import UserError
from rules.words import quoted

DEFAULT_PORT = 8787
CODE_LENGTH = 6
ALPHABET = "34679ACDEFGHJKMNPRTWXY"  # without 0 O Q, 1 I L, 2 Z, 5 S, 8 B and U V
_ADDRESS = re.compile(
    r"(?P<host>[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63}){0,5})(?::(?P<port>[0-9]{1,5}))?"
)


def new_code() -> str:
    return "".join(SystemRandom().choices(ALPHABET, k=CODE_LENGTH))


def parse_code(text: str) -> str:
    code = re.sub(r"[\s\u2010-\u2015-]", "", text).upper()
    if len(code) != CODE_LENGTH:
        raise UserError(f"A code has {CODE_LENGTH} characters; this has {len(code)}.")
    if stray := next((char for char in code if char not in ALPHABET), None):
        raise UserError(f"A code never has {quoted(stray)} in it. Check it with the host.")
    return code


class Invite(NamedTuple):
    host: str
    port: int
    code: str

    @staticmethod
    def of(address: str, code: str) -> "Invite":
        found = _ADDRESS.fullmatch("".join(address.split()).lower())
        if not found or not 0 < (port := int(found["port"] or DEFAULT_PORT)) < 65536:
            raise UserError(
                f"An address is like 192.168.1.20 or 192.168.1.20:8787, not {quoted(address)}."
            )
        return Invite(found["host"], port, parse_code(code))

    @staticmethod
    def parse(text: str) -> "Invite":
        found = re.fullmatch(
            r"(?:cwb://)?([^/]+)/([^/]+)/?", text.strip("\ufeff<>\"'. \t\r\n"), re.IGNORECASE
        )
        if not found:
            raise UserError(f"An invite is like cwb://192.168.1.20:8787/CODE, not {quoted(text)}.")
        return Invite.of(found[1], found[2])

    def __str__(self) -> str:
        return f"cwb://{self.host}:{self.port}/{self.code}"
