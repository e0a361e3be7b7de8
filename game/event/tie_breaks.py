"""What parts players who are level on points, as FIDE's regulations C.07 define it."""

from collections.abc import Callable
from typing import NamedTuple

from game.event.records import Format
from game.event.scores import Scores


class TieBreak(NamedTuple):
    name: str
    short: str  # for the column's heading; empty if it has no column
    mark: Callable[[Scores, int], float]  # a player's, a multiple of ¼; more is better


def _level_with(scores: Scores, player: int) -> set[int]:
    return {other for other in scores.entrants if scores.points[other] == scores.points[player]}


def _points_against(scores: Scores, player: int, others: set[int]) -> float:
    games = scores.games[player]
    return sum(game.points(player) for game in games if game.opponent(player) in others)


def _head_to_head(scores: Scores, player: int) -> float:
    return _points_against(scores, player, _level_with(scores, player))


def _head_to_head_again(scores: Scores, player: int) -> float:
    """How many fall behind, as it is applied again and again to those whom it leaves level."""
    level, behind = _level_with(scores, player), 0
    while True:
        marks = {each: _points_against(scores, each, level) for each in level}
        behind += sum(mark < marks[player] for mark in marks.values())
        level = {each for each in level if marks[each] == marks[player]}
        if len(level) == len(marks):
            return behind


def _has_scored_in_play(scores: Scores, player: int) -> float:
    """Our own. After one round, Buchholz alone would put the bye above every winner."""
    return any(game.was_played and game.points(player) for game in scores.games[player])


def _buchholz(scores: Scores, player: int) -> float:
    return sum(score for score, _ in scores.opponents(player))


def _sonneborn_berger(scores: Scores, player: int) -> float:
    return sum(score * won for score, won in scores.opponents(player))


def _wins(scores: Scores, player: int) -> float:
    return sum(game.was_played and game.points(player) == 1 for game in scores.games[player])


HEAD_TO_HEAD = TieBreak("Head to head", "H2H", _head_to_head)
HEAD_TO_HEAD_AGAIN = TieBreak("Head to head again", "", _head_to_head_again)
SCORED_IN_PLAY = TieBreak("Scored in play", "", _has_scored_in_play)
BUCHHOLZ = TieBreak("Buchholz", "Buch", _buchholz)
SONNEBORN_BERGER = TieBreak("Sonneborn-Berger", "SB", _sonneborn_berger)
WINS = TieBreak("Wins", "Wins", _wins)

TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round-robin": (HEAD_TO_HEAD, HEAD_TO_HEAD_AGAIN, SONNEBORN_BERGER, WINS),
    "swiss": (SCORED_IN_PLAY, BUCHHOLZ, SONNEBORN_BERGER, WINS),
    "arena": (WINS, SONNEBORN_BERGER),
}
COLUMNS = {form: [each for each in used if each.short] for form, used in TIE_BREAKS.items()}
