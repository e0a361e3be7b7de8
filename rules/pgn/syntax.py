"""What the reader and the writer must agree on: patterns, tag names and limits."""

from rules.position import Side

VERSION = 1
MAX_CHARACTERS = 50_000_000
MAX_GAMES = 250_000
MAX_PLIES = 10_000
MAX_NESTING = 100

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

# A comment that is never closed stops at the next game, so that it cannot swallow the file.
COMMENT = r'\{[^}\n]*+(?:\n(?!\[Event\s+")[^}\n]*+)*+\}?|;[^\n]*+'
ESCAPE_LINE = r"(?<![^\n])%[^\n]*+"
RESULT = r"(?<![\w/-])(?:1[-\u2013]0|0[-\u2013]1|1/2[-\u2013]1/2|½[-\u2013]½)(?![\w/-])|\*"


def plain_result(text: str) -> str:
    return text.strip().replace("\u2013", "-").replace("½", "1/2")
