"""Choosing who has each side of a new game."""

from collections.abc import Callable, Sequence
from functools import partial

from game.errors import UserError
from game.match.player_types import HUMAN, NAMES, RANDOM, UCI, parse_player, uci_can_play
from game.screens.new_game.covers import faces
from game.screens.new_game.sheet import Picker
from game.screens.shell import Shell
from game.ui.controls import Label, Stepper
from game.ui.picture_card import Gallery, Painter, PictureCard
from game.ui.text_field import TextField
from game.ui.widget import Column, Widget
from rules import Game
from rules.position import SIDES, Side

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
_TWO_PLAYERS, _ONE_PLAYER = "Two players", "Play the computer"


class PlayerPicker(Picker):
    title = "Players"
    width = 520

    def __init__(self, shell: Shell, game: Callable[[], Game]) -> None:
        super().__init__(shell)
        settings, self._game = shell.settings, game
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

    def _name(self, side: Side) -> str:
        return self._names[side].value.strip()

    def names(self) -> dict[str, str]:
        return {side.title(): self._name(side) for side in SIDES if self._name(side)}

    def players(self) -> dict[Side, str]:
        """Raises UserError."""
        return {
            side: parse_player(
                f"{kind}:{self._programs[side].value}" if kind == UCI else kind, self._game()
            )
            for side, kind in self._kinds.items()
        }

    def remember(self) -> None:
        names = {f"{side}_name": self._name(side) for side in SIDES}
        self.shell.change(white=self._kinds["white"], black=self._kinds["black"], **names)

    def error(self) -> str:
        try:
            self.players()
        except UserError as error:
            return str(error)
        return ""

    @property
    def _are_people(self) -> bool:
        return all(kind == HUMAN for kind in self._kinds.values())

    def summary(self) -> str:
        if self._are_people and not self.names():
            return _TWO_PLAYERS
        return " vs ".join(
            (self._name(side) or (side.title() if self._are_people else "You"))
            if kind == HUMAN
            else NAMES[kind]
            for side, kind in self._kinds.items()
        )

    def picture(self) -> Painter:
        return partial(faces, tuple(side for side in SIDES if self._kinds[side] != HUMAN))

    def first_focus(self) -> str:
        return _TWO_PLAYERS if self._are_people else _ONE_PLAYER

    def _seat(self, black: str) -> None:
        self._kinds |= {"white": HUMAN, "black": black}

    def _card(self, title: str, detail: str, black: str) -> Widget:
        picture = partial(faces, () if black == HUMAN else ("black",))
        on = self._are_people == (black == HUMAN)
        return PictureCard(title, detail, picture, partial(self._seat, black), on=on, most=110)

    def _side(self, side: Side) -> Widget:
        kind = self._kinds[side]
        has_uci = uci_can_play(self._game()) or kind == UCI
        offered = {each: name for each, name in NAMES.items() if each != UCI or has_uci}
        choose = partial(self._kinds.__setitem__, side)
        field = {HUMAN: self._names[side], UCI: self._programs[side]}.get(kind)
        muted = self.shell.style.theme.muted
        return Column(
            Stepper(f"{side} player", offered, kind, choose, side.title()),
            field or Column(Label(_NOTES[kind], muted, align=0.5), pad=9.5),
        )

    def content(self) -> Sequence[Widget]:
        cards = Gallery(
            self._card(_TWO_PLAYERS, "At this screen", HUMAN),
            self._card(_ONE_PLAYER, "At any of eight levels", str(self.shell.settings.level)),
        )
        return [Column(cards, *map(self._side, SIDES), gap=16)]
