"""Matches between engines in other processes, which may come from other commits.

    python -m tests.benchmarks.matches ours 591d49b --games 200 --seconds 0.1
    python -m tests.benchmarks.matches ours stockfish@1900 --rules standard

An entrant is `ours`, a commit or a folder, with `@LEVEL` if not level 8, or `stockfish@ELO`.
"""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.computer.uci_engine import UciPlayer
from rules import Game
from rules.position import PASS, SIDES
from tests.tools.scored_positions import STOCKFISH
from tests.vectors import ROOT

OPENING_PLIES, CAP = 6, 300
LOST, LOST_MOVES = -700, 3  # an engine resigns when its score has been so low for so many moves


class Thought(NamedTuple):
    move: str
    score: int | None
    nodes: int = 0
    seconds: float = 0


class BuiltIn:
    def __init__(self, process, level):
        self._process, self._level = process, level

    def _say(self, **message):
        print(json.dumps(message), file=self._process.stdin, flush=True)

    def begin(self, game, seed=None):
        self._say(rules=game.rules, fen=game.rewound(0).fen(), level=self._level, seed=seed)

    def think(self, game, seconds, clock="processor"):
        self._say(moves=[*map(str, game.moves)], seconds=seconds, clock=clock)
        return Thought(*json.loads(self._process.stdout.readline()))


class Stockfish:
    """It starts afresh for each game. Its scores are those of full strength, so it gives none."""

    def __init__(self, elo):
        self._options, self._player = {"UCI_LimitStrength": True, "UCI_Elo": elo}, None

    def begin(self, game, seed=None):
        self.close()
        self._player = UciPlayer(STOCKFISH, self._options)

    def think(self, game, seconds):
        return Thought(str(self._player.choose(game, seconds).move), None)

    def close(self):
        if self._player:
            self._player.close()


@contextmanager
def entrant(name):
    source, _, level = name.partition("@")
    with ExitStack() as stack:
        if source == "stockfish":
            yield stack.enter_context(closing(Stockfish(int(level))))
            return
        folder = ROOT if source == "ours" else source
        if not Path(folder).is_dir():
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            archive = subprocess.check_output(["git", "archive", "--format=zip", source], cwd=ROOT)
            with zipfile.ZipFile(io.BytesIO(archive)) as files:
                files.extractall(folder)
        process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("engine_program.py")],
            env=os.environ | {"PYTHONPATH": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        yield BuiltIn(stack.enter_context(process), int(level or 8))


def opening(rules, seed):
    """Random steps of pawns and knights that leave nothing to be taken. It depends on no engine."""
    rng = Random(seed)
    while True:
        game = Game.start(rules)
        while len(game.moves) < OPENING_PLIES:
            pieces = game.position.pieces()
            moves = sorted(
                str(move)
                for move in game.legal_moves()
                if move.origin and pieces[move.origin].kind in ("pawn", "knight")
            )
            # With none, it is a turn's second slot or a check.
            others = [PASS] if PASS in game.legal_moves() else game.legal_moves()
            game = game.play(rng.choice(moves or others))
        if not any(game.position.with_turn(side).captures_and_promotions() for side in SIDES):
            return game


def play(game, players, seconds):
    """White's points. A game that reaches the cap is a draw."""
    low_scores = dict.fromkeys(players, 0)
    while not game.outcome() and len(game.moves) < CAP:
        side, thought = game.turn, players[game.turn].think(game, seconds)
        low_scores[side] = low_scores[side] + 1 if (thought.score or 0) < LOST else 0
        game = game.resign(side) if low_scores[side] == LOST_MOVES else game.play(thought.move)
    return {"white": 1.0, "black": 0.0, None: 0.5}[game.outcome() and game.outcome().winner]


def _play_numbered(numbers, first, second, rules, seconds, seed):
    with entrant(first) as one, entrant(second) as other:
        for number in numbers:
            game, is_white = opening(rules, f"{seed} {number // 2}"), number % 2 == 0
            for name, each in (("one", one), ("other", other)):
                each.begin(game, f"{seed} {number} {name}")
            players = {"white": one, "black": other} if is_white else {"white": other, "black": one}
            points = play(game, players, seconds)
            yield points if is_white else 1 - points


def match(first, second, rules, games, seconds, seed=2026, jobs=1, watch=lambda points: None):
    """The first entrant's points in each game. Each opening is played with both colours."""
    numbers, points = iter(range(games)), []

    def work(_):
        for each in _play_numbered(numbers, first, second, rules, seconds, seed):
            points.append(each)
            watch(points)

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(work, range(jobs)))
    return points


def summary(points):
    """With one standard error."""
    error = statistics.pstdev(points) / len(points) ** 0.5
    counts = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    return f"{counts}, {statistics.mean(points):.1%} ± {100 * error:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--rules", default="curvature")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.2)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=1, help="games to play at once")
    match(**vars(parser.parse_args()), watch=lambda points: print(summary(points), flush=True))


if __name__ == "__main__":
    main()
