"""Playing out the captures on one tile, cheapest piece first. It takes no account of pins."""

from collections.abc import Sequence

from chess import KING

from rules.orthodox.cells import BLACK, KIND
from rules.orthodox.position import ChessPosition

_EVEN = 60  # a loss this small, such as a bishop for a knight, is an even trade


def loses_exchange(
    position: ChessPosition, origin: int, target: int, values: Sequence[float]
) -> bool:
    """`values` are by kind: nothing for an empty tile, and for a king more than all the rest."""
    cells = position.cells
    # The lead of the side that took last. If that covers its piece on the tile, it need not worry.
    lead, standing = values[cells[target] & KIND] + _EVEN, cells[origin] & KIND
    if lead >= values[standing] or standing == KING:  # a king's legal move is safe
        return False
    attackers, taker = position.generator.table.attackers, position.colour ^ BLACK
    takers, others = position.theirs, position.ours ^ 1 << origin
    while lead < values[standing] and (
        found := attackers(cells, target, taker, takers, takers | others)
    ):
        lead, standing = values[standing] - lead, KING + 1
        for tile in found:
            if cells[tile] & KIND < standing:
                origin, standing = tile, cells[tile] & KIND
        takers, others, taker = others, takers ^ 1 << origin, taker ^ BLACK
    return taker == position.colour
