"""Moves in more dimensions: written as coordinates, and also read as a letter and a cell."""

import re

from rules.dimensions.position import DimensionsPosition
from rules.notation import MovePattern
from rules.orthodox.cells import LETTERS, kind_of
from rules.orthodox.notation import ChessNotation
from rules.position import Move
from rules.words import quoted

_CELL = r"[a-h][1-8](?::[1-8]{1,4})?"


class BoxNotation(ChessNotation[DimensionsPosition]):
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
