"""Relics that give pawns more to do."""

from collections.abc import Iterator
from itertools import islice

from chess import PAWN

from rules.board import LEFT, RIGHT, turned
from rules.modifiers.relics.relic import Relic
from rules.orthodox.cells import BLACK
from rules.orthodox.movement import Ray, Rays
from rules.relics.ways import Leg, Ways


def _steps_aside(ways: Ways, pawn: int, tile: int) -> Iterator[Ray]:
    """It goes on facing forward."""
    for turn in (LEFT, RIGHT):
        if aside := ways.straight(turned(ways.facing(pawn, tile)._replace(turn=turn))):
            end = aside.end
            yield ways.ray(tile, [Leg(end._replace(edge=(end.edge - end.turn) % 4))])


class Sidestep(Relic):
    name, build = "Sidestep", "pawns"
    rule = "{whose} pawns may step sideways, onto the next line."
    movers = (PAWN,)

    def quiet_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        return _steps_aside(ways, cell, tile)


class Spears(Relic):
    name, build = "Spears", "pawns"
    rule = "{whose} pawns also capture straight ahead and to either side."
    movers = (PAWN,)

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        yield from (ray[:1] for ray in ways.plain.pushes[cell][tile])
        yield from _steps_aside(ways, cell, tile)


class March(Relic):
    name, build = "March", "pawns"
    rule = "{whose} pawns may always go two tiles forward."
    movers = (PAWN,)

    def quiet_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        ray = ways.ray(tile, islice(ways.slide(ways.straight, ways.facing(cell, tile)), 2))
        if ray and (ways.is_flat or not ways.boards.promotes(cell & BLACK, ray[0])):
            yield ray
