"""A frame's cost beside a stalled peer, what stalled watchers cost the players, and how soon a
move shows on the other screen.
"""

import tempfile
import time
from pathlib import Path

import numpy as np

from game.app import FRAMES_A_SECOND
from game.link.audience import MOST_WATCHERS
from game.link.link_thread import Timings
from game.modes.lan import LanGame
from game.screens.play.screen import play
from tests.benchmarks import report
from tests.benchmarks.frames import FRAME, morph_frames
from tests.lan import Proxy, Table
from tests.player import Player
from tests.screens.playing import MIDDLEGAME
from tests.waiting import until


def latency(table, player, mover):
    """For each move, the seconds until the other screen has it, and those of the frame."""
    side, samples = table.settled().side(mover), []
    for number in range(80):
        game = (agreed := table.settled()).game
        if game.outcome():
            break
        player.settle()
        move = str((moves := game.legal_moves())[number * 7 % len(moves)])
        if game.turn != side:
            table.play(move)
            continue
        start = time.perf_counter()
        table.peers[mover].send("move", move, agreed)
        while len(player.game.moves) == len(game.moves):
            time.sleep(0.0005)
            arrived = time.perf_counter()
            player.app.frame(0)
        samples.append((arrived - start, time.perf_counter() - arrived))
    return np.array(samples)


def delay_beside_stalled_watchers(folder):
    """The guest's median wait for a move of the host's, against that with no watcher."""
    timings, waits = Timings(timeout=600), ([], [])
    with (
        Table(Path(folder, "alone"), timings=timings) as alone,
        Table(Path(folder, "watched"), timings=timings, watchers=True) as watched,
    ):
        jam = Proxy(watched.host.seat.port)
        for number in range(MOST_WATCHERS):
            watched.watch(f"watcher {number}", port=jam.port)
        jam.open.clear()
        for table in (alone, watched):
            table.call()
        for number in range(200):
            for table, samples in zip((alone, watched), waits, strict=True):
                agreed = table.settled()
                if not (moves := agreed.game.legal_moves()):
                    continue
                move = str(moves[number * 7 % len(moves)])
                if agreed.game.turn == "black":
                    table.play(move)
                    continue
                start = time.perf_counter()
                table.host.send("move", move, agreed)
                until(lambda t=table, a=agreed: t.guest.link.agreed.events > a.events, every=1e-4)
                samples.append(time.perf_counter() - start)
        jam.close()
    without, beside = map(np.median, waits)
    print(f"a move's way to the guest, median: {without * 1000:.1f} ms with no watcher")
    print(f"  beside {MOST_WATCHERS} stalled watchers: {beside / without:.2f} times that")


def main():
    player = Player((1280, 800), theme="dark")
    with tempfile.TemporaryDirectory() as folder:
        delay_beside_stalled_watchers(folder)
        with Table(Path(folder, "stalled"), timings=Timings(timeout=600)) as table:
            table.call()
            table.play(MIDDLEGAME)
            table.proxy.open.clear()
            local, stalled = [], []
            for _ in range(5):
                local.append(morph_frames(player.start(MIDDLEGAME)))
                play(player.shell, mode := LanGame(player.shell, table.guest))
                mode.close = lambda: None  # the link is needed again
                player.screen.boards.flipped = False
                stalled.append(morph_frames(player))
            ratio = np.min(stalled, axis=0).mean() / np.min(local, axis=0).mean()
            report("frame with a stalled peer / in a local game", ratio, at_most=1.05)
        for mover, watcher in (("host", "guest"), ("guest", "host")):
            with Table(Path(folder, mover), timings=Timings()) as table:
                table.call()
                until(lambda: table.host.link.status == "up")
                play(player.shell, LanGame(player.shell, table.peers[watcher]))
                link, drawing = latency(table, player, mover).T
                print(
                    f"{mover} to {watcher}: median {np.median(link) * 1000:.1f} ms in the link, "
                    f"{np.median(drawing) * 1000:.1f} ms in the frame that shows it"
                )
                frames = np.median(link + drawing) / FRAME
                print(f"  in frames of 1/{FRAMES_A_SECOND} s, median: {frames:.2f}")


if __name__ == "__main__":
    main()
