"""The score of two people who play one rematch after another."""

import re
from collections.abc import Mapping

from rules import Game
from rules.position import SIDES, Side

SCORE = "MatchScore"  # White's and Black's points before this game, like 1.5-0.5
_POINTS = r"\s*([0-9]{1,5}(?:\.5)?)\s*"


def score_of(tags: Mapping[str, str], game: Game) -> dict[Side, float]:
    """This game counts once it has ended."""
    found = re.fullmatch(f"{_POINTS}-{_POINTS}", tags.get(SCORE, ""))
    score = dict(zip(SIDES, map(float, found.groups()) if found else (0.0, 0.0), strict=True))
    if outcome := game.outcome():
        for side in SIDES:
            score[side] += (outcome.winner == side) if outcome.winner else 0.5
    return score


def score_after_swap(tags: Mapping[str, str], game: Game) -> dict[str, str]:
    score = score_of(tags, game)
    return {SCORE: f"{score['black']:g}-{score['white']:g}"}


def points(score: float) -> str:
    return f"{score:g}".replace(".5", "½").removeprefix("0" * (score > 0))
