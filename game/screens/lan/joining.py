"""Joining: pick a game or give its address, and type the code."""

from collections.abc import Sequence

from game.errors import UserError
from game.link import discovery
from game.link.discovery import AnnouncedGame
from game.link.guest import Guest, guest_seat
from game.link.host import own_addresses
from game.link.invite import Invite
from game.link.messages import MAX_NAME, clean_name
from game.link.peer import Timings
from game.modes.lan import LanGame, disconnect
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.dialogs.progress import run_in_background
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.widget import Row, Widget
from rules.catalogue import RULE_SETS


class JoinGame(Dialog):
    title = "Join a LAN game"
    width = 560
    takes_paste = True

    def __init__(self, shell: Shell, invite: Invite | None = None) -> None:
        """With an invite, nothing is looked for on the network."""
        super().__init__(shell)
        self._list = ItemList[AnnouncedGame](
            self._entry, self._pick, 48, "Looking for games on this network…"
        )
        self._list.least_rows = 3
        self._address = TextField(
            "address", "Address, or paste an invite", self.join, self._split, 200
        )
        self._code = TextField("code", "Code", self.join, self._split, 200)
        self._name = TextField("name", "Your name", self.join, limit=MAX_NAME)
        self._name.set(shell.settings.name)
        self._address.latin = self._code.latin = True
        self._error = ""
        self._guest: Guest | None = None
        self._finder = None
        if invite:
            self._address.set(str(invite))
        else:
            self._finder = discovery.GameFinder(own_addresses())

    @staticmethod
    def _entry(game: AnnouncedGame) -> Entry:
        name, rules, address = game
        return Entry(name, f"{RULE_SETS[rules].name if rules in RULE_SETS else rules} · {address}")

    def _pick(self, game: AnnouncedGame) -> None:
        self._address.set(game.address)
        self.form.focus = self._code.key

    def _split(self) -> None:
        """A whole invite, in either field, fills both."""
        self._error = ""
        for field in (self._address, self._code):
            try:
                invite = Invite.parse(field.value)
            except UserError:
                continue
            field.value = ""
            self._address.set(f"{invite.host}:{invite.port}")
            self._code.set(invite.code)
            self.form.focus = "Join"

    def handle(self, event: Input) -> None:
        if event is Command.PASTE and not self.form.typing:
            self.form.focus, self._address.all_selected = self._address.key, True
        super().handle(event)

    def join(self) -> None:
        if not self._address.value and len(self._list.items) == 1:
            self._address.set(self._list.items[0].address)
        if self.form.focus == self._address.key and not self._code.value:
            self.form.focus = self._code.key
            return
        try:
            invite = Invite.of(self._address.value, self._code.value)
        except UserError as error:
            self._error = str(error)
            return
        self.shell.change(name=self._name.value)
        seats, name = self.shell.seats, clean_name(self._name.value, "Guest")
        self._disconnect()
        run_in_background(
            self.shell,
            "Joining",
            lambda _: Guest(guest_seat(seats, invite, name), seats, Timings()),
            self._connect,
        )

    def _connect(self, guest: Guest) -> None:
        self._guest, self._error = guest, ""
        guest.start()
        self.refresh()

    def _disconnect(self) -> None:
        if self._guest:
            disconnect(self.shell, self._guest)
        self._guest = None

    def closed(self) -> None:
        self._disconnect()
        if self._finder:
            self._finder.close()

    def advance(self, seconds: float) -> bool:
        if self._finder and self._finder.failed:
            self._error, self._finder = "This network cannot be searched. Type the address.", None
            self.refresh()
        if self._finder and self._finder.games != self._list.items:
            self._list.items = self._finder.games
            self.refresh()
        guest = self._guest
        if guest and guest.link.status == "failed":
            self._disconnect()
            self._error, self._code.all_selected = guest.link.problem, True
            self.form.focus = self._code.key
            self.refresh()
        elif guest and guest.link.status != "waiting":
            self._guest = None
            play(self.shell, LanGame(self.shell, guest))
        return False

    def content(self) -> Sequence[Widget | None]:
        return [self._list if self._finder else None, self._address, Row(self._code, self._name)]

    def footnote(self) -> Widget | None:
        theme = self.shell.style.theme
        if self._error:
            return Label(self._error, theme.warning)
        return Label("Calling the host…", theme.muted) if self._guest else None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Join", self.join, primary=True), *super().buttons()]
