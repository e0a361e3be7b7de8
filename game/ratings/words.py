"""Results in words."""

import re
from collections import Counter
from datetime import date

from game.ratings.results import Result, Standing, Verdict

UNRATED_BY_HELP = "help was used"
_UNRATED = {
    "help": UNRATED_BY_HELP,
    "position": "a set-up game",
    "casual": "a casual game",
    "joined": "begun elsewhere",
    "odds": "time odds",
    "short": "too short",
    "forfeit": "a forfeit",
}


def record_words(record: Counter[Verdict]) -> str:
    return f"{record['won']:,} won, {record['lost']:,} lost, {record['drawn']:,} drawn"


def rating_words(standing: Standing, game: str) -> str:
    """The rating after a rated game, and its change."""
    rating, change = standing.ratings[standing.places[game] + 1], standing.change(game)
    return f"{rating} ({change:+})".replace("-", "\u2212")


def unrated_words(result: Result) -> str:
    reason = _UNRATED.get(result.unrated) if result.rival.rating else ""
    return f"Not rated: {reason}" if reason else "Not rated"


def date_words(day: date) -> str:
    return f"{day.day} {day:%b} {day.year}"


def aloud(words: str) -> str:
    """A question mark after a rating would only be heard as a question."""
    words = re.sub(r"(?<=\d\d\d)\?", ", provisional", words)
    return words.replace(" (+", " (up ").replace(" (\u2212", " (down ")
