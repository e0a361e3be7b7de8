"""Relics for the worlds that have extra tiles."""

from collections.abc import Iterator
from typing import Self

from chess import BISHOP, KNIGHT, PAWN

from rules.geometry import Tile
from rules.modifiers.relics.relic import Relic
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import BLACK, KIND, kind_of, side_of
from rules.position import Move, opponent
from rules.relics.position import RelicPosition
from rules.relics.ways import Ways
from rules.two_boards.boards import ANCHORS

_WITH_SHADOWS = "pocket", "sphere"


class SolidShadows(Relic):
    name, build, worlds = "Solid shadows", "shadows", _WITH_SHADOWS
    rule = "{whose} shadows still block: no opposing piece may enter an empty square beside one."

    def walls(self, ways: Ways, tile: int) -> list[Tile]:
        beside = ways.boards.board.geometry.neighbours[ways.boards.names[tile]]
        return [each for each in beside if each and each in FLAT.shades]

    def piece_sentences(self, position: RelicPosition, tile: Tile) -> Iterator[str]:
        if tile not in FLAT.shades and self.is_held_by(side := side_of(position.cell(tile))):
            yield self.sentence_for(side)


class Chrysalis(Relic):
    name, build, worlds = "Chrysalis", "shadows", _WITH_SHADOWS
    rule = "{whose} pawns turn into bishops when they become shadows."
    needs = (PAWN,)

    def _pawns(self, position: RelicPosition) -> list[Tile]:
        return [
            position.boards.names[tile]
            for tile, cell in enumerate(position.cells[ANCHORS:], ANCHORS)
            if cell & KIND == PAWN and self.is_held_by(side_of(cell))
        ]

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        for tile in self._pawns(after) if after.is_flat and not before.is_flat else ():
            after = after.with_cell(tile, BISHOP | after.cell(tile) & BLACK)
        return after

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        for tile in self._pawns(position) if move.word and not position.is_flat else ():
            yield f"The pawn on {tile} would turn into a bishop."


class Afterlife(Relic):
    name, build, worlds = "Afterlife", "shadows", _WITH_SHADOWS
    rule = "{whose} first knight or bishop to be taken on the flat board comes back as a shadow."
    needs = KNIGHT, BISHOP
    has_charge = True

    def _refuge(self, before: RelicPosition, move: Move) -> Tile:
        """The nearest free extra tile, if the move takes a piece that comes back."""
        if not (before.is_flat and move.target and before.cell(move.target) & KIND in self.needs):
            return ""
        if not self.is_ready(opponent(before.turn)):
            return ""
        lost = FLAT.shades.keys() | before.holes | before.doomed
        nearest_first = before.board.geometry.steps_from([move.target])
        return next((at for at in nearest_first if at not in lost and not before.cell(at)), "")

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        tile = self._refuge(before, move)
        return after.with_cell(tile, before.cell(move.target)) if tile else after

    def after(self, before: RelicPosition, move: Move, after: RelicPosition) -> Self:
        return self.with_record(opponent(before.turn)) if self._refuge(before, move) else self

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        if tile := self._refuge(position, move):
            yield f"The {kind_of(position.cell(move.target))} comes back as a shadow, on {tile}."
