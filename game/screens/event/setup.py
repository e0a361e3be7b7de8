"""Setting up an event: New game's choices, with its form and its room in place of the players."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

import sprites
from game.errors import UserError
from game.event import words
from game.event.event import Event
from game.event.files import EVENTS_FOLDER
from game.event.records import FORMATS, MAX_PLAYERS, MAX_ROUNDS, MAX_TITLE, Format, Plan
from game.link.event.organiser import Organiser
from game.screens.event.hot_seat import open_hot_seat
from game.screens.event.lan import open_organiser
from game.screens.new_game.clock_picker import ClockPicker
from game.screens.new_game.covers import faces
from game.screens.new_game.dialog import NewGame
from game.screens.new_game.sheet import Picker
from game.screens.shell import Shell
from game.ui import paint
from game.ui.controls import Label, Stepper, toggle
from game.ui.picture_card import Painter
from game.ui.text_field import TextField
from game.ui.theme import Colour, Style
from game.ui.widget import Fixed, Row, Widget
from rules import Game

_ABOUT: dict[Format, str] = {
    "round-robin": "Everyone plays everyone once. It suits up to about eight players.",
    "swiss": "In each round, players meet others on the same score. It suits a larger club.",
    "arena": "Players are paired again as they finish, until the time is up.",
}
_ROUNDS = {count: str(count) for count in range(1, MAX_ROUNDS + 1)}
_MINUTES = {count: f"{count} minutes" for count in (10, 15, 20, 30, 45, 60, 90, 120, 180)}
_CLOCK = "10+5"  # without one, a slow game holds up its round
_WHERE = {True: "On the LAN", False: "On this computer"}


@lru_cache(maxsize=4)
def _crown(side: int, style: Style, backdrop: Colour) -> pygame.Surface:
    picture = pygame.Surface((side, side), 0, 32)
    picture.fill(backdrop)
    paint.stamp(picture, sprites.mark("crown", side * 0.84, style.theme.gold), side / 2 * (1 + 1j))
    return picture


class FormPicker(Picker):
    title = "Event"
    width = 480

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        usual = Plan()
        self.format, self.rounds, self.minutes = usual.format, usual.rounds, usual.minutes
        self.name = TextField("title", "The event's name", self.done, limit=MAX_TITLE)
        self.name.set(usual.title)

    def summary(self) -> str:
        return words.form(Plan(format=self.format, rounds=self.rounds, minutes=self.minutes))

    def picture(self) -> Painter:
        return _crown

    def content(self) -> Sequence[Widget | None]:
        style = self.shell.style
        length = {
            "swiss": Stepper("Rounds", _ROUNDS, self.rounds, partial(setattr, self, "rounds")),
            "arena": Stepper("Length", _MINUTES, self.minutes, partial(setattr, self, "minutes")),
        }
        return [
            Stepper("Form", FORMATS, self.format, partial(setattr, self, "format")),
            Fixed(Label(_ABOUT[self.format], style.theme.muted), style.px(40)),
            length.get(self.format),
            Row(Label("Name", wide=50), self.name, tight=True),
        ]


class RoomPicker(Picker):
    title = "Players"
    width = 480

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.is_lan = self.chat = self.aids = True

    def summary(self) -> str:
        off = ", no chat" * (self.is_lan and not self.chat) + ", no aids" * (not self.aids)
        return _WHERE[self.is_lan] + off

    def picture(self) -> Painter:
        return partial(faces, ())

    def content(self) -> Sequence[Widget | None]:
        note = f"Up to {MAX_PLAYERS} can play. Aids are the marks that warn of danger."
        return [
            Stepper("Where", _WHERE, self.is_lan, partial(setattr, self, "is_lan")),
            toggle("Aids", self.aids, partial(setattr, self, "aids")),
            toggle("Chat", self.chat, partial(setattr, self, "chat")) if self.is_lan else None,
            Label(f"{note} Nobody has hints or analysis.", self.shell.style.theme.muted),
        ]


class NewEvent(NewGame):
    title = "New event"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._form, self._room = FormPicker(shell), RoomPicker(shell)
        self.clock = ClockPicker(shell, _CLOCK)

    def remember_clock(self) -> None:
        """An event's is not the player's own choice for other games."""

    def players(self) -> Picker:
        return self._room

    def _pickers(self) -> tuple[Picker, ...]:
        return self._form, *super()._pickers()

    def begin(self, game: Game) -> None:
        shell, form, room = self.shell, self._form, self._room
        plan = Plan(
            form.name.value,
            form.format,
            rounds=form.rounds,
            minutes=form.minutes,
            chat=room.chat,
            aids=room.aids,
        )
        event = Event.new(plan.playing(game, self.clock.control()))
        if not room.is_lan:
            open_hot_seat(shell, event)
            return
        shell.close_background()  # an earlier game may still hold the usual port
        shell.writer.flush()
        try:
            open_organiser(shell, Organiser.create(event, shell.home / EVENTS_FOLDER))
        except UserError as error:
            shell.notify(str(error))
