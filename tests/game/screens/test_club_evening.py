"""What an event's screens tell the room and each player, and the ways back into one."""

import os
import time

import pytest

from game.screens.event.lobby import open_lobby
from game.screens.event.visit import leave
from tests.events import enter_self, gathered, hot_seat, next_round, organise, played_out, ticket


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def attend(player, club, name="Bob"):
    own = ticket(club.organiser, player.shell.home / "events", name, player.shell.profile.id)
    open_lobby(player.shell, own)
    player.see("You are in")
    return own


def test_events_leads_a_newcomer_to_joining(player):
    player.open("Events")
    player.choose("Join an event")
    player.see("Join a LAN game")


def test_a_profile_with_no_name_is_asked_for_one_and_keeps_it(player):
    session = hot_seat(player, gathered(0))
    enter_self(player, "Kim")
    (entered,) = session.event.players
    assert (entered.name, entered.profile) == ("Kim", player.shell.profile.id)
    assert player.shell.profile.name == "Kim"


def test_done_enters_a_guest_whose_name_has_been_typed(player):
    session = hot_seat(player, gathered(0))
    player.tab_to("guest")
    player.type("Sam")
    player.choose("Done")
    assert [each.name for each in session.event.players] == ["Sam"]


def test_the_wall_tells_a_bye_from_a_late_arrival(player):
    hot_seat(player, next_round(gathered(3, format="swiss")).joined("Zoe"))
    assert "Bye, worth a point: Cy · Not in this round: Zoe" in player.words()
    assert "Press Ready" not in player.words()


def test_the_wall_names_whoever_has_yet_to_press_ready(player, tmp_path):
    organiser = organise(player, gathered(0))
    ann, bob = (ticket(organiser, tmp_path / name, name) for name in ("Ann", "Bob"))
    try:
        organiser.change(next_round)
        player.see("Press Ready: Ann, Bob")
        ann.set_ready(1, True)
        player.see("Press Ready: Bob")
    finally:
        for link in (ann, bob):
            link.close()
            link.finish()


def test_a_player_is_told_of_a_forfeit_and_of_its_correction(player, open_club):
    club = open_club("Ann", format="swiss")
    attend(player, club)
    club.pair((1, 2))
    player.see("Black against Ann")
    player.press("return")
    player.see("Waiting for Ann to press Ready.")
    club.change(lambda event: event.decided(1, "+/-"))
    player.see("Last game: you lost by forfeit.")
    club.change(lambda event: event.decided(1, "1/2-1/2"))
    player.see("Last game: you drew, by the organiser's decision.")


def test_continue_returns_a_player_to_the_event_between_games(player, open_club):
    attend(player, open_club())
    leave(player.shell)
    player.see("Continue")
    player.choose("Continue")
    player.see("You are in")


@pytest.mark.parametrize(
    ("is_over", "hours", "is_offered"), [(False, 1, True), (False, 13, False), (True, 1, False)]
)
def test_continue_offers_only_an_unfinished_event_of_today(player, is_over, hours, is_offered):
    session = hot_seat(player, gathered(2))
    session.change(played_out if is_over else next_round)
    player.shell.writer.flush()
    then = time.time() - hours * 3600
    for path in player.shell.home.glob("events/hot-seat/*"):
        os.utime(path, (then, then))
    leave(player.shell)
    player.settle()
    player.until(lambda: player.top._shown.has_begun_ladder is not None)
    assert ("Continue" in player.words()) == is_offered


@pytest.mark.parametrize("players", [63, 64])
def test_a_full_rooms_boards_fit_on_a_projector(launch, players):
    player = launch((1280, 800), reduced_motion=True)
    organise(player, next_round(gathered(players, rules="pocket")))
    boards = [player.top.form.find(f"board {number + 1}") for number in range(players // 2)]
    assert all(player.top._scroll.rect.contains(board.rect) for board in boards)
