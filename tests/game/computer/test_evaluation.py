"""Exchanges on one tile, remembered scores, and the fitting of weights."""

import json
import random

import numpy as np
import pytest

from game.computer.evaluation.board_evaluator import load_weights
from game.computer.evaluation.catalogue import evaluator_for
from rules import Game
from tests.tools import fit_weights


@pytest.mark.parametrize(
    ("placement", "move", "loses"),
    [
        ("4k3/8/8/3p4/8/8/8/3QK3", "Qxd5", False),
        ("4k3/8/2p5/3p4/8/8/8/3QK3", "Qxd5", True),
        ("4k3/8/2p5/3n4/8/1B6/8/4K3", "Bxd5", False),  # an even trade
        ("3rk3/8/8/3p4/8/8/3R4/4K3", "Rxd5", True),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3", "Rxd5", False),  # the second rook guards through the first
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3", "Rxd5", True),
        ("8/8/4k3/3p4/8/8/3R4/3RK3", "Rxd5", False),  # a king cannot take what is guarded
        ("4k3/8/2p5/8/8/8/8/3QK3", "Qd5", True),
    ],
)
def test_whether_a_move_loses_the_exchange(placement, move, loses):
    game = Game.start("standard", f"{placement} w - - 0 1")
    evaluator = evaluator_for(game.position)
    assert evaluator.loses_exchange(game.position, game.parse_move(move)) == loses


def random_game(rules, plies):
    rng, game = random.Random(4), Game.start(rules)
    while len(game.moves) < plies and not game.outcome():
        moves = game.legal_moves()
        game = game.play(moves[-1] if len(game.moves) % 9 == 4 else rng.choice(moves))
    return game


@pytest.mark.parametrize("rules", ["curvature", "standard", "three-check", "collapse", "chess-3d"])
def test_a_score_does_not_depend_on_how_the_position_was_reached(rules):
    game = random_game(rules, 50)
    used = evaluator_for(game.positions[0])
    for ply, position in enumerate(game.positions):
        afresh = Game.start(rules, game.rewound(ply).fen()).position
        assert used.score(position) == evaluator_for(afresh).score(afresh)


def test_the_fit_counts_each_weight_as_often_as_the_scorer_applies_it(tmp_path):
    game, file = random_game("standard", 40), tmp_path / "positions.jsonl"
    file.write_text("\n".join(json.dumps([game.rewound(ply).fen(), 0, 0.5]) for ply in range(41)))
    stored, boards = load_weights("flat"), evaluator_for(game.position).boards(game.position)
    weights = [each for _, name in fit_weights.fitted_terms("flat") for each in stored[name]]
    examples = fit_weights.examples("flat", [file])
    for position, (counts, phase, _, _) in zip(game.positions, examples, strict=True):
        counted = counts @ np.array(weights) @ (phase, 1 - phase)
        assert counted == pytest.approx(boards.scorer(phase).lead(position))
