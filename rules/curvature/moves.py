"""The legal piece moves on the patch."""

from functools import cache

from rules.curvature.routes import curved_movement
from rules.curvature.tiling import tiling_of
from rules.orthodox.lister import Lister


class CurvedBoard(Lister):
    """One map's tiling and routes."""

    def __init__(self, map_id: str) -> None:
        self.map_id = map_id
        self.tiling = tiling = tiling_of(map_id)
        super().__init__(
            curved_movement(tiling),
            lambda colour, stop: tiling.promotes(colour, stop.tile, stop.heading),
        )


@cache
def curved_board(map_id: str) -> CurvedBoard:
    return CurvedBoard(map_id)
