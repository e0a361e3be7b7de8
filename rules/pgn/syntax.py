"""What the reader and the writer must agree on: patterns and tag names."""

import re

from rules.position import Position, Side

VERSION = 1

WINNERS: dict[str, Side | None] = {"1-0": "white", "0-1": "black", "1/2-1/2": None}
RESULTS = {winner: result for result, winner in WINNERS.items()}
ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
# The writer works these out from the game itself.
DERIVED = (
    "Result",
    "Variant",
    "Options",
    "SetUp",
    "FEN",
    "Ending",
    "CurrentPosition",
    "CWBVersion",
)
OTHER_TAGS = ("Termination", "TimeControl", "WhiteClock", "BlackClock")
TAG_NAME = r"\w[\w+#=:-]*+"

# A comment that is never closed stops at the next game, so that it cannot swallow the file.
COMMENT = r'\{[^}\n]*+(?>\n(?!\[Event\s+")[^}\n]*+)*+\}?|;[^\n]*+'
ESCAPE_LINE = r"(?<![^\n])%[^\n]*+"
LINE = re.compile(r"[^\n]*+")
_SPACE = re.compile(rf"(?>\s++|{ESCAPE_LINE})*+")
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_DASH, _HALF = rf"(?: [:{DASHES}-] |[:{DASHES}]|--?)", r"(?:1/2|½|0[.,]5)"
RESULT = (
    rf"(?<![\w/:@$-])(?:1{_DASH}0|0{_DASH}1|{_HALF}{_DASH}{_HALF}|1/2|½)(?![\w/-])"
    r"|(?<=[a-h][1-8])(?:1-0|0-1|1/2-1/2)(?![\w/-])|\*"
)
# Tournament tables give a forfeit as + and -.
_OTHER_RESULTS = {"1/2": "1/2-1/2", "=-=": "1/2-1/2", "draw": "1/2-1/2"}
_OTHER_RESULTS |= {"+/-": "1-0", "+-": "1-0", "-/+": "0-1", "-+": "0-1"}
# In brackets, with one level more inside. It may wrap, but not over a blank line.
_IN_BRACKETS = r"[^()\n]++|\n(?![ \t]*+[\n\[])"
BRACKETED = rf"\((?>{_IN_BRACKETS}|\((?>{_IN_BRACKETS})*+\))*+\)"


class LineComment(str):
    """One that began with a semicolon. Other programs skip these, so it is written back as one."""


def end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    """Past whatever the pattern matches there."""
    return match.end() if (match := pattern.match(text, at)) else at


def skip_space(text: str, at: int) -> int:
    return end_of(_SPACE, text, at)


def plain_result(text: str) -> str:
    """As the standard has it, however it was printed."""
    text = re.sub(rf"[:{DASHES}-]+", "-", "".join(text.lower().split()))
    text = re.sub(_HALF, "1/2", text)
    return _OTHER_RESULTS.get(text, text)


def move_label(position: Position) -> str:
    """The number of the next move, such as 3. or 3..."""
    return f"{position.move_number}{'.' if position.turn == 'white' else '...'}"
