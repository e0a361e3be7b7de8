"""Hosting: choosing the game, then waiting with the code on show."""

import secrets
from collections.abc import Sequence
from functools import partial

from game.errors import UserError
from game.link import listener
from game.link.addresses import is_link_local_ipv6
from game.link.host import Host
from game.link.invite import DEFAULT_PORT, new_code, new_watch_code, spaced
from game.link.messages import MAX_NAME, Terms, clean_name
from game.link.seat import Seat
from game.match.clock import TimeControl
from game.modes.linked import disconnect
from game.ratings.rating import Rating
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.progress import when_prepared
from game.screens.lan.playing import go_to_board
from game.screens.new_game.covers import faces
from game.screens.new_game.dialog import NewGame
from game.screens.new_game.sheet import Picker
from game.screens.shell import Shell
from game.ui.controls import Button, Label, Stepper, toggle
from game.ui.picture_card import Painter
from game.ui.text import BLACK, BOLD
from game.ui.text_field import TextField
from game.ui.widget import Row, Widget
from rules import Game
from rules.position import SIDES

_SIDES = {"white": "White", "black": "Black", "random": "Either"}
_KINDS = {True: "Rated", False: "Casual"}
_MORE_ADDRESSES = 4


def host_seat(
    game: Game, control: TimeControl | None, side: str, name: str, *, watchers: bool = False
) -> Seat:
    """Announced, on the usual port of every address."""
    host_side = next((each for each in SIDES if each == side), None) or secrets.choice(SIDES)
    clock = (control.seconds, control.increment) if control else None
    code = new_code()
    return Seat(
        role="host",
        name=clean_name(name, "Host"),
        code=code,
        watch_code=new_watch_code() if watchers else "",
        address=listener.EVERYWHERE,
        port=DEFAULT_PORT,
        announce=True,
        terms=Terms(game.rules, game.fen(), host_side, clock, game.options),
    )


def stated_rating(shell: Shell) -> Rating | None:
    return shell.profile.results.standing().rating if shell.settings.rated else None


class HostPicker(Picker):
    """The host's own name and side. The guest gives theirs on joining."""

    title = "Players"
    width = 420

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.name = TextField("name", "Your name", self.done, limit=MAX_NAME)
        self.name.set(shell.lan_name)
        self.side, self.is_rated = "white", shell.settings.rated

    def summary(self) -> str:
        name = self.name.value.strip()
        side = "either side" if self.side == "random" else self.side.title()
        plays = f"{name} plays {side}" if name else f"You play {side}"
        return f"{plays}, {_KINDS[self.is_rated].lower()}"

    def picture(self) -> Painter:
        return partial(faces, ())

    def content(self) -> Sequence[Widget]:
        return [
            self.name,
            Stepper("You play", _SIDES, self.side, partial(setattr, self, "side")),
            Stepper("Game", _KINDS, self.is_rated, partial(setattr, self, "is_rated")),
        ]


class HostGame(NewGame):
    title = "Host a LAN game"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._own = HostPicker(shell)

    def players(self) -> Picker:
        return self._own

    def begin(self, game: Game) -> None:
        when_prepared(self.shell, game, partial(self._host, game))

    def _host(self, game: Game) -> None:
        self.shell.remember_lan_name(self._own.name.value)
        seat = host_seat(game, self.clock.control(), self._own.side, self._own.name.value)
        self.shell.change(rated=self._own.is_rated)
        seat.rating = stated_rating(self.shell)
        if self.shell.background:  # an earlier game may still hold the usual port
            self.shell.close_background()
            self.shell.writer.flush()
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
        self._shown = host.invites, host.watch_invite, 0
        self.form.focus = "Copy the invite"
        host.start()

    def advance(self, seconds: float) -> bool:
        while self.host.notices:
            self.shell.notify(self.host.notices.popleft())
        if self.host.link.status != "waiting":
            self._seated = True
            go_to_board(self.shell, self.host)
        shown = self.host.invites, self.host.watch_invite, self.host.link.watchers
        if shown != self._shown:
            self._shown = shown
            self.refresh()
        return False

    def closed(self) -> None:
        if not self._seated:
            disconnect(self.shell, self.host)

    def content(self) -> Sequence[Widget | None]:
        theme, host = self.shell.style.theme, self.host
        how = "picks this game from the list" if host.seat.announce else "types this address"
        return [
            Label(f"Your guest chooses Join a LAN game, {how}, and types the code.", theme.muted),
            Label(spaced(host.seat.code), theme.accent, 54, BLACK, 0.5).captioned(
                f"Code: {', '.join(host.seat.code)}"
            ),
            *self._addresses(),
            toggle("Allow watchers", bool(host.watch_invite), host.allow_watchers),
            self._watchers(),
        ]

    def _addresses(self) -> list[Widget | None]:
        theme, (first, *others) = self.shell.style.theme, self.host.invites
        problem, advice = self.host.network_problem, "Plug in a cable, or join a Wi-Fi network."
        # Every adapter has a link-local address too, which nobody would choose to type.
        more = [str(each.endpoint) for each in others if not is_link_local_ipv6(each.host)]
        address = Label(f"Address: {first.endpoint}", size=16, weight=BOLD, align=0.5)
        return [
            Label(f"{problem} {advice}", theme.warning, 15, BOLD, 0.5) if problem else None,
            address if self.host.addresses else None,
            Label(f"or {', '.join(more[:_MORE_ADDRESSES])}", theme.muted, 12, align=0.5)
            if more
            else None,
        ]

    def _watchers(self) -> Widget | None:
        if not (invite := self.host.watch_invite):
            return None
        count = self.host.link.watchers
        words = f"Watchers' code: {spaced(invite.code)}" + f" · {count} watching" * bool(count)
        copy = partial(self.shell.copy, "watchers' invite", str(invite))
        return Row(Label(words, weight=BOLD), Button("Copy theirs", copy, size=32), tight=True)

    def buttons(self) -> Sequence[Widget]:
        invite = partial(self.shell.copy, "invite", str(self.host.invites[0]))
        return [
            Button("Copy the invite", invite, primary=True),
            Button("Cancel", self.back, hint="Esc"),
        ]
