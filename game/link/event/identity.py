"""An event's code is a fingerprint of the organiser's key.

So the whole room can know the code, and still only the organiser can answer to it.
"""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from game.link.channel import Channel
from game.link.event.protocol import Proof
from game.link.invite import ALPHABET, EVENT_CODE_LENGTH

_WORK = 2**12  # about 10 ms, so that finding another key with the same code takes years


def code_of(public_key: bytes) -> str:
    number = int.from_bytes(Scrypt(b"cwb event", 16, _WORK, 8, 1).derive(public_key))
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(EVENT_CODE_LENGTH))


class Identity:
    """The organiser's key, and the secrets by which callers are admitted."""

    watch_code = ""

    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self._public = self._key.public_key().public_bytes_raw()
        # Only those who have had the code know the public key, and it is too long to guess.
        self.code, self.token = code_of(self._public), self._public.hex()

    def proof(self, channel: Channel) -> Proof:
        """It is good on that connection alone, so nobody can pass it on."""
        return Proof(self._public, self._key.sign(channel.session))


def is_signed(proof: Proof, channel: Channel) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(proof.key).verify(proof.signature, channel.session)
    except (InvalidSignature, ValueError):
        return False
    return True
