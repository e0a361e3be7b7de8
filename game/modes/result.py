"""What the card at the end of a game says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from game.match.match import Match
from game.match.progress import PlayerProgress
from game.modes.prompts import Choice

# For the one player at this screen. With two there, or none, a game that has a winner is "decided".
ResultKind = Literal["won", "lost", "drawn", "decided"]
RECORD = "record"  # the section of the progress, with a count for each kind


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
    stars: Sequence[Star] = ()
    score: str = ""  # of a match of several games
    may_change: bool = False  # while the card is open, as when a rematch is offered


def result_kind(match: Match) -> ResultKind:
    winner = outcome.winner if (outcome := match.game.outcome()) else None
    if not winner:
        return "drawn"
    if len(match.local_sides) != 1:
        return "decided"
    return "won" if winner in match.local_sides else "lost"


def record_text(progress: PlayerProgress) -> str:
    won, lost, drawn = (progress.get(RECORD, kind) for kind in ("won", "lost", "drawn"))
    return f"Your record: {won} won, {lost} lost, {drawn} drawn"
