"""The numbers of an evaluation, by name. `tests/tools/fit_weights.py` fits and writes them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files

Score = tuple[float, float]  # in the middlegame, and in the endgame
Term = tuple[Score, float]  # a weight, and how many times it applies
# Some are tables, by rank or count. The rest have one entry.
Weights = Mapping[str, Sequence[Score]]


@cache
def load_weights(board: str) -> Weights:
    stored = json.loads(files(__package__).joinpath(f"{board}_weights.json").read_bytes())
    return {
        name: list(zip(phases["middlegame"], phases["endgame"], strict=True))
        for name, phases in stored.items()
    }


def total(terms: Iterable[Term]) -> Score:
    middlegame = endgame = 0.0
    for (early, late), times in terms:
        if times:
            middlegame += early * times
            endgame += late * times
    return middlegame, endgame


def capped(table: Sequence[Score], index: int) -> Score:
    """The last entry serves for all beyond it."""
    return table[min(index, len(table) - 1)]
