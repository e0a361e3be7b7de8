"""King of the hill: a king that reaches the centre wins."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from chess import KING

from rules.explainer import Explanation, Spoiler, Threat
from rules.geometry import Tile
from rules.modifier import ON_OFF, Ending, Modifier
from rules.options import Option
from rules.orthodox.cells import COLOURS
from rules.orthodox.modified_position import ModifiedPosition
from rules.position import SIDES, Indicator, Move, Outcome, RulesError, opponent
from rules.rule_set import HelpTopic
from rules.two_boards.boards import BOARDS_KEPT, Boards
from rules.two_boards.position import TwoBoardPosition
from rules.words import listed

_SQUARES = {27: "d4", 28: "e4", 35: "d5", 36: "e5"}


@lru_cache(BOARDS_KEPT)
def _with_centre(boards: Boards) -> dict[int, Tile]:
    centre = () if boards.board.kings_keep_to_anchors else sorted(boards.board.centre)
    return _SQUARES | {boards.numbers[tile]: tile for tile in centre}


def hill_of(position: ModifiedPosition) -> dict[int, Tile]:
    """Its tiles, by number: the four centre squares, and the centre of any curved board."""
    return _with_centre(position.boards) if isinstance(position, TwoBoardPosition) else _SQUARES


class Hill(Modifier[ModifiedPosition]):
    option = Option("hill", "King of the hill", ON_OFF, "A king that reaches the centre wins.")
    endings: ClassVar = {
        "king-of-the-hill": Ending(
            "{loser} let the other king reach the hill.",
            "reaches the hill, and wins",
            "a step onto the hill",
        )
    }
    variant_names = "King of the Hill", "KOTH"
    help = (
        HelpTopic(
            "King of the hill",
            "There is one more way to win: bring your king to the stars. They are on d4, e4, "
            "d5 and e5 on either board, and the tile between them on a curved board that has one. "
            "The king still may not step into check. There is no draw for want of pieces.",
            "8/5k2/8/8/8/3K4/8/8 w - - 0 1",
        ),
    )

    def outcome(self, position: ModifiedPosition) -> Outcome | None:
        hill = hill_of(position)
        for side in SIDES:
            if position.cells.find(KING | COLOURS[side]) in hill:
                return Outcome(side, "king-of-the-hill")
        return None

    def loaded(self, position: ModifiedPosition) -> ModifiedPosition:
        if not self.goals(position):
            raise RulesError("King of the hill needs a hill, but all of its tiles are holes.")
        return position

    def goals(self, position: ModifiedPosition) -> dict[Tile, None]:
        return {tile: None for tile in hill_of(position).values() if tile not in position.holes}

    def indicators(self, position: ModifiedPosition) -> Iterator[Indicator]:
        words = f"A king wins on {listed(self.goals(position), 'or')}"
        yield Indicator("note", "King of the hill", words=words)

    def alert(self, position: ModifiedPosition) -> Explanation | None:
        enemy = opponent(position.turn)
        if position.in_check() or not (tile := _step_up(position.with_turn(enemy))):
            return None
        threat = f"{enemy.title()}'s king threatens to win on {tile}."
        return Explanation(f"{position.turn.title()} to move", (Threat(threat),))

    def move_sentences(self, position: ModifiedPosition, move: Move) -> Iterator[str]:
        after = position.after(move)
        if after.ending and after.ending == self.outcome(after):
            yield Spoiler("It reaches the hill, which wins.")
        elif after.turn != position.turn and (tile := _step_up(after)):
            yield Spoiler(f"It lets {after.turn.title()} win on the hill, at {tile}.")


def _step_up(position: ModifiedPosition) -> Tile:
    """Where the king of the side to move could step onto the hill, if anywhere."""
    hill, king = hill_of(position).values(), KING | position.colour
    moves = (move for move in position.quick_moves() if move.target in hill)
    steps = (move for move in moves if position.cell(move.origin) == king)
    return next(
        (move.target for move in steps if not position.route(move.origin, move.target).halt), ""
    )
