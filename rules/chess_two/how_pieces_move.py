"""How each piece moves, in words."""

from rules.chess_two.cells import KIND
from rules.chess_two.kinds import (
    BISHOP,
    DEATH,
    FOOL,
    KINDS,
    KING,
    KNIGHT,
    LIFE,
    PAWN,
    QUEEN,
    ROOK,
    TOAD,
)
from rules.chess_two.quiet_moves import pawn_reach
from rules.chess_two.state import State
from rules.words import counted

_HOPS = "hops over a neighbour, once or twice"
_DESCRIPTIONS = {
    BISHOP: "A bishop slides along diagonals.",
    ROOK: "A rook slides along ranks and files.",
    QUEEN: "A queen slides along ranks, files and diagonals.",
    KING: "A king steps to an empty square beside it, and attacks those squares.",
    TOAD: f"A toad steps one square, or {_HOPS}, stripping enemy shields. It attacks beside it.",
    LIFE: "Life steps one square diagonally, or heals a piece there. Crossing it gives a shield.",
    DEATH: "Death steps one square diagonally, or kills a lone piece there. Crossing it costs a "
    "shield, or the piece.",
    0: "A fool imitates the last enemy piece to act, and none has yet.",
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
        words = _DESCRIPTIONS[kind]
    return f"It imitates a {KINDS[kind]}. {words}" if kind and cell & KIND == FOOL else words
