"""Real programs in network namespaces, with real discovery."""

import signal
import time

import pytest

from tests.lan_program import CODE, WATCH_CODE
from tests.machines import Program, Room, check_out_release, play
from tests.waiting import until


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return check_out_release("0.2.0", tmp_path_factory.mktemp("release"))


def linked(*programs):
    for each in programs:
        each.wait_for(status="up")


def test_a_class_with_virtual_adapters_a_watcher_and_a_host_that_moves(room):
    machines = room.machine("a", "10.9.0.1/24"), room.machine("b", "10.9.0.2/24")
    for machine in machines:
        machine.add_virtual_adapter("vbox", "192.168.56.1/24")
        machine.add_virtual_adapter("docker", "172.17.0.1/16")
    here, there = machines
    here.add_virtual_adapter("other", "10.9.1.2/32")  # it looks nearer than it is
    there.add_virtual_adapter("other", "10.9.1.3/24")
    here.ip("route add default via 10.9.0.254")
    host, guest, watcher = here.run(), there.run(), there.run()
    assert host.host(watch_code=WATCH_CODE)[0].startswith("cwb://10.9.0.1:")
    game = guest.found(name="Host", clock="300+3", side="black", watchable=True)
    assert game["hosts"][:2] == ["10.9.1.2", "10.9.0.1"]
    assert not {"192.168.56.1", "172.17.0.1"} & set(game["hosts"])
    guest.join_found()
    linked(host, guest)
    play(host, guest, "e2e4")
    game = watcher.found(seated=True, guest="Guest")
    assert CODE not in str(game)
    assert WATCH_CODE not in str(game)
    watcher.watch_found()
    guest.wait_for(watchers=1)

    here.ip("address flush dev wire", "address add 10.9.0.77/24 dev wire")
    here.ip("route add default via 10.9.0.254")
    here.ip("link delete other")
    until(lambda: host.invites()[0].startswith("cwb://10.9.0.77:"), every=0.05)
    play(host, guest, "e7e5 g1f3", watcher)


def test_an_event_bound_to_one_address_whose_host_and_organiser_move(room):
    machines = [room.machine(letter, f"10.9.0.{n}/24") for n, letter in enumerate("abc", 1)]
    organiser, ann, bob = (each.run(arguments=["--event"]) for each in machines)
    code = organiser.organise("10.9.0.1")
    for name, player in {"Ann": ann, "Bob": bob}.items():
        assert code not in str(player.found(name="Friday", is_event=True))
        player.enter_found(code, name)
        player.wait_for(status="up")
        player.ready()
    organiser.pair([1, 2])
    ann.wait_for(listens="10.9.0.2")
    bob.wait_for(moves="")
    play(ann, bob, "f2f3")

    machines[1].move_to("10.9.0.22/24")
    ann.wait_for(listens="10.9.0.22")
    play(ann, bob, "e7e5")

    organiser.kill()
    play(ann, bob, "g2g4 d8h4")
    machines[0].move_to("10.9.0.11/24")
    organiser = machines[0].run(folder=organiser.folder, arguments=["--event"])
    organiser.organise_again("10.9.0.11")
    for each in (organiser, ann, bob):
        each.wait_for(results=["0-1"])


def test_ipv6_alone_then_a_freeze_then_two_claims(room):
    here, there = room.machine("a", "fe80::a/64"), room.machine("b", "fe80::b/64")
    there.add_virtual_adapter("other", "fe80::99/64 nodad")
    host, guest = here.run(), there.run()
    assert host.host(bind="fe80::a")[0].startswith("cwb://[fe80::a]:")
    guest.found(hosts=["fe80::a"])
    guest.join_found()
    linked(host, guest)
    play(host, guest, "e2e4")

    guest.process.send_signal(signal.SIGSTOP)
    stopped = host.wait_for(status="down", running=None, left=False)["times"]
    time.sleep(0.5)
    here.plug("down")
    guest.process.send_signal(signal.SIGCONT)
    woken = guest.wait_for(status="down")
    assert woken["times"] == pytest.approx(stopped, abs=0.5)  # it was frozen for two seconds
    here.plug("up")
    linked(host, guest)
    play(host, guest, "e7e5")

    here.plug("down")
    for each in (host, guest):
        each.wait_for(may_claim=True)
        each.send("claim", "win")
    guest.wait_for(outcome=["black", "abandoned"], disputed=False)
    here.plug("up")
    host.wait_for(outcome=["white", "abandoned"], disputed=True, moves="e2e4 e7e5")
    guest.wait_for(outcome=["black", "abandoned"], disputed=True, moves="e2e4 e7e5")


def test_no_network_at_first_and_a_new_invite_without_discovery(room):
    here, there = room.machine("a"), room.machine("b", "10.9.0.2/24", "fd00::2/64")
    here.add_virtual_adapter("docker", "172.17.0.1/16", running=False)
    host, guest = here.run(), there.run()
    host.host(announce=False)
    assert host.network_problem() == "This computer is not on a network."
    here.add_virtual_adapter("vbox", "192.168.56.1/24")
    until(lambda: "virtual network only" in host.network_problem(), every=0.05)
    here.ip("address add 10.9.0.1/24 dev wire")
    until(lambda: not host.network_problem(), every=0.05)
    guest.join(host.invites()[0])
    linked(host, guest)

    here.ip("address flush dev wire", "address add fd00::1/64 dev wire nodad")
    until(lambda: "[fd00::1]" in host.invites()[0], every=0.05)
    guest.wait_for(status="down", left=False)
    assert guest.games() == []
    guest.redirect(host.invites()[0])
    play(host, guest, "e2e4 e7e5")
    guest.leave()
    host.wait_for(status="down", left=True)
    guest.resume()
    play(host, guest, "g1f3")


def test_the_first_release_is_turned_away_as_a_guest_and_takes_no_seat(tmp_path):
    first = check_out_release("0.1.0", tmp_path)
    with Program(tmp_path / "old", first) as old, Program(tmp_path / "new") as host:
        old.join(*host.host("127.0.0.1", announce=False))
        assert "Update" in old.wait_for(status="failed")["problem"]
        assert host.state()["status"] == "waiting"


def test_the_first_release_is_not_played_as_a_host_until_it_is_updated(tmp_path):
    first = check_out_release("0.1.0", tmp_path)
    with Program(tmp_path / "guest") as guest:
        with Program(tmp_path / "host", first) as old:
            guest.join(*old.host("127.0.0.1", announce=False))
            assert "Update" in guest.wait_for(status="failed")["problem"]
            guest.leave()
            old.leave()
        with Program(tmp_path / "host") as updated:
            updated.resume()
            guest.join(*updated.invites())
            linked(updated, guest)
            play(updated, guest, "e2e4 e7e5")


def test_a_match_against_the_release_both_ways(tmp_path, release):
    with Program(tmp_path / "old", release) as old, Program(tmp_path / "new") as new:
        play_a_match(old, new, host=old, guest=new)
        play_a_match(old, new, host=new, guest=old)


def play_a_match(old, new, *, host, guest):
    guest.join(*host.host("127.0.0.1", announce=False, watch_code=WATCH_CODE))
    linked(host, guest)
    play(host, guest, "e2e4 e7e5")
    for leaver, stayer in ((new, old), (old, new)):
        leaver.leave()
        stayer.wait_for(status="down", left=True, may_claim=True)
        leaver.resume()
        linked(host, guest)
    play(host, guest, "shift")
    guest.send("resign")
    for each in (host, guest):
        each.wait_for(outcome=["white", "resignation"])
        each.send("offer", "rematch")
    for each in (host, guest):
        each.wait_for(round=1, moves="", status="up")
    for each in (host, guest):
        each.leave()
