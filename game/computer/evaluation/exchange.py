"""Playing out the captures on one tile, cheapest piece first. It takes no account of pins."""

from collections.abc import Sequence

from rules.orthodox.cells import BLACK, KIND
from rules.orthodox.position import ChessPosition

_EVEN = 60  # a loss this small, such as a bishop for a knight, is an even trade


def loses_exchange(
    position: ChessPosition, origin: int, target: int, values: Sequence[float]
) -> bool:
    """`values` are by kind: nothing for an empty tile, and for a king more than all the rest."""
    cells, table, colour = position.cells, position.generator.table, position.colour
    won, standing = values[cells[target] & KIND] + _EVEN, cells[origin] & KIND
    sides = {colour: position.ours, colour ^ BLACK: position.theirs}
    occupied, taker = (position.ours | position.theirs) ^ 1 << origin, colour ^ BLACK
    # `won` is the lead of the side that took last. If that covers its piece, the matter is settled.
    while won < values[standing]:
        attackers = table.attackers(cells, target, taker, sides[taker] & occupied, occupied)
        if not attackers:
            break
        cheapest = min(attackers, key=lambda tile: cells[tile] & KIND)
        won, standing = values[standing] - won, cells[cheapest] & KIND
        occupied, taker = occupied ^ 1 << cheapest, taker ^ BLACK
    return taker == colour
