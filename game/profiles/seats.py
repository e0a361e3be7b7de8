"""Whose a game is. Its tags name the profile on each side, and the one that began it."""

from collections.abc import Mapping

from game.match.match import Match
from game.profiles.profile import Profile
from game.profiles.roster import Profiles
from rules.position import SIDES, Side

PROFILE_TAGS: dict[Side, str] = {side: f"{side.title()}Profile" for side in SIDES}
BEGUN_BY = "BegunBy"  # if that player has neither side, as in a game between guests
OWNER_TAGS = (*PROFILE_TAGS.values(), BEGUN_BY)
_NAMELESS = ("", "?", "You")


def _ids(tags: Mapping[str, str]) -> set[str]:
    return {tags[name].strip().lower() for name in OWNER_TAGS if name in tags}


def is_theirs(profile: Profile, tags: Mapping[str, str]) -> bool:
    """A game that names nobody is from before there were profiles."""
    return profile.id in ids if (ids := _ids(tags)) else profile.is_first


def seated(tags: Mapping[str, str], profiles: Profiles) -> dict[Side, Profile]:
    """Guests are left out, and so are profiles that are not on this computer."""
    ids = {side: tags.get(name, "").strip().lower() for side, name in PROFILE_TAGS.items()}
    return {side: found for side, id in ids.items() if (found := profiles.find(id))}


def claim(match: Match, profile: Profile, profiles: Profiles) -> None:
    """Give a game to the player at the computer, who takes its one seat unless it has a name."""
    tags = match.tags
    if len(match.local_sides) == 1 and not _ids(tags):
        (side,) = match.local_sides
        tags[PROFILE_TAGS[side]] = profile.id
        if len(profiles) > 1 and tags.get(side.title(), "") in _NAMELESS:
            tags[side.title()] = profile.name
    elif profile.id not in _ids(tags):
        tags.setdefault(BEGUN_BY, profile.id)
