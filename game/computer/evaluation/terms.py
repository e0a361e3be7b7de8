"""What one of the evaluation's named terms is worth, for choosing among a move's merits."""

from game.computer.evaluation.board_evaluator import capped, load_weights
from game.computer.evaluation.orthodox import FULL_FORCE
from rules.position import POINTS, Position


def term(position: Position, name: str, index: int = 0) -> float:
    """In hundredths of a pawn, on the live board and at this phase of the game.

    The flat board's weight serves where the curved board has none, and in games of other pieces.
    """
    flat = load_weights("flat")
    own = flat if position.geometry.name == "flat" else load_weights("curved")
    table = own.get(name) or flat.get(name) or load_weights("curved").get(name) or [(0, 0)]
    kinds = (piece.kind for piece in position.pieces().values() if piece.kind != "pawn")
    phase = min(1, sum(POINTS.get(kind, 0) for kind in kinds) / FULL_FORCE)
    early, late = capped(table, index)
    return early * phase + late * (1 - phase)
