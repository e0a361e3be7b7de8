"""A player at the window, with the opponent a bare peer on loopback."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

from game import cli
from game.link import discovery
from game.link.guest import Guest, guest_seat
from game.link.invite import Invite
from game.link.watcher import Watcher
from game.screens.lan.playing import go_to_board
from tests.lan import BRISK, CODE, IMPATIENT, LOOPBACK, WATCH_CODE, Proxy, Table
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
    player.see("Your move")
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
    player.choose("Main menu")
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
        player.choose("Players")
        player.tab_to("name")
        player.type("Player One")
        player.choose("You play")
        player.press("escape")
        player.choose("Start")
        player.choose("Copy the invite")
    (invite,) = player.top.host.invites
    assert pygame.scrap.get_text() == str(invite)
    guest = Guest(guest_seat(tmp_path, invite, "Player Two"), tmp_path, BRISK)
    guest.start()
    player.see("Linked with Player Two")
    assert player.screen.match.name("black") == player.shell.profile.name == "Player One"
    guest.close()
    player.see("Player Two has left")


def saved_games(player):
    player.shell.writer.flush()
    return "".join(path.read_text("utf-8") for path in player.shell.games.glob("*.pgn"))


def test_the_result_card_follows_the_rematch_and_keeps_the_score(player, table):
    table.do("host", "resign")
    player.see("Match: Guest 1 \u2013 0 Host")
    table.do("host", "offer", "rematch")
    player.until(lambda: "Host wants a rematch" in player.words())
    assert player.top is not player.screen
    player.choose("Rematch")
    player.see("Your move")
    table.do("host", "offer", "draw")
    player.see("Host offers a draw")
    player.choose("Accept")
    player.see("Match: Guest 1½ \u2013 ½ Host")


def test_a_countdown_and_a_new_invite(player, tmp_path):
    with Table(tmp_path, clock=(300, 0)) as table:
        go_to_board(player.shell, table.call())
        table.proxy.close()
        player.see("You can claim the game in 0:5")
        assert "Link down, clocks stopped." in player.words()
        assert "Claim the win" not in player.words()
        table.proxy = Proxy(table.host.seat.port)
        player.choose("Enter a new invite")
        player.type(f"cwb://{LOOPBACK}:{table.proxy.port}/XXXXXX")
        player.press("return")
        player.see("another code")
        pygame.scrap.put_text(f"cwb://{LOOPBACK}:{table.proxy.port}/{CODE}\n")
        player.press("ctrl+a", "ctrl+v", "return")
        player.see("Linked with Host")


def test_waiting_on_then_claiming_as_the_other_does(player, tmp_path):
    with Table(tmp_path, timings=IMPATIENT) as table:
        go_to_board(player.shell, table.call())
        table.play("e4")
        table.break_link()
        player.see("Claim the win")
        player.click("Keep waiting")
        assert "Claim the win" not in player.words()
        player.click("Menu", "Claim the win")
        player.see("YOU WIN")
        assert "LanUndelivered" in saved_games(player)
        table.do("host", "claim", "win")
        table.mend_link()
        player.until(lambda: "You both claimed this game" in player.words())
        player.until(lambda: "LanUndelivered" not in saved_games(player))
        saved = saved_games(player)
        assert '[Result "0-1"]' in saved
        assert "White claimed a win, Black claimed a win" in saved


def test_a_claim_that_overtakes_an_unsent_ending_can_be_answered(player, tmp_path):
    with Table(tmp_path, timings=IMPATIENT) as table:
        go_to_board(player.shell, table.call())
        table.play("f3 e5 g4")
        table.break_link()
        table.do("guest", "resign")
        player.see("Black resigned")
        table.do("host", "claim", "draw")
        table.mend_link()
        player.see("DRAW")
        assert "Host called this game a draw" in player.words()
        player.click("Claim it too")
        player.see("YOU WIN")
        assert table.settled().is_disputed


def test_watching_from_the_list(player, tmp_path, monkeypatch):
    with Table(tmp_path, clock=(300, 3), watchers=True) as table:
        waiting = table.host._announcement()._replace(match="another", name="Zoe")
        table.call()
        table.play("e4 e5")
        games = table.host._announcement(), waiting, waiting._replace(seated=True, match="lost")
        games = *games[:2], games[2]._replace(watchable=False)
        finder = SimpleNamespace(games=games, failed=False, close=lambda: None)
        monkeypatch.setattr(discovery, "GameFinder", lambda _: finder)
        player.open("Join a LAN game")
        rows = player.top.form.find("list")
        entries = [rows.entry(each) for each in rows.items]
        assert [(each.title, each.aside) for each in entries] == [
            ("Zoe", "Play Black"),
            ("Host \u2013 Guest", "Watch"),
        ]
        assert all(" · 5+3 · " in each.detail for each in entries)
        player.press("down", "return")
        assert "Watch |" in player.words()
        player.type(WATCH_CODE.lower())
        player.press("return")
        player.see("Watching")
        player.click("g1", "f3")
        assert "You are watching." in player.words()
        assert not player.screen.mode.chat()
        player.press(",")
        table.play("Nc3")
        wait_for_moves(player, "e2e4 e7e5 b1c3")
        assert player.selection.node.ply == 1
        player.play("c5")  # a line of the watcher's own
        table.play("Nf6")
        wait_for_moves(player, "e2e4 e7e5 b1c3 g8f6")
        assert player.selection.node.san == "c5"
        table.do("guest", "resign")
        for name in ("host", "guest"):
            table.settled()
            table.do(name, "offer", "rematch")
        table.play("d4")
        wait_for_moves(player, "d2d4")
        saved = saved_games(player)
        assert (saved.count("[Event"), saved.count('[Result "1-0"]')) == (2, 1)
        assert "LanSeat" not in saved
        assert WATCH_CODE not in saved


def test_the_host_allows_watchers_and_sends_them_away(player, tmp_path, monkeypatch):
    monkeypatch.setattr("game.screens.lan.hosting.DEFAULT_PORT", 0)
    player.open("Host a LAN game")
    player.choose("Start")
    host = player.top.host
    player.choose("Allow watchers")
    player.see("Watchers' code: W")
    watcher = Watcher([host.watch_invite.endpoint], host.watch_invite.code, BRISK)
    guest = Guest(guest_seat(tmp_path, host.invites[0], "Guest"), tmp_path, BRISK)
    watcher.start()
    guest.start()
    player.see("Linked with Guest · 1 watching")
    player.click("Menu", "Send the watchers away")
    until(lambda: watcher.link.status == "failed")
    player.until(lambda: "atch" not in player.words())
    guest.close()


def test_the_command_prints_the_watchers_invite_second(monkeypatch, capsys):
    def quit_at_once(app):
        app.shell.close_from(1)
        app.shell.writer.flush()
        app.window.destroy()

    monkeypatch.setattr("game.app.App.run", quit_at_once)
    assert cli.main(["host", "--watchers", "--port", "0", "--no-announce"]) == 0
    players, watchers = map(Invite.parse, capsys.readouterr().out.splitlines())
    assert players.endpoint == watchers.endpoint
    assert players.code[0] != watchers.code[0] == "W"


def test_neither_the_link_nor_a_slow_library_is_loaded_until_it_is_asked_for():
    script = """
import sys
from game import app, cli
def loaded(self):
    libraries = ("zeroconf", "spake2", "cryptography", "game.link.messages")
    libraries += ("openskill", "fpdf", "PIL", "networkx")
    print(*(name for name in libraries if name in sys.modules))
app.App.run = loaded
sys.modules["game.link.discovery"] = None
cli.main(sys.argv[1:])
"""

    def loaded(*arguments):
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.check_output(command, cwd=ROOT, text=True, timeout=60).splitlines()[-1]

    assert loaded() == loaded("play") == ""


def test_an_offer_moves_neither_the_chat_nor_the_move_list(player, table):
    places = [player.top.form.find(key).rect for key in ("chat", "move list")]
    table.do("host", "offer", "draw")
    player.see("offers a draw")
    player.press("tab")
    assert player.top.form.focus == "chat"
    assert [player.top.form.find(key).rect for key in ("chat", "move list")] == places
