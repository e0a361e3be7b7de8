"""One TCP connection: frames, pairing by a shared secret, and encryption from then on."""

import asyncio
from collections.abc import Callable
from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from msgspec import UNSET
from spake2 import SPAKE2_A, SPAKE2_B

from game.link.messages import PROTOCOL, Hello, LinkError, Message, Role, decode, encode
from rules.catalogue import RULE_SETS

MAX_FRAME = 8192
_MAX_BACKLOG = 32 << 20  # bytes unsent; more than the longest log, so only a stalled peer meets it
RULE_VERSIONS = {each.id: each.version for each in RULE_SETS.values()}
# What can end a connection. TimeoutError is an OSError, and a cut-off read is an EOFError.
CONNECTION_ERRORS = (OSError, EOFError, LinkError)


class WrongKeyError(LinkError):
    pass


class _Cipher:
    """One direction. The nonce counts frames, so one that is replayed or reordered fails."""

    def __init__(self, key: bytes) -> None:
        self._aead, self._frames = ChaCha20Poly1305(key), count()

    def seal(self, data: bytes) -> bytes:
        return self._aead.encrypt(next(self._frames).to_bytes(12), data, None)

    def open(self, data: bytes) -> bytes:
        try:
            return self._aead.decrypt(next(self._frames).to_bytes(12), data, None)
        except InvalidTag:
            raise WrongKeyError("a frame that fails its check") from None


class Channel:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, timeout: float
    ) -> None:
        self._reader, self._writer, self._timeout = reader, writer, timeout
        self._outgoing: _Cipher | None = None
        self._incoming: _Cipher | None = None
        self.session = b""  # once it is secure, a name that only its two ends have

    def send(self, message: Message, *, plain: bool = False) -> None:
        """Never waits."""
        if self._writer.transport.get_write_buffer_size() > _MAX_BACKLOG:
            self._writer.transport.abort()
        if self._writer.is_closing():
            return
        data = encode(message)
        self.send_frame(self._outgoing.seal(data) if self._outgoing and not plain else data)

    def send_frame(self, data: bytes) -> None:
        self._writer.write(len(data).to_bytes(4) + data)

    async def drain(self) -> None:
        """Wait until the other side has taken most of what was sent, or raise TimeoutError."""
        async with asyncio.timeout(self._timeout):
            await self._writer.drain()

    async def frame(self) -> bytes:
        async with asyncio.timeout(self._timeout):
            if (length := int.from_bytes(await self._reader.readexactly(4))) > MAX_FRAME:
                raise LinkError("an oversized frame")
            return await self._reader.readexactly(length)

    def read(self, frame: bytes, decode: Callable[[bytes], Message] = decode) -> Message:
        return decode(self._incoming.open(frame) if self._incoming else frame)

    async def receive(self, decode: Callable[[bytes], Message] = decode) -> Message:
        return self.read(await self.frame(), decode)

    def secure(self, outgoing: bytes, incoming: bytes) -> None:
        self._outgoing, self._incoming = _Cipher(outgoing), _Cipher(incoming)

    def close(self) -> None:
        """What is already with the system still goes out; a backlog is dropped."""
        if self._writer.transport.get_write_buffer_size():
            self._writer.transport.abort()
        self._writer.close()


class KeyExchange:
    """SPAKE2. Only a side with the same secret gets the same keys, and the secret is never sent."""

    def __init__(self, role: Role, secret: str, *, returning: bool, watching: bool = False) -> None:
        self._role = role
        self._spake = (SPAKE2_A if role == "guest" else SPAKE2_B)(
            secret.encode(), idA=b"guest", idB=b"host"
        )
        self.hello = Hello(
            PROTOCOL, RULE_VERSIONS, returning, self._spake.start(), watching or UNSET
        )

    def finish(self, channel: Channel, theirs: Hello) -> None:
        try:
            shared = self._spake.finish(theirs.spake)
        except Exception as error:  # spake2 raises bare Exception subclasses, among others
            raise LinkError("a malformed pairing message") from error
        order = 1 if self._role == "guest" else -1
        # Both hellos go into the keys, so that neither can have been altered on the way.
        keys = HKDF(SHA256(), 96, None, encode((self.hello, theirs)[::order])).derive(shared)
        channel.secure(*(keys[:32], keys[32:64])[::order])
        channel.session = keys[64:]
