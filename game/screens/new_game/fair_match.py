"""New game's switch for an even game, and what it chooses."""

from collections.abc import Mapping

from game.profiles.profile import Profile
from game.ratings.levels import LEVEL_RATINGS, fair_level
from game.ratings.odds import Odds, fair_odds, usual_start
from game.ratings.rating import Rating, expected_score
from rules import Game
from rules.position import SIDES, Side

_EVEN = 0.15  # how far from a half the expected score may be, in a game that is called even


def rating_of(profile: Profile) -> Rating:
    return profile.results.standing().rating


def level_for(profile: Profile) -> int:
    return fair_level(rating_of(profile))


def about_level(profile: Profile) -> str:
    rating, level = rating_of(profile), level_for(profile)
    return f"Level {level} ({LEVEL_RATINGS[level]}) is the nearest to your rating ({rating})."


def odds_between(seated: Mapping[Side, Profile], game: Game) -> Odds | None:
    """None but from the usual start."""
    white, black = (rating_of(seated[side]) for side in SIDES)
    return fair_odds(game, white, black) if game == usual_start(game) else None


def about_odds(seated: Mapping[Side, Profile], game: Game) -> str:
    if game != usual_start(game):
        return "Odds are given only from the usual start."
    stronger, weaker = sorted(seated.values(), key=rating_of, reverse=True)
    first, second = (f"{each.name} ({rating_of(each)})" for each in (stronger, weaker))
    if not (odds := odds_between(seated, game)):
        return f"{first} and {second} are close, and need no odds."
    left = Rating(rating_of(stronger).value - odds.worth)
    is_even = expected_score(left, Rating(rating_of(weaker).value)) < 0.5 + _EVEN
    favourite = "" if is_even else ", and is still the favourite"
    return f"{first} plays {second} without {odds.words}{favourite}."
