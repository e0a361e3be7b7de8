"""Do players of a known strength settle near it, if they always choose a fair match?

    python -m tests.tools.simulate_ratings

No chess is played. Each result is drawn by Elo's formula from the true strengths.
"""

import statistics
from random import Random

from game.ratings.levels import LEVEL_RATINGS, fair_level
from game.ratings.odds import nearest_odds, offered_odds
from game.ratings.rating import NEWCOMER, Rating, expected_score, updated
from rules import Game

PLAYERS = 200


def score(gap, rng):
    return float(rng.random() < expected_score(Rating(gap), Rating(0)))


def against_the_levels(strength, games, rng):
    """The rating after each game."""
    rating = NEWCOMER
    for _ in range(games):
        level = LEVEL_RATINGS[fair_level(rating)]
        yield (rating := updated(rating, level, score(strength - level.value, rng)))


def against_each_other(gap, felt, games, rng, offered):
    """The stronger one's score in each game. Odds are truly worth `felt` times their price."""
    first = second = NEWCOMER
    for _ in range(games):
        lead = first.value - second.value
        odds = nearest_odds(offered["white" if lead > 0 else "black"], abs(lead))
        given = (odds.worth if odds.side == "white" else -odds.worth) if odds else 0
        yield (points := score(gap - felt * given, rng))
        white, black = first, second
        if odds:
            white, black = odds.felt(first, "white"), odds.felt(second, "black")
        first, second = updated(first, black, points), updated(second, white, 1 - points)


def main():
    rng = Random(2026)
    print("strength, then the mean error and the root mean square error after 15, 30 and 100 games")
    for strength in (300, 800, 1400, 2000):
        runs = [list(against_the_levels(strength, 100, rng)) for _ in range(PLAYERS)]
        errors = [[run[games - 1].value - strength for run in runs] for games in (15, 30, 100)]
        rms = [statistics.fmean(error**2 for error in each) ** 0.5 for each in errors]
        print(
            strength,
            *(f"{statistics.mean(e):+.0f} {r:.0f}" for e, r in zip(errors, rms, strict=True)),
            sep="\t",
        )
    print(
        "the true worth of odds, then the score in games 21 to 40 of one who is 400 points better"
    )
    offered = {side: list(offered_odds(Game.start(), side)) for side in ("white", "black")}
    for felt in (0.5, 1, 2):
        runs = [list(against_each_other(400, felt, 40, rng, offered)) for _ in range(PLAYERS)]
        print(felt, f"{statistics.mean(each for run in runs for each in run[20:]):.0%}", sep="\t")


if __name__ == "__main__":
    main()
