"""The computer's levels, which are the fixed points of the scale.

`tests/tools/place_levels.py` measures the gaps between them. Level 1 is put at 300 by convention.
"""

from game.ratings.rating import Rating

LEVEL_RATINGS = {
    level: Rating(value)
    for level, value in enumerate((300, 600, 1030, 1280, 1520, 1700, 2110, 2420), start=1)
}


def fair_level(rating: Rating) -> int:
    return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level].value - rating.value))
