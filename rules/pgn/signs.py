"""The signs that books and programs print after a move, such as !? and +=, read as NAGs."""

import re

from rules.notes import SIGNS
from rules.pgn.syntax import DASHES

_NAGS = {sign: nag for nag, sign in sorted(SIGNS.items(), reverse=True) if not sign.islower()} | {
    "‼": 3,
    "⁇": 4,
    "⁉": 5,
    "⁈": 6,
    "~": 13,
    "⩲": 14,
    "+/=": 14,
    "⩱": 15,
    "=/+": 15,
    "±": 16,
    "∓": 17,
    "⊙": 22,
    "=∞": 44,
    "∞/=": 44,
    "=/~": 44,
    "©": 44,
    "⇄": 132,
    "⊕": 138,
    "∆": 140,
    "⨀": 22,
    "⟳": 32,
    "⇆": 132,
    "⌓": 142,
    "TN": 146,
}
_CHECKS = "+#†‡"
_CHARACTERS = "".join({char for sign in _NAGS for char in sign if not char.isascii()})
_CHARACTERS += "!?=/~-" + _CHECKS + DASHES
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-"))
_SIGN = re.compile("|".join(map(re.escape, sorted(_NAGS, key=len, reverse=True))))


def is_sign(word: str) -> bool:
    return word in _NAGS or not word.strip(_CHARACTERS)


def split_signs(word: str) -> tuple[str, str]:
    """The move, and the signs that are run on to it."""
    move = word.rstrip(_CHARACTERS) or word
    return move, word[len(move) :]


def signs_in(text: str, *, after_check: bool = False) -> list[str]:
    """After a move that gives check, a leading + is the check's, if the rest is still a sign."""
    text = text.translate(_PLAIN)
    if after_check and text.startswith("+") and _SIGN.match(text, 1):
        text = text[1:]
    return _SIGN.findall(text)


def nag_of(sign: str) -> int:
    return _NAGS[sign]
