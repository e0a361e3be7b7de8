"""Coming back to a game over the LAN: its notes, its result and its seat."""

import json
import shutil

import pytest

from game.library import saved_games
from game.link.guest import Guest, guest_seat
from game.link.host import Host
from game.link.invite import Invite
from game.link.seat import load_seat
from game.modes.record import record_text
from game.ratings.rating import NEWCOMER, Rating, updated
from game.screens.lan.joining import JoinGame
from game.screens.lan.playing import go_to_board
from game.screens.library.saved_games import open_saved
from rules.notes import Arrow
from tests.lan import CODE, IMPATIENT, LOOPBACK, WATCH_CODE, Table
from tests.waiting import until


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path, timings=IMPATIENT, watchers=True) as table:
        yield table


def files(player):
    player.shell.writer.flush()
    return list(map(saved_games.load, saved_games.saved_paths(player.shell.games)))


def texts(player):
    return [saved.path.read_text() for saved in files(player)]


def join(player, table, code=CODE):
    player.shell.open(dialog := JoinGame(player.shell, Invite(LOOPBACK, table.proxy.port, code)))
    dialog.join()
    player.until(
        lambda: hasattr(player.screen, "match") and player.screen.match.link.status == "up"
    )


def sit(player, table, role):
    """The window takes a seat, with a bare peer in the other."""
    seats = player.shell.seats
    if role == "guest":
        seat = guest_seat(seats, Invite(LOOPBACK, table.proxy.port, CODE), "Guest")
        peer = Guest(seat, seats, IMPATIENT)
    else:
        table.stop("host")
        peer = Host(table.host.seat, seats, IMPATIENT)
        table.proxy.target = peer.seat.port
    table.peers[role] = peer
    peer.start()
    if role == "host":
        table.call()
    table.settled()
    go_to_board(player.shell, peer)


def play(player, table, moves):
    game = table.play(moves).game
    player.until(lambda: player.game == game)


def leave(player):
    player.shell.go_to(None)
    player.shell.writer.flush()


def can_continue(player):
    player.shell.writer.flush()
    return any(saved_games.unfinished(player.shell.games))


def annotate(player, ply, words):
    match = player.screen.match
    match.browse(match.history.line[ply])
    match.editor.annotate(match.history.cursor, words, (1,), "")
    match.editor.toggle_arrow(Arrow("a1", "b2"))


@pytest.mark.parametrize(
    ("role", "way"),
    [("host", "Continue"), ("guest", "Continue"), ("guest", "code"), ("guest", "a file of 0.2.0")],
)
def test_a_players_notes_are_there_on_coming_back(player, table, role, way):
    sit(player, table, role)
    play(player, table, "e4 e5 Nf3")
    annotate(player, 3, "Taken back")
    table.do("host", "offer", "take-back")
    table.settled()
    table.do("guest", "accept", "take-back")
    play(player, table, "d4")
    leave(player)
    (saved,) = files(player)
    if way.startswith("a file"):
        saved.path.rename(saved.path.with_stem(saved.stem))
    if way == "code":
        join(player, table)
    else:
        player.open("Continue")
    (text,) = texts(player)
    assert "2. d4 (2. Nf3 $1 {[%cal Ga1b2] Taken back}) *" in text
    assert player.screen.match.history.line[2].children[1].comment == "Taken back"


def test_two_windows_that_watch_one_game_keep_each_others_notes(launch, table):
    table.call()
    table.play("e4 e5")
    windows = launch(), launch()
    for window in windows:
        join(window, table, WATCH_CODE)
        files(window)
    for window, words in zip(windows, ("One", "Two"), strict=True):
        annotate(window, 1, words)
        leave(window)
    join(windows[0], table, WATCH_CODE)
    assert sorted(windows[0].screen.match.history.line[1].comment.split()) == ["One", "Two"]
    assert len(files(windows[0])) == 1


def test_a_watched_game_is_not_continued_and_a_move_in_it_is_the_watchers_own(player, table):
    table.call()
    table.play("e4 e5")
    join(player, table, WATCH_CODE)
    leave(player)
    assert not can_continue(player)
    open_saved(player.shell, *files(player))
    player.settle()
    player.play("Nf3")
    assert "The watched game is kept" in player.shell.notice
    games = {
        (len(each.game.moves), each.tags["White"]) for f in files(player) for each in f.records
    }
    assert games == {(2, "Host"), (3, "?")}
    player.press("ctrl+z")
    assert [saved.records[0].tags["White"] for saved in files(player)] == ["Host"]


def test_the_record_follows_a_result_that_gives_way(player, table):
    sit(player, table, "guest")
    play(player, table, "e4")
    table.break_link()
    table.do("guest", "resign")
    player.see("Your record: 0 won, 1 lost, 0 drawn")
    table.do("host", "claim", "draw")
    table.mend_link()
    player.see("DRAW")
    assert "Your record: 0 won, 0 lost, 1 drawn" in player.words()
    player.click("Claim it too")
    player.see("YOU WIN")
    assert "Your record: 1 won, 0 lost, 0 drawn" in player.words()
    player.until(lambda: "LanUndelivered" not in texts(player)[0])
    leave(player)
    join(player, table)
    assert record_text(player.shell.profile) == "Your record: 1 won, 0 lost, 0 drawn"


@pytest.mark.parametrize("stated", [(1200, 80), None])
def test_a_game_is_rated_if_the_host_states_a_rating_too(player, table, stated):
    table.host.seat.rating = stated
    join(player, table)
    assert table.host.seat.opponent_rating == NEWCOMER
    assert ("· Rated" in player.words()) == bool(stated)
    table.do("host", "move", "e2e4")
    player.until(lambda: player.moves == "e2e4")
    player.play("e5")
    until(lambda: len(table.host.link.agreed.game.moves) == 2)
    table.do("host", "resign")
    player.see("YOU WIN")
    rating = updated(NEWCOMER, Rating(*stated), 1) if stated else NEWCOMER
    assert player.shell.profile.results.standing().rating == rating
    assert (f"Rating {rating}" in player.words()) == bool(stated)


@pytest.mark.parametrize(("role", "other"), [("host", "guest"), ("guest", "host")])
def test_the_loser_learns_of_a_claim_after_the_winner_has_left_the_game(player, table, role, other):
    sit(player, table, role)
    play(player, table, "e4")
    table.stop(other)
    player.see("Claim the win")
    player.click("Claim the win")
    player.see("YOU WIN")
    leave(player)
    assert can_continue(player)
    table.restart(other)
    ending = until(lambda: table.peers[other].link.agreed.game.outcome())
    assert ending.reason == "abandoned"
    player.see("now has the result")
    assert (can_continue(player), len(files(player)), player.shell.background) == (False, 1, [])
    assert record_text(player.shell.profile) == "Your record: 1 won, 0 lost, 0 drawn"


@pytest.mark.parametrize("role", ["host", "guest"])
def test_an_ending_sent_down_a_dead_link_is_not_taken_as_delivered(player, table, role):
    sit(player, table, role)
    play(player, table, "e4")
    table.proxy.open.clear()
    table.do(role, "resign")
    player.see("YOU LOSE")
    assert (player.screen.match.link.status, can_continue(player)) == ("up", True)
    table.proxy.open.set()
    player.until(lambda: not can_continue(player))


def test_the_loser_of_a_claim_sees_it_on_coming_back(player, table):
    sit(player, table, "guest")
    play(player, table, "e4")
    leave(player)
    until(lambda: table.host.link.status == "down")
    table.do("host", "claim", "win")
    player.open("Continue")
    player.see("Host claimed this game")
    player.see("Your record: 0 won, 1 lost")
    player.until(lambda: not can_continue(player))


@pytest.mark.parametrize(("role", "other"), [("host", "guest"), ("guest", "host")])
def test_one_who_left_can_end_a_game_that_nobody_comes_back_to(player, table, role, other):
    sit(player, table, role)
    play(player, table, "e4")
    leave(player)
    table.stop(other)
    player.open("Continue")
    player.see("may have claimed the game")
    player.click("Resign", "Resign")
    player.see("YOU LOSE")
    leave(player)
    assert (can_continue(player), player.shell.background) == (False, [])


def test_an_ending_that_reached_only_the_seat_is_counted_once(player, table):
    sit(player, table, "guest")
    play(player, table, "e4")
    table.do("host", "resign")
    table.settled()
    leave(player)  # with no frame in between
    for _ in range(2):
        join(player, table)
        assert record_text(player.shell.profile) == "Your record: 1 won, 0 lost, 0 drawn"
        leave(player)


@pytest.mark.parametrize("damage", [{"port": "x"}, {"log": [{}]}, {"terms": {"rules": 5}}])
def test_a_damaged_seat_does_not_lock_the_game_away(player, table, damage):
    sit(player, table, "guest")
    play(player, table, "e4 e5")
    leave(player)
    (path,) = player.shell.seats.glob("*.json")
    path.write_text(text := json.dumps(json.loads(path.read_text()) | damage))
    player.open("Continue")
    assert "Your seat in this LAN game is damaged" in player.shell.notice
    assert [each.read_text() for each in player.shell.seats.glob("*.damaged-1.json")] == [text]
    player.open("Continue")
    assert player.moves == "e2e4 e7e5"


def test_a_seat_that_is_lost_during_play_is_written_again_on_leaving(player, table):
    sit(player, table, "guest")
    play(player, table, "e4")
    table.break_link()
    player.see("Link down")
    until(lambda: load_seat(*player.shell.seats.glob("*.json")).stayed)
    shutil.rmtree(player.shell.seats)
    leave(player)
    assert len(load_seat(*player.shell.seats.glob("*.json")).log) == 1


def test_a_seat_that_a_full_disk_refused_is_asked_about_on_quitting(player, table, disk):
    sit(player, table, "host")
    play(player, table, "e4")
    files(player)
    disk.full = True
    table.do("host", "chat", "hello")
    assert not player.app.may_end()
    assert "Could not save your seat in the LAN game: No space left" in player.words()
    disk.full = False
    player.click("Try again")
    assert player.app.may_end()
    assert len(load_seat(*player.shell.seats.glob("*.json")).log) == 2
