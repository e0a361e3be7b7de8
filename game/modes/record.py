"""Putting a game's result in its players' logs."""

from collections.abc import Mapping

from game.profiles.profile import Profile
from game.ratings.results import OPPOSITE, Result, Rival, Verdict
from rules.position import SIDES, Side, opponent

Players = Mapping[Side, Profile | Rival]  # a Rival is anyone with no profile on this computer


def record_game(
    game: str, rules: str, players: Players, for_white: Verdict, unrated: str = ""
) -> None:
    """`game` is its lasting id. Recording it again with another verdict corrects it."""
    for profile, result in _results(game, rules, players, for_white, unrated):
        profile.results.record(result)


def _results(
    game: str, rules: str, players: Players, for_white: Verdict, unrated: str
) -> list[tuple[Profile, Result]]:
    """A game against oneself has none."""
    verdicts: dict[Side, Verdict] = {"white": for_white, "black": OPPOSITE[for_white]}
    return [
        (player, Result(game, rules, _rival(other, game), verdicts[side], unrated))
        for side in SIDES
        if isinstance(player := players[side], Profile)
        and (other := players[opponent(side)]) is not player
    ]


def _rival(player: Profile | Rival, game: str) -> Rival:
    if isinstance(player, Rival):
        return player
    return Rival("profile", player.name, player.id, player.results.standing().rating_before(game))
