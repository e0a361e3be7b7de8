"""Events, through their screens."""

import csv
import re
import shutil
import time
from contextlib import closing

import pytest
from msgspec.structs import replace as with_fields

from game.cli import main
from game.cli.arguments import parse, plan_of
from game.event import arena
from game.event.exports import as_pgn
from game.event.hot_seat_file import HOT_SEAT_FOLDER, EventFile, saved_events
from game.event.records import Plan
from game.link.event.organiser import Organiser
from game.modes.event_session import Applicant
from game.screens.event.lobby import open_lobby
from game.screens.event.visit import leave
from game.screens.play.screen import PlayScreen
from rules import read_pgn
from tests import six_keys
from tests.events import (
    disputed,
    enter_guests,
    enter_self,
    gathered,
    hot_seat,
    next_round,
    organise,
    played_out,
    ticket,
)
from tests.lan import Proxy
from tests.lan_event import needs_addresses
from tests.vectors import DATA

SMALL = 640, 480


@pytest.fixture
def player(launch):
    return launch(SMALL, reduced_motion=True)


def results(player):
    return [each.result for each in player.screen.session.event.pairings]


def play_next(player):
    player.choose("onward")
    player.settle()
    assert isinstance(player.top, PlayScreen)


def fools_mate(player):
    player.play("f3 e5 g4 Qh4")
    player.until(lambda: player.top.overlay)
    player.choose("Back to the event")
    player.settle()


def with_own_player(player, **plan):
    own = player.shell.profile
    return next_round(gathered(0, **plan).joined("Ann").joined(own.name, own.emblem, own.id))


def record(player):
    player.app.frame(0)  # a result that came during the last frame is recorded in the next
    return dict(player.shell.profile.results.standing().record)


def test_a_whole_event_on_one_computer_ends_on_a_podium_and_in_the_profile(player):
    player.shell.change(rules="standard")
    player.open("Events")
    player.choose("New event")
    player.choose("Players")
    player.press("right", "escape")
    player.choose("Start")
    player.settle()
    assert player.shell.settings.clock == ""  # the event's clock is not kept for other games
    enter_self(player, "Kim")
    enter_guests(player, "Sam", "sam")
    for round in (1, 2, 3):
        player.press("return")  # the focus is on Start, and then on Pair round 2 and 3
        player.see(f"Round robin, round {round} of 3 · Standard · 10+5")
        play_next(player)
        fools_mate(player)
    assert results(player) == ["0-1"] * 3
    spoken = " ".join(each.spoken() for each in player.top.form.widgets())
    assert "1st: Kim, Sam and sam (2), 1 point" in spoken
    assert record(player) == {"won": 1, "lost": 1}


def test_a_correction_reaches_the_profile_and_a_forfeit_is_no_game(player):
    hot_seat(player, with_own_player(player, rules="standard"))
    play_next(player)
    fools_mate(player)
    assert record(player) == {"won": 1}
    six_keys.choose(player, "standings", "list", "result", "1/2-1/2")
    assert record(player) == {"drawn": 1}
    six_keys.choose(player, "result", "-/+")
    assert record(player) == {}


@pytest.mark.parametrize("aids", [True, False])
def test_a_game_has_no_hints_and_keeps_to_the_events_aids(player, aids):
    hot_seat(player, with_own_player(player, aids=aids))
    play_next(player)
    player.press("h", "n")
    mode = player.screen.mode
    assert (mode.adviser.hinting, mode.analysis()) == (False, None)
    assert player.selection.policy.unaided == (not aids)
    player.press("escape")
    assert "Make it casual" not in player.words()


def test_after_a_restart_continue_returns_to_the_game_and_then_to_its_event(player, launch):
    hot_seat(player, next_round(gathered(4, rules="standard")))
    play_next(player)
    player.play("f3 e5")
    player.shell.close_from(1)
    player.shell.close_background()
    player.shell.writer.flush()
    again = launch(SMALL, reduced_motion=True)
    again.open("Continue")
    assert again.moves == "f2f3 e7e5"
    again.press("escape")
    again.choose("Back to the event")
    again.see("Go on: Ann \u2013 Dee")
    play_next(again)
    again.play("g4 Qh4")
    again.until(lambda: again.top.overlay)
    again.choose("Back to the event")
    assert results(again) == ["0-1", None]
    again.shell.writer.flush()
    assert len(list(again.shell.games.iterdir())) == 1


def test_an_unfinished_game_that_is_decided_keeps_its_moves_and_is_not_continued(player):
    session = hot_seat(player, next_round(gathered(4, rules="standard")))
    play_next(player)
    player.play("f3 e5")
    player.press("escape")
    player.choose("Back to the event")
    player.click("board 1", "result", "0-1")
    player.shell.writer.flush()
    (saved,) = player.shell.games.iterdir()
    for text in (saved.read_text("utf-8"), as_pgn(session.event)):
        (game,) = read_pgn(text)
        assert (game.tags["Result"], len(game.game.moves)) == ("0-1", 2)


def test_aids_can_be_turned_off_after_the_start(player):
    hot_seat(player, next_round(gathered(2)))
    player.press("escape", "right", "escape")
    play_next(player)
    assert player.selection.policy.unaided


@pytest.mark.parametrize(("aids", "moves"), [(True, ""), (False, ""), (True, "e4")])
def test_a_game_that_has_begun_keeps_its_aids(player, aids, moves):
    session = hot_seat(player, next_round(gathered(4, aids=aids)))
    play_next(player)
    player.play(moves)
    player.press("escape")
    player.choose("Back to the event")
    session.change(lambda event: event.allowing("aids", not aids))
    play_next(player)
    assert player.selection.policy.unaided == (not aids)


def test_a_saved_event_opens_from_the_list(player):
    hot_seat(player, gathered(2))
    player.choose("onward")
    player.settle()
    player.press("escape")
    player.choose("Main menu")
    player.open("Events")
    row = player.top.form.find("list").spoken()
    assert re.search(r"2 players · \d{4}\.\d\d\.\d\d \d\d:\d\d", row)  # as in Saved games
    player.press("return")
    player.see("Play: Ann \u2013 Bob")


def test_an_event_of_each_kind_is_deleted_from_the_list_after_a_question(player, home):
    shutil.copytree(DATA / "events", home / "events")  # one that is organised, and two tickets
    organiser = organise(player, gathered(0))
    player.top.session.enter(Applicant("Kim"))
    player.until(lambda: organiser.view.event.players)
    hot_seat(player, gathered(2)).change(next_round)
    leave(player.shell)
    player.open("Events")
    before = {*home.glob("events/**/*.*")}
    player.press("delete", "return")  # the focus is on Cancel
    assert {*home.glob("events/**/*.*")} == before
    for _ in range(5):
        player.choose("Delete")
        assert "It has not finished" in player.words()
        player.choose("Delete")
        player.settle()
    assert "Delete" not in player.words()
    assert [*home.glob("events/**/*.*")] == []


def test_an_event_that_another_window_has_open_is_not_deleted(player, home):
    (file := EventFile(home / HOT_SEAT_FOLDER, player.shell.writer, gathered(2))).save(file.event)
    player.open("Events")
    player.press("delete")
    player.choose("Delete")
    player.see("That event is open in another window.")
    assert len(saved_events(home / HOT_SEAT_FOLDER, pytest.fail)) == 1


def test_the_organiser_sees_both_logs_of_a_dispute_and_decides(player):
    hot_seat(player, disputed())
    player.click("board 1")
    assert "Bob's log | Bob won: resignation | It goes on: 1. e4" in player.words()
    assert "Eli's log | Eli won: resignation | It has no more moves." in player.words()
    player.click("result", "0-1")
    assert "Eli won | By the organiser's decision." in player.words()


def test_removing_a_player_asks_first_and_forfeits_their_game(player):
    hot_seat(player, next_round(gathered(4)))
    player.choose("standings")
    player.choose("Remove")
    assert results(player) == [None, None]
    player.choose("Remove")
    player.settle()
    assert results(player) == ["-/+", None]
    assert [row.player.name for row in player.top.table.rows] == ["Dee", "Bob", "Cy"]


def test_withdrawing_a_player_asks_first(player):
    hot_seat(player, next_round(gathered(4)))
    player.choose("standings")
    player.choose("Withdraw")
    assert results(player) == [None, None]
    player.choose("Withdraw")
    player.settle()
    assert results(player) == ["-/+", None]


def test_an_arena_ends_by_itself_when_its_time_is_up(player):
    session = hot_seat(player, gathered(2, format="arena"))
    player.choose("onward")
    player.see("Arena, 45 minutes left")
    session.change(lambda event: with_fields(event, ends_at=time.time()))
    player.see("Arena, finished")


def test_an_arenas_last_minutes_are_shown_to_the_second_and_spoken_by_the_minute(launch, voice):
    player = launch(SMALL, reduced_motion=True, speech=True)
    hot_seat(player, arena.opened(gathered(2, format="arena", minutes=5), time.time() - 1))
    player.see("Arena, 4:")
    shown = player.words()
    player.until(lambda: player.words() != shown)
    assert "Arena, 5 minutes left" in " ".join(voice.lines)
    assert "4:" not in " ".join(voice.lines)


def test_the_games_and_the_standings_export(player, tmp_path):
    player.shell.browsed = tmp_path
    hot_seat(player, played_out(gathered(4)))
    for label in ("Export the games", "Export the standings"):
        player.choose(label)
        player.settle()
        player.choose(next(each.key for each in player.top.form.controls() if each.primary))
        player.settle()
    (pgn,), (table,) = tmp_path.glob("Club-night*.pgn"), tmp_path.glob("Club-night*.csv")
    assert [each.tags["Round"] for each in read_pgn(pgn.read_text("utf-8"))] == [*"112233"]
    assert len(list(csv.reader(table.read_text("utf-8-sig").splitlines()))) == 5


def test_the_wall_draws_a_board_again_only_when_its_game_changes(player):
    session = hot_seat(player, next_round(gathered(4)))
    boards = [player.top.form.find(f"board {number}") for number in (1, 2)]
    before, picture = [board.drawn_at for board in boards], player.picture()
    assert not player.app.frame(0.05)
    match = session.open_match(pairing := session.event.pairing(2))[0]
    match.act(match.game.parse_move("e4"))
    session.note(pairing, match)
    player.settle()
    for board, was, has_changed in zip(boards, before, (False, True), strict=True):
        old, new = (each.subsurface(board.rect).copy() for each in (picture, player.picture()))
        assert (board.drawn_at != was) == (old.get_view().raw != new.get_view().raw) == has_changed


def test_the_wall_and_the_standings_are_spoken(launch, voice):
    player = launch(SMALL, reduced_motion=True, speech=True)
    hot_seat(player, disputed()).change(lambda event: event.decided(2, "1-0"))
    player.tab_to("board 1")
    player.tab_to("standings")
    player.wait(0.2)
    said = " ".join(voice.lines)
    assert "Board 1: Bob \u2013 Eli. Disputed" in said
    assert "Cy \u2013 Dee: Cy won" in said
    assert "Standings: Cy. 1st of 5, with 1 point" in said


# On the LAN


def test_a_player_gets_ready_plays_and_comes_back_to_the_podium(player, tmp_path):
    organiser = Organiser.create(gathered(0, rules="standard"), tmp_path, "127.0.0.1", 0, False)
    organiser.start()
    other = ticket(organiser, tmp_path / "other", "Ann")
    own = ticket(organiser, player.shell.home / "events", "Bob", player.shell.profile.id)
    try:
        open_lobby(player.shell, own)
        player.see("You are in")
        organiser.change(next_round)
        other.set_ready(1, True)
        player.see("Black against Ann | Ann is ready.")
        player.press("return")
        player.until(lambda: isinstance(player.top, PlayScreen))
        player.press("escape")
        player.choose("Back to the event")
        player.see("Return to your game")
        player.press("return")
        player.until(lambda: isinstance(player.top, PlayScreen))
        player.press("escape")
        player.click("Resign", "Resign", settle=False)
        player.see("Back to the event")
        player.choose("Back to the event")
        player.see("Bob: 2nd of 2, with 0 points")
        assert record(player) == {"lost": 1}
        organiser.change(lambda event: event.decided(1, "0-1"))
        player.see("Bob: 1st of 2, with 1 point")
        assert record(player) == {"won": 1}
    finally:
        for link in (other, organiser):
            link.close()
            link.finish()


def test_the_organiser_and_a_guest_share_the_organisers_computer(player):
    organiser = organise(player, gathered(0, rules="standard"))
    assert organiser.code in player.words().replace("-", "")
    player.choose("Add players")
    enter_self(player, "Kim")
    enter_guests(player, "Sam")
    player.see("2 players")
    player.choose("onward")
    player.see("Your game")
    player.choose("onward")
    player.see("White against Sam")
    player.choose("ready 1")
    player.choose("ready 2")
    player.until(lambda: isinstance(player.top, PlayScreen))
    for ply, move in enumerate(("f3", "e5", "g4", "Qh4"), 1):
        player.until(lambda: player.selection.can_act)
        player.play(move)
        player.until(lambda ply=ply: len(player.game.moves) == ply)
    player.see("Back to the event")
    player.choose("Back to the event")
    player.see("Round robin, finished")
    assert (results(player), record(player)) == (["0-1"], {"lost": 1})


@needs_addresses
def test_removal_says_that_the_computer_is_kept_out_and_the_menu_lets_it_in(player, tmp_path):
    organiser, profile = organise(player, gathered(0)), player.shell.profile.id
    with closing(Proxy(organiser.port, source="127.0.0.2")) as proxy:
        eve = ticket(organiser, tmp_path, "Eve", profile, proxy.port)
        with closing(eve):
            player.see("1 player")
            player.click("player 1", "Remove")
            assert "Nobody new can join from their computer" in player.words()
            player.choose("Remove")
            player.see("Nobody has joined yet")
            player.press("escape")
            player.choose("Let removed players join again")
            player.until(lambda: "removed" not in player.words() and not eve.view.event.active)
            eve.enter("Eve", profile)
            player.until(lambda: organiser.view.event.active)


# The command


def test_the_command_takes_the_form_from_its_length():
    options = parse(
        ["event", "--rounds", "3", "--rules", "standard", "--clock", "5+3", "--no-chat"]
    )
    plan = Plan(format="swiss", rounds=3, rules="standard", clock=(300, 3), chat=False)
    assert plan_of(options) == plan


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        ("--form arena --rounds 3", "Only a Swiss has --rounds"),
        ("--hot-seat --bind 127.0.0.1", "has no network"),
        ("--resume", "no unfinished event"),
        ("--bind 192.0.2.1 --no-announce", "Cannot listen on '192.0.2.1': "),
    ],
)
def test_the_command_refuses_what_cannot_be_done(arguments, refusal, capsys):
    assert main(["event", *arguments.split()]) == 1
    assert refusal in capsys.readouterr().err
