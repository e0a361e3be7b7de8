"""What an event's results add up to, by player."""

from collections import defaultdict
from collections.abc import Sequence

from game.event.event import Event
from game.event.records import Pairing


class Scores:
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

        In a Swiss, a round without a game has a dummy opponent, by article 16.4 of FIDE's C.07.
        """
        games, own = self.games[player], self.points[player]
        if self._event.plan.format != "swiss":
            return [(self.points[game.opponent(player)], game.points(player)) for game in games]
        dummy = min(own, self._event.round / 2)
        rounds = dict.fromkeys(range(1, self._rounds + 1), (dummy, 0.0))
        rounds |= dict.fromkeys(self.byes[player], (dummy, 1.0))
        for game in games:
            score = self._adjusted(game.opponent(player))
            rounds[game.round] = score if game.was_played else min(own, score), game.points(player)
        return list(rounds.values())

    def _adjusted(self, player: int) -> float:
        """Each round that was missed since the player last came is a draw, by article 16.3."""
        games = self.games[player]
        came = [game.round for game in games if game.was_played or game.points(player)]
        since = range(max(came + self.byes[player], default=0) + 1, self._rounds + 1)
        return self.points[player] + len(set(since) - {game.round for game in games}) / 2
