"""Fit one board's weights to positions from `scored_positions`, and write them into the package.

    python -m tests.tools.fit_weights flat standard.jsonl ...
    python -m tests.tools.fit_weights curved curvature.jsonl ...

A score is a sum of weights. So if each weight is replaced by a vector with a single 1, the game's
own evaluator gives a vector that says how often each applies. The fit then minimises the error in
the chance of winning, with a penalty for leaving the old weights. Every tenth thousand of the
positions is held out, to measure the error.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from game.computer.evaluation import weights as stored
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.evaluation.curved_board import CurvedBoardEvaluator
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from rules import Game

SCALE = 275  # a lead of this many hundredths of a pawn wins 73 games in 100
RESULT_SHARE = {"flat": 0.0, "curved": 0.4}  # of the target; the rest is the search's score
PENALTY = {"flat": 1e-6, "curved": 2e-5}


def unit_vectors(weights):
    units = iter(np.eye(sum(map(len, weights.values())), dtype=np.float32))
    return {name: [(next(units), 0.0) for _ in table] for name, table in weights.items()}


def counts(board, position):
    score, *sides = board.judge(groups_of(position.cells))
    return score[0] + board.activity.score(*sides)[0]


def examples(name, files):
    """The counts for each phase, what the rest of the score adds, and the chance to be fitted."""
    rules, units = "standard" if name == "flat" else "curvature", stored.load_weights(name)
    start, units = Game.start(rules).position, unit_vectors(units)
    evaluator = evaluator_for(start)
    symbolic = (
        FlatBoardEvaluator(64, weights=units)
        if name == "flat"
        else CurvedBoardEvaluator(start.curved, units)
    )
    rows, scores, targets = [], [], []
    for line in (line for file in files for line in Path(file).read_text().splitlines()):
        fen, score, points = json.loads(line)
        position = Game.start(rules, fen).position
        material = evaluator.material(position)
        if min(material.scales.values()) < 1 or material.is_endgame:
            continue
        share = next(
            part for board, part in evaluator.boards(position) if type(board) is type(symbolic)
        )
        row = counts(symbolic, position) * share
        rows.append(
            sparse.csr_array([np.hstack([row * material.phase, row * (1 - material.phase)])])
        )
        scores.append(evaluator.score(position) * (1 if position.turn == "white" else -1))
        chance = special.expit(score / SCALE)
        targets.append(chance + (points - chance) * RESULT_SHARE[name])
    return sparse.vstack(rows).tocsr(), np.array(scores), np.array(targets)


def fit(name, rows, scores, targets):
    """The change to each weight."""
    held_out = np.arange(len(scores)) // 1000 % 10 == 9
    taught = rows[~held_out]

    def errors(change, part):
        chances = special.expit((scores + rows @ change)[part] / SCALE)
        return chances - targets[part], chances * (1 - chances) / SCALE

    def loss(change):
        error, slope = errors(change, ~held_out)
        penalty = PENALTY[name] * change
        return error @ error + 100 * penalty @ change, 2 * (
            taught.T @ (error * slope) + 100 * penalty
        )

    none = np.zeros(rows.shape[1])
    change = optimize.minimize(loss, none, jac=True, method="L-BFGS-B").x
    before, after = (errors(each, held_out)[0].std() for each in (none, change))
    print(f"{len(scores)} positions. Error of those held out: {before:.4f}, now {after:.4f}")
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


def main(name, *files):
    changes = iter(fit(name, *examples(name, files)).reshape(2, -1).T)
    weights = stored.load_weights(name)
    write(name, {term: [each + next(changes) for each in weights[term]] for term in weights})


if __name__ == "__main__":
    main(*sys.argv[1:])
