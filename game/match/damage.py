"""What has fallen from a board, and how near the next fall is."""

from typing import NamedTuple

from rules.geometry import Geometry, Tile
from rules.position import Position, indicators

_WORSE_AT = 16, 10, 6, 2  # moves before the fall
WORST = len(_WORSE_AT) + 1


class Damage(NamedTuple):
    holes: frozenset[Tile] = frozenset()
    doomed: frozenset[Tile] = frozenset()
    severity: int = 0  # how near the fall is, from 1 to WORST
    absent: frozenset[Tile] = frozenset()  # the holes that the game began with
    mendable: frozenset[Tile] = frozenset()  # holes that the set-up board can fill again

    @property
    def out_of_reach(self) -> frozenset[Tile]:
        """Of the cursor and the pointer."""
        return self.holes - self.mendable

    def rings_fallen(self, geometry: Geometry) -> int:
        return geometry.rings_lost(self.out_of_reach) if self.holes else 0

    def rings_absent(self, geometry: Geometry) -> int:
        return geometry.rings_lost(self.absent) if self.absent else 0


def moves_to_fall(position: Position) -> int:
    """Those of both sides. 0 if no fall is coming."""
    return sum(each.value for each in indicators(position, "fall"))


def what_fell(before: Position, after: Position) -> str:
    """Such as "The ring" or "The tile e4". Empty if nothing did."""
    if not (fallen := after.holes - before.holes):
        return ""
    return "The ring" if len(fallen) > 1 else f"The tile {min(fallen)}"


def damage_of(position: Position) -> Damage:
    if not position.doomed:
        return Damage(position.holes, absent=position.absent)
    left = moves_to_fall(position)
    severity = 1 + sum(left <= each for each in _WORSE_AT)
    return Damage(position.holes, position.doomed, severity, position.absent)
