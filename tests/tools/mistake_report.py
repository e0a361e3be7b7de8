"""How many of a weak player's mistakes become puzzles, and whether their answers hold.

    python -m tests.tools.mistake_report make RULES FIRST_SEED LAST_SEED >> made.jsonl
    python -m tests.tools.mistake_report confirm made.jsonl [EVERY]

`make` plays level 1 against itself, with one move in eight at random, and reviews each game.
`confirm` counts them, and searches the answer and its rivals again, much further.
"""

import sys
import time
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import msgspec

from game.computer.engine import Engine
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.review import verdicts
from game.computer.search import Search
from game.training.mistakes import MistakePuzzle, OwnMistake, checked, own_mistake
from game.training.only_move import rivals
from rules import Game

PLIES, AT_RANDOM = 50, 1 / 8
DEEP_NODES = 100_000  # after which no further depth is begun


def weak_game(rules, seed):
    game, rng = Game.start(rules), Random(seed)
    engine = Engine(game, 1, rng)
    while not game.outcome() and len(game.moves) < PLIES:
        is_blind = rng.random() < AT_RANDOM
        moves = game.legal_moves()
        game = game.play(rng.choice(moves) if is_blind else engine.think_to_depth(game).moves[0])
    return game if game.outcome() else game.agree_draw()


def make(rules, first, last):
    for seed in range(int(first), int(last) + 1):
        game = weak_game(rules, seed)
        for verdict in list(verdicts(game)):
            if verdict.mistake:
                start = time.process_time()
                mistake = checked(own_mistake(game, verdict.mistake.ply, str(seed), date.today()))
                line = msgspec.json.encode([time.process_time() - start, mistake])
                print(line.decode(), flush=True)


def margin(puzzle):
    """By how much the answer beats the best of its rivals, and at what depth."""
    game = puzzle.game()
    answer, search = game.parse_move(puzzle.first_move), Search(evaluator_for(game.position))

    def score(at, moves, depth):
        return search.best(
            at.positions, time.monotonic() + 600, depth, dict.fromkeys(moves, 0)
        ).score

    for depth in range(2, 13):
        rest = max(score(*each, depth) for each in rivals(game, answer))
        lead = score(game, [answer], depth) - rest
        if search.nodes > DEEP_NODES:
            break
    return lead, depth


def confirm(path, every=1):
    rows = msgspec.json.Decoder(tuple[float, OwnMistake]).decode_lines(Path(path).read_bytes())
    made = [MistakePuzzle.of(each, each.proof) for _, each in rows if each.proof]
    for rules, count in Counter(each.rules for _, each in rows).items():
        print(f"{rules}: {sum(each.rules == rules for each in made)} of {count}")
    print(Counter((each.proof.aim, "reply" * each.mistake.is_reply) for each in made))
    seconds = [each for each, _ in rows]
    print(f"CPU for a mistake: mean {sum(seconds) / len(rows):.1f} s, most {max(seconds):.1f} s")
    for puzzle in [each for each in made if each.proof.aim != "win"][:: int(every)]:
        print(*margin(puzzle), puzzle.proof.aim, puzzle.solution, puzzle.game().fen(), flush=True)


if __name__ == "__main__":
    {"make": make, "confirm": confirm}[sys.argv[1]](*sys.argv[2:])
