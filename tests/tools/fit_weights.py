"""Fit one board's weights to positions from `scored_positions`, and write them into the package.

    python -m tests.tools.fit_weights flat standard.jsonl ...
    python -m tests.tools.fit_weights curved curvature.jsonl ...

A score is a sum of weights. So if each weight is replaced by a vector with a single 1, the game's
own scorer gives a vector that says how often each applies. The fit then minimises the error in the
chance of winning, with a penalty for leaving the old weights. Every tenth thousand of the positions
is held out, to measure that error.
"""

import json
import sys
from functools import cache
from pathlib import Path

import numpy as np

from game.computer.evaluation import board_evaluator as stored
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.scorer import Scorer
from game.computer.evaluation.two_boards import CurvedBoardEvaluator
from rules import Game

SCALE = 275  # a lead of this many hundredths of a pawn wins 73 games in 100
RULES = {"flat": "standard", "curved": "curvature"}
RESULT_SHARE = {"flat": 0.0, "curved": 0.3}  # of the target; the rest is the search's score
PENALTY = {"flat": 1e-4, "curved": 5e-4}
ROUNDS = 8


def fitted_terms(kind):
    """As (board, name). Only Curvature can teach what a shadow is worth on the flat board."""
    flat = [("flat", name) for name in stored.load_weights("flat")]
    shadows = [term for term in flat if term[1].endswith("shadow")]
    if kind == "flat":
        return [term for term in flat if term not in shadows]
    return [("curved", name) for name in stored.load_weights("curved")] + shadows


def counting_weights(terms):
    """By board: a vector for each weight that is fitted, and nothing for the others."""
    weights = {
        board: {name: [(0, 0)] * len(table) for name, table in stored.load_weights(board).items()}
        for board in RULES
    }
    units = iter(np.eye(sum(len(weights[board][name]) for board, name in terms), dtype="f"))
    for board, name in terms:
        weights[board][name] = [(next(units), 0) for _ in weights[board][name]]
    return weights


def examples(kind, files):
    """For each position: how often each weight applies, its phase, its score now and the target."""
    start, weights = Game.start(RULES[kind]).position, counting_weights(fitted_terms(kind))
    evaluator = evaluator_for(start, may_use_network=False)
    counters = {FlatBoardEvaluator: FlatBoardEvaluator(len(start.cells), weights=weights["flat"])}
    if kind == "curved":
        counters[CurvedBoardEvaluator] = CurvedBoardEvaluator(start.boards, weights["curved"])

    @cache
    def counter(boards):
        return Scorer(tuple((counters[type(board)], share) for board, share in boards.shares), 1)

    for line in (line for file in files for line in Path(file).read_text().splitlines()):
        fen, score, points = json.loads(line)
        position = Game.start(RULES[kind], fen).position
        material, chance = evaluator.material(position), win_chance(score)
        if min(material.scales.values()) == 1:
            yield (
                counter(evaluator.boards(position)).lead(position),
                material.phase,
                evaluator.score(position) * (1 if position.turn == "white" else -1),
                chance + (points - chance) * RESULT_SHARE[kind],
            )


def win_chance(score):
    return 1 / (1 + np.exp(-score / SCALE))


def fit(counts, phases, scores, targets, penalty):
    """The change to each weight, by Gauss-Newton steps that all use the first curvature."""
    rows = np.hstack([counts * phases[:, None], counts * (1 - phases[:, None])])
    held_out = np.arange(len(scores)) // 1000 % 10 == 9
    change, curvature, errors = np.zeros(rows.shape[1], "f"), None, []
    for _ in range(ROUNDS):
        chances = win_chance(scores + rows @ change)
        errors.append((chances - targets)[held_out].std())
        slopes = chances * (1 - chances) / SCALE * ~held_out
        if curvature is None:
            sloped = rows * slopes[:, None]
            curvature = sloped.T @ sloped + penalty * np.eye(len(change))
        gradient = ((chances - targets) * slopes) @ rows + penalty * change
        change -= np.linalg.solve(curvature, gradient)
    print(
        f"{len(scores)} positions. Error of those held out: {errors[0]:.4f}, now {errors[-1]:.4f}"
    )
    return change


def write(name, weights):
    def numbers(values):
        rows = [values[at : at + 8] for at in range(0, len(values), 8)]
        if len(values) != 64:
            return json.dumps(values)
        lines = ",\n".join("   " + ",".join(f"{value:4}" for value in row) for row in rows)
        return f"[\n{lines}\n  ]"

    entries = []
    for term, table in weights.items():
        early, late = (
            numbers([round(each) for each in phase]) for phase in zip(*table, strict=True)
        )
        gap = "\n  " if len(table) > 1 else ""
        entries.append(f' "{term}": {{{gap}"middlegame": {early},{gap or " "}"endgame": {late}}}')
    path = Path(stored.__file__).with_name(f"{name}_weights.json")
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n")


def main(kind, *files):
    columns = (np.array(each, "f") for each in zip(*examples(kind, files), strict=True))
    changes = iter(fit(*columns, PENALTY[kind]).reshape(2, -1).T)
    weights = {board: dict(stored.load_weights(board)) for board in RULES}
    for board, name in fitted_terms(kind):
        weights[board][name] = [weight + next(changes) for weight in weights[board][name]]
    for board in RULES:
        write(board, weights[board])


if __name__ == "__main__":
    main(*sys.argv[1:])
