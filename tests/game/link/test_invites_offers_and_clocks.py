import time
from types import SimpleNamespace

import pytest

from game.errors import UserError
from game.link.invite import ALPHABET, WATCH, Invite, new_code, new_watch_code
from game.link.link_thread import Timings
from game.match import clock
from rules import Outcome
from tests.lan import Table
from tests.waiting import until


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        table.call()
        table.play("e4 e5")
        yield table


def send_at_once(table, hosts, guests):
    table.proxy.open.clear()
    table.do("host", *hosts)
    table.do("guest", *guests)
    table.proxy.open.set()
    return table.settled()


@pytest.mark.parametrize(
    "typed",
    [
        "cwb://10.0.0.2:8787/ACD346",
        " CWB://10.0.0.2/acd-346\r\n",
        "\ufeff<cwb://10.0.0.2:8787/ac d3 46/>",
        "10.0.0.2/ACD\u2013346.",
    ],
)
def test_an_invite_as_people_type_it(typed):
    assert Invite.parse(typed) == ("10.0.0.2", 8787, "ACD346")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("cwb://[::1]:8787/ACD346", "[::1]:8787"),
        (" CWB://[FD00:0:0::0A]/acd-346\r\n", "[fd00::a]:8787"),
        ("fd00::a/ACD346", "[fd00::a]:8787"),
        ("cwb://[fe80::1%eth0]:9/ACD346", "[fe80::1]:9"),
        ("cwb://[fe80::1%25Ethernet_2]:9/ACD346", "[fe80::1]:9"),
    ],
)
def test_an_ipv6_invite(typed, written):
    assert str(Invite.parse(typed)) == f"cwb://{written}/ACD346"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ACD346", "An invite is like"),
        ("10.0.0.2:99999/ACD346", "An address is like"),
        ("[fd00::1::2]:8787/ACD346", "An address is like"),
        ("[fd00::1:8787/ACD346", "An address is like"),
        ("10.0.0.2/ACD34", "this has 5"),
        ("10.0.0.2/ACD340", "never has '0'"),
    ],
)
def test_a_bad_invite_names_the_cause(typed, cause):
    with pytest.raises(UserError, match=cause):
        Invite.parse(typed)


def test_a_code_has_no_look_alikes():
    assert not set(ALPHABET) & set("0OQ1IL2Z5S8BUV")
    assert Invite.of("host", code := new_code()).code == code


def test_only_a_watchers_code_begins_with_w():
    assert {new_code()[0] for _ in range(1000)} == set(ALPHABET) - {WATCH}
    assert Invite.of("host", new_watch_code()).code[0] == WATCH


def test_crossing_draw_offers_make_a_draw(table):
    agreed = send_at_once(table, ("offer", "draw"), ("offer", "draw"))
    assert agreed.game.outcome() == Outcome(None, "agreement")


def test_of_two_different_offers_the_hosts_stands(table):
    assert send_at_once(table, ("offer", "draw"), ("offer", "take-back")).offer == ("draw", "host")


def test_of_crossing_resignations_one_counts(table):
    assert send_at_once(table, ("resign",), ("resign",)).game.outcome().winner == "black"


def test_an_acceptance_that_crosses_a_move_takes_nothing_back(table):
    table.do("host", "offer", "take-back")
    table.settled()
    assert len(send_at_once(table, ("move", "Nf3"), ("accept", "take-back")).game.moves) == 3


@pytest.mark.parametrize(("asker", "other", "left"), [("host", "guest", 0), ("guest", "host", 1)])
def test_a_take_back_returns_to_the_askers_turn(table, asker, other, left):
    table.do(asker, "offer", "take-back")
    table.settled()
    table.do(other, "accept", "take-back")
    assert len(table.settled().game.moves) == left


def test_accepting_twice_on_a_slow_link_counts_once(table):
    table.do("host", "offer", "draw")
    table.settled()
    table.proxy.open.clear()
    for kind, text in (("accept", "draw"), ("accept", "draw"), ("chat", "done")):
        table.guest.send(kind, text, table.guest.link.agreed)
    until(lambda: table.guest.link.agreed.chat)
    table.proxy.open.set()
    assert table.settled().game.outcome()
    assert not table.guest.notices


def test_a_rematch_needs_both_and_swaps_colours(table):
    table.do("host", "resign")
    table.do("host", "offer", "rematch")
    assert table.settled().round == 0
    table.do("guest", "offer", "rematch")
    agreed = table.settled()
    assert (agreed.side("guest"), agreed.game.moves) == ("white", ())


def test_moves_made_in_a_gap_arrive_even_after_both_restart(table):
    for mover, absent, move in (("host", "guest", "Nf3"), ("guest", "host", "Nc6")):
        table.stop(absent)
        table.do(mover, "move", move)
        table.restart(mover)
        table.restart(absent)
        table.settled()
    assert " ".join(map(str, table.settled().game.moves)) == "e2e4 e7e5 g1f3 b8c6"


def test_silence_shows_as_a_link_that_is_down(tmp_path):
    with Table(tmp_path, timings=Timings(0.05, 1, 0.01)) as table:
        table.call()
        table.settled()
        table.proxy.open.clear()
        until(lambda: table.host.link.status == table.guest.link.status == "down")
        table.proxy.open.set()
        assert table.play("e4").game.turn == "black"


def test_the_network_is_on_nobodys_clock(tmp_path, monkeypatch):
    with Table(tmp_path, clock=(100, 0), timings=Timings(60, 60, 0.01)) as table:
        table.call()
        table.settled()
        table.proxy.open.clear()
        table.do("host", "move", "e4")
        until(lambda: table.host.link.running == "black")
        later = SimpleNamespace(
            monotonic=lambda: time.monotonic() + 30
        )  # the move's time on the way
        monkeypatch.setattr(clock, "time", later)
        released = time.monotonic()
        table.proxy.open.set()
        agreed = table.play("e5")
        assert 0 < 100 - agreed.times[-1]["black"] < time.monotonic() - released
        assert table.host.link.times["black"] == table.guest.link.times["black"]


def test_clocks_stop_while_the_link_is_down_and_survive_a_restart(tmp_path):
    with Table(tmp_path, clock=(100, 0)) as table:
        table.call()
        table.settled()
        table.stop("guest")
        until(lambda: table.host.link.status == "down")
        before = table.host.link
        table.restart("host")
        assert before.running is table.host.link.running is None
        assert table.host.link.times["white"] == before.times["white"] < 100


@pytest.mark.parametrize("clock_sleeps_too", [False, True])
def test_a_sleep_longer_than_the_time_left_costs_nothing(tmp_path, monkeypatch, clock_sleeps_too):
    asleep = SimpleNamespace(seconds=0)
    fake = SimpleNamespace(
        monotonic=lambda: time.monotonic() + asleep.seconds * (not clock_sleeps_too),
        time=lambda: time.time() + asleep.seconds,
    )
    monkeypatch.setattr(clock, "time", fake)
    monkeypatch.setattr("game.link.peer.time", fake)
    with Table(tmp_path, clock=(100, 0), timings=Timings(60, 90, 0.01)) as table:
        table.call()
        table.settled()
        table.proxy.is_broken = True
        table.proxy.open.clear()
        asleep.seconds = 3600
        until(lambda: table.host.link.status == table.guest.link.status == "down")
        assert not table.host.link.agreed.game.outcome()
        assert table.host.link.times == pytest.approx(table.guest.link.times, abs=2)
        assert table.host.link.times["white"] > 95
        assert table.host.link.claim_at is None  # it was the one away


def test_a_flag_falls_on_both_screens(tmp_path):
    with Table(tmp_path, clock=(0.2, 0)) as table:
        table.call()
        assert until(lambda: table.settled().game.outcome()) == Outcome("black", "timeout")
        assert table.guest.link.times["white"] == 0


def test_resigning_leaves_the_clocks_as_they_stood(tmp_path):
    with Table(tmp_path, clock=(100, 0)) as table:
        table.call()
        table.settled()
        table.do("host", "resign")
        assert table.host.link.times["white"] < 100
