"""Which help a game allows, and which has been used. Both are tags, so a saved game keeps them."""

from collections.abc import Mapping, MutableMapping
from typing import Literal

from rules import Game

# A game is rated if RATED is "1". With AIDS "off", it has none of the marks that warn of danger.
# Either rules out the computer's help while the game goes on, and a take-back then needs both.
TERMS = RATED, AIDS = "RatedGame", "Aids"
HELP_USED = "HelpUsed"
_LADDER_HELP = "LadderHelp"  # before 0.3 only the ladder kept this, and did not say of what kind
Help = Literal["hints", "analysis", "take-backs"]
_KINDS: tuple[Help, ...] = ("hints", "analysis", "take-backs")


def is_rated(tags: Mapping[str, str]) -> bool:
    return tags.get(RATED, "").strip() == "1"


def has_aids(tags: Mapping[str, str]) -> bool:
    return tags.get(AIDS, "").strip().lower() != "off"


def why_no_help(tags: Mapping[str, str], game: Game) -> str:
    """Empty if help is allowed now."""
    if (has_aids(tags) and not is_rated(tags)) or game.outcome():
        return ""
    kind = "a rated game" if is_rated(tags) else "a game without aids"
    return f"In {kind}, that has to wait until the end."


def help_used(tags: Mapping[str, str]) -> list[str]:
    named = tags.get(HELP_USED, "").lower()
    used: list[str] = [kind for kind in _KINDS if kind in named]
    return used or ["hints or take-backs"] * (_LADDER_HELP in tags)


def note_help(tags: MutableMapping[str, str], kind: Help) -> bool:
    """True if it is news."""
    used = help_used(tags)
    tags[HELP_USED] = ", ".join(each for each in _KINDS if each in (*used, kind))
    return kind not in used


def takes_back(before: Game, now: Game) -> bool:
    """Whether a move or an ending has been withdrawn."""
    is_reopened = bool(before.outcome() and not now.outcome())
    return is_reopened or now.moves[: len(before.moves)] != before.moves
