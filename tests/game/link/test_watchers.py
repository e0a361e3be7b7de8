import asyncio
import socket

import pytest

from game.link.audience import MOST_WATCHERS
from game.link.messages import Beat, LogEvent, Propose
from tests.lan import CODE, WATCH_CODE, Table, answer, connected
from tests.waiting import until


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path, clock=(300, 0), watchers=True) as table:
        yield table


def test_a_watcher_sees_the_game_and_its_clocks_but_not_the_chat(table):
    early = table.watch("early")
    table.call()
    table.play("e4 e5")
    table.do("guest", "chat", "between us")
    late = table.watch("late")
    agreed = table.play("shift")
    for watcher in (early, late):
        link = until(lambda w=watcher: w.link.agreed.game == agreed.game and w.link)
        assert link.names == {"host": "Host", "guest": "Guest"}
        assert (link.running, link.times["white"]) == ("black", agreed.times[-1]["white"])
        assert link.agreed.chat == (("guest", ""),)
    until(lambda: table.host.link.watchers == table.guest.link.watchers == 2)
    table.stop("early")
    until(lambda: table.host.link.watchers == table.guest.link.watchers == 1)
    table.stop("guest")
    until(lambda: (late.link.absent, late.link.left, late.link.running) == ("guest", True, None))
    table.restart("host")
    table.restart("guest")
    table.play("Qz9")
    until(lambda: len(late.link.agreed.game.moves) == 4)


def test_neither_code_opens_the_other_door(table):
    assert table.call("stranger", WATCH_CODE).link.problem.startswith("Wrong code")
    assert table.watch(code=CODE).link.problem.startswith("Wrong code")
    assert (table.host.link.status, table.host.seat.token) == ("waiting", "")


@pytest.mark.parametrize(("kind", "text"), [("move", "e7e5"), ("chat", "play Nf6")])
def test_a_watcher_that_proposes_is_dropped(table, kind, text):
    async def meddle():
        async with connected(table.host.seat.port, paired=True, watching=True) as channel:
            channel.send(Propose(LogEvent("guest", 9, kind, 0, digest, text, 300)))
            while await answer(channel):
                pass

    table.call()
    digest = table.play("e4").digest
    asyncio.run(meddle())
    assert len(table.host.seat.log) == 1


def test_sixteen_may_watch_until_the_host_sends_them_away(table):
    watchers = [table.watch(f"watcher {number}") for number in range(MOST_WATCHERS)]
    assert table.host.link.watchers == 16
    assert "all the watchers" in table.watch().link.problem
    assert table.call().link.status == "up"
    table.host.allow_watchers(False)
    until(lambda: all("does not allow" in each.link.problem for each in watchers))
    table.host.allow_watchers(True)
    until(lambda: table.host.watch_invite)
    assert table.watch().link.problem.startswith("Wrong code")


def test_a_watcher_that_reads_nothing_holds_nobody_up(servers, table):
    async def stall():
        """It awaits nothing once it is let in, and so reads nothing."""
        async with connected(table.host.seat.port, paired=True, watching=True) as channel:
            (server,) = servers
            transport = server.transports[-1]
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
            server.loop.call_soon_threadsafe(transport.write, bytes(1 << 20))
            backlog = until(transport.get_write_buffer_size)
            lively = table.watch()
            channel.send(Beat("", 0))
            table.play("e4 e5 Nf3 Nc6")
            until(lambda: len(lively.link.agreed.game.moves) == 4)
            assert table.host.link.watchers == 2
            assert 1 << 16 < transport.get_write_buffer_size() < backlog + 1000

    table.call()
    asyncio.run(stall())
