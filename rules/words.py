"""Small helpers for the sentences that the rules say."""

from collections.abc import Iterable

QUOTE_LENGTH = 40


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def one_line(text: str) -> str:
    """Somebody's text with its line breaks as spaces, and nothing that cannot be printed."""
    if text.isprintable():
        return text
    return "".join(filter(str.isprintable, (" " if char.isspace() else char for char in text)))


def quoted(text: str) -> str:
    """Somebody's text inside a message: short, on one line, and with no control characters."""
    return repr(text if len(text) <= QUOTE_LENGTH else text[:QUOTE_LENGTH] + "...")
