"""Parts of the sentences that the rules say."""

from collections.abc import Iterable

QUOTE_LENGTH = 40
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def placed(pieces: Iterable[tuple[object, str]], joiner: str = "and") -> str:
    """Given each piece's name and tile: `the rook on a1 and the pawns on a2 and b2`."""
    tiles_of: dict[str, list[str]] = {}
    for name, tile in dict.fromkeys(pieces):
        tiles_of.setdefault(str(name), []).append(tile)
    return listed(
        (
            f"the {name}{'s' * (joiner == 'and' and len(tiles) > 1)} on {listed(tiles, joiner)}"
            for name, tiles in tiles_of.items()
        ),
        joiner,
    )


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
