"""Seeded games through cuts, splits and delays, with restarts, claims, a watcher and a host that
moves. `CWB_LAN_GAMES=200` is the full run.
"""

import os
import random
import time
from contextlib import closing

import pytest

from game.link.invite import Endpoint
from game.link.seat import load_seat
from rules.catalogue import RULE_SETS
from tests.lan import IMPATIENT, LOOPBACK, Proxy, Table
from tests.waiting import until

GAMES = int(os.environ.get("CWB_LAN_GAMES", "3"))
PLIES = 30
PLAYERS = ("host", "guest")


def act(table, rng):
    name = rng.choice(PLAYERS)
    peer = table.peers[name]
    agreed, roll = peer.link.agreed, rng.random()
    if agreed.offer and agreed.offer.by != name:
        peer.send("accept" if roll < 0.3 else "decline", agreed.offer.what, agreed)
    elif agreed.game.outcome():
        peer.send("offer", "rematch", agreed)
    elif agreed.game.turn == agreed.side(name):
        peer.send("move", str(rng.choice(agreed.game.legal_moves())), agreed)
    elif roll < 0.03:
        peer.send(*rng.choice([("chat", "hm"), ("offer", "take-back"), ("offer", "draw")]), agreed)


def restart(table, rng):
    table.restart(rng.choice(PLAYERS))


def move_the_host(table, rng):
    """The old address goes dead, and the guest is given the new one."""
    old, table.proxy = table.proxy, Proxy(table.host.seat.port, rng.random())
    table.proxy.cuts = old.cuts
    old.close()
    table.guest.redirect(Endpoint(LOOPBACK, table.proxy.port))
    until(lambda: table.guest.seat.port == table.proxy.port)  # it is kept only once it has worked
    table.settled()


def claim(table, rng):
    """By one player or both. Where both do, each copy must stay as it was claimed."""
    table.break_link()
    for _ in range(3):
        act(table, rng)
    for name in rng.choice([PLAYERS, PLAYERS, PLAYERS[:1], PLAYERS[1:]]):
        table.do(name, "claim", rng.choice(["win", "draw"]))
    claimed = [shown_in_full(table.peers[name]) for name in PLAYERS]
    table.mend_link()
    table.settled()
    for name, before in zip(PLAYERS, claimed, strict=True):
        now = table.peers[name].link.agreed
        now = (*now.finished, now)[before.round]
        assert len(now.claims) < 2 or now.game == before.game


def shown_in_full(peer):
    """Its state, once all that it has been asked to do is done. It does things in order."""
    peer.send("chat", "so far", peer.link.agreed)
    until(lambda: (peer.seat.role, "so far") in peer.link.agreed.chat)
    return peer.link.agreed


@pytest.mark.parametrize("seed", range(GAMES))
def test_all_end_with_the_same_record_and_nothing_acknowledged_is_lost(tmp_path, seed):
    rng = random.Random(seed)
    rules, clock = list(RULE_SETS)[seed % len(RULE_SETS)], rng.choice([None, (600, 2)])
    with (
        Table(tmp_path, rules, clock=clock, timings=IMPATIENT, watchers=True, seed=seed) as table,
        closing(Proxy(table.host.seat.port, rng.random())) as watchers_way,
    ):
        until(lambda: table.call().link.status == "up")

        def add_a_watcher(*_):
            until(lambda: table.watch(port=watchers_way.port).link.agreed)

        mishaps = [restart, restart, restart, move_the_host, claim, add_a_watcher]
        rng.shuffle(mishaps)
        due, acknowledged = sorted(rng.sample(range(PLIES), len(mishaps))), []
        deadline = time.monotonic() + 60
        while (moves := sum(each.kind == "move" for each in table.host.seat.log)) < PLIES or due:
            assert time.monotonic() < deadline
            act(table, rng)
            time.sleep(rng.random() / 200)
            acknowledged += [list(peer.seat.log) for peer in (table.host, table.guest)]
            if due and moves >= due[0]:
                due.pop(0)
                mishaps.pop()(table, rng)
                watchers_way.target = table.host.seat.port
        table.settled()
        table.do("host", "chat", "the end")
        until(lambda: table.settled().chat[-1] == ("host", "the end"))
        watcher, agreed = table.peers["watcher"], table.settled()
        until(lambda: watcher.link.agreed.events == agreed.events)
        assert watcher.link.agreed.game.moves == agreed.game.moves
        assert watcher.link.agreed.score("host") == agreed.score("host")
        assert table.proxy.cuts
    host, guest = (load_seat(next(tmp_path.glob(f"{name}/*.json"))) for name in PLAYERS)
    assert host.log == guest.log
    assert all(log == host.log[: len(log)] for log in acknowledged)
