"""Relics for the worlds that have extra tiles."""

from collections.abc import Iterator
from typing import Self

from chess import BISHOP, KNIGHT, PAWN, QUEEN, ROOK

from rules.geometry import Tile
from rules.modifiers.relics.relic import Relic
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import KIND, kind_of, side_of
from rules.position import Move, opponent
from rules.relics.position import RelicPosition
from rules.relics.ways import Ways

_WITH_SHADOWS = "pocket", "sphere"


class SolidShadows(Relic):
    name, build, worlds = "Solid shadows", "shadows", _WITH_SHADOWS
    rule = (
        "{whose} pieces on extra tiles cannot be taken, and as shadows they bar the empty squares "
        "beside them."
    )

    def forbids(self, position: RelicPosition, move: Move) -> str:
        is_extra = bool(move.target) and move.target not in FLAT.shades
        if is_extra and position.captured_tile(move) and self.is_held_by(opponent(position.turn)):
            return self.sentence_for(opponent(position.turn))
        return ""

    def walls(self, ways: Ways, tile: int) -> list[Tile]:
        beside = ways.boards.board.geometry.neighbours[ways.boards.names[tile]]
        return [each for each in beside if each and each in FLAT.shades]

    def piece_sentences(self, position: RelicPosition, tile: Tile) -> Iterator[str]:
        if tile not in FLAT.shades and self.is_held_by(side := side_of(position.cell(tile))):
            yield self.sentence_for(side)


class Chrysalis(Relic):
    name, build, worlds = "Chrysalis", "shadows", _WITH_SHADOWS
    rule = "{whose} pawns turn into bishops when they reach an extra tile."
    needs = (PAWN,)

    def _transforms(self, before: RelicPosition, move: Move) -> bool:
        if not move.target or move.target in FLAT.shades or move.promotion:
            return False
        return before.cell(move.origin) & KIND == PAWN and self.is_held_by(before.turn)

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        if self._transforms(before, move):
            return after.with_cell(move.target, BISHOP | before.colour)
        return after

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        if self._transforms(position, move):
            yield "The pawn turns into a bishop there."


class Afterlife(Relic):
    name, build, worlds = "Afterlife", "shadows", _WITH_SHADOWS
    rule = "{whose} first piece to be taken, other than a pawn, comes back on an extra tile."
    needs = KNIGHT, BISHOP, ROOK, QUEEN
    has_charge = True

    def _refuge(self, before: RelicPosition, move: Move) -> Tile:
        """The nearest free extra tile from which it gives no check, if a piece comes back."""
        lost = before.cell(move.target) if move.target else 0
        if lost & KIND not in self.needs or not self.is_ready(opponent(before.turn)):
            return ""
        after, barred = before.moved(move), FLAT.shades.keys() | before.holes | before.doomed
        nearest_first = before.board.geometry.steps_from([move.target])
        free = (at for at in nearest_first if at not in barred and not before.cell(at))
        return next((at for at in free if not after.with_cell(at, lost).exposes_king()), "")

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        tile = self._refuge(before, move)
        return after.with_cell(tile, before.cell(move.target)) if tile else after

    def after(self, before: RelicPosition, move: Move, after: RelicPosition) -> Self:
        return self.with_record(opponent(before.turn)) if self._refuge(before, move) else self

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        if tile := self._refuge(position, move):
            yield f"The {kind_of(position.cell(move.target))} comes back on {tile}."
