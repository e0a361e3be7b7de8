"""Who sits on each side of a new game, where the computer does not."""

from collections.abc import Mapping

from game.profiles.profile import Profile
from game.profiles.seats import BEGUN_BY, PROFILE_TAGS
from game.screens.shell import Shell
from rules.position import SIDES, Side, opponent

GUEST = "guest"


class People:
    """Each side is a profile's id or GUEST. Against the computer, the profile is the player's."""

    def __init__(self, shell: Shell) -> None:
        self._shell, settings = shell, shell.settings
        last = zip(SIDES, (settings.white_profile, settings.black_profile), strict=True)
        self.ids = {side: id if shell.profiles.find(id) else GUEST for side, id in last}
        is_twice = self.ids["white"] == self.ids["black"]
        if shell.profile.id not in self.ids.values() or is_twice:  # those were others' games
            self.ids = {"white": shell.profile.id, "black": GUEST}
        self.guest_plays_alone = False  # never remembered, or the player's games would not count

    @property
    def are_several(self) -> bool:
        return len(self._shell.profiles) > 1

    def offered(self, side: Side, *, alone: bool) -> dict[str, str]:
        shell = self._shell
        free = (each for each in shell.profiles if each.id != self.ids[opponent(side)])
        profiles = [shell.profile] if alone else free
        return {each.id: each.name for each in profiles} | {GUEST: "Guest"}

    def chosen(self, side: Side, *, alone: bool) -> str:
        if alone:
            return GUEST if self.guest_plays_alone else self._shell.profile.id
        return self.ids[side]

    def choose(self, side: Side, id: str, *, alone: bool) -> None:
        if alone:
            self.guest_plays_alone = id == GUEST
        else:
            self.ids[side] = id

    def seated(self, sides: list[Side]) -> dict[Side, Profile]:
        """With one profile on the computer, nobody is asked, and two people are both guests."""
        ids = {side: self.chosen(side, alone=len(sides) == 1) for side in sides}
        found = {side: self._shell.profiles.find(id) for side, id in ids.items()}
        return {side: each for side, each in found.items() if each and self.are_several}

    def tags(self, seated: Mapping[Side, Profile]) -> dict[str, str]:
        tags = {PROFILE_TAGS[side]: profile.id for side, profile in seated.items()}
        return tags or ({BEGUN_BY: self._shell.profile.id} if self.are_several else {})
