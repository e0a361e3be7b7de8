"""The seats in tests/data were written by the version that each is named after."""

import json

import pytest

from game.errors import UserError
from game.link.guest import Guest
from game.link.host import Host
from game.link.seat import load_seat
from tests.lan import BRISK
from tests.vectors import ROOT
from tests.waiting import until

SEATS = ROOT / "tests" / "data" / "seats"


@pytest.mark.parametrize("name", ["host-1", "guest-1", "host-2", "guest-2"])
def test_a_seat_opens_whole(tmp_path, name):
    (seat := load_seat(SEATS / f"{name}.json")).save(tmp_path)
    saved = json.loads((tmp_path / f"{seat.id}.json").read_text())
    stored = json.loads((SEATS / f"{name}.json").read_text())
    stored.pop("opponent_revision", None)  # every opponent now speaks the one revision
    assert saved == saved | stored | {"version": 2}


@pytest.mark.parametrize(("version", "plies"), [(1, [4, 4]), (2, [3, 4])])
def test_a_saved_match_goes_on(tmp_path, version, plies):
    """In each, the guest has moved while the link was down. In the second, both then claimed."""
    hosts, guests = (load_seat(SEATS / f"{role}-{version}.json") for role in ("host", "guest"))
    hosts.port = 0
    host = Host(hosts, tmp_path, BRISK)
    guests.port = hosts.port
    peers = host, Guest(guests, tmp_path, BRISK)
    for peer in peers:
        peer.start()
    until(lambda: all(peer.link.delivered for peer in peers))
    assert [len(peer.link.agreed.game.moves) for peer in peers] == plies
    for peer in peers:
        peer.close()
        peer.wait_closed()


def test_a_seat_from_a_later_version_is_refused(tmp_path):
    later = json.loads((SEATS / "host-2.json").read_text()) | {"version": 3}
    (path := tmp_path / "seat.json").write_text(json.dumps(later))
    with pytest.raises(UserError, match="later version"):
        load_seat(path)
