"""Seeded games through cuts, splits, delays and restarts. `CWB_LAN_GAMES=200` is the full run."""

import os
import random
import time

import pytest

from game.link.seat import load_seat
from rules.catalogue import RULE_SETS
from tests.lan import Table
from tests.waiting import until

GAMES = int(os.environ.get("CWB_LAN_GAMES", "8"))
PLIES = 30


def act(table, rng):
    name = rng.choice(["host", "guest"])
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


@pytest.mark.parametrize("seed", range(GAMES))
def test_both_end_with_the_same_record_and_nothing_acknowledged_is_lost(tmp_path, seed):
    rng = random.Random(seed)
    rules, clock = list(RULE_SETS)[seed % len(RULE_SETS)], rng.choice([None, (600, 2)])
    with Table(tmp_path, rules, clock=clock, seed=seed) as table:
        until(lambda: table.call().link.status == "up")
        restarts, acknowledged = sorted(rng.sample(range(PLIES), 3)), []
        deadline = time.monotonic() + 60
        while (moves := sum(each.kind == "move" for each in table.host.seat.log)) < PLIES:
            assert time.monotonic() < deadline
            act(table, rng)
            time.sleep(rng.random() / 200)
            acknowledged += [list(peer.seat.log) for peer in (table.host, table.guest)]
            if restarts and moves >= restarts[0]:
                restarts.pop(0)
                table.restart(rng.choice(["host", "guest"]))
        table.settled()
        table.do("host", "chat", "the end")
        until(lambda: table.settled().chat[-1] == ("host", "the end"))
        assert table.proxy.cuts
    host, guest = (load_seat(next(tmp_path.glob(f"{name}/*.json"))) for name in ("host", "guest"))
    assert host.log == guest.log
    assert all(log == host.log[: len(log)] for log in acknowledged)
