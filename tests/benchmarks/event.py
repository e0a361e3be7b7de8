"""The organiser's frame time and memory, with 8 to 64 simulated players (Linux).

Each size has a process of its own. In each game a random move is made every four seconds and the
clocks run. Half the boards are curved. There is no network here: `event_links` has real links.
"""

import random
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

from game.modes.event_session import LiveGame, Organising, Room
from game.screens.event.organiser import OrganiserScreen
from tests.benchmarks import report
from tests.benchmarks.event_players import MOVE_SECONDS, choose_move
from tests.events import gathered, next_round
from tests.player import Player

SIZES = (8, 16, 32, 64)
FRAME, WARMING, MEASURED = 1 / 60, 8, 24  # seconds


class SimulatedEvent(Organising):
    event, room = None, Room({})

    def __init__(self, services, event):
        super().__init__(services)
        self.event, self._chance, self._live = event, random.Random(1), {}
        self._games = dict.fromkeys((each.id for each in event.pairings), event.plan.start())
        for pairing in self._games:
            self.change(lambda event, pairing=pairing: event.begun(pairing))

    def change(self, step):
        self.event = step(self.event)

    def enter(self, entry):
        self.change(lambda event: event.joined(*entry))

    def close(self):
        self._games.clear()

    def live_games(self):
        return self._live

    def play_until(self, seconds):
        for pairing, game in self._games.items():
            played = seconds + MOVE_SECONDS * pairing / len(self._games)
            if len(game.moves) < played // MOVE_SECONDS and not game.outcome():
                game = self._games[pairing] = game.play(choose_move(game, pairing, self._chance))
            times = {"white": 1800, "black": 1800, game.turn: 1800 - played}
            self._live[pairing] = LiveGame(game, times)


def megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def organiser(count):
    player, times = Player((1920, 1080), theme="dark"), []
    event = next_round(gathered(count, format="swiss", clock=(1800, 0)))
    before, session = megabytes(), SimulatedEvent(player.shell, event)
    player.shell.open(OrganiserScreen(player.shell, session))
    for frame in range(round((WARMING + MEASURED) / FRAME)):
        session.play_until(frame * FRAME)
        began = time.thread_time()
        player.app.frame(FRAME)
        times.append(1000 * (time.thread_time() - began))
    del times[: round(WARMING / FRAME)]
    print(mean(times), max(times), megabytes() - before)


def compare(benchmark, names):
    """Runs it for each size. Its last line has those figures."""
    figures = {}
    for count in SIZES:
        command = [sys.executable, "-m", f"tests.benchmarks.{benchmark}", str(count)]
        line = subprocess.check_output(command, text=True).splitlines()[-1]
        figures[count] = dict(zip(names, map(float, line.split()), strict=True))
        about = ", ".join(f"{name} {value:.2f}" for name, value in figures[count].items())
        print(f"{count} players: {about}", flush=True)
    for count in SIZES[1:]:
        for name in names:
            growth = figures[count][name] / figures[SIZES[0]][name]
            report(f"{name}, {count} players against 8", growth, at_most=count // SIZES[0])


if __name__ == "__main__":
    if sys.argv[1:]:
        organiser(int(sys.argv[1]))
    else:
        compare("event", ("mean frame ms", "longest frame ms", "MB more than the title"))
