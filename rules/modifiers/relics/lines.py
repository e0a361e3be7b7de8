"""Relics that bend, join and clear the lines along which pieces slide."""

from collections.abc import Iterator
from dataclasses import replace

from chess import BISHOP, QUEEN, ROOK

from rules.board import Step, turned
from rules.modifiers.relics.relic import Relic
from rules.orthodox.cells import KIND
from rules.orthodox.movement import Ray, Rays
from rules.relics.ways import Ways


class Switchback(Relic):
    name, build = "Switchback", "lines"
    rule = (
        "{whose} rooks may change line once to reach an empty tile, and also attack one along and "
        "one across."
    )
    movers = (ROOK,)

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        """With every bent way an attack, a lone rook would mate on any open line."""
        return (ray[:1] for ray in ways.plain.attacks[BISHOP][tile])

    def quiet_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        for start in ways.starts(tile):
            legs = list(ways.slide(ways.straight, start))
            for length, leg in enumerate(legs, start=1):
                yield ways.ray(tile, (*legs[:length], *ways.slide(ways.straight, turned(leg.end))))


class Ricochet(Relic):
    name, build = "Ricochet", "lines"
    rule = "{whose} bishops may bounce off the rim once in a move."
    movers = (BISHOP,)

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        for start in ways.starts(tile):
            legs = list(ways.slide(ways.diagonal, start))
            if legs and not ways.diagonal(end := legs[-1].end):
                for edge in (end.edge, (end.edge + 2) % 4):  # it reverses across, or else along
                    back = ways.slide(ways.diagonal, Step(end.tile, edge, -end.turn))
                    yield ways.ray(tile, (*legs, *back))


class Seam(Relic):
    name, build = "Seam", "lines"
    rule = (
        "{whose} rooks, bishops and queens may go out one side of the flat board and in the other."
    )
    movers = ROOK, BISHOP, QUEEN

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        if not ways.is_flat:
            return
        joined = ways.with_sides_joined
        for kind, go in ((ROOK, joined.straight), (BISHOP, joined.diagonal)):
            for start in joined.starts(tile)[::2] if cell & KIND in (kind, QUEEN) else ():
                yield joined.ray(tile, joined.slide(go, start))


class Vault(Relic):
    name, build = "Vault", "lines"
    rule = "{whose} rooks and bishops may jump over a piece on the first tile of their way."
    movers = ROOK, BISHOP

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        for first, second, *rest in (ray for ray in so_far if len(ray) > 1):
            yield replace(second, crossed=(*first.crossed, first.tile, *second.crossed)), *rest

    quiet_rays = attack_rays
