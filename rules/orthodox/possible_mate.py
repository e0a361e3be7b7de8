"""Whether a side could still give mate by any series of legal moves (FIDE's article 6.9)."""

from chess import KING

from rules.orthodox.cells import BLACK
from rules.orthodox.flat_position import FlatPosition
from rules.position import Side

# Enough for forced lines, and for two kings that wander behind locked pawns. A count and not a
# time, since both ends of a LAN game must get the same answer.
_MOST_ARRANGEMENTS = 100  # of all the pieces but the kings
_MOST_POSITIONS = 10_000
_KINGS = bytes([KING, KING | BLACK])
_WITHOUT_KINGS = bytes.maketrans(_KINGS, bytes(2))


def may_mate(start: FlatPosition, side: Side) -> bool:
    """False only if every line has been followed to its end, with no mate by that side."""
    waiting, seen = [start], {start.key}
    has_material: dict[bytes, bool] = {}
    for position in waiting:
        if (pieces := position.cells.translate(_WITHOUT_KINGS)) not in has_material:
            has_material[pieces] = not position.board.has_insufficient_material(side == "white")
        if len(has_material) > _MOST_ARRANGEMENTS or len(seen) > _MOST_POSITIONS:
            return True
        if not has_material[pieces]:
            continue
        moves = position.quick_moves()
        if not moves and position.turn != side and position.in_check():
            return True
        for after in map(position.after, moves):
            if after.key not in seen:
                seen.add(after.key)
                waiting.append(after)
    return False
