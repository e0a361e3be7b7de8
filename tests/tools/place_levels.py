"""Matches that place the computer's levels on the rating scale, and price material odds.

    python -m tests.tools.place_levels play FILE    about 22 CPU-minutes; it can be resumed
    python -m tests.tools.place_levels report FILE

The engine's clock counts nodes, so the games are the same on any machine and under any load.
"""

import csv
import math
import statistics
import sys
import time
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.computer.built_in_players import DEFAULT_SECONDS, player_for
from game.ratings.levels import LEVEL_RATINGS
from game.ratings.odds import handicap, without
from game.ratings.rating import Rating, expected_score
from rules import Game
from rules.position import SIDES, opponent

NODES_A_SECOND, CAP = 16_000, 300


class Matchup(NamedTuple):
    rules: str
    level: int
    against: int
    games: int
    odds: str = ""  # the pieces that `level` leaves off
    seconds: float = DEFAULT_SECONDS

    def __str__(self):
        return f"{self.rules} {self.level} v {self.against} {self.odds}".strip()


# The games that levels 2 to 7 play against the level below. The dearer levels play fewer.
GAMES = {"curvature": (50, 50, 50, 20, 8, 6), "pocket": (60, 60, 60, 40, 14, 10)}
LADDER = [
    *(
        Matchup(rules, level, level - 1, games)
        for rules in GAMES
        for level, games in enumerate(GAMES[rules], start=2)
    ),
    Matchup("pocket", 8, 7, 6, seconds=1),
]
AT_ODDS = [
    Matchup(rules, 3, 3, games, odds)
    for rules, games in (("curvature", 24), ("pocket", 40))
    for odds in ("pawn", "knight", "rook", "queen")
]
MATCHUPS = [*LADDER, *AT_ODDS]


def play_game(matchup, number):
    """The points of `level`. A side resigns as it would in the game, and the cap is a draw."""
    readings = count()  # the search reads the clock once for each node
    time.monotonic = lambda: next(readings) / NODES_A_SECOND
    side = SIDES[number % 2]
    game = without(Game.start(matchup.rules), side, matchup.odds.split())
    players = {
        each: player_for(str(level), game, Random(f"{matchup} {number} {each}"))
        for each, level in ((side, matchup.level), (opponent(side), matchup.against))
    }
    while not game.outcome() and len(game.moves) < CAP:
        decision = players[game.turn].choose(game, matchup.seconds)
        if decision.would_resign:
            game = game.resign(game.turn)
        elif not (game := game.play(decision.move)).outcome() and decision.offers_draw:
            game = game.agree_draw()
    winner = game.outcome() and game.outcome().winner
    return float(winner == side) if winner else 0.5


def played(path):
    points = defaultdict(list)
    for name, each in csv.reader(path.read_text().splitlines() if path.exists() else ()):
        points[name].append(float(each))
    return points


def play(path):
    """The matches advance together, so a run that is stopped has a share of each."""
    done = played(path)
    games = [(each, n) for each in MATCHUPS for n in range(len(done[str(each)]), each.games)]
    for matchup, number in sorted(games, key=lambda game: game[1] / game[0].games):
        points = play_game(matchup, number)
        with path.open("a") as file:
            print(f"{matchup},{points:g}", file=file)


def gap(points):
    """In rating points, with one standard error. One draw is added, so that it is finite."""
    points = [*points, 0.5]
    score, scale = statistics.mean(points), 400 / math.log(10)
    error = statistics.pstdev(points) / math.sqrt(len(points))
    return scale * math.log(score / (1 - score)), scale * error / (score * (1 - score))


def price_of_odds(done, matchups):
    """The likeliest price, with the least and the most that are within one standard error."""
    games = [
        (handicap(Game.start(each.rules), "white", [each.odds]), done[str(each)])
        for each in matchups
    ]

    def log_likelihood(price):
        total = 0
        for size, points in games:
            chance = expected_score(Rating(-price * size), Rating(0))
            total += sum(
                each * math.log(chance) + (1 - each) * math.log(1 - chance) for each in points
            )
        return total

    fits = {price: log_likelihood(price) for price in range(0, 4000, 10)}
    best = max(fits, key=fits.get)
    likely = [price for price in fits if fits[price] > fits[best] - 0.5]
    return f"{best} ({likely[0]} to {likely[-1]})"


def report(path):
    done, rating, variance = played(path), LEVEL_RATINGS[1].value, 0
    for matchup in MATCHUPS:
        points = done[str(matchup)]
        counts = "+{} ={} -{}".format(*map(points.count, (1, 0.5, 0)))
        print("{!s:26}{:16}{:5.0f} ± {:.0f}".format(matchup, counts, *gap(points)))
    for level in list(LEVEL_RATINGS)[1:]:
        lead, error = gap(
            [point for each in LADDER if each.level == level for point in done[str(each)]]
        )
        rating, variance = rating + lead, variance + error**2
        print(
            f"level {level}: {lead:+.0f} ± {error:.0f}, so {rating:.0f} ± {math.sqrt(variance):.0f}"
        )
    for rules in GAMES:
        print(f"odds in {rules}:", price_of_odds(done, [e for e in AT_ODDS if e.rules == rules]))
    print("odds in both:", price_of_odds(done, AT_ODDS))


if __name__ == "__main__":
    {"play": play, "report": report}[sys.argv[1]](Path(sys.argv[2]))
