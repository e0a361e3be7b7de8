"""Hosting: choosing the game, then waiting with the code on show."""

import secrets
from collections.abc import Sequence
from functools import partial

from game.errors import UserError
from game.link import host as hosts
from game.link.host import Host
from game.link.invite import DEFAULT_PORT, new_code
from game.link.messages import MAX_NAME, Terms, clean_name
from game.link.seat import Seat
from game.match.clock import TimeControl
from game.modes.lan import LanGame, disconnect
from game.screens.dialogs.dialog import Dialog
from game.screens.new_game.dialog import NewGame
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.ui.controls import Button, Label, Stepper
from game.ui.text import BLACK, BOLD
from game.ui.text_field import TextField
from game.ui.widget import Row, Widget
from rules import Game
from rules.position import SIDES

_SIDES = {"white": "White", "black": "Black", "random": "Either"}


def host_seat(game: Game, control: TimeControl | None, side: str, name: str) -> Seat:
    """Announced, on the usual port of every address."""
    host_side = next((each for each in SIDES if each == side), None) or secrets.choice(SIDES)
    clock = (control.seconds, control.increment) if control else None
    return Seat(
        role="host",
        name=clean_name(name, "Host"),
        code=new_code(),
        address=hosts.EVERYWHERE,
        port=DEFAULT_PORT,
        announce=True,
        terms=Terms(game.rules, game.fen(), host_side, clock, game.options),
    )


class HostGame(NewGame):
    title = "Host a LAN game"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._name = TextField("name", "Your name", self.start, limit=MAX_NAME)
        self._name.set(shell.settings.name)
        self._side = "white"

    def players(self) -> Widget:
        return Row(
            self._name, Stepper("You play", _SIDES, self._side, partial(setattr, self, "_side"))
        )

    def begin(self, game: Game) -> None:
        self.shell.change(name=self._name.value)
        seat = host_seat(game, self.control(), self._side, self._name.value)
        try:
            host = Host(seat, self.shell.seats)
        except UserError as error:
            self.shell.notify(str(error))
        else:
            self.shell.go_to(WaitingDialog(self.shell, host))


class WaitingDialog(Dialog):
    title = "Waiting for your guest"
    width = 480

    def __init__(self, shell: Shell, host: Host) -> None:
        super().__init__(shell)
        self.host, self._seated = host, False
        host.start()

    def advance(self, seconds: float) -> bool:
        while self.host.notices:
            self.shell.notify(self.host.notices.popleft())
        if self.host.link.status != "waiting":
            self._seated = True
            play(self.shell, LanGame(self.shell, self.host))
        return False

    def closed(self) -> None:
        if not self._seated:
            disconnect(self.shell, self.host)

    def content(self) -> Sequence[Widget]:
        theme, seat = self.shell.style.theme, self.host.seat
        how = "picks this game from the list" if seat.announce else "types this address"
        addresses = ",  ".join(f"{invite.host}:{invite.port}" for invite in self.host.invites)
        return [
            Label(f"Your guest chooses Join a LAN game, {how}, and types the code.", theme.muted),
            Label(f"{seat.code[:3]}-{seat.code[3:]}", theme.accent, 54, BLACK, 0.5),
            Label(f"Address: {addresses}", size=16, weight=BOLD, align=0.5),
        ]

    def buttons(self) -> Sequence[Widget]:
        invite = partial(self.shell.copy, "invite", str(self.host.invites[0]))
        return [
            Button("Copy the invite", invite, primary=True),
            Button("Cancel", self.back, hint="Esc"),
        ]
