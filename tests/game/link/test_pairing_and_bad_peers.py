"""Who is let in, and what a peer that breaks the protocol can do."""

import asyncio
import os
import random
import socket
import stat
import time
from contextlib import ExitStack

import msgspec
import pytest

from game.link import admission
from game.link.channel import MAX_FRAME, RULE_VERSIONS, KeyExchange
from game.link.guest import Guest
from game.link.invite import Endpoint
from game.link.messages import (
    PROTOCOL,
    REVISION,
    Beat,
    Checked,
    Hello,
    Join,
    LinkError,
    LogEvent,
    Logged,
    Propose,
    Refusal,
    Rejected,
    decode,
    encode,
)
from game.link.seat import load_seat
from tests.lan import CODE, LOOPBACK, WATCH_CODE, Table, answer, connected
from tests.waiting import until

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture
def table(tmp_path, caplog):
    with Table(tmp_path) as table:
        yield table
    assert not caplog.get_records("call")  # asyncio logs what a connection's handler raises


def test_no_secret_and_no_word_crosses_in_the_clear(table):
    table.call()
    table.play("e4 e5")
    table.do("guest", "chat", "good luck")
    assert table.settled().chat == (("guest", "good luck"),)
    for secret in (CODE, table.guest.seat.token, "e2e4", "good luck", "Guest"):
        assert secret.encode() not in table.proxy.seen


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_only_the_user_can_read_a_seat(table):
    table.call()
    table.settled()
    modes = [stat.S_IMODE(path.stat().st_mode) for path in table.folder.glob("*/*.json")]
    assert modes == [0o600, 0o600]


def test_wrong_codes_are_named_and_then_throttled_for_a_while(table):
    for _ in range(admission.FREE_GUESSES):
        assert table.call("stranger", "XXXXXX").link.problem.startswith("Wrong code")
    for code in ("XXXXXX", "XXXXXX", "XXXXXX", CODE):  # these do not lengthen the wait
        assert table.call(code=code).link.problem.startswith("Too many wrong codes")
    assert table.host.link.status == "waiting"
    time.sleep(admission.GUESS_SECONDS)
    assert table.call().link.status == "up"


def test_the_code_alone_does_not_retake_a_seat_but_the_token_does(table):
    table.call()
    table.play("e4")
    table.stop("guest")
    assert "full" in table.call("stranger").link.problem
    for _ in range(8):
        table.call("stranger", "XXXXXX")
    table.restart("guest")
    assert len(table.play("e5").game.moves) == 2


def test_a_host_that_does_not_answer_is_named(table):
    table.proxy.close()
    assert table.call().link.problem.startswith("No answer from 127.0.0.1")


@pytest.mark.parametrize(
    "hello", [Hello(PROTOCOL + 1), Hello(PROTOCOL, RULE_VERSIONS | {"curvature": 99})]
)
def test_versions_are_agreed_first(table, hello):
    async def greet():
        async with connected(table.host.seat.port, paired=False) as channel:
            channel.send(hello)
            return await answer(channel)

    assert asyncio.run(greet()) == Refusal("version")


def test_the_guest_names_a_different_version(table, monkeypatch):
    monkeypatch.setattr("game.link.messages.PROTOCOL", PROTOCOL + 1)
    assert "different version" in table.call().link.problem


def test_idle_and_half_open_connections_do_not_lock_the_guest_out(table):
    with ExitStack() as idlers:
        for number in range(100):
            idler = socket.create_connection((LOOPBACK, table.host.seat.port))
            idlers.enter_context(idler).sendall(b"\0\0\0\x20{"[: number % 6])
        assert table.call().link.status == "up"
        assert len(table.play("e4 e5").game.moves) == 2


def test_the_host_listens_again_when_its_listener_is_closed(servers, table):
    table.call()
    table.play("e4")
    table.break_link()
    (server,) = servers

    def close_as_asyncio_does_on_windows():
        server.loop.remove_reader(server.socket)
        server.socket.close()

    server.loop.call_soon_threadsafe(close_as_asyncio_does_on_windows)
    until(lambda: server.socket.fileno() == -1)
    table.mend_link()
    assert len(table.play("e5").game.moves) == 2


def test_a_returning_guest_passes_over_another_game_to_reach_its_own(table, tmp_path):
    table.call()
    table.play("e4")
    table.stop("guest")
    with Table(tmp_path / "other") as other:
        seat, own = table.guest.seat, Endpoint(LOOPBACK, table.proxy.port)
        seat.port = other.host.seat.port
        table.start("guest", Guest(seat, tmp_path / "guest", table.timings, [own]))
        assert len(table.play("e5").game.moves) == 2
        assert seat.port == own.port


def test_an_earlier_call_that_arrives_late_does_not_unseat_the_guest(table):
    async def join_late():
        async with connected(table.host.seat.port, paired=False) as channel:
            exchange = KeyExchange("guest", token, returning=True)
            channel.send(exchange.hello)
            exchange.finish(channel, await channel.receive())
            table.restart("guest")
            table.settled()
            channel.send(Join(token, "Guest", 0, REVISION))
            return await answer(channel)

    token = table.call().seat.token
    assert asyncio.run(join_late()) is None
    assert len(table.play("e4 e5").game.moves) == 2


def test_a_second_window_takes_the_seat_over(table):
    first = table.call()
    seat = load_seat(table.folder / "guest" / f"{first.seat.id}.json")
    table.peers["first"] = first
    table.start("guest", Guest(seat, table.folder / "guest", table.timings))
    assert "Another window" in until(lambda: first.link.problem)
    assert first.link.claim_at is None
    assert len(table.play("e4 e5").game.moves) == 2


def test_a_claim_against_a_host_that_is_there_is_rejected(table):
    async def cheat():
        async with connected(table.host.seat.port, paired=True) as channel:
            channel.send(Beat("", 0))
            channel.send(proposal(table, kind="claim", text="win"))
            return await answer(channel)

    assert asyncio.run(cheat()) == Rejected(1)


def proposal(table, serial=1, **changes):
    event = LogEvent("guest", serial, "move", 0, table.host.link.agreed.digest, "e7e5")
    return Propose(msgspec.structs.replace(event, **changes))


@pytest.mark.parametrize(
    "changes",
    [
        {"text": "e7e4"},
        {"text": "d2d4"},
        {"seen": "an earlier position"},
        {"round": 1},
        {"left": 1000},
        {"kind": "flag"},
        {"kind": "claim", "text": "everything"},
        {"kind": "accept", "text": "draw"},
        {"kind": "offer", "text": "rematch"},
        {"kind": "offer", "text": "take-back"},
    ],
    ids=str,
)
def test_an_illegal_event_is_rejected_and_changes_nothing(table, changes):
    async def cheat():
        async with connected(table.host.seat.port, paired=True) as channel:
            table.do("host", "move", "e4")
            await answer(channel)
            channel.send(proposal(table, **changes))
            return await answer(channel)

    assert asyncio.run(cheat()) == Rejected(1)
    assert [event.text for event in table.host.seat.log] == ["e4"]
    assert table.host.link.names["guest"] == "Rogue"


def test_out_of_turn_repeated_and_forged_events_change_nothing(table):
    async def cheat():
        async with connected(table.host.seat.port, paired=True) as channel:
            channel.send(proposal(table, text="e2e4"))
            assert await answer(channel) == Rejected(1)
            for _ in range(2):
                channel.send(proposal(table, 2, kind="chat", text="a\0b\nc"))
            channel.send(proposal(table, 3, by="host", kind="resign"))
            assert isinstance(await answer(channel), Logged)
            assert await answer(channel) is None

    asyncio.run(cheat())
    assert len(table.host.seat.log) == 1
    assert table.host.link.agreed.chat == (("guest", "ab c"),)


@pytest.mark.parametrize("frame", ["replayed", "altered", "oversized"])
def test_a_bad_frame_drops_the_connection(table, frame):
    async def cheat():
        async with connected(table.host.seat.port, paired=True) as channel:
            sealed, send_frame = [], channel.send_frame
            channel.send_frame = sealed.append
            channel.send(Beat("", 0))
            channel.send(proposal(table, kind="resign"))
            send_frame(sealed[0])
            bad = {
                "replayed": sealed[0],
                "altered": sealed[1][:-1],
                "oversized": bytes(MAX_FRAME + 1),
            }
            send_frame(bad[frame])
            return await answer(channel)

    assert asyncio.run(cheat()) is None
    assert table.host.seat.log == []


def test_the_host_compares_positions(table):
    async def disagree():
        async with connected(table.host.seat.port, paired=True) as channel:
            table.do("host", "move", "e4")
            channel.send(Checked((await answer(channel)).index, "another position"))
            return await answer(channel)

    assert asyncio.run(disagree()) == Refusal("records")


@pytest.mark.parametrize(
    ("by", "kind", "text"), [("host", "move", "e2e5"), ("guest", "resign", "")]
)
def test_the_guest_checks_what_the_host_logs(table, by, kind, text):
    table.call()
    digest = table.settled().digest
    table.stop("guest")
    table.host.seat.log.append(LogEvent(by, 1, kind, 0, digest, text))
    table.restart("guest")
    until(lambda: table.proxy.seen.count(b"Hello") > 8)  # it has hung up on the host, and again
    assert table.guest.seat.log == []
    assert table.guest.link.status == "down"


def mutations(seed, number):
    rng, event = random.Random(seed), LogEvent("guest", 1, "move", 0, "seen", "e2e4", 1.5)
    hello = KeyExchange("guest", "XXXXXX", returning=True).hello
    samples = [encode(each) for each in (hello, Propose(event), Beat("", 1), Logged(0, event, ""))]
    junk = [b"", b"[" * 3000, b"-1", b"1e999", b"null", b'"', b"\\ud800", b"\xff", b"9" * 400, b"A"]
    for _ in range(number):
        data = rng.choice(samples)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(data) + 1)
            new = rng.choice([*junk, rng.randbytes(1), data[at : at + 9]])
            data = data[:at] + new + data[at + rng.choice([0, 1, 1, 5]) :]
        yield data


def test_the_reader_raises_only_its_own_error():
    refused = 0
    for data in mutations(1, 20_000):
        try:
            decode(data)
        except LinkError:
            refused += 1
    assert 10_000 < refused < 20_000


@pytest.mark.parametrize("paired", [False, True])
def test_fuzz_leaves_the_game_as_it_was(table, paired):
    async def fuzz():
        for data in mutations(2, 60 if paired else 300):
            async with connected(table.host.seat.port, paired=paired) as channel:
                channel.send(msgspec.Raw(data))
                channel.send_frame(b"")  # never valid, so the host hangs up in the end
                while await answer(channel):
                    pass

    asyncio.run(fuzz())
    assert table.host.seat.log == []
    assert paired or table.call().link.status == "up"


@pytest.mark.parametrize("watching", [False, True])
@pytest.mark.parametrize(
    ("terms", "is_refused"),
    [
        ({}, False),
        ({"rules": "collapse"}, False),
        ({"rules": "chess-two", "options": {"wrap": "true"}}, False),
        ({"options": {"holes": "d4"}}, True),
        ({"rules": "standard", "options": {"hill": "on"}}, True),
        ({"fen": "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1"}, True),
    ],
)
def test_revision_2_is_let_in_only_to_a_game_that_it_knows(tmp_path, terms, is_refused, watching):
    async def join():
        async with connected(table.host.seat.port, paired=False) as channel:
            code = WATCH_CODE if watching else CODE
            exchange = KeyExchange("guest", code, returning=False, watching=watching)
            channel.send(exchange.hello)
            exchange.finish(channel, await channel.receive())
            channel.send(Join("t" * 32, "Guest", 0, 2))
            return await answer(channel)

    with Table(tmp_path, watchers=True, **terms) as table:
        assert (asyncio.run(join()) == Refusal("version")) == is_refused
        assert bool(table.host.seat.token) == (not is_refused and not watching)
