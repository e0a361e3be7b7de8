"""What a move that forces nothing does for the position.

Each merit is a fact that a player can count on the board, and that the evaluation rewards. The
weight of the term behind it decides which is said.
"""

from game.computer.reasons.line import Line, Reason
from game.computer.reasons.merits import boards, kings, pawns, pieces
from game.computer.reasons.merits.change import PositionChange
from rules.position import SHIFT

_FINDERS = *pieces.FINDERS, *kings.FINDERS, *pawns.FINDERS, *boards.FINDERS


def merits(line: Line) -> list[Reason]:
    """The weightiest first. One that is worth nothing at this phase of the game is left out."""
    before, after = line.before, line.after
    is_shifted = before.geometry.name != after.geometry.name
    if before.holes != after.holes or is_shifted != (line.move == SHIFT):
        return []  # the board has changed, and not by the move's doing
    change = PositionChange(line)
    found = [merit for find in _FINDERS for merit in find(change) if merit.worth > 0]
    return [Reason(each.kind, each.words) for each in sorted(found, key=lambda each: -each.worth)]
