"""The files in tests/data/events are of version 1: Ann and Bob are two plies into a game."""

import shutil

import pytest

from game.errors import UserError
from game.link.event.organiser import Organiser, saved_events
from game.link.event.participant import Participant, saved_tickets
from tests.lan_event import QUICK, moves_of, play
from tests.vectors import ROOT
from tests.waiting import until


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "tests" / "data" / "events", tmp_path / "events")


def test_a_saved_event_goes_on(folder):
    ((path, _),) = saved_events(folder, pytest.fail)
    organiser = Organiser.reopen(path, port=0, timings=QUICK)
    where, tickets = [organiser.invites[0].endpoint], saved_tickets(folder, pytest.fail)
    windows = [Participant.reopen(path, where, QUICK) for path, _ in tickets]
    try:
        for each in (organiser, *windows):
            each.start()
        until(lambda: all(each.view.game for each in windows))
        peers = windows[0].view.game.peers | windows[1].view.game.peers
        assert moves_of(peers["guest"]) == ["f2f3", "e7e5"]
        play(peers["host"], peers["guest"], "g2g4 d8h4")
        assert until(lambda: organiser.view.event.pairing(1).result) == "0-1"
    finally:
        for each in (organiser, *windows):
            each.close()
            each.finish()


def test_a_damaged_event_is_kept_and_its_spare_has_the_same_code(open_club):
    club = open_club("Ann")
    code = club.organiser.code
    club.stop_organiser()
    club.path.write_text("{")
    club.reopen_organiser()
    assert "Its spare copy is used" in club.organiser.notices[0]
    assert (club.organiser.code, club.event.player(1).name) == (code, "Ann")
    assert club.path.with_suffix(".damaged-1.json").read_text() == "{"


@pytest.mark.parametrize(
    ("name", "damage"),
    [("Ann", lambda text: text[:200]), ("Bob", lambda text: text.replace("f2f3", "f2f5"))],
    ids=["the host's is cut short", "the guest's has an illegal move"],
)
def test_a_damaged_seat_is_kept_and_the_game_goes_on_from_its_spare(open_club, name, damage):
    club = open_club("Ann", "Bob")
    play(*club.begin(), "f2f3 e7e5")
    club.stop(name)
    (path,) = (club.folder / name).glob("tickets/*/*.json")
    path.write_text(text := damage(path.read_text()))
    window = club.reopen(name)
    play(*club.peers(1, "Ann", "Bob"), "g2g4 d8h4")
    assert club.result() == "0-1"
    assert "Its spare copy is used" in window.notices[0]
    assert path.with_suffix(".damaged-1.json").read_text() == text


def test_an_event_from_a_later_version_is_refused(folder):
    (path,) = folder.glob("*.json")
    path.write_text(path.read_text().replace('"version":1', '"version":2'))
    with pytest.raises(UserError, match="later version"):
        Organiser.reopen(path)


def test_a_full_disk_is_told_once_and_the_event_is_saved_when_there_is_room(open_club, disk):
    club = open_club()
    disk.full = True
    club.change(lambda event: event.joined("Ann"))
    club.change(lambda event: event.joined("Bob"))
    assert list(club.organiser.notices) == ["Could not save the event: No space left on device."]
    disk.full = False
    until(lambda: len(saved_events(club.path.parent, pytest.fail)[0][1].players) == 2)
