"""The rules of the three bosses. They are relics that no player is offered."""

from collections.abc import Hashable, Iterator
from typing import Self

from chess import KING, PAWN, QUEEN

from rules.geometry import Tile
from rules.modifiers.relics.relic import Relic
from rules.orthodox.cells import BLACK, HEADING, KIND, kind_of
from rules.position import SIDES, Indicator, Move, Side, opponent
from rules.relics.position import RelicPosition
from rules.two_boards.position import LOCK_AFTER_SHIFT
from rules.words import counted

_TIDE = 3  # moves from one to the next


class Hydra(Relic):
    name, build = "Hydra", "boss"
    rule = "{whose} pieces grow back: when one is taken, the rearmost pawn turns into it."
    needs = (PAWN,)

    def _heir(self, before: RelicPosition, move: Move, after: RelicPosition) -> Tile:
        """A pawn is passed over if it would then attack the king that has just had its move."""
        lost = before.cell(move.target) if move.target else 0
        if not PAWN < lost & KIND < KING or not self.is_held_by(opponent(before.turn)):
            return ""
        placed = zip(after.numbers, after.cells, strict=True)
        pawns = [tile for tile, cell in placed if cell % HEADING == PAWN | lost & BLACK]
        pawns.sort(key=lambda tile: (tile[0] == "z", int(tile[1:]) * (-1 if lost & BLACK else 1)))
        return next((tile for tile in pawns if not after.with_cell(tile, lost).exposes_king()), "")

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        tile = self._heir(before, move, after)
        return after.with_cell(tile, before.cell(move.target)) if tile else after

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        if tile := self._heir(position, move, position.moved(move)):
            yield f"The pawn on {tile} then turns into a {kind_of(position.cell(move.target))}."


class Tide(Relic):
    name, build = "Tide", "boss"
    rule = (
        "{whose} moves bring a tide: after every third one the board shifts by itself, if it may."
    )

    def _moves_left(self, position: RelicPosition, side: Side) -> int:
        has_moved = side == "white" != position.turn
        return -(position.move_number + has_moved) % _TIDE + 1

    def adjusted(self, before: RelicPosition, move: Move, after: RelicPosition) -> RelicPosition:
        if move.word or before.move_number % _TIDE or not self.is_held_by(before.turn):
            return after
        if after.stranded() or after.is_attacked_after_shift(before.colour):
            return after
        live = after.in_other_geometry().live
        return RelicPosition(after.boards, live, LOCK_AFTER_SHIFT, after.modifiers)

    def key(self, position: RelicPosition) -> Hashable:
        return position.move_number % _TIDE

    def indicators(self, position: RelicPosition) -> Iterator[Indicator]:
        for side in filter(self.is_held_by, SIDES):
            left = self._moves_left(position, side)
            words = f"The tide shifts the board within {counted(left, 'move')} by {side.title()}"
            yield Indicator("note", f"Tide in {left}", words=words, is_routine=left > 1)

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        if not move.word and position.after(move).is_flat != position.is_flat:
            yield "The tide then shifts the board."


class ScorchedEarth(Relic):
    name, build = "Scorched earth", "boss"
    rule = "{whose} queen burns her path: each tile that she leaves falls."
    needs = (QUEEN,)
    drops_tiles = True

    def _burns(self, before: RelicPosition, move: Move) -> bool:
        is_queen = bool(move.origin) and before.cell(move.origin) & KIND == QUEEN
        return is_queen and self.is_held_by(before.turn)

    def after(self, before: RelicPosition, move: Move, after: RelicPosition) -> Self:
        return self.with_record(move.origin) if self._burns(before, move) else self

    def move_sentences(self, position: RelicPosition, move: Move) -> Iterator[str]:
        if self._burns(position, move):
            yield f"{move.origin} falls behind her."
