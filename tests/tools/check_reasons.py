"""Whether hints and the review tell the truth, and how often they give a reason.

python -m tests.tools.check_reasons hints|review COUNT SEED RULES [RULES ...]

The positions come from games that the computer plays with itself. For the review, a random move is
played in each, and those that are mistakes are kept. It prints each piece of advice with a verdict
on each of its reasons, and then counts them by kind. A claim is read from the words alone, and
tested with nothing but the rules: by listing moves, or by a search of its own that prunes nothing
and counts only material.
"""

import sys
from collections import Counter
from itertools import islice
from random import Random

from game.computer.counted_search import CountedSearch
from game.computer.engine import Engine
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.reasons.advice import advice_from, pass_first
from game.computer.reasons.line import settled_line
from game.computer.review import judge
from rules import Game
from tests.tools.merit_claims import MeritClaims

HINT_NODES = 7000  # a quarter of a real hint's second, but the same on a busy machine
LEVEL, MOST_PLIES, POSITIONS_A_GAME = 2, 110, 15
NO_REASON = {"escapes", "pass"}  # true, but they do not tell one move from another


def positions(rules, rng):
    while True:
        game = Game.start(rules)
        engine = Engine(game, LEVEL, rng)
        while not game.outcome() and len(game.moves) < MOST_PLIES:
            game = game.play(engine.think_to_depth(game).moves[0])
        plies = range(len(game.moves))
        yield from map(game.rewound, rng.sample(plies, min(len(plies), POSITIONS_A_GAME)))


def hints(rules, rng):
    """Each is a game, the advice on it, and the move that was played instead, if any."""
    for game in positions(rules, rng):
        search = CountedSearch(evaluator_for(game.position))
        found = search.within(game, HINT_NODES, pass_first(game))
        yield game, advice_from(settled_line(game, found)), None


def review(rules, rng):
    for game in positions(rules, rng):
        move, ply = rng.choice(sorted(game.legal_moves(), key=str)), len(game.moves)
        (verdict,) = judge(game.play(move), range(ply, ply + 1))
        if verdict.mistake:
            yield game, verdict.mistake.better, move


def main(source, count, seed, *rule_sets):
    tally, explained = Counter(), Counter()
    for rules in rule_sets:
        found = {"hints": hints, "review": review}[source](rules, Random(seed))
        for game, advice, mistake in islice(found, int(count)):
            claims, line, sans = MeritClaims(game, advice.moves[0], mistake), game, []
            verdicts = [(each.kind, claims.verdict(each.words)) for each in advice.reasons]
            tally.update(verdicts)
            explained[rules] += any(kind not in NO_REASON and true for kind, true in verdicts)
            for move in advice.moves[: advice.plies]:
                sans.append(line.san(move))
                line = line.play(move)
            moves = " ".join(sans) + (f", not {game.san(mistake)}" if mistake else "")
            print(rules, game.fen(), moves, advice.words, verdicts, sep=" | ", flush=True)
    print(f"\n{'kind':18}  true  false  untold")
    for kind in sorted({kind for kind, _ in tally}):
        print(f"{kind:18}", *(f"{tally[kind, each]:5} " for each in (True, False, None)))
    for rules in rule_sets:
        print(f"{rules}: {explained[rules]} of {count} have a reason that was proved true")


if __name__ == "__main__":
    main(*sys.argv[1:])
