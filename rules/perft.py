"""Counting the move tree, the usual check on a move generator."""

from rules.position import Position


def perft(position: Position, depth: int) -> int:
    """The lines of exactly `depth` moves. By convention, draws do not cut a line short."""
    if depth == 0:
        return 1
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(perft(position.after(move), depth - 1) for move in moves)
