"""Who plays a rematch on this computer, and at what odds."""

from collections.abc import Mapping

from game.match import fair_play
from game.match.local_match import LocalMatch
from game.modes.mode import Services
from game.profiles.profile import Profile
from game.profiles.seats import BEGUN_BY, PROFILE_TAGS, is_guests_game
from game.ratings.odds import fair_odds, odds_given, usual_start
from rules import Game
from rules.position import SIDES, Side, opponent


def rematch_of(services: Services, match: LocalMatch, seated: Mapping[Side, Profile]) -> LocalMatch:
    """Whoever looks at another's game and asks for a rematch plays it for themselves."""
    rematch = match.rematch(_fair_start(services, match.game, seated))
    is_hot_seat = len(match.local_sides) == len(SIDES)
    for side in set(SIDES) - set(map(opponent, seated)):
        rematch.tags.pop(fair_play.RATED, None)
        if rematch.tags.pop(PROFILE_TAGS[side], None) and not is_hot_seat:
            rematch.tags.pop(side.title(), None)
    if is_guests_game(match.tags):
        rematch.tags[BEGUN_BY] = services.profile.id
    return rematch


def _fair_start(services: Services, game: Game, seated: Mapping[Side, Profile]) -> Game | None:
    """Odds follow the stronger player to the other side, and suit the new ratings."""
    if len(seated) < len(SIDES) or not odds_given(game):
        return None
    black, white = (seated[side].results.standing().rating for side in SIDES)
    odds = fair_odds(start := usual_start(game), white, black)
    giving = odds and f"{seated[opponent(odds.side)].name} plays without {odds.words}"
    services.notify(f"A fair match: {giving or 'no odds are needed now'}.")
    return odds.game if odds else start
