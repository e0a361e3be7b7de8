"""Train the network for `standard` on files from `stockfish_positions`, and put it in the package.

    python -m tests.tools.train_network positions.bin ...

It minimises the squared error in the chance of winning, with Adam and weight decay. The first
positions are held out, to measure that error.
"""

import sys
from pathlib import Path

import numpy as np
from chess import KING
from scipy.sparse import csr_array

from game.computer.evaluation import network
from game.computer.evaluation.network import CELLS, row_of
from rules.orthodox.cells import BLACK
from tests.tools.fit_weights import SCALE, win_chance
from tests.tools.stockfish_positions import RECORD

ROWS, FIRST_LAYER, SECOND_LAYER = CELLS * 64, 192, 16
EPOCHS, BATCH, HELD_OUT = 12, 2048, 20_000
RATE, WARM_UP_STEPS, DECAY = 0.003, 300, 0.15
USUAL_VALUES = 0, 90, 300, 320, 460, 900  # by kind


def views(records):
    """The mover's and the other side's: for each position, a 1 for every row that it uses."""
    cells, mover = records["cells"], records["is_black"] * BLACK
    positions, squares = cells.nonzero()
    starts = np.r_[0, np.count_nonzero(cells, axis=1).cumsum()].astype("i")
    for colour in (mover, mover ^ BLACK):
        is_mirrored = (cells == (KING | colour)[:, None]).argmax(1) % 8 < 4
        rows = row_of(cells[positions, squares], squares, colour[positions], is_mirrored[positions])
        yield csr_array((np.ones(len(rows), "f"), rows.astype("i"), starts), (len(cells), ROWS))


class Model:
    """`Network`, for many positions at once. Its scores are in units of SCALE."""

    def __init__(self, rng):
        values = np.zeros((2, BLACK, 64))  # by colour, kind and square
        values[0, :KING] = np.array(USUAL_VALUES)[:, None] / SCALE / 2
        values[1] = -values[0]
        weights = {
            "pieces": rng.normal(0, 0.05, (ROWS, FIRST_LAYER)),
            "hidden": rng.normal(0, (2 * FIRST_LAYER) ** -0.5, (2 * FIRST_LAYER, SECOND_LAYER)),
            "output": rng.normal(0, SECOND_LAYER**-0.5, SECOND_LAYER),
            "values": values.ravel(),
        }
        self.weights = {name: array.astype("f") for name, array in weights.items()}

    def layers(self, ours, theirs):
        pieces, hidden, output, values = self.weights.values()
        first = np.maximum(np.hstack([ours @ pieces, theirs @ pieces]), 0)
        second = np.maximum(first @ hidden, 0)
        return first, second, (second @ output + ours @ values - theirs @ values) * SCALE

    def gradients(self, ours, theirs, targets):
        _, hidden, output, _ = self.weights.values()
        first, second, scores = self.layers(ours, theirs)
        chances = win_chance(scores)
        at_score = (chances - targets) * chances * (1 - chances)
        at_second = np.outer(at_score, output) * (second > 0)
        at_ours, at_theirs = np.hsplit(at_second @ hidden.T * (first > 0), 2)
        return {
            "pieces": ours.T @ at_ours + theirs.T @ at_theirs,
            "hidden": first.T @ at_second,
            "output": at_score @ second,
            "values": ours.T @ at_score - theirs.T @ at_score,
        }

    def in_hundredths_of_a_pawn(self):
        return self.weights | {name: self.weights[name] * SCALE for name in ("output", "values")}


class Adam:
    def __init__(self, weights, steps):
        self._weights, self._steps, self._taken = weights, steps, 0
        self._moments = {name: np.zeros((2, *each.shape), "f") for name, each in weights.items()}

    def step(self, gradients):
        self._taken += 1
        rate = RATE * min(self._taken / WARM_UP_STEPS, 1 - self._taken / self._steps)
        for name, gradient in gradients.items():
            weights, (mean, square) = self._weights[name], self._moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient**2 - square)
            weights -= rate * (mean / (square**0.5 + 1e-6) + DECAY * (name != "values") * weights)
            if self._taken % 50 == 0:  # arithmetic is very slow on numbers that are nearly zero
                for array in (weights, mean, square):
                    array[abs(array) < 1e-15] = 0


def example(records):
    return *views(records), win_chance(records["score"].astype("f"))


def train(records, held_out, epochs=EPOCHS):
    rng = np.random.default_rng(0)
    model, (*tested, targets) = Model(rng), example(held_out)
    parts = np.array_split(rng.permutation(len(records)), len(records) // BATCH + 1)
    batches = [example(records[part]) for part in parts]
    adam = Adam(model.weights, epochs * len(batches))
    for epoch in range(epochs):
        for number in rng.permutation(len(batches)):
            adam.step(model.gradients(*batches[number]))
        error = (win_chance(model.layers(*tested)[-1]) - targets).std()
        print(f"Epoch {epoch + 1}, {len(records)} positions. Error of those held out: {error:.4f}")
    return model


def main(*files):
    records = np.concatenate([np.fromfile(file, RECORD) for file in files])
    weights = train(records[HELD_OUT:], records[:HELD_OUT]).in_hundredths_of_a_pawn()
    path = Path(network.__file__).with_name(network.FILE_NAME)
    np.savez_compressed(path, **{name: each.astype(np.float16) for name, each in weights.items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
