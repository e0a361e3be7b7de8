"""An opponent who leaves or drops, and what the one who stayed may do."""

import time

import pytest

from rules import Outcome
from tests.lan import IMPATIENT, Table
from tests.waiting import until

ROLES = [("host", "guest"), ("guest", "host")]
SIDES = {"host": "white", "guest": "black"}


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path, clock=(300, 0), timings=IMPATIENT) as table:
        table.call()
        table.play("e4 e5")
        yield table


def game_of(peer):
    game = peer.link.agreed.game
    return " ".join(map(str, game.moves)), game.outcome()


@pytest.mark.parametrize(("clock", "wait"), [((300, 0), 60), (None, 180)])
def test_a_claim_has_to_wait(tmp_path, clock, wait):
    with Table(tmp_path, clock=clock) as table:
        table.call()
        table.play("e4")
        assert table.host.link.claim_at is None
        table.break_link()
        assert not table.host.link.left
        assert table.host.link.claim_at - time.monotonic() == pytest.approx(wait, abs=5)
        table.do("host", "claim", "win")
        assert list(table.host.notices) == ["The game cannot be claimed now."]


@pytest.mark.parametrize(("stayer", "leaver"), ROLES)
def test_the_one_who_stayed_wins_and_the_one_who_left_cannot_claim(table, stayer, leaver):
    table.stop(leaver)
    until(lambda: table.peers[stayer].link.status == "down")
    assert table.peers[stayer].link.left
    table.restart(stayer)  # the right to claim outlasts that
    table.do(stayer, "claim", "win")
    table.stop(stayer)
    table.restart(leaver)
    assert table.peers[leaver].link.claim_at is None
    table.restart(stayer)
    assert table.settled().game.outcome() == Outcome(SIDES[stayer], "abandoned")
    assert table.peers[leaver].link.claim_at is None
    assert table.settled().score(stayer) == 1


def test_crossing_claims_leave_each_copy_whole_through_a_restart_and_a_rematch(table):
    table.play("Nf3")
    table.break_link()
    table.do("guest", "move", "Nc6")
    table.do("guest", "claim", "draw")
    table.do("host", "claim", "win")
    until(lambda: table.guest.link.agreed.claims)
    copies = game_of(table.host), game_of(table.guest)
    assert copies == (
        ("e2e4 e7e5 g1f3", Outcome("white", "abandoned")),
        ("e2e4 e7e5 g1f3 b8c6", Outcome(None, "abandoned")),
    )
    table.mend_link()
    assert table.settled().is_disputed
    for name in SIDES:
        table.restart(name)
    assert (game_of(table.host), game_of(table.guest)) == copies
    for name in SIDES:
        table.settled()
        table.do(name, "offer", "rematch")
    agreed = table.play("d4")
    assert (agreed.score("host"), agreed.score("guest")) == (0, 0)
    assert len(table.guest.link.agreed.finished[0].game.moves) == 4


@pytest.mark.parametrize(("claimant", "patient"), ROLES)
def test_one_who_kept_waiting_can_answer_a_claim(table, claimant, patient):
    table.break_link()
    table.do(claimant, "claim", "win")
    table.mend_link()
    assert table.settled().game.outcome().winner == SIDES[claimant]
    table.do(patient, "claim", "win")
    assert table.settled().is_disputed
    assert {name: game_of(table.peers[name])[1].winner for name in SIDES} == SIDES


def test_a_move_made_meanwhile_is_kept_in_a_claimed_game(table):
    table.break_link()
    table.do("host", "move", "Nf3")
    table.do("guest", "claim", "draw")
    table.mend_link()
    table.settled()
    assert game_of(table.guest) == ("e2e4 e7e5 g1f3", Outcome(None, "abandoned"))


def test_a_game_that_had_ended_cannot_be_claimed(table):
    table.break_link()
    table.do("host", "resign")
    table.do("guest", "claim", "draw")
    table.mend_link()
    assert table.settled().game.outcome() == Outcome("black", "resignation")
    assert "does not count" in until(lambda: table.guest.notices)[0]
