"""Relics that make more of having two boards."""

from collections.abc import Iterator
from typing import Self

from chess import BISHOP, KNIGHT

from rules.modifiers.relics.relic import Relic
from rules.orthodox.movement import Ray, Rays, Stop
from rules.position import SHIFT, Move, opponent
from rules.relics.position import RelicPosition
from rules.relics.ways import Ways


class FreeShift(Relic):
    name, build = "Free shift", "shift"
    rule = "{whose} first shift that gives no check does not end the turn."
    has_charge = True

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        if move == SHIFT and self.is_ready(before.turn) and not after.in_check():
            return after.with_move(before.turn, before.move_number)
        return after

    def after(self, before: RelicPosition, move: Move, after: RelicPosition) -> Self:
        return self.with_record(before.turn) if after.turn == before.turn else self


class MasterKey(Relic):
    name, build = "Master key", "shift"
    rule = "{whose} shift is never locked."
    ignores_lock = True


class Latch(Relic):
    name, build = "Latch", "shift"
    rule = "{whose} checks cannot be answered by a shift."

    def forbids(self, position: RelicPosition, move: Move) -> str:
        if move.word and self.is_held_by(holder := opponent(position.turn)) and position.in_check():
            return self.sentence_for(holder)
        return ""


class DoubleVision(Relic):
    name, build = "Double vision", "shift"
    rule = "{whose} knights and bishops may also move as they would on the other board."
    movers = KNIGHT, BISHOP

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        here, there = len(ways.plain.names), len(ways.other.names)
        for ray in ways.other.attacks[cell][tile] if tile < there else ():
            yield tuple(Stop(stop.tile) for stop in ray if stop.tile < here)
