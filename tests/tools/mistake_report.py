"""How many of a weak player's mistakes become puzzles, and whether their answers hold.

    python -m tests.tools.mistake_report make RULES FIRST_SEED LAST_SEED >> made.jsonl
    python -m tests.tools.mistake_report confirm made.jsonl [EVERY]

`make` plays level 1 against itself, with one move in eight at random, and checks each mistake.
`confirm` counts them, and searches the answer and its rivals again, much further.
"""

import sys
import time
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import msgspec

from game.computer.chances import mistake_name, win_chance
from game.computer.engine import Engine
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import Search
from game.training.mistakes import MistakePuzzle, OwnMistake, checked, own_mistake
from game.training.only_move import rivals
from rules import Game

PLIES, AT_RANDOM = 50, 1 / 8
DEEP_NODES = 75_000  # after which no further depth is begun


def weak_game(rules, seed):
    game, rng = Game.start(rules), Random(seed)
    engine = Engine(game, 1, rng)
    while not game.outcome() and len(game.moves) < PLIES:
        is_blind = rng.random() < AT_RANDOM
        moves = game.legal_moves()
        game = game.play(rng.choice(moves) if is_blind else engine.think_to_depth(game).moves[0])
    return game if game.outcome() else game.agree_draw()


def score(search, game, moves, depth):
    end = time.monotonic() + 3600
    return search.best(game.positions, end, depth, dict.fromkeys(moves, 0)).score


def mistakes(game):
    """By the review's threshold, but at a fixed depth, so that every run finds the same."""
    search = Search(evaluator_for(game.positions[0]))
    for ply, move in enumerate(game.moves):
        before = game.rewound(ply)
        best, played = (score(search, before, each, 3) for each in (before.legal_moves(), [move]))
        if mistake_name(win_chance(best) - win_chance(played)):
            yield own_mistake(game, ply + 1, "Computer 1", date.today())


def make(rules, first, last):
    for seed in range(int(first), int(last) + 1):
        for mistake in mistakes(weak_game(rules, seed)):
            start, found = time.process_time(), checked(mistake)
            print(msgspec.json.encode([time.process_time() - start, found]).decode(), flush=True)


def margin(puzzle):
    """By how much the answer beats the best of its rivals, and at what depth."""
    game = puzzle.game()
    answer, search = game.parse_move(puzzle.first_move), Search(evaluator_for(game.position))
    for depth in range(2, 13):
        rest = max(score(search, *each, depth) for each in rivals(game, answer))
        lead = score(search, game, [answer], depth) - rest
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
