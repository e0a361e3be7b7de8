"""The table: each player's points, tie-breaks and place."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from game.event.event import Event
from game.event.records import Format, Pairing, Player


class TieBreak(NamedTuple):
    name: str
    short: str


HEAD_TO_HEAD, WINS = TieBreak("Head to head", "H2H"), TieBreak("Wins", "Wins")
BUCHHOLZ, SONNEBORN_BERGER = TieBreak("Buchholz", "Buch"), TieBreak("Sonneborn-Berger", "SB")
TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round-robin": (HEAD_TO_HEAD, SONNEBORN_BERGER, WINS),
    "swiss": (BUCHHOLZ, SONNEBORN_BERGER, WINS),
    "arena": (WINS, SONNEBORN_BERGER),
}


class Placing(NamedTuple):
    place: int  # shared by players whom no tie-break parts
    player: Player
    points: float
    games: int  # without byes and forfeits
    tie_breaks: tuple[float, ...]  # in the order of TIE_BREAKS


def standings(event: Event) -> list[Placing]:
    scores = Scores(event)
    marks = {player.id: scores.marks(player.id) for player in event.entrants}
    order = sorted(marks.values(), reverse=True)
    rows = (
        Placing(
            order.index(mark) + 1,
            event.player(player),
            mark[0],
            sum(game.was_played for game in scores.games[player]),
            mark[1:],
        )
        for player, mark in marks.items()
    )
    return sorted(rows, key=lambda row: row.place)


def points_text(points: float) -> str:
    """As on a wall chart: 2½."""
    whole, part = divmod(points, 1)
    return f"{whole:.0f}" * bool(whole or not part) + " ¼½¾"[round(part * 4)].strip()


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
        self._entrants = [player.id for player in event.entrants]
        self._rounds = event.round - bool(event.unfinished)  # those that are complete

    def marks(self, player: int) -> tuple[float, ...]:
        met = self._opponents(player)
        values = {
            HEAD_TO_HEAD: self._head_to_head(player),
            BUCHHOLZ: sum(score for score, _ in met),
            SONNEBORN_BERGER: sum(score * won for score, won in met),
            WINS: sum(game.was_played and game.points(player) == 1 for game in self.games[player]),
        }
        return self.points[player], *(values[each] for each in TIE_BREAKS[self._event.plan.format])

    def _opponents(self, player: int) -> Sequence[tuple[float, float]]:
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

    def _head_to_head(self, player: int) -> float:
        level = {other for other in self._entrants if self.points[other] == self.points[player]}
        games = self.games[player]
        return sum(game.points(player) for game in games if game.opponent(player) in level)
