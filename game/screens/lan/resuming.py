"""Returning to a LAN game from its saved seat."""

from game.link.guest import Guest
from game.link.host import Host
from game.link.link_thread import Timings
from game.link.peer import Peer
from game.link.seat import load_seat
from game.screens.dialogs.progress import run_in_background
from game.screens.lan.playing import go_to_board
from game.screens.shell import Shell


def resume(shell: Shell, seat_id: str) -> None:
    def reopen(_: object) -> Peer:
        shell.writer.flush()
        seat = load_seat(shell.seats / f"{seat_id}.json")
        return (Host if seat.role == "host" else Guest)(seat, shell.seats, Timings())

    def begin(peer: Peer) -> None:
        peer.start()
        go_to_board(shell, peer)

    run_in_background(shell, "Returning to the game", reopen, begin)
