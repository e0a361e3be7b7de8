"""What a run of games between equals says of their start: who wins, how soon, and by what means."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import mean, median
from typing import NamedTuple

from rules import Game
from rules.position import SHIFT, Side

UNFINISHED = "unfinished"
_Z = 1.96  # standard errors, for 95% confidence


class GameFacts(NamedTuple):
    winner: Side | None
    ending: str  # the outcome's reason, or UNFINISHED
    plies: int
    shifts: int
    curved_plies: int  # those played while the curved board was live

    @classmethod
    def of(cls, game: Game) -> "GameFacts":
        outcome = game.outcome()
        return cls(
            outcome.winner if outcome else None,
            outcome.reason if outcome else UNFINISHED,
            len(game.moves),
            game.moves.count(SHIFT),
            sum(each.geometry.name == "curved" for each in game.positions[:-1]),
        )


class Balance:
    """Of at least one game, with a move in it. An unfinished game scores as a draw."""

    def __init__(self, games: Sequence[GameFacts]) -> None:
        self.games = len(games)
        self.winners = Counter(each.winner for each in games)
        self.endings = Counter(each.ending for each in games)
        self.white_score = (self.winners["white"] + self.winners[None] / 2) / self.games
        self.plies = sorted(each.plies for each in games)
        self.median_plies = median(self.plies)
        self.mean_shifts = mean(each.shifts for each in games)
        self.without_shift = sum(not each.shifts for each in games)
        self.curved_share = sum(each.curved_plies for each in games) / sum(self.plies)

    @property
    def white_range(self) -> tuple[float, float]:
        """Wilson's 95% interval for White's score. Draws vary less, so it errs on the wide side."""
        score, added = self.white_score, _Z**2 / self.games
        middle = score + added / 2
        reach = sqrt(added * score * (1 - score) + added**2 / 4)
        return max(0, (middle - reach) / (1 + added)), min(1, (middle + reach) / (1 + added))
