"""What is particular to more dimensions in words: routes, sentences and the text of a move."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import getitem

from chess import KING, PAWN

from rules.dimensions.position import DimensionsPosition, is_large
from rules.geometry import Tile
from rules.notation import MovePattern
from rules.orthodox.box_board import AXIS_NAMES
from rules.orthodox.cells import COLOURS, KIND, LETTERS, PROMOTIONS, kind_of
from rules.orthodox.explainer import ChessExplainer
from rules.orthodox.notation import ChessNotation
from rules.position import SIDES, Move, opponent
from rules.words import listed, quoted, spelled


class BoxExplainer(ChessExplainer[DimensionsPosition]):
    """Captures are worked out directly, since a board of many axes has so many moves."""

    def preparation(self) -> Sequence[Callable[[], object]]:
        position = self.position
        if not is_large(position.box):
            return ()
        rays, cells, names = position.movement.attacks, position.cells, position.box.names
        return [
            *(partial(getitem, rays[cell], at) for at, cell in enumerate(cells) if cell),
            *(
                partial(position.attackers, names[step.tile], opponent(side))
                for side in SIDES
                for (step,) in rays[KING][cells.index(KING | COLOURS[side])]
            ),
            *(position.with_turn(side).legal_moves for side in SIDES),
        ]

    def captures_of(self, tile: Tile, worth: Callable[[Tile], int]) -> Iterator[Move]:
        position, board = self.position, self.position.box
        if position.en_passant_tile():
            yield from super().captures_of(tile, worth)
            return
        is_last_rank = board.promotes(position.colour, board.numbers[tile])
        for origin in sorted(position.attackers(tile, position.turn), key=worth):
            promotes = is_last_rank and position.cell(origin) & KIND == PAWN
            if not position.after(Move(origin, tile)).with_turn(position.turn).in_check():
                yield from (
                    Move(origin, tile, each) for each in (PROMOTIONS if promotes else ("",))
                )

    def route_sentences(self, move: Move) -> Iterator[str]:
        board = self.position.box
        start, end = (board.coordinates[board.numbers[tile]] for tile in (move.origin, move.target))
        changes = zip(AXIS_NAMES, start, end, strict=False)
        along = (
            f"{spelled(abs(to - at))} along the {axis}" for axis, at, to in changes if to != at
        )
        yield f"It goes {listed(along)}."
        yield from super().route_sentences(move)

    def no_right_to_castle(self, wing: str) -> str:
        return f"{self.position.turn.title()} has no right to castle {wing}."

    def cannot_castle_over(self, tile: Tile) -> str:
        return "The king cannot castle"


_CELL = r"[a-h][1-8](?::[1-8]{1,4})?"


class BoxNotation(ChessNotation[DimensionsPosition]):
    """Moves are written as coordinates, and also read as a letter and a cell."""

    grammar = re.compile(
        rf"(?P<letter>[pnbrqk])??(?P<origin>{_CELL})?[-x]?(?P<target>{_CELL})"
        r"(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
    )

    def example(self) -> str:
        return str(next(iter(self.legal_moves), "e2:1e4:1"))

    def why_no_match(self, text: str, pattern: MovePattern) -> str:
        position, target = self.position, pattern.target
        if target not in position.numbers:
            return f"There is no cell {quoted(target)}: one is like {position.box.names[0]}."
        if not pattern.letter:
            return self.explainer.why_illegal(Move(pattern.origin, target, pattern.promotion))
        kind = kind_of(LETTERS[pattern.letter])
        return f"No {position.turn} {kind} can make the move {quoted(text)}."
