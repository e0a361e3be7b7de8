"""How each piece moves, in words."""

from rules.chess_two.cells import KIND
from rules.chess_two.piece_kinds import FOOL, KINDS, KNIGHT, PAWN
from rules.chess_two.quiet_moves import pawn_reach
from rules.chess_two.state import State
from rules.words import counted

_HOPS = "hops over a neighbour, once or twice"
_DESCRIPTIONS = {
    "bishop": "A bishop slides along diagonals.",
    "rook": "A rook slides along ranks and files.",
    "queen": "A queen slides along ranks, files and diagonals.",
    "king": "A king steps to an empty square beside it, and attacks those squares.",
    "toad": f"A toad steps one square, or {_HOPS}, stripping enemy shields. It attacks beside it.",
    "life": "Life steps one square diagonally, or heals a piece there. Crossing it gives a shield.",
    "death": "Death steps one square diagonally, or kills a lone piece there. Crossing it costs a "
    "shield, or the piece.",
    "": "A fool imitates the last enemy piece to act, and none has yet.",
}


def how_it_moves(state: State, square: int) -> str:
    cell, rules = state.cells[square], state.rules
    kind = state.acts_as(cell)
    if kind == PAWN:
        attack = "the same way" if rules.pawns == "fan2" else "diagonally"
        ranks = counted(pawn_reach(state, cell), "rank")
        words = (
            f"A pawn advances {ranks} at most, on its own file or the next, and attacks {attack}."
        )
        if rules.pawns == "orthodox":  # whose reach also depends on its rank
            words = "A pawn advances straight, further at first, and attacks diagonally."
    elif kind == KNIGHT:
        moves = f"{_HOPS}, and attacks by the usual leap" if rules.knights_hop else "leaps as usual"
        words = f"A knight {moves}."
    else:
        words = _DESCRIPTIONS[KINDS[kind]]
    return f"It imitates a {KINDS[kind]}. {words}" if kind and cell & KIND == FOOL else words
