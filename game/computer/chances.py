"""A score as a chance of winning, and how much of that a mistake gives up."""

import math

LEAST_MISTAKE, _LEAST_BLUNDER = 0.14, 0.25
MISTAKE_SIGNS = {"blunder": "??", "mistake": "?"}


def win_chance(score: int) -> float:
    """From 0 to 1, for the side whose score it is. A lead of three pawns is three in four."""
    return (1 + math.tanh(score / 550)) / 2


def mistake_name(lost: float) -> str:
    """For a move that lowers its player's chance by so much. Empty if that is too little."""
    return "blunder" if lost >= _LEAST_BLUNDER else "mistake" if lost >= LEAST_MISTAKE else ""
