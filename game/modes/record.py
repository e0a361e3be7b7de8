"""Putting a game's result in its players' logs, and saying what it did to them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from game.profiles.profile import Profile
from game.profiles.roster import Profiles
from game.ratings.odds import Odds
from game.ratings.results import OPPOSITE, SCORES, Result, Rival, Verdict
from game.ratings.words import rating_words, record_words, unrated_words
from rules.position import SIDES, Outcome, Side, opponent
from rules.words import one_line

Players = Mapping[Side, Profile | Rival]  # a Rival is anyone with no profile on this computer
# Sections of the progress. Before 0.3 they were the record: games, less those that were withdrawn.
_COUNTED, _WITHDRAWN = "record", "withdrawn"
_LONGEST_NAME = 60


def verdict_for(side: Side, outcome: Outcome | None) -> Verdict:
    if not outcome:
        return "void"
    return "drawn" if not outcome.winner else "won" if outcome.winner == side else "lost"


def record_game(
    game: str, rules: str, players: Players, for_white: Verdict, unrated: str = ""
) -> None:
    """`game` is its lasting id. Recording it again with another verdict corrects it."""
    for profile, result in results_of(game, rules, players, for_white, unrated):
        profile.results.record(result)


def results_of(
    game: str,
    rules: str,
    players: Players,
    for_white: Verdict,
    unrated: str = "",
    odds: Odds | None = None,
) -> list[tuple[Profile, Result]]:
    """A game against oneself has none."""
    results = []
    for side, verdict in zip(SIDES, (for_white, OPPOSITE[for_white]), strict=True):
        player, other = players[side], players[opponent(side)]
        if isinstance(player, Profile) and other is not player:
            rival, given = _rival(other, game), ""
            if odds and rival.rating:
                rival = replace(rival, rating=odds.felt(rival.rating, opponent(side)))
                given = f"{'giving' if odds.side == side else 'given'} {odds.words}"
            results.append((player, Result(game, rules, rival, verdict, unrated, odds=given)))
    return results


def _rival(player: Profile | Rival, game: str) -> Rival:
    if isinstance(player, Rival):
        return replace(player, name=one_line(player.name[:_LONGEST_NAME]))
    return Rival("profile", player.name, player.id, player.results.standing().rating_before(game))


def other_player(profiles: Profiles, profile: Profile, result: Result) -> Profile | None:
    """The opponent, if they play on this computer and have the game against this player.

    One of the two may have been deleted and imported again, which gives them a new id.
    """
    for other in (each for each in profiles if each is not profile):
        if theirs := other.results.standing().find(result.id):
            named = profiles.find(result.rival.id), profiles.find(theirs.rival.id)
            if named in ((other, profile), (other, None), (None, profile)):
                return other
    return None


def correct_result(profiles: Profiles, profile: Profile, result: Result, verdict: Verdict) -> None:
    profile.results.correct(result.id, verdict)
    if other := other_player(profiles, profile, result):
        other.results.correct(result.id, OPPOSITE[verdict])


def earlier_record(profile: Profile) -> Counter[Verdict]:
    """The games from before there was a log, of which only the counts are known."""
    count = profile.progress.get
    return +Counter({each: count(_COUNTED, each) - count(_WITHDRAWN, each) for each in SCORES})


def withdraw_earlier(profile: Profile, verdict: Verdict) -> None:
    if earlier_record(profile)[verdict]:
        profile.progress.count(_WITHDRAWN, verdict)


def record_text(profile: Profile) -> str:
    record = profile.results.standing().record + earlier_record(profile)
    return f"Your record: {record_words(record)}"


def rating_text(game: str, seated: Mapping[Side, Profile], outcome: Outcome | None) -> str:
    """What a game did to its players' ratings: a short line for each."""
    parts = []
    for side, profile in seated.items():
        standing = profile.results.standing()
        if not (result := standing.find(game)):
            continue
        name = profile.name if len(seated) > 1 else "Rating"
        if result.counts_as == "void":
            parts.append("This game is struck out")
        elif result.counts_as != verdict_for(side, outcome):
            parts.append("The recorded result stands")
        elif result.is_rated:
            parts.append(f"{name} {rating_words(standing, game)}")
        elif result.rival.rating:
            parts.append(unrated_words(result))
    return "\n".join(dict.fromkeys(parts))
