"""Relics that put the king to work."""

from collections.abc import Iterator
from typing import Self

from chess import KING, KNIGHT, PAWN

from rules.geometry import Tile
from rules.modifiers.relics.relic import Relic
from rules.orthodox.cells import BLACK, HEADING, KIND, side_of
from rules.orthodox.movement import Ray, Rays
from rules.position import Move, Side, opponent
from rules.relics.position import RelicPosition
from rules.relics.ways import Ways
from rules.two_boards.boards import ANCHORS


class Steed(Relic):
    name, build = "Steed", "king"
    rule = "{whose} king may also leap like a knight."
    movers = (KING,)

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterator[Ray]:
        is_free = not ways.boards.board.kings_keep_to_anchors
        return (ray for ray in ways.plain.attacks[KNIGHT][tile] if is_free or ray[0].tile < ANCHORS)


class Bodyguard(Relic):
    name, build = "Bodyguard", "king"
    rule = "{whose} pieces cannot be taken while they are a step from their own king."

    def _guards(self, position: RelicPosition, tile: Tile) -> bool:
        if (cell := position.cell(tile)) & KIND in (0, KING) or not self.is_held_by(side_of(cell)):
            return False
        king, plain = position.cells.find(KING | cell & BLACK), position.generator.table.plain
        return king >= 0 and bool(plain.reach(KING, king).span >> position.numbers[tile] & 1)

    def forbids(self, position: RelicPosition, move: Move) -> str:
        if move.target and self._guards(position, move.target) and position.captured_tile(move):
            return self.sentence_for(opponent(position.turn))
        return ""

    def piece_sentences(self, position: RelicPosition, tile: Tile) -> Iterator[str]:
        if self._guards(position, tile):
            yield self.sentence_for(side_of(position.cell(tile)))


class Sinkhole(Relic):
    name, build = "Sinkhole", "king"
    rule = (
        "{whose} king may, once a game, spend a move to make a distant tile fall, empty or with "
        "an opposing pawn on it."
    )
    movers = (KING,)
    has_charge = drops_tiles = True

    def drops(self, position: RelicPosition) -> list[Tile]:
        if not self.is_ready(position.turn):
            return []
        holes, prey = position.holes, (0, PAWN | position.colour ^ BLACK)
        cells = zip(position.movement.names, position.cells, strict=False)
        return [tile for tile, cell in cells if cell % HEADING in prey and tile not in holes]

    def after(self, before: RelicPosition, move: Move, after: RelicPosition) -> Self:
        return self.with_record(before.turn, move.target) if before.is_drop(move) else self

    def sentence_for(self, side: Side) -> str:
        spent = f"{self.name} has been used."
        return super().sentence_for(side) if self.is_ready(side) else spent
