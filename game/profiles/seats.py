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


def owner_of(tags: Mapping[str, str], profiles: Profiles, *, is_saved: bool) -> Profile | None:
    """The one player whose game it is. Only a game that was saved here may name nobody."""
    sides = list(seated(tags, profiles).values())
    owners = sides or [each for each in profiles if is_theirs(each, tags)]
    return owners[0] if len(owners) == 1 and (is_saved or _ids(tags)) else None


def is_guests_game(tags: Mapping[str, str]) -> bool:
    """A guest's game counts for nobody."""
    return tags.keys() & OWNER_TAGS == {BEGUN_BY}


def name_for_you(tags: Mapping[str, str], profiles: Profiles, *, is_saved: bool) -> dict[str, str]:
    """The tag that names whoever played as "You", while they had the computer to themselves."""
    if (
        len(profiles) == 1
        or is_guests_game(tags)
        or not (owner := owner_of(tags, profiles, is_saved=is_saved))
    ):
        return {}
    return {side.title(): owner.name for side in SIDES if tags.get(side.title()) == "You"}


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


def keep_with_owner(match: Match, profiles: Profiles, *, is_saved: bool) -> None:
    """Or a game from before there were profiles would go to whoever plays on in it."""
    match.tags |= name_for_you(match.tags, profiles, is_saved=is_saved)
    if len(match.local_sides) == 1 and (owner := owner_of(match.tags, profiles, is_saved=is_saved)):
        claim(match, owner, profiles)
