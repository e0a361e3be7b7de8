"""Hosting, joining and playing a LAN game."""

import tempfile
from pathlib import Path

from game.link.peer import Timings
from game.modes.lan import LanGame
from game.screens.lan.playing import NewInvite
from game.screens.play.screen import play
from tests.lan import Table


def host_game(player):
    player.open("Host a LAN game")


def waiting_for_a_guest(player):
    host_game(player)
    player.choose("Start")


def join_game(player):
    player.open("Join a LAN game")


class GuestAtTable(LanGame):
    """Leaving the game also stops the host and the proxy."""

    def __init__(self, services, table):
        super().__init__(services, table.guest)
        self.table = table

    def close(self):
        super().close()
        self.table.close()


def lan_game(player):
    table = Table(
        Path(tempfile.mkdtemp(dir=player.shell.home.parent)), clock=(300, 3), timings=Timings()
    )
    table.call()
    table.play("e4 e5 shift")
    table.do("host", "chat", "Mind the rim!")
    table.do("host", "offer", "draw")
    table.settled()
    play(player.shell, GuestAtTable(player.shell, table))
    player.settle()


def new_invite(player):
    lan_game(player)
    (table := player.screen.mode.table).break_link()
    player.shell.open(NewInvite(player.shell, table.guest))
