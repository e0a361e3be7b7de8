"""What the card at the end of a game says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from game.match.match import Match
from game.modes.prompts import Choice

# For the one player at this screen. With two there, or none, a game that has a winner is "decided".
ResultKind = Literal["won", "lost", "drawn", "decided"]


@dataclass(frozen=True)
class Star:
    earned_by: str
    earned: bool


@dataclass(frozen=True)
class GameResult:
    kind: ResultKind
    choices: Sequence[Choice]  # the first is the next thing to try
    suggestion: str = ""  # says what that is
    record: str = ""
    rating: str = ""  # how the game has changed it, or why it has not
    stars: Sequence[Star] = ()
    score: str = ""  # of a match of several games
    reason: str = ""  # why it ended, if the mode knows better than the rules do
    may_change: bool = False  # while the card is open, as when a rematch is offered


def result_kind(match: Match) -> ResultKind:
    outcome = match.game.outcome()
    if not (outcome and outcome.winner):
        return "drawn"
    if len(match.local_sides) != 1:
        return "decided"
    return "won" if outcome.winner in match.local_sides else "lost"
