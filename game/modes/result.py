"""What the card at the end of a game says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from game.match.match import Match
from game.modes.prompts import Choice
from game.storage.progress import PlayerProgress
from rules.position import Outcome, Side

# For the one player at this screen. With two there, or none, a game that has a winner is "decided".
ResultKind = Literal["won", "lost", "drawn", "decided"]
RECORD = "record"  # the section of the progress, with a count for each kind
_WITHDRAWN = "withdrawn"  # results that gave way to another, since a count can only grow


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
    return kind_of(outcome, match.local_sides) if (outcome := match.game.outcome()) else "drawn"


def kind_of(outcome: Outcome, local_sides: Sequence[Side]) -> ResultKind:
    if not outcome.winner:
        return "drawn"
    if len(local_sides) != 1:
        return "decided"
    return "won" if outcome.winner in local_sides else "lost"


def correct_record(
    progress: PlayerProgress, counted: ResultKind | None, now: ResultKind | None
) -> None:
    if counted and counted != now:
        progress.count(_WITHDRAWN, counted)
    if now and counted != now:
        progress.count(RECORD, now)


def record_text(progress: PlayerProgress) -> str:
    won, lost, drawn = (
        max(0, progress.get(RECORD, kind) - progress.get(_WITHDRAWN, kind))
        for kind in ("won", "lost", "drawn")
    )
    return f"Your record: {won} won, {lost} lost, {drawn} drawn"
