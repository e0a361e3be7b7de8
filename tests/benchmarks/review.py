"""The review beside that of version 0.2.0: its time, and the blunders that it finds.

    python -m tests.benchmarks.review                   # on an idle machine, about 3 minutes
    python -m tests.benchmarks.review --busy --games 16   # on any machine, without the wall time

The games are seeded: 54 plies of Curvature by level 2, which plays one move in five at random.
Each review begins in new processes, whose start is counted.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from multiprocessing import active_children
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.computer.engine import Engine
from game.computer.review import accuracy
from game.computer.review_work import ReviewWork
from game.match.threats import material_lead
from rules import Game
from rules.position import SIDES
from tests.benchmarks import report
from tests.machines import RELEASES
from tests.vectors import ROOT

PLIES, LEVEL, SLIPS = 54, 2, 0.2
MOST_LEAD = 5  # pawns at the end, since a game that is decided early has no more blunders
FRAME = 1 / 60


class Review(NamedTuple):
    names: list  # of each move's mistake, if any
    accuracies: list
    wall: float
    processor: float


def seeded_game(seed):
    rng = Random(seed)
    while True:
        game = Game.start("curvature")
        engines = {side: Engine(game, LEVEL, rng) for side in SIDES}
        while not game.outcome() and len(game.moves) < PLIES:
            if rng.random() < SLIPS:
                game = game.play(rng.choice(sorted(game.legal_moves(), key=str)))
            else:
                game = game.play(engines[game.turn].think_to_depth(game).moves[0])
        if len(game.moves) == PLIES and abs(material_lead(game.position, "white")) <= MOST_LEAD:
            return game


def processor_seconds():
    """Of this process, and of its children that have ended."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def released(folder, game, clock):
    began, used = time.monotonic(), processor_seconds()
    program = [sys.executable, "-P", Path(__file__).with_name("review_program.py"), clock]
    printed = subprocess.check_output(
        [*program, *map(str, game.moves)], env=os.environ | {"PYTHONPATH": folder}
    )
    return Review(*json.loads(printed), time.monotonic() - began, processor_seconds() - used)


def ours(game, processes):
    """Polled as the window would."""
    began, used = time.monotonic(), processor_seconds()
    work, judged = ReviewWork(game, processes=processes), []
    while len(judged) < len(game.moves):
        time.sleep(FRAME)
        judged += work.poll()
    wall = time.monotonic() - began
    while active_children():
        time.sleep(FRAME)
    names = [each.mistake.name if each.mistake else "" for each in judged]
    accuracies = [accuracy(game, judged, side) for side in SIDES]
    return Review(names, accuracies, wall, processor_seconds() - used)


def compare(pairs, *, busy):
    """Each pair is 0.2.0's review and ours."""
    for kind in ("processor",) if busy else ("wall", "processor"):
        old, new = (
            fmean(getattr(each, kind) for each in side) for side in zip(*pairs, strict=True)
        )
        target = 0.33 if kind == "wall" else 0.67  # the same, if two cores share it evenly
        report(f"{kind} time, {new:.1f} s against {old:.1f} s", new / old, at_most=target)
    both = Counter(each for old, new in pairs for each in zip(old.names, new.names, strict=True))
    for name, other in (("blunder", "mistake"), ("mistake", "blunder")):
        print(
            f"0.2.0's {name}s: {both[name, name]} found, {both[name, other]} called {other}s,",
            f"{both[name, '']} missed. {both['', name]} more are moves that 0.2.0 passed.",
        )
    blunders = sum(count for (name, _), count in both.items() if name == "blunder")
    report("share of blunders found", both["blunder", "blunder"] / max(1, blunders), at_least=0.9)
    gaps = [
        abs(one - other)
        for old, new in pairs
        for one, other in zip(old.accuracies, new.accuracies, strict=True)
    ]
    print(f"The accuracies differ by {100 * fmean(gaps):.1f} points on average.")


def main(games, seed, busy):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASES["0.2.0"]], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        # Both start from compiled modules, as an installed game does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "compiled"))
        opening, pairs = Game.start("curvature").play("e4"), []
        released(folder, opening, "usual")
        ours(opening, 1)
        for number in range(seed, seed + games):
            game = seeded_game(number)
            old = released(folder, game, "nodes" if busy else "usual")
            pairs.append((old, new := ours(game, 1 if busy else 2)))
            for name, each in (("0.2.0", old), ("ours", new)):
                plies = [ply for ply, mark in enumerate(each.names, 1) if mark == "blunder"]
                times = f"{each.wall:.1f} s, processor {each.processor:.1f} s"
                print(f"game {number}, {name}: {times}, blunders at {plies}", flush=True)
    compare(pairs, busy=busy)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=7)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--busy", action="store_true", help="limit 0.2.0's searches by nodes")
    main(**vars(parser.parse_args()))
