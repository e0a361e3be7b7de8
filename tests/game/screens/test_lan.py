"""A player at the window, with the opponent a bare peer on loopback."""

import socket
import subprocess
import sys

import pygame
import pytest

from game.link.guest import Guest, guest_seat
from tests.lan import BRISK, CODE, LOOPBACK, Table
from tests.vectors import ROOT
from tests.waiting import until


def wait_for_moves(player, moves):
    player.until(lambda: player.moves == moves)


@pytest.fixture
def table(player, tmp_path):
    """The player has joined as Black, by a pasted invite."""
    with Table(tmp_path) as table:
        player.open("Join a LAN game")
        pygame.scrap.put_text(f"{table.host.invites[0]}\n")
        player.press("ctrl+v", "return")
        player.see("Linked with Host")
        yield table


def test_the_guest_sits_behind_its_own_pieces(player, table):
    assert player.where("e8")[1] > player.where("e1")[1]
    player.click("e2", "e4")
    assert "That piece is your opponent's" in player.words()
    table.do("host", "move", "d4")
    wait_for_moves(player, "d2d4")


def test_a_premove_is_played_when_the_turn_comes(player, table):
    player.click("e7", "e5")
    assert "Premove: e7e5" in player.words()
    table.do("host", "move", "e4")
    wait_for_moves(player, "e2e4 e7e5")


@pytest.mark.parametrize(("premove", "move"), [(("e7", "e6"), "shift"), (("e7", "d6"), "e2e4")])
def test_a_premove_that_no_longer_fits_is_dropped(player, table, premove, move):
    player.click(*premove)
    table.do("host", "move", move)
    player.see("was dropped")
    assert player.moves == move


def test_chat_a_draw_and_a_rematch_by_keys(player, table, home):
    player.tab_to("chat")
    player.type("hello {there}")
    player.press("return")
    player.see("Guest: hello {there}")
    table.do("host", "offer", "draw")
    player.see("Host offers a draw")
    player.choose("Accept")
    player.see("Both players agreed")
    player.choose("Rematch")
    until(lambda: table.host.link.agreed.offer)
    table.do("host", "accept", "rematch")
    player.see("White to move")
    player.play("c4")
    until(lambda: table.host.link.agreed.game.moves)
    player.shell.writer.flush()
    saved = "".join(path.read_text() for path in home.glob("games/*.pgn"))
    assert saved.count("[Event") == 2
    assert table.host.seat.token not in saved
    assert CODE not in saved


def test_undo_asks_and_a_refusal_is_told(player, table):
    player.play("e5")
    table.do("host", "move", "e4")
    wait_for_moves(player, "e2e4 e7e5")
    player.press("ctrl+z")
    until(lambda: table.host.link.agreed.offer)
    player.see("You have asked for a take-back")
    table.do("host", "decline", "take-back")
    player.see("Host declined")


def test_back_to_menu_keeps_the_seat(player, table):
    player.press("escape")
    player.choose("Back to menu")
    until(lambda: table.host.link.status == "down")
    table.do("host", "move", "e4")
    assert not table.host.link.agreed.game.outcome()
    player.open("Continue")
    player.see("Linked with Host")
    wait_for_moves(player, "e2e4")


def test_a_wrong_code_can_be_typed_again(player, tmp_path):
    with Table(tmp_path) as table:
        player.open("Join a LAN game")
        player.tab_to("address")
        for typed in (f"{LOOPBACK}:{table.host.seat.port}", "xxx xxx"):
            player.type(typed)
            player.press("return")
        player.see("Wrong code")
        player.type(f"{CODE[:3]}-{CODE[3:]}".lower())
        player.press("return")
        player.see("Linked with Host")


def test_hosting_on_a_free_port_when_the_usual_is_taken(player, tmp_path, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as squatter:
        monkeypatch.setattr("game.screens.lan.hosting.DEFAULT_PORT", squatter.getsockname()[1])
        player.open("Host a LAN game")
        player.tab_to("name")
        player.type("Player One")
        player.choose("You play")
        player.choose("Start")
        player.choose("Copy the invite")
    (invite,) = player.top.host.invites
    assert pygame.scrap.get_text() == str(invite)
    guest = Guest(guest_seat(tmp_path, invite, "Player Two"), tmp_path, BRISK)
    guest.start()
    player.see("Linked with Player Two")
    assert player.screen.match.name("black") == player.shell.settings.name == "Player One"
    guest.close()
    player.see("Link down")


def test_nothing_of_the_link_is_loaded_until_it_is_asked_for():
    script = """
import sys
from game import app, cli
def loaded(self):
    libraries = ("zeroconf", "spake2", "msgspec", "cryptography")
    print(*(name for name in libraries if name in sys.modules))
app.App.run = loaded
sys.modules["game.link.discovery"] = None
cli.main(sys.argv[1:])
"""

    def loaded(*arguments):
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.check_output(command, cwd=ROOT, text=True, timeout=60).splitlines()[-1]

    assert loaded() == loaded("play") == ""
