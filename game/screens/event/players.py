"""Entering a player, and one player's page."""

from collections.abc import Callable, Sequence
from functools import partial

from game.event import words
from game.event.event import Event
from game.event.records import MAX_NAME, Pairing
from game.event.standings import points_text, standings
from game.event.tie_breaks import COLUMNS
from game.modes.event_session import Applicant, EventSession, Organising
from game.profiles.profile import Profile
from game.screens.dialogs.command_menu import in_rows
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.widget import Fixed, Row, Widget

_ROW_POINTS, _MOST_ROWS = 36, 7


class OwnName(Dialog):
    """For somebody who plays alone and has never given one, and would stand as "Player 1"."""

    title = "Your name, for the standings"

    def __init__(self, shell: Shell, then: Callable[[], object]) -> None:
        super().__init__(shell)
        self._then, self._name = then, TextField("name", "Your name", self._done, limit=MAX_NAME)

    def _done(self) -> None:
        self.shell.remember_lan_name(self._name.value)
        self.closing(self._then)()

    def content(self) -> Sequence[Widget]:
        return [self._name]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Add me", self._done, primary=True), *super().buttons()]


class AddPlayers(Dialog):
    """It stays open, since players come several at a time."""

    title = "Who plays on this computer?"
    width = 520

    def __init__(self, shell: Shell, session: EventSession) -> None:
        super().__init__(shell)
        self._session = session
        self._name = TextField("guest", "A guest's name", self._add_guest, limit=MAX_NAME)
        self._asked: set[str] = set()  # profiles, whose entry may take a moment to arrive

    def _add(self, applicant: Applicant) -> None:
        self._asked.add(applicant.profile)
        self._session.enter(applicant)

    def _profile_button(self, profile: Profile) -> Widget:
        def add() -> None:
            self._add(Applicant.of(profile))

        if self.shell.lan_name:
            return Button(profile.name, add, key=profile.id)
        return Button("Me", lambda: self.shell.open(OwnName(self.shell, add)), key=profile.id)

    def back(self) -> None:
        if self._name.value.strip():  # Done would otherwise drop it
            self._add_guest()
        super().back()

    def _add_guest(self) -> None:
        self._add(Applicant(self._name.value))
        self._name.set("")

    def _here(self) -> dict[str, str]:
        """Each one's name, and profile."""
        here = self._session.room.here
        return {
            each.name: here[each.id] for each in self._session.event.entrants if each.id in here
        }

    def content(self) -> Sequence[Widget | None]:
        entered = {*self._here().values(), *self._asked}
        profiles = [
            self._profile_button(each) for each in self.shell.profiles if each.id not in entered
        ]
        guest = Row(self._name, Button("Add the guest", self._add_guest), tight=True)
        return [*in_rows(profiles, 2), guest]

    def footnote(self) -> Widget | None:
        names = [*self._here()]
        latest = f"{len(names)} here: {'…, ' * (len(names) > 6)}{', '.join(names[-6:])}"
        return Label(latest, self.shell.style.theme.muted) if names else None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Done", self.back, hint="Esc")]


class PlayerPage(Dialog):
    """A player's tie-breaks and games."""

    width = 520

    def __init__(
        self,
        shell: Shell,
        session: EventSession,
        player: int,
        open_game: Callable[[Pairing], object] = lambda _: None,
    ) -> None:
        super().__init__(shell)
        self._session, self._id = session, player
        self.title = session.event.player(player).name
        self._games = ItemList(self._listed, open_game, _ROW_POINTS, "")
        self.form.focus = "list" if session.event.round else "Back"
        self._games.least_rows, self._games.aside_share = 1, 0.4

    def update(self) -> None:
        pairings = self._session.event.pairings
        self._games.items = [each for each in pairings if self._id in each.players]

    def _listed(self, pairing: Pairing) -> Entry:
        event = self._session.event
        aside = words.verdict(pairing, self._id) if pairing.result else words.state(event, pairing)
        return Entry(f"{pairing.round}.  {words.fixture(event, pairing, self._id)}", "", aside)

    def _standing(self) -> list[Widget]:
        event, style = self._session.event, self.shell.style
        rows = standings(event)
        row = next((each for each in rows if each.player.id == self._id), None)
        if not (row and event.round):
            return []
        marks = zip(COLUMNS[event.plan.format], row.tie_breaks, strict=True)
        details = [f"{tie_break.name} {points_text(mark)}" for tie_break, mark in marks]
        details += [f"Bye in round {bye.round}" for bye in event.byes if bye.player == self._id]
        return [
            Label(words.place(row, rows), style.theme.accent, 16),
            Label(" · ".join(details), style.theme.muted),
        ]

    def content(self) -> Sequence[Widget | None]:
        count, px = len(self._games.items), self.shell.style.px
        games = Fixed(self._games, px(_ROW_POINTS) * min(count, _MOST_ROWS) + 2 * px(4))
        return [*self._standing(), games if count else None]


class ManagedPlayer(PlayerPage):
    """As the organiser has it."""

    _session: Organising

    def _change(self, step: Callable[[Event, int], Event]) -> Callable[[], None]:
        return self.closing(partial(self._session.change, lambda event: step(event, self._id)))

    def _ask_to_withdraw(self) -> None:
        detail = "A game that has not begun is forfeited. They can come back for a later one."
        title, withdraw = f"Withdraw {self.title}?", self._change(Event.withdrawn)
        self.shell.open(Confirmation(self.shell, title, detail, "Withdraw", withdraw))

    def _ask_to_remove(self) -> None:
        detail = "They leave the standings for good. Their opponents keep their points."
        if self._id not in self._session.room.here:
            detail += " Nobody new can join from their computer, unless you allow it in the menu."
        remove = self._change(Event.removed)
        self.shell.open(Confirmation(self.shell, f"Remove {self.title}?", detail, "Remove", remove))

    def buttons(self) -> Sequence[Widget]:
        event, buttons = self._session.event, list[Widget]()
        if event.round and not event.is_over:
            back = Button("Bring back", self._change(Event.returned))
            is_in = event.player(self._id).is_in
            buttons.append(Button("Withdraw", self._ask_to_withdraw) if is_in else back)
        return [*buttons, Button("Remove", self._ask_to_remove), *super().buttons()]
