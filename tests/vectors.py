"""The conformance games: a few kept here, and the whole set where the shared folder exists."""

import gzip
import json
import random
from functools import cache
from pathlib import Path

import pytest

from rules import Game
from rules.catalogue import RULE_SETS
from tests.sampling import sample

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared"
SAMPLES = sorted(SHARED.glob("samples/*.pgn"))
ONE_OF_EACH_FAMILY = list(sample(RULE_SETS, 0, lambda rules: RULE_SETS[rules].family))
needs_shared = pytest.mark.skipif(not (SHARED / "vectors").is_dir(), reason="no shared folder")


@cache
def records(folder=DATA, family="curvature"):
    with gzip.open(folder / f"{family}.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


def played(moves, rules="curvature", fen=None, **options):
    game = Game.start(rules, fen, options)
    for move in moves.split():
        game = game.play(move)
    return game


def explain(game, position=None):
    return game.rule_set.explainer(position or game.position)


def random_game(rules, seed, plies=120):
    """Yields the game at each ply. Shifts are favoured, so that both boards get their share."""
    rng = random.Random(seed)
    game = Game.start(rules)
    while len(game.moves) < plies and (moves := sorted(game.legal_moves(), key=str)):
        yield game
        shift = [move for move in moves if str(move) == "shift"]
        game = game.play(rng.choice(shift if shift and rng.random() < 0.12 else moves))
    yield game
