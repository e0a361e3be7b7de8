"""An event's limits, and what a member who knows the code cannot do."""

import asyncio
import os
import random
import secrets
import socket
from itertools import combinations, islice

import pytest
from msgspec.structs import replace

from game.event.event import FULL
from game.link import messages
from game.link.admission import FREE_GUESSES, Admission
from game.link.agreed_state import AgreedState
from game.link.channel import MAX_FRAME, Channel, KeyExchange
from game.link.dialer import PROBLEMS, RefusedError, greet
from game.link.event import protocol
from game.link.event.identity import Identity
from game.link.event.organiser import BARRED
from game.link.event.reception import FREE_MESSAGES
from game.link.messages import Logged
from game.link.seals import digests, sealed
from tests.lan import LOOPBACK
from tests.lan_event import FOOLS_MATE, QUICK, heard, member, needs_addresses, play, send
from tests.waiting import until

WRONG = "ACDE3467"


async def knock(port, secret, source=LOOPBACK, **kind):
    """Why a caller with that secret is refused, or "" if it is not."""
    connection = socket.create_connection((LOOPBACK, port), source_address=(source, 0))
    reader = asyncio.StreamReader()
    loop, protocol = asyncio.get_running_loop(), asyncio.StreamReaderProtocol(reader)
    transport, _ = await loop.create_connection(lambda: protocol, sock=connection)
    channel = Channel(reader, asyncio.StreamWriter(transport, protocol, reader, loop), 10)
    join = messages.Join(secrets.token_hex(16), "", 0, messages.REVISION)
    try:
        await greet(
            channel, KeyExchange("guest", secret, **{"returning": False} | kind), lambda: join
        )
    except RefusedError as refusal:
        return refusal.why
    finally:
        channel.close()
    return ""


def test_wrong_codes_hold_up_only_newcomers_at_that_address(open_club):
    club = open_club("Ann")
    port, code = club.organiser.port, club.organiser.code
    assert club.join("Eve", WRONG).view.problem == PROBLEMS["code"]
    assert not (club.folder / "Eve").exists()
    for _ in range(FREE_GUESSES - 1):
        assert asyncio.run(knock(port, WRONG)) == "code"
    assert asyncio.run(knock(port, code)) == "throttled"
    club.stop("Ann")
    ann = club.reopen("Ann")
    until(lambda: ann.view.status == "up")
    try:
        assert asyncio.run(knock(port, code, "127.0.0.2")) == ""
    except OSError:
        pytest.skip("this system has only one loopback address")


@needs_addresses
def test_nobody_new_joins_from_a_removed_players_computer_until_the_organiser_allows_it(open_club):
    club = open_club()
    club.proxy.source = "127.0.0.2"
    eve = club.join("Eve")
    eve.enter("Sister")
    until(lambda: len(eve.view.players) == 2)
    club.change(lambda event: event.removed(1))
    eve.enter("Eve again")
    assert until(lambda: eve.notices)[0] == BARRED

    club.stop_organiser()
    club.proxy.source = "127.0.0.3"  # the bar follows the computer, and outlasts a restart
    club.reopen_organiser()
    until(lambda: eve.view.status == "up" and 2 in club.organiser.view.connected)
    assert club.join("Another window").view.problem == BARRED
    club.proxy.source = "127.0.0.2"
    assert club.join("Ann").view.status == "up"

    club.organiser.lift_bars()
    until(lambda: not club.organiser.view.has_barred)
    eve.enter("Eve")
    until(lambda: len(club.event.players) == 4)
    assert [each.name for each in club.event.active] == ["Sister", "Ann", "Eve"]


def test_the_organisers_own_computer_is_never_barred(open_club):
    club = open_club("Ann")
    club.change(lambda event: event.removed(1))
    assert club.join("Bob").view.status == "up"


@pytest.mark.parametrize("relays", [False, True])
def test_a_member_cannot_pose_as_the_organiser(open_club, relays):
    """It knows the code, and shows either a key of its own or the organiser's own proof."""
    club, got = open_club(), []
    organiser, own = club.organiser, Identity(os.urandom(32))
    own.code = organiser.code

    async def pose(reader, writer):
        channel = Channel(reader, writer, 10)
        assert await Admission(own, "standard").pair(channel, "")
        channel.send(messages.Welcome(messages.Terms("standard", "", "white", None), "", 0))
        async with member(organiser) as real:
            channel.send(real.proof if relays else own.proof(channel))
        got.append(await reader.read())
        channel.close()

    async def scene():
        async with await asyncio.start_server(pose, LOOPBACK, 0) as server:
            port = server.sockets[0].getsockname()[1]
            ann = await asyncio.to_thread(club.join, "Ann", port=port)
            await asyncio.to_thread(until, lambda: got)
            return ann

    assert asyncio.run(scene()).view.problem == PROBLEMS["impostor"]
    assert got == [b""]  # no token, and no name


@pytest.mark.parametrize(
    "message",
    [
        protocol.Account(1, 1, 0),
        protocol.Account(1, 3, 0),
        protocol.Withdraw(1, True),
        protocol.Notice("Hello"),
        b"x" * (MAX_FRAME + 1),
    ],
    ids=["as another", "another's game", "withdraws another", "as the organiser", "oversized"],
)
def test_a_member_who_acts_for_another_is_dropped(open_club, message):
    club = open_club("Ann", "Bob", format="swiss")
    host, guest = club.begin()

    async def rogue():
        async with member(club.organiser, secrets.token_hex(16)) as channel:
            channel.send(protocol.Presence(frozenset({1, 2, 3}), 1, (LOOPBACK,), 9))
            until(lambda: club.organiser.view.ready == {3})
            (channel.send_frame if isinstance(message, bytes) else channel.send)(message)
            assert await heard(channel, protocol.Seating) is None

    asyncio.run(asyncio.wait_for(rogue(), 9))
    assert club.event.player(1).is_in
    assert not club.event.pairing(1).reports
    play(host, guest, "e2e4")
    until(lambda: (seen := club.organiser.boards()[1].agreed) and seen.game.moves)


def test_the_rooms_code_opens_no_game(open_club):
    club = open_club("Ann", "Bob")
    host, _ = club.begin()
    for kind in ({}, {"returning": True}, {"watching": True}):
        assert asyncio.run(knock(host.seat.port, club.organiser.code, **kind)) == "code"


def test_chat_that_is_off_stays_off_for_a_program_that_ignores_that(open_club):
    host, guest = open_club("Ann", "Bob", chat=False).begin()
    guest._soon(lambda: guest._submit(messages.LogEvent("guest", 1, "chat", 0, "", "Psst")))
    until(lambda: guest.notices)
    assert not host.seat.log


def as_guest(host, kind, key="0" * 32):
    agreed = host.link.agreed
    return sealed(messages.LogEvent("guest", 99, kind, 0, agreed.digest), key)


async def report(club, name, player, log):
    """With that player's own token, as a program that has been tampered with would."""
    token = club.windows[name]._ticket.entries[0].token
    async with member(club.organiser, token) as channel:
        channel.send(protocol.Presence(pairing=1))  # it admits to having heard nothing
        channel.send(protocol.Account(1, player, len(log)))
        for index, event in enumerate(log):
            channel.send(Logged(index, event, ""))
        until(lambda: "white" in (it := club.event.pairing(1)).reports or it.result)


def caught_up(club, host):
    """The referee, once the guest has told it of the host's last event."""
    referee, last = club.organiser._referee, dict(digests(host.seat.log))["host"]
    until(lambda: referee.boards[1].heard.get("guest") == last)
    return referee


def test_a_host_cannot_resign_for_its_guest(open_club):
    club = open_club("Ann", "Bob", timings=QUICK._replace(claim_without_clock=0))
    host, guest = club.begin()
    play(host, guest, "e2e4")
    club.stop("Bob")
    forged = as_guest(host, "resign", host.seat.seal_key)
    host._soon(lambda: host._submit(forged))
    until(lambda: (seen := club.organiser.boards()[1].agreed) and seen.game.outcome())
    until(lambda: club.event.pairing(1).reports)
    club.join("Cy")  # time enough for the organiser to count it, if it would
    assert club.event.pairing(1).result is None


def test_a_host_cannot_show_the_organiser_a_mate_that_it_missed(open_club):
    club = open_club("Ann", "Bob")
    host, guest = club.begin()
    play(host, guest, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6")
    log, before = list(host.seat.log), host.link.agreed
    play(host, guest, "a2a3")
    send(guest, "move", "f6h5")
    until(lambda: len(host.seat.log) == 8)
    mate = sealed(
        messages.LogEvent("host", 4, "move", 0, before.digest, "h5f7"), host.seat.seal_key
    )
    referee = caught_up(club, host)
    club.stop("Ann")
    asyncio.run(report(club, "Ann", 1, [*log, mate]))
    assert club.event.pairing(1).result is None
    assert not referee.tables[1].proven


def test_a_host_cannot_accept_a_draw_that_it_declined_long_ago(open_club):
    club = open_club("Ann", "Bob")
    host, guest = club.begin()
    send(guest, "offer", "draw")
    until(lambda: host.link.agreed.offer)
    play(host, guest, "f2f3 e7e5 g2g4")
    send(host, "offer", "draw")
    until(lambda: guest.link.agreed.offer)
    old_offer, *_, new_offer = host.seat.log
    referee = caught_up(club, host)
    club.stop("Ann")
    asyncio.run(report(club, "Ann", 1, [old_offer, new_offer]))
    assert club.event.pairing(1).reports["white"].winner is None
    assert not referee.tables[1].proven


def test_logs_that_differ_go_to_the_organiser_who_decides(open_club):
    club = open_club("Ann", "Bob")
    host, guest = club.begin()
    club.stop_organiser()
    play(host, guest, "f2f3")
    lie = [*host.seat.log, as_guest(host, "resign")]
    play(host, guest, FOOLS_MATE.removeprefix("f2f3"))
    club.stop("Ann")
    club.reopen_organiser()
    until(lambda: club.event.pairing(1).reports)
    asyncio.run(report(club, "Ann", 1, lie))
    disputed = until(lambda: (it := club.event.pairing(1)).is_disputed and it)
    assert {side: (log.winner, len(log.moves)) for side, log in disputed.reports.items()} == {
        "white": ("white", 1),
        "black": ("black", 4),
    }
    club.change(lambda event: event.decided(1, "0-1"))
    until(lambda: club.windows["Bob"].view.event.pairing(1).result == "0-1")


def test_a_log_longer_than_a_frame_arrives_whole(open_club):
    club = open_club("Ann", "Bob")
    host, _ = club.begin()
    club.stop("Ann")
    agreed, log = AgreedState.begin(host.seat.terms), []
    while len(log) < 300:
        game = agreed.game
        going_on = (m for m in game.position.legal_moves() if not game.play(m).outcome())
        role, move = (
            "guest" if len(log) % 2 else "host",
            random.Random(len(log)).choice([*islice(going_on, 4)]),
        )
        log.append(messages.LogEvent(role, len(log) + 1, "move", 0, agreed.digest, str(move)))
        agreed = agreed.after(log[-1])
    log.append(messages.LogEvent("host", 999, "resign", 0, ""))
    assert len(messages.encode(log)) > 2 * MAX_FRAME
    asyncio.run(report(club, "Ann", 1, log))
    assert len(club.event.pairing(1).reports["white"].moves) == 300


def test_64_players_get_the_standings_and_the_65th_is_refused(open_club):
    club = open_club("Ann")
    ann = club.windows["Ann"]
    for _ in range(63):
        ann.enter(secrets.token_hex(12))
    until(lambda: len(ann.view.players) == 64)
    assert club.join("Late").view.problem == FULL

    def played_out(event):
        for pair in combinations(range(1, 65), 2):
            event = event.with_pairing(pair, 1)
            event = replace(
                event, pairings=(*event.pairings[:-1], replace(event.pairings[-1], result="1-0"))
            )
        return replace(event, round=63)

    club.change(played_out)
    assert len(club.organiser.packed) > MAX_FRAME
    until(lambda: ann.view.event == club.event)


@pytest.mark.parametrize("log", [0, 5000], ids=["messages", "a long log"])
def test_a_member_who_floods_has_to_wait_even_after_calling_again_and_nobody_else_does(
    open_club, log
):
    organiser = open_club(timings=QUICK._replace(heartbeat=4000)).organiser  # so none is regained
    entry = protocol.Enter("a" * 32, "Rogue", "")

    async def flood():
        async with member(organiser, entry.token) as channel:
            channel.send(protocol.Account(1, 1, log))
            for index in range(log):
                channel.send(Logged(index, messages.LogEvent("host", 1, "resign", 0, ""), ""))
            for _ in range(FREE_MESSAGES):
                channel.send(entry)
            for _ in range(FREE_MESSAGES - log // 50 - 3):
                assert await heard(channel, protocol.Entered)
            async with member(organiser, "b" * 32):
                assert len(organiser.view.event.players) == 2
        async with member(organiser) as channel:
            channel.send(entry)
            assert await heard(channel, protocol.Entered) is None

    asyncio.run(flood())


def test_callers_who_never_enter_cannot_crowd_the_room(open_club):
    club = open_club("Ann")
    idlers = [socket.create_connection((LOOPBACK, club.organiser.port), 10) for _ in range(40)]
    assert idlers[0].recv(1) == b""
    assert club.join("Bob").view.status == "up"
    for each in idlers:
        each.close()


def test_a_name_stays_one_line_of_text(open_club):
    club = open_club("Ann")

    async def rogue():
        async with member(club.organiser) as channel:
            channel.send(protocol.Enter("a" * 32, ' =A1\n[Result "1-0"]\x1b', "../x"))
            await heard(channel, protocol.Entered)

    asyncio.run(rogue())
    players = until(lambda: club.windows["Ann"].view.event.players[1:])
    assert players[0].name.startswith('=A1 [Result "1-0"]')
    assert players[0].name.isprintable()
