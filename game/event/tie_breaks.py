"""What parts players who are level on points."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.event.event import Event
from game.event.records import Format, Pairing


class Scores:
    """What the results add up to, by player."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self.games: defaultdict[int, list[Pairing]] = defaultdict(list)
        self.points: defaultdict[int, float] = defaultdict(float)
        self.byes: defaultdict[int, list[int]] = defaultdict(list)  # their rounds
        for pairing in event.pairings:
            for player in pairing.players if pairing.result else ():
                self.games[player].append(pairing)
                self.points[player] += pairing.points(player)
        for bye in event.byes:
            self.byes[bye.player].append(bye.round)
            self.points[bye.player] += 1
        self.entrants = [player.id for player in event.entrants]
        self._rounds = event.round - bool(event.unfinished)  # those that are complete

    def opponents(self, player: int) -> Sequence[tuple[float, float]]:
        """Each opponent's score, with what the player won from them.

        In a Swiss, a round without a game counts as one against somebody on the player's own score.
        """
        games, own = self.games[player], self.points[player]
        if self._event.plan.format != "swiss":
            return [(self.points[game.opponent(player)], game.points(player)) for game in games]
        rounds = dict.fromkeys(range(1, self._rounds + 1), (own, 0.0))
        rounds |= dict.fromkeys(self.byes[player], (own, 1.0))
        for game in games:
            score = self._adjusted(game.opponent(player)) if game.was_played else own
            rounds[game.round] = score, game.points(player)
        return list(rounds.values())

    def _adjusted(self, player: int) -> float:
        """The rounds after a player has left count as draws, so that the opponents lose nothing."""
        last = max([game.round for game in self.games[player]] + self.byes[player])
        return self.points[player] + max(0, self._rounds - last) / 2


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
