"""Joining an event and playing its games, at the window."""

from functools import reduce

import pytest

from game.event.event import Event
from game.link import messages
from game.link.discovery import AnnouncedGame
from game.link.seals import sealed
from game.screens.lan.joining import JoinGame
from game.screens.play.screen import PlayScreen
from tests.events import enter_guests
from tests.lan import LOOPBACK
from tests.lan_event import send


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def join(player, club):
    player.shell.open(dialog := JoinGame(player.shell, club.organiser.invites[0]))
    dialog.join()  # as `cwb join` does
    player.shell.refresh()
    player.see("Type your name")
    player.type("Bob")
    player.press("return")


def begin(player, club):
    """Gives Ann's seat. She has White."""
    join(player, club)
    player.see("You are in")
    club.pair((1, 2))
    club.ready()
    player.see("Black against Ann")
    player.press("return")
    player.until(lambda: isinstance(player.top, PlayScreen))
    return club.game("Ann", 1).first_peer


def test_an_event_is_picked_from_the_list(player, open_club):
    club = open_club(title="Friday")
    player.open("Join a LAN game")
    game = AnnouncedGame("a", (LOOPBACK,), 1, name="Ann", rules="standard", side="black")
    player.top._finder.games = game, club.organiser._announcement()
    player.until(lambda: player.top._list.items)
    player.press("return")
    player.see("Type the code on the organiser's screen")
    player.type(club.organiser.code.lower())
    player.tab_to("name")
    player.type("Bob")
    player.press("return")
    player.see("You are in")
    assert [each.name for each in club.event.players] == ["Bob"]


def test_a_full_event_says_so(player, open_club):
    club = open_club()
    club.change(lambda event: reduce(Event.joined, map(str, range(64)), event))
    join(player, club)
    player.see("This event is full: it has room for 64 players.")


def test_continue_returns_to_a_game_that_keeps_to_the_events_terms(player, launch, open_club):
    club = open_club("Ann", chat=False, aids=False)
    ann = begin(player, club)
    send(ann, "move", "e2e4")
    player.until(lambda: player.moves == "e2e4")
    player.shell.close_background()
    player.shell.close_from(1)
    player.shell.writer.flush()

    player = launch((640, 480), reduced_motion=True)
    player.see("Continue")
    player.choose("Continue")
    player.see("Linked with Ann")
    assert player.moves == "e2e4"
    assert player.selection.policy.unaided
    assert not player.top.form.find("chat")
    player.press("escape")
    assert "Offer a draw" in player.words()
    assert not any(words in player.words() for words in ("take back", "watchers", "export"))
    player.press("escape")
    club.change(lambda event: event.decided(1, "1-0"))
    player.see("The organiser gave the result.")
    player.see("The organiser has the result: Ann won.")
    assert "Rematch" not in player.words()


def test_a_game_that_has_begun_keeps_its_aids(player, open_club):
    club = open_club("Ann")
    begin(player, club)
    club.change(lambda event: event.allowing("aids", False))
    player.press("escape")
    player.choose("Back to the event")
    player.until(lambda: not player.screen.session.event.plan.aids)
    player.choose("ready 2")  # Return to your game
    player.until(lambda: isinstance(player.top, PlayScreen))
    assert not player.selection.policy.unaided


def test_a_player_who_is_still_at_the_last_game_is_told_of_the_next(player, open_club):
    club = open_club("Ann", format="swiss")
    begin(player, club)
    player.see("Linked with Ann")
    assert "Rated" not in player.words()  # Ann is a guest
    club.change(lambda event: event.decided(1, "-/+"))
    player.see("The organiser has the result: Bob won by forfeit.")
    assert "Main menu" not in player.words()
    club.pair((2, 1))
    player.see("Next game: White against Ann.")
    player.press("escape")
    player.see("Next game: White against Ann.")


def test_a_guests_result_card_does_not_show_the_profiles_record(player, open_club):
    club = open_club("Ann")
    join(player, club)
    player.see("You are in")
    player.choose("Share this computer")
    enter_guests(player, "Cy")
    player.until(lambda: len(club.event.players) == 3)
    club.pair((1, 3))
    club.ready()
    player.see("Black against Ann")
    player.choose("ready 3")
    player.see("Linked with Ann")
    club.change(lambda event: event.decided(1, "0-1"))
    player.see("The organiser has the result: Cy won.")
    assert "Your record" not in player.words()


@pytest.mark.parametrize("answer", ["Back to the event", "Claim it too"])
def test_a_claim_on_a_player_who_was_there_waits_for_their_answer(player, open_club, answer):
    club = open_club("Ann")
    ann = begin(player, club)
    player.until(lambda: ann.link.delivered)
    claim = messages.LogEvent("host", 1, "claim", 0, ann.link.agreed.digest, "win")
    ann._soon(lambda: ann._submit(sealed(claim, ann.seat.seal_key)))
    player.see("Ann claimed this game")
    player.until(lambda: club.event.pairing(1).reports and player.top.overlay)
    assert [*club.event.pairing(1).reports] == ["white"]
    player.choose(answer)
    player.until(lambda: not club.event.pairing(1).is_live)
    pairing = club.event.pairing(1)
    expected = (None, True) if answer == "Claim it too" else ("1-0", False)
    assert (pairing.result, pairing.is_disputed) == expected
