"""The organiser's frame time and memory, with 8 to 64 players on loopback (Linux).

For each size the organiser's window is one process, and the players' links are in others. In
each game a random move is made every four seconds, and the clocks run. Half
the boards are curved. Nothing is announced.
"""

import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import report
from tests.benchmarks.event_players import MOVE_SECONDS, PLAYERS
from tests.events import gathered, organise
from tests.player import Player
from tests.waiting import until

SIZES = (8, 16, 32, 64)
FIGURES = (
    "median frame ms",
    "longest frame ms",
    "frames' CPU ms a second",
    "all CPU ms a second",
    "MB more than with nobody",
)
PATIENCE = 90  # seconds, for everyone to join and for every game to begin
FRAME, WARMING, MEASURED = 1 / 60, 8, 16


def run(name, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{name}", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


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
    crowd = [run("event_players", first, *way_in) for first in range(0, count, PLAYERS)]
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


def main():
    figures = {}
    for count in SIZES:
        printed = (process := run("event", count)).communicate()[0]
        if process.returncode:
            sys.exit(process.returncode)
        line = printed.splitlines()[-1]
        figures[count] = dict(zip(FIGURES, map(float, line.split()), strict=True))
        about = ", ".join(f"{name} {value:.2f}" for name, value in figures[count].items())
        print(f"{count} players: {about}", flush=True)
    for count in SIZES[1:]:
        for name in FIGURES:
            growth = figures[count][name] / figures[SIZES[0]][name]
            report(f"{name}, {count} players against 8", growth, at_most=count // SIZES[0])


if __name__ == "__main__":
    organiser(int(sys.argv[1])) if sys.argv[1:] else main()
