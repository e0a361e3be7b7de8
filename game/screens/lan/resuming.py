"""Returning to a LAN game from its saved seat."""

from pathlib import Path

from game.errors import UserError
from game.link.guest import Guest
from game.link.host import Host
from game.link.link_thread import Timings
from game.link.peer import Peer
from game.link.seat import DamagedSeatError, load_seat
from game.match.storage import set_aside
from game.screens.dialogs.progress import run_in_background
from game.screens.lan.playing import go_to_board
from game.screens.shell import Shell
from rules import RulesError


def resume(shell: Shell, seat_id: str) -> None:
    def reopen(_: object) -> Peer:
        shell.writer.finish()
        path = shell.seats / f"{seat_id}.json"
        try:
            seat = load_seat(path)
            return (Host if seat.role == "host" else Guest)(seat, shell.seats, Timings())
        except (DamagedSeatError, RulesError):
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
