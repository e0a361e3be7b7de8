"""The ending of Pocket and the other worlds: a bare king loses, and so does having no move."""

from collections.abc import Iterator
from typing import ClassVar

from chess import KING

from rules.explainer import Explanation, Spoiler
from rules.modifier import ON_OFF, Ending, Modifier
from rules.options import Option
from rules.orthodox.cells import BLACK, COLOURS, KIND, OF_COLOUR, tiles_holding
from rules.orthodox.modified_position import ModifiedPosition
from rules.orthodox.position import named
from rules.position import Move, Outcome, Side, opponent


def men(position: ModifiedPosition, side: Side) -> int:
    """How many pieces and pawns it has besides its king. Shadows count."""
    return tiles_holding(position.cells, OF_COLOUR[COLOURS[side]]).bit_count() - 1


class BareKing(Modifier[ModifiedPosition]):
    """Where a board has no corner to drive a king into, even a queen cannot force mate."""

    option = Option("bare", "Bare king loses", ON_OFF, "Taking every piece but the king wins.")
    endings: ClassVar = {
        "bare-king": Ending(
            "{loser} has nothing left but the king.",
            "leaves the other king bare, and wins",
            "taking the last piece",
        )
    }
    needs_two_boards = stalemate_loses = True
    is_offered = False

    def outcome(self, position: ModifiedPosition) -> Outcome | None:
        if position.ours.bit_count() > 1 < position.theirs.bit_count():
            return None
        mover, waiting = position.turn, opponent(position.turn)
        if men(position, mover) and men(position, waiting):
            return None
        # Only a fall can bare both kings at once, and its ties go against whoever moved last.
        return Outcome(waiting if men(position, waiting) else mover, "bare-king")

    def alert(self, position: ModifiedPosition) -> Explanation | None:
        if position.ending or men(position, position.turn) > 1:
            return None
        (last,) = (
            tile
            for tile, cell in zip(position.numbers, position.cells, strict=True)
            if cell and cell & BLACK == position.colour and cell & KIND != KING
        )
        side = position.turn.title()
        return Explanation(
            f"{side} to move", (f"If {named(position, last)} is taken, {side} loses.",)
        )

    def move_sentences(self, position: ModifiedPosition, move: Move) -> Iterator[str]:
        if position.captured_tile(move) and men(position, opponent(position.turn)) == 1:
            yield Spoiler("It leaves the other king bare, which wins.")
