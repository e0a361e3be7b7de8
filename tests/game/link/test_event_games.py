"""An event's games on loopback, among honest players."""

import time

import pytest

from game.errors import UserError
from game.event import arena
from game.event.exports import as_pgn
from game.link.event.organiser import CLOSED, Organiser
from tests.lan import LOOPBACK
from tests.lan_event import FOOLS_MATE, QUICK, SCHOLARS_MATE, moves_of, play, send
from tests.waiting import until


def outcome(peer):
    ended = until(lambda: peer.link.agreed.game.outcome())
    return ended.winner, ended.reason


def claim(peer):
    until(lambda: peer.link.status == "down")
    until(lambda: peer.link.agreed.claims, meanwhile=lambda: send(peer, "claim", "win"), every=0.05)


def test_a_game_starts_when_both_are_ready_and_its_result_comes_back(open_club):
    club = open_club("Ann", "Bob", clock=(300, 2))
    ann, bob = club.windows.values()
    club.pair((1, 2))
    club.ready("Ann")
    until(lambda: bob.view.ready == club.organiser.view.ready == {1})
    assert club.organiser.view.connected == {1, 2}
    assert not club.event.pairing(1).has_begun
    club.ready("Bob")
    host, guest = club.peers(1, "Ann", "Bob")
    play(host, guest, "f2f3")
    board = until(lambda: (it := club.organiser.boards()[1]).running == "black" and it)
    assert len(board.agreed.game.moves) == 1
    assert board.times["white"] > 200
    play(host, guest, FOOLS_MATE.removeprefix("f2f3"))
    assert club.result() == "0-1"
    assert club.event.pairing(1).log.moves == tuple(FOOLS_MATE.split())
    until(lambda: ann.view.event.pairing(1).result == "0-1")

    club.change(lambda event: event.with_pairing((2, 1), 2))
    until(lambda: len(bob.view.event.pairings) == 2)
    assert not club.event.pairing(2).has_begun  # being ready was for one game
    club.ready()
    play(*club.peers(2, "Bob", "Ann"), SCHOLARS_MATE)
    assert club.result(2) == "1-0"


def test_the_games_keep_to_the_organisers_address_and_silence(open_club):
    host, _ = open_club("Ann", "Bob").begin()
    assert (host.seat.address, host.seat.announce) == (LOOPBACK, False)


def test_the_link_refuses_chat_a_take_back_and_a_rematch(open_club):
    host, guest = open_club("Ann", "Bob", chat=False).begin()
    play(host, guest, "e2e4 e7e5")
    send(guest, "chat", "Psst")
    send(guest, "offer", "take-back")
    send(guest, "resign")
    send(guest, "offer", "rematch")
    until(lambda: len(guest.notices) == 3)
    assert list(guest.notices) == [
        "The organiser has turned the chat off.",
        "A game in an event has no take-back.",
        "A game in an event has no rematch.",
    ]
    assert outcome(host) == ("white", "resignation")
    assert [each.kind for each in host.seat.log] == ["move", "move", "resign"]


def test_the_organiser_never_gets_the_chat(open_club):
    club = open_club("Ann", "Bob")
    host, guest = club.begin()
    send(guest, "chat", "Good luck")
    until(lambda: host.link.agreed.chat == (("guest", "Good luck"),))
    watcher = until(lambda: club.organiser.watcher(1))
    until(lambda: watcher.log)
    assert watcher.log[0].text == ""
    send(host, "offer", "draw")
    send(guest, "offer", "draw")
    assert club.result() == "1/2-1/2"


def test_two_players_at_the_organisers_window_play_each_other_and_then_others(open_club):
    club = open_club("Ann", "Bob")
    own = club.open("own", club.organiser.participant(club.folder))
    own.enter("Cy", "profile-c")
    own.enter("Di")
    until(lambda: own.view.players == {3: "profile-c", 4: ""})
    club.pair((3, 4))
    club.ready("own")
    play(*club.peers(1, "own", "own"), FOOLS_MATE)
    assert own.view.game.players == (3, 4)
    assert club.result() == "0-1"

    club.pair((1, 3), (4, 2))
    club.ready("own")
    until(lambda: club.organiser.view.ready == {3, 4})
    club.ready("Ann")
    host, _ = club.peers(2, "Ann", "own")
    club.ready("Bob")
    own.set_ready(4, True)
    until(lambda: club.organiser.view.ready == {2, 4})
    assert not club.event.pairing(3).has_begun  # one window plays one game at a time
    send(host, "resign")
    send(club.peers(3, "own", "Bob")[0], "resign")
    assert (club.result(2), club.result(3)) == ("0-1", "0-1")


def test_results_outlast_the_organiser_and_a_loser_who_has_gone_home(open_club):
    club = open_club("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    club.pair((1, 2), (3, 4), (5, 6))
    club.ready()
    first, second = club.peers(1, "Ann", "Bob"), club.peers(2, "Cy", "Di")
    third = club.peers(3, "Ed", "Flo")
    club.stop_organiser()
    play(*first, FOOLS_MATE)
    play(*second, SCHOLARS_MATE)
    play(*third, "e2e4")
    club.stop("Di")
    club.timings = club.timings._replace(claim_without_clock=1)
    club.reopen_organiser()
    assert (club.result(1), club.result(2)) == ("0-1", "1-0")
    until(lambda: (seen := club.organiser.boards()[3].agreed) and len(seen.game.moves) == 1)
    assert club.event.pairing(3).result is None


@pytest.mark.parametrize("name", ["Ann", "Bob"])
def test_a_player_comes_back_to_the_same_game_with_no_code_and_no_organiser(open_club, name):
    club = open_club("Ann", "Bob")
    play(*club.begin(), "f2f3 e7e5")
    club.stop_organiser()
    club.stop(name)
    club.reopen(name)
    host, guest = club.peers(1, "Ann", "Bob")
    assert moves_of(host) == moves_of(guest) == ["f2f3", "e7e5"]
    play(host, guest, "g2g4 d8h4")
    club.reopen_organiser()
    assert club.result() == "0-1"


def test_the_guest_and_the_organiser_follow_a_host_to_another_port(open_club):
    club = open_club("Ann", "Bob")
    host, guest = club.begin()
    play(host, guest, "f2f3")
    club.stop("Ann")
    host.seat.port = club.organiser.port  # which is taken
    host.seat.save(next((club.folder / "Ann").glob("tickets/*/")))
    club.reopen("Ann")
    play(*club.peers(1, "Ann", "Bob"), "e7e5")
    until(lambda: len(club.organiser.boards()[1].agreed.game.moves) == 2)


def test_giving_the_code_again_returns_to_the_same_place_in_one_window(open_club):
    club = open_club("Ann", "Bob")
    with pytest.raises(UserError, match="open in another window"):
        club.join("Bob")
    with pytest.raises(UserError, match="open in another window"):
        Organiser.reopen(club.path)
    club.stop("Bob")
    assert list(club.join("Bob").view.players) == [2]
    assert len(club.event.players) == 2


def test_a_claim_counts_once_the_organiser_has_lost_the_opponent_too(open_club):
    club = open_club("Ann", "Bob", timings=QUICK._replace(claim_without_clock=0.3))
    host, guest = club.begin()
    play(host, guest, "e2e4")
    club.stop("Ann")
    claim(guest)
    assert club.result() == "0-1"
    club.reopen("Ann")
    assert outcome(club.game("Ann", 1).first_peer)[0] == "black"


def test_the_first_to_come_back_after_the_whole_network_was_down_does_not_win_by_that(open_club):
    club = open_club("Ann", "Bob", timings=QUICK._replace(claim_without_clock=1))
    host, _ = club.begin()
    club.proxy.is_broken = True
    club.proxy.cut()
    club.stop("Bob")
    claim(host)
    club.proxy.is_broken, mended_at = False, time.monotonic()
    assert club.result() == "1-0"
    assert time.monotonic() - mended_at >= 1  # in which Bob could have sent his own claim


def test_a_resignation_counts_though_the_winner_has_claimed_too(open_club):
    club = open_club()
    club.timings = QUICK._replace(claim_without_clock=0)  # for the players alone
    club.join("Ann"), club.join("Bob")
    host, guest = club.begin()
    play(host, guest, "e2e4")
    club.stop("Bob")
    claim(host)
    until(lambda: club.event.pairing(1).reports)
    club.stop("Ann")
    club.reopen("Bob")
    send(club.game("Bob", 1).first_peer, "resign")
    until(lambda: not club.event.pairing(1).is_live)
    assert club.event.pairing(1).result == "1-0"


def test_a_game_that_the_organiser_ends_keeps_its_moves(open_club):
    club = open_club("Ann", "Bob")
    play(*club.begin(), "e2e4 e7e5")
    club.change(lambda event: event.decided(1, "1/2-1/2"))
    until(lambda: club.event.pairing(1).log)
    assert "1. e4 e5" in as_pgn(club.event)
    assert club.result() == "1/2-1/2"


def test_removing_a_player_ends_the_game_on_both_screens(open_club):
    club = open_club("Ann", "Bob")
    host, guest = club.begin()
    club.change(lambda event: event.removed(1))
    assert outcome(host) == outcome(guest) == ("black", "adjudication")
    ann = club.windows["Ann"]
    ann.withdraw(1, False)
    assert until(lambda: list(ann.notices)) == ["The organiser has removed you from this event."]
    club.organiser.set_open(False)
    until(lambda: not club.organiser.view.is_open)
    assert club.join("Ann again").view.problem == CLOSED
    assert not list((club.folder / "Ann again").glob("tickets/*.json"))


def test_a_removed_player_cannot_come_back_by_sharing_the_computer(open_club):
    club = open_club("Ann")
    ann = club.windows["Ann"]
    ann.enter("Bob", "profile-b")
    until(lambda: 2 in ann.view.players)
    club.change(lambda event: event.removed(2))
    ann.enter("Bob", "profile-b")
    ann.enter("Cy")
    until(lambda: len(club.event.players) > 2)
    assert club.event.player(3).name == "Cy"
    assert list(ann.notices) == ["Bob has already entered this event."]


def test_a_player_withdraws_and_returns_and_an_arena_pairs_by_itself(open_club):
    club = open_club("Ann", "Bob", format="arena")
    bob = club.windows["Bob"]
    bob.withdraw(2, True)
    until(lambda: bob.view.event.player(2).status == "withdrawn")
    club.join("Cy").withdraw(3, True)
    bob.withdraw(2, False)
    until(lambda: [each.id for each in club.event.active] == [1, 2])
    club.change(lambda event: arena.opened(event, time.time()))
    club.ready("Ann", "Bob")
    send(club.peers(1, "Ann", "Bob")[1], "resign")
    until(lambda: len(bob.view.event.pairings) == 2)
    assert bob.view.event.ends_at == pytest.approx(club.event.ends_at, abs=30)
