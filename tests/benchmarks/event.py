"""The organiser's frame time and memory, with 8 to 64 players on loopback (Linux).

For each size the organiser's window is one process, and all the players' links are in another. In
each game a random move is made every four seconds, and the clocks run. Nothing is announced.
"""

import random
import re
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

from game.link.event.participant import Participant, new_entry
from game.link.invite import Endpoint
from tests.benchmarks import report
from tests.events import gathered, organise
from tests.player import Player
from tests.waiting import until

SIZES = (8, 16, 32, 64)
FRAME, MOVE_SECONDS, WARMING, MEASURED = 1 / 60, 4, 8, 16


def run(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.event", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def play_a_move(window, chance):
    """True if it was this window's turn."""
    game = window.view.game
    if game and (agreed := game.first_peer.link.agreed):
        is_own_turn = agreed.side(game.first_peer.seat.role) == agreed.game.turn
        if is_own_turn and (moves := agreed.game.legal_moves()):
            game.first_peer.send("move", str(chance.choice(moves)), agreed)
            return True
    return False


def players(count, port, code, folder):
    chance, windows = random.Random(1), []
    for number in range(int(count)):
        entry, endpoints = new_entry(f"Player {number}"), [Endpoint("127.0.0.1", int(port))]
        windows.append(
            window := Participant.join(Path(folder, str(number)), endpoints, code, entry)
        )
        window.start()
        until(lambda window=window: window.view.players, seconds=60)
        window.set_ready(*window.view.players, True)
    boards = list(zip(windows, windows[len(windows) // 2 :], strict=False))  # as a Swiss begins
    for board in cycle(boards):
        time.sleep(MOVE_SECONDS / len(boards))
        for window in board:
            if play_a_move(window, chance):
                break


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


def organiser(count):
    player = Player((1920, 1080), theme="dark")
    link = organise(player, gathered(0, format="swiss", clock=(1800, 0)))
    before, crowd = (
        megabytes(),
        run("players", count, link.port, link.code, player.shell.home / "crowd"),
    )
    try:
        while len(link.view.ready) < int(count):
            frames(player, 0.5)
        player.choose("onward")
        while len(player.screen.session.live_games()) < int(count) // 2:
            frames(player, 0.5)
        frames(player, WARMING)
        began, times = time.process_time(), frames(player, MEASURED)
        load = (time.process_time() - began) / MEASURED
        games = player.screen.session.live_games().values()
        assert all(len(each.game.moves) >= MEASURED // MOVE_SECONDS for each in games)
        print(1000 * sum(times) / len(times), 1000 * max(times), 100 * load, megabytes() - before)
    finally:
        crowd.kill()


def main():
    figures = {}
    for count in SIZES:
        line = run("organiser", count).communicate()[0].splitlines()[-1]
        figures[count] = mean, longest, load, memory = tuple(map(float, line.split()))
        print(
            f"{count} players: a frame {mean:.2f} ms, the longest {longest:.0f} ms, "
            f"{load:.0f}% of a core, {memory:.0f} MB more than with nobody",
            flush=True,
        )
    for count in SIZES[1:]:
        for name, place in (("frame time", 0), ("CPU", 2), ("memory", 3)):
            growth = figures[count][place] / figures[SIZES[0]][place]
            report(f"{name}, {count} players against 8", growth, at_most=count // SIZES[0])


if __name__ == "__main__":
    role, *arguments = sys.argv[1:] or ["main"]
    {"main": main, "organiser": organiser, "players": players}[role](*arguments)
