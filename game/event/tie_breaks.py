"""What parts players who are level on points."""

from collections.abc import Callable
from typing import NamedTuple

from game.event.records import Format
from game.event.scores import Scores


class TieBreak(NamedTuple):
    name: str
    short: str  # for the column's heading
    mark: Callable[[Scores, int], float]  # a player's, a multiple of ¼; more is better


def _head_to_head(scores: Scores, player: int) -> float:
    level = {other for other in scores.entrants if scores.points[other] == scores.points[player]}
    games = scores.games[player]
    return sum(game.points(player) for game in games if game.opponent(player) in level)


def _buchholz(scores: Scores, player: int) -> float:
    return sum(score for score, _ in scores.opponents(player))


def _sonneborn_berger(scores: Scores, player: int) -> float:
    return sum(score * won for score, won in scores.opponents(player))


def _wins(scores: Scores, player: int) -> float:
    return sum(game.was_played and game.points(player) == 1 for game in scores.games[player])


HEAD_TO_HEAD = TieBreak("Head to head", "H2H", _head_to_head)
BUCHHOLZ = TieBreak("Buchholz", "Buch", _buchholz)
SONNEBORN_BERGER = TieBreak("Sonneborn-Berger", "SB", _sonneborn_berger)
WINS = TieBreak("Wins", "Wins", _wins)

TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round-robin": (HEAD_TO_HEAD, SONNEBORN_BERGER, WINS),
    "swiss": (BUCHHOLZ, SONNEBORN_BERGER, WINS),
    "arena": (WINS, SONNEBORN_BERGER),
}
