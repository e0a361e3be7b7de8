"""A small neural network that scores orthodox chess. `tests/tools/train_network.py` trains it.

Each piece on each square has a row of numbers. The rows are added up twice, once as each side sees
the board, and one more layer turns the two sums into a correction to the pieces' plain values.
"""

from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

import numpy as np
from chess import KING, SQUARES
from numpy.typing import NDArray

from rules.orthodox.cells import BLACK, WHITE

Array = NDArray[Any]
FILE_NAME = "standard_network.npz"
CELLS = 2 * BLACK  # the kinds and colours


def row_of(cell: Array, square: Array, colour: Array | int, is_mirrored: Array | bool) -> Array:
    """A side sees itself as White, and sees the board mirrored if its king is on the queenside."""
    seen = square ^ np.where(colour, 56, 0) ^ np.where(is_mirrored, 7, 0)
    return np.asarray((cell ^ colour) * len(SQUARES) + seen)


class Network:
    def __init__(self, pieces: Array, hidden: Array, output: Array, values: Array) -> None:
        """`pieces` and `values` are by `row_of`. `hidden` takes the mover's sums first."""
        cells, squares = np.indices((CELLS, len(SQUARES)))
        # By whether each side's view is mirrored, then by cell and square. The value comes last.
        self._rows: dict[tuple[bool, ...], Array] = {}
        for mirrored in product((False, True), repeat=2):
            white = row_of(cells, squares, WHITE, mirrored[0])
            black = row_of(cells, squares, BLACK, mirrored[1])
            value = values[white] - values[black]
            self._rows[mirrored] = np.dstack([pieces[white], pieces[black], value])
        self._hidden = {WHITE: hidden, BLACK: np.roll(hidden, len(hidden) // 2, axis=0)}
        self._output = output
        # numpy is quicker to compare with an array than with a number.
        self._zeros = [np.zeros(size, hidden.dtype) for size in hidden.shape]

    def score(self, cells: bytes, colour: int) -> float:
        """For that colour, which is to move."""
        rows = self._rows[cells.index(KING) % 8 < 4, cells.index(KING | BLACK) % 8 < 4]
        board = np.frombuffer(cells, np.uint8)
        (occupied,) = board.nonzero()
        sums = np.add.reduce(rows[board[occupied], occupied])
        first = np.maximum(sums[:-1], self._zeros[0])
        second = np.maximum(first.dot(self._hidden[colour]), self._zeros[1])
        return float(second.dot(self._output)) + float(sums[-1]) * (-1 if colour else 1)


@cache
def load_network() -> Network:
    with files(__package__).joinpath(FILE_NAME).open("rb") as file, np.load(file) as stored:
        return Network(**{name: array.astype(np.float32) for name, array in stored.items()})
