"""Choosing who has each side of a new game."""

from collections.abc import Callable, Sequence
from functools import partial

from game.errors import UserError
from game.match.fair_play import RATED
from game.match.player_types import HUMAN, NAMES, RANDOM, UCI, parse_player, uci_can_play
from game.profiles.profile import Profile
from game.ratings.odds import Odds, is_usual
from game.ratings.words import aloud
from game.screens.new_game import fair_match
from game.screens.new_game.covers import faces
from game.screens.new_game.people import People
from game.screens.new_game.sheet import Picker
from game.screens.shell import Shell
from game.ui.controls import Button, Label, Stepper, toggle
from game.ui.picture_card import Gallery, Painter, PictureCard
from game.ui.text_field import TextField
from game.ui.widget import Column, Row, Widget
from rules import Game
from rules.position import SIDES, Side, opponent

_NOTES = {
    "1": "Often forgets to look at your reply",
    "2": "Sometimes leaves a piece hanging",
    "3": "Sees simple threats",
    "4": "Seldom gives anything away",
    "5": "Finds short combinations",
    "6": "Plans a few moves ahead",
    "7": "Strong, and quick about it",
    "8": "Its best, with all of its time",
    RANDOM: "Plays any legal move",
}
_TERMS = {
    True: "No hints or analysis, and a take-back must be agreed.",
    False: "Hints and undo are free, and no rating changes.",
}
_TWO_PLAYERS, _ONE_PLAYER = "Two players", "Play the computer"


class PlayerPicker(Picker):
    title = "Players"
    width = 520

    def __init__(
        self, shell: Shell, game: Callable[[], Game], has_time_odds: Callable[[], bool]
    ) -> None:
        super().__init__(shell)
        settings, self._game = shell.settings, game
        self._people, self._rated, self._has_time_odds = (
            People(shell),
            settings.rated,
            has_time_odds,
        )
        self._kinds: dict[Side, str] = {"white": settings.white, "black": settings.black}
        self._names = {
            side: TextField(side.title(), f"{side.title()}'s name", self.done, limit=60)
            for side in SIDES
        }
        self._programs = {
            side: TextField(f"{side} program", "stockfish, or a path", self.done) for side in SIDES
        }
        for side, name in zip(SIDES, (settings.white_name, settings.black_name), strict=True):
            self._names[side].set(name)
            self._programs[side].set(settings.engine)
        self._set_fair(settings.fair_match)

    @property
    def _people_sides(self) -> list[Side]:
        return [side for side in SIDES if self._kinds[side] == HUMAN]

    def seated(self) -> dict[Side, Profile]:
        return self._people.seated(self._people_sides)

    def name(self, side: Side) -> str:
        """A person's, if they have one."""
        profile = self.seated().get(side)
        return profile.name if profile else self._names[side].value.strip()

    def why_unrated(self, game: Game) -> str:
        """Why a game between two profiles cannot be rated."""
        if self._has_time_odds():
            return "A game with time odds is casual."
        return "" if is_usual(game) else "A game from a position of your own is casual."

    def _challenger(self) -> Profile | None:
        """Whoever is to play one of the levels, unless that is a guest."""
        if not (self._people_sides and any(kind.isdigit() for kind in self._kinds.values())):
            return None
        seated = next(iter(self.seated().values()), None)
        return seated if self._people.are_several else self.shell.profile

    def _set_fair(self, is_fair: bool) -> None:
        self._is_fair = is_fair
        if is_fair and (challenger := self._challenger()):
            self._kinds[opponent(*self._people_sides)] = str(fair_match.level_for(challenger))

    def odds(self, game: Game) -> Odds | None:
        """The pieces that a fair match takes off. They are not added to time odds."""
        gives = self._is_fair and len(self.seated()) == len(SIDES) and not self._has_time_odds()
        return fair_match.odds_between(self.seated(), game) if gives else None

    def _is_rated(self, game: Game) -> bool:
        return self._rated and len(self.seated()) == len(SIDES) and not self.why_unrated(game)

    def tags(self, game: Game) -> dict[str, str]:
        names = {side.title(): self.name(side) for side in SIDES if self.name(side)}
        rated = {RATED: "1"} if self._is_rated(game) else {}
        return names | self._people.tags(self.seated()) | rated

    def players(self) -> dict[Side, str]:
        """Raises UserError."""
        return {
            side: parse_player(
                f"{kind}:{self._programs[side].value}" if kind == UCI else kind, self._game()
            )
            for side, kind in self._kinds.items()
        }

    def remember(self) -> None:
        chosen: dict[str, object] = {"rated": self._rated, "fair_match": self._is_fair}
        for side in SIDES:
            chosen |= {side: self._kinds[side], f"{side}_name": self._names[side].value.strip()}
            if self.are_people:
                chosen[f"{side}_profile"] = self._people.ids[side]
        self.shell.change(**chosen)

    def error(self) -> str:
        try:
            self.players()
        except UserError as error:
            return str(error)
        return ""

    @property
    def are_people(self) -> bool:
        return all(kind == HUMAN for kind in self._kinds.values())

    def summary(self) -> str:
        if self.are_people and not any(map(self.name, SIDES)):
            return _TWO_PLAYERS
        unnamed = "Guest" if self._people.are_several else "" if self.are_people else "You"
        terms = "Rated: " if self._is_rated(self._game()) else "Casual: "
        return terms * (len(self.seated()) == len(SIDES)) + " vs ".join(
            (self.name(side) or unnamed or side.title()) if kind == HUMAN else NAMES[kind]
            for side, kind in self._kinds.items()
        )

    def picture(self) -> Painter:
        computers = tuple(side for side in SIDES if self._kinds[side] != HUMAN)
        white, black = (each.emblem if (each := self.seated().get(side)) else "" for side in SIDES)
        return partial(faces, computers, emblems=(white, black))

    def first_focus(self) -> str:
        return _TWO_PLAYERS if self.are_people else _ONE_PLAYER

    def _seat(self, black: str) -> None:
        self._kinds |= {"white": HUMAN, "black": black}
        self._set_fair(self._is_fair)

    def _card(self, title: str, detail: str, black: str) -> Widget:
        picture = partial(faces, () if black == HUMAN else ("black",))
        on = self.are_people == (black == HUMAN)
        return PictureCard(title, detail, picture, partial(self._seat, black), on=on, most=110)

    def _offered(self, side: Side, *, alone: bool) -> dict[str, str]:
        """The people, and then the computers."""
        has_uci = uci_can_play(self._game()) or self._kinds[side] == UCI
        kinds = {each: name for each, name in NAMES.items() if each != UCI or has_uci}
        if not self._people.are_several:
            return kinds
        del kinds[HUMAN]
        return self._people.offered(side, alone=alone) | kinds

    def _choose(self, side: Side, who: str, *, alone: bool) -> None:
        picks_level = self._kinds[side].isdigit() and bool(self._challenger())
        self._kinds[side] = who if who in NAMES else HUMAN
        if who not in NAMES:
            self._people.choose(side, who, alone=alone)
        self._set_fair(self._is_fair and not picks_level)

    def _side(self, side: Side) -> Widget:
        who = kind = self._kinds[side]
        alone = self._kinds[opponent(side)] != HUMAN
        if kind == HUMAN and self._people.are_several:
            who = self._people.chosen(side, alone=alone)
        offered, choose = self._offered(side, alone=alone), partial(self._choose, side, alone=alone)
        stepper = Stepper(f"{side} player", offered, who, choose, side.title())
        if side in self.seated():
            return stepper
        field = {HUMAN: self._names[side], UCI: self._programs[side]}.get(kind)
        muted = self.shell.style.theme.muted
        return Column(stepper, field or Column(Label(_NOTES[kind], muted, align=0.5), pad=9.5))

    def _swap(self) -> None:
        ids = self._people.ids
        ids["white"], ids["black"] = ids["black"], ids["white"]

    def _terms(self) -> Widget | None:
        """Only a game between two profiles can be rated."""
        if len(self.seated()) < len(SIDES):
            return None
        why_not, choose = self.why_unrated(self._game()), partial(setattr, self, "_rated")
        kind = Stepper("Game", {True: "Rated", False: "Casual"}, self._rated, choose)
        about = Label(why_not or _TERMS[self._rated], self.shell.style.theme.muted, align=0.5)
        swap = Button("Swap colours", self._swap)
        return Column(Row(None if why_not else kind, swap, tight=not why_not), about)

    def _about_fair_match(self) -> str:
        if challenger := self._challenger():
            chosen = self._is_fair and fair_match.about_level(challenger)
            return chosen or "Turn it on for the level nearest to your rating."
        if not self._is_fair:
            return "Turn it on to give the higher-rated player fewer pieces."
        if self._has_time_odds():
            return "The time odds take the place of any others."
        return fair_match.about_odds(self.seated(), self._game())

    def _fair_match(self) -> Widget | None:
        if not self._challenger() and len(self.seated()) < len(SIDES):
            return None
        words, theme = self._about_fair_match(), self.shell.style.theme
        about = Label(words, theme.accent if self._is_fair else theme.muted, align=0.5)
        switch = toggle("A fair match", self._is_fair, self._set_fair)
        return Column(switch, about.captioned(aloud(words)))

    def content(self) -> Sequence[Widget]:
        cards = Gallery(
            self._card(_TWO_PLAYERS, "At this screen", HUMAN),
            self._card(_ONE_PLAYER, "At any of eight levels", str(self.shell.settings.level)),
        )
        return [Column(cards, *map(self._side, SIDES), self._terms(), self._fair_match(), gap=12)]
