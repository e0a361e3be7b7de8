"""As `event`, but with real links on loopback, unannounced. It needs two idle cores.

The organiser's window is one process, and the players' links are in others.
"""

import subprocess
import sys
import time
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.event import compare, megabytes
from tests.benchmarks.event_players import MOVE_SECONDS, PLAYERS
from tests.events import gathered, organise
from tests.player import Player
from tests.waiting import until

FIGURES = (
    "median frame ms",
    "longest frame ms",
    "frames' CPU ms a second",
    "all CPU ms a second",
    "MB more than with nobody",
)
PATIENCE = 90  # seconds, for everyone to join and for every game to begin
FRAME, WARMING, MEASURED = 1 / 60, 8, 16


def start_players(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.event_players", *map(str, arguments)]
    return subprocess.Popen(command)


def frames(player, seconds):
    """The CPU time of each, at 60 a second."""
    times, end = [], time.monotonic() + seconds
    while (now := time.monotonic()) < end:
        began = time.thread_time()
        player.app.frame(FRAME)
        times.append(time.thread_time() - began)
        time.sleep(max(0, now + FRAME - time.monotonic()))
    return times


def plies(session):
    return [len(each.game.moves) for each in session.live_games().values()]


def organiser(count):
    player = Player((1920, 1080), theme="dark")
    link = organise(player, gathered(0, format="swiss", clock=(1800, 0)))
    folder = TemporaryDirectory(dir="/dev/shm")  # in a real room each player has their own disk
    before, way_in = megabytes(), (link.port, link.code, folder.name)
    crowd = [start_players(first, *way_in) for first in range(0, count, PLAYERS)]
    try:
        session, idle = player.screen.session, partial(frames, player, 0.5)
        until(lambda: len(link.view.ready) == count, meanwhile=idle, seconds=PATIENCE)
        player.choose("onward")
        until(
            lambda: sum(map(bool, plies(session))) == count // 2, meanwhile=idle, seconds=PATIENCE
        )
        frames(player, WARMING)
        earlier, began = sum(plies(session)), time.process_time()
        times = frames(player, MEASURED)
        load = (time.process_time() - began) / MEASURED
        made, due = sum(plies(session)) - earlier, count // 2 * MEASURED // MOVE_SECONDS
        if made < 0.9 * due:
            sys.exit(f"The machine is too busy to measure: {made} of {due} moves were made.")
        drawing = 1000 * sum(times) / MEASURED
        print(1000 * median(times), 1000 * max(times), drawing, 1000 * load, megabytes() - before)
    finally:
        for process in crowd:
            process.kill()
            process.wait()
        folder.cleanup()


if __name__ == "__main__":
    if sys.argv[1:]:
        organiser(int(sys.argv[1]))
    else:
        compare("event_links", FIGURES)
