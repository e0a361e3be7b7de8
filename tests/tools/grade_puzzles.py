"""Measures and tags new puzzles, and adds them to `pocket_puzzles.json`, the easiest first.

Give it the files that `find_puzzles` has printed. Then run `prove_puzzles`.
"""

import gc
import json
import sys
from dataclasses import asdict, replace
from functools import reduce
from math import inf
from pathlib import Path
from random import Random

from game.computer.engine import LEVELS
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import Search
from game.training import puzzles as module
from game.training.puzzles import IDEAS, puzzles
from rules import Game
from tests.tools.find_puzzles import puzzle_from
from tests.tools.puzzle_ideas import decoys, ideas_of

TRIES = {2: 3, 3: 2, 5: 1}  # by level: these look one, two and three turns ahead
MOST_DECOYS = 15


def solved_game(puzzle):
    return reduce(Game.play, puzzle.solution.split(), puzzle.game())


def share_missed(puzzle, game):
    """Of seeded tries at the first move, each with a level's depth and random error."""
    start, rng, missed = game.positions[0], Random(puzzle.id), 0
    search = Search(evaluator_for(start))
    for number, tries in TRIES.items():
        level = LEVELS[number]
        for _ in range(tries):
            noise = {move: round(rng.gauss(0, level.noise)) for move in start.legal_moves()}
            missed += (
                search.best([start], inf, level.depth, noise).moves[0] != game.moves[0]
            ) / tries
    return missed / len(TRIES)


def difficulty(puzzle, game):
    """Up to 40 for its length, 30 for the tries that miss it, and 30 for wrong moves that tempt."""
    tempting = min(decoys(game), MOST_DECOYS) / MOST_DECOYS
    return round(20 * (puzzle.turns - 1) + 30 * share_missed(puzzle, game) + 30 * tempting)


def graded(puzzle):
    game = solved_game(puzzle)
    ideas = sorted(ideas_of(game, puzzle.gain), key=list(IDEAS).index)
    return replace(puzzle, difficulty=difficulty(puzzle, game), ideas=tuple(ideas))


def write(every):
    ordered = sorted(every, key=lambda each: (each.difficulty, each.id))
    lines = ",\n".join(json.dumps(asdict(each)) for each in ordered)
    path = Path(module.__file__).with_name("pocket_puzzles.json")
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


def main():
    gc.set_threshold(200_000)
    every = {each.id: each for each in puzzles("pocket")}
    for name in sys.argv[1:]:
        for found in map(json.loads, Path(name).read_text(encoding="utf-8").splitlines()):
            if found["id"] not in every:
                every[found["id"]] = graded(puzzle_from(found))
    write(every.values())


if __name__ == "__main__":
    main()
