"""Going to the board once there is a link, going back to it, and finding a host that has moved."""

from collections.abc import Sequence
from pathlib import Path

from game.errors import UserError
from game.event.files import EVENTS_FOLDER
from game.link.event.files import ticket_with_seat
from game.link.guest import Guest
from game.link.host import Host
from game.link.invite import Endpoint, Invite
from game.link.link_thread import Timings
from game.link.peer import Peer
from game.link.seat import load_seat
from game.link.watcher import Watcher
from game.modes.lan import LanGame
from game.modes.linked import finish_saved_rounds
from game.modes.watching import WatchedGame
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.introduction import point_to_help
from game.screens.dialogs.progress import run_in_background
from game.screens.event.start import return_with
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.storage.files import set_aside
from game.storage.spares import DamagedError
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.widget import Widget
from rules import RulesError


def go_to_board(shell: Shell, link: Peer | Watcher) -> None:
    mode = LanGame(shell, link) if isinstance(link, Peer) else WatchedGame(shell, link)
    finish_saved_rounds(shell, link, mode.match.agreed.round)
    if isinstance(link, Guest | Watcher):
        mode.ask_for_invite = lambda: shell.open(NewInvite(shell, link))
    play(shell, mode)
    point_to_help(shell, mode.match.game.rule_set)


class NewInvite(Dialog):
    title = "Enter a new invite"
    width = 480
    takes_paste = True

    def __init__(self, shell: Shell, caller: Guest | Watcher) -> None:
        super().__init__(shell)
        self._caller, self._error = caller, ""
        self._field = TextField("invite", "Invite or address", self._call, self._edited, 200)
        self._field.latin = True
        self.form.focus = self._field.key

    def _edited(self) -> None:
        self._error = ""

    def _endpoint(self) -> Endpoint:
        if "/" not in self._field.value:
            return Endpoint.parse(self._field.value)
        invite = Invite.parse(self._field.value)
        if invite.code != self._caller.code:
            raise UserError("That invite has another code. The address alone will do.")
        return invite.endpoint

    def _call(self) -> None:
        try:
            endpoint = self._endpoint()
        except UserError as error:
            self._error = str(error)
        else:
            self._caller.redirect(endpoint)
            self.shell.close(self)
            self.shell.notify(f"Calling {endpoint}…")

    def handle(self, event: Input) -> None:
        if event is Command.PASTE:
            self.form.focus = self._field.key
        super().handle(event)

    def advance(self, seconds: float) -> bool:
        if self._caller.link.status == "up":  # it has found the host by itself
            self.shell.close(self)
        return False

    def content(self) -> Sequence[Widget]:
        words = "If the host's address has changed, its screen shows the new one."
        return [Label(words, self.shell.style.theme.muted), self._field]

    def footnote(self) -> Widget | None:
        return Label(self._error, self.shell.style.theme.warning) if self._error else None

    def buttons(self) -> Sequence[Widget]:
        return [Button("Connect", self._call, primary=True), *super().buttons()]


def resume(shell: Shell, seat_id: str) -> bool:
    """False if this computer has no such seat."""
    if (path := shell.seats / f"{seat_id}.json").exists():
        _return_to_seat(shell, path)
    elif ticket := ticket_with_seat(shell.home / EVENTS_FOLDER, seat_id):
        return_with(shell, ticket)
    else:
        return False
    return True


def _return_to_seat(shell: Shell, path: Path) -> None:
    def reopen(_: object) -> Peer:
        shell.writer.finish()
        try:
            seat = load_seat(path)
            return (Host if seat.role == "host" else Guest)(seat, shell.seats, Timings())
        except (DamagedError, RulesError):
            raise _given_up(path) from None

    def begin(peer: Peer) -> None:
        peer.start()
        go_to_board(shell, peer)

    shell.close_background()
    run_in_background(shell, "Returning to the game", reopen, begin)


def _given_up(seat: Path) -> UserError:
    """With no seat, the saved game opens like any other."""
    try:
        kept = set_aside(seat).name
    except OSError as error:
        return UserError(f"Your seat is damaged, and could not be set aside: {error.strerror}.")
    return UserError(
        f"Your seat in this LAN game is damaged, and is kept as {kept}. "
        "Open the game again to go on with it on this computer."
    )
