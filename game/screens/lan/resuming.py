"""Returning to a LAN game from its saved seat."""

from game.link.guest import Guest
from game.link.host import Host
from game.link.peer import Peer, Timings
from game.link.seat import load_seat
from game.modes.lan import LanGame
from game.screens.dialogs.progress import run_in_background
from game.screens.play.screen import play
from game.screens.shell import Shell


def resume(shell: Shell, seat_id: str) -> None:
    def reopen(_: object) -> Peer:
        shell.writer.flush()
        seat = load_seat(shell.seats / f"{seat_id}.json")
        return (Host if seat.role == "host" else Guest)(seat, shell.seats, Timings())

    def begin(peer: Peer) -> None:
        peer.start()
        play(shell, LanGame(shell, peer))

    run_in_background(shell, "Returning to the game", reopen, begin)
