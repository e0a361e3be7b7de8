"""What the ladder points out to a newcomer: moves worth making, and a rule as it first applies."""

from functools import lru_cache
from typing import Literal, NamedTuple

from game.match import threats
from rules.position import SHIFT, SIDES, Move, Position, indicators, king_tile
from rules.rule_set import RuleSet

_NEW_UNTIL = {"lock": 4, "shadows": 5, "bar": 7}  # the last rung on which each is explained


class Tip(NamedTuple):
    kind: Literal["capture", "aim", "shift", "approach", "none"]
    moves: tuple[Move, ...] = ()


def _is_safe(rules: RuleSet, position: Position, move: Move) -> bool:
    return not threats.hanging(rules, position.after(move), position.turn)


def _attacks(rules: RuleSet, position: Position, move: Move) -> tuple[int, int]:
    """After the move: how many pieces could be won, and how many attacks there are in all."""
    after = position.after(move)
    theirs = (tile for tile, piece in after.pieces().items() if piece.side == after.turn)
    attacks = sum(len(rules.explainer(after).attacks_on(tile, position.turn)) for tile in theirs)
    return len(threats.hanging(rules, after, after.turn)), attacks


def _prepares_attack(rules: RuleSet, position: Position, move: Move) -> bool:
    """Whether the same piece could then attack safely, if it had another move."""
    after = position.after(move).with_turn(position.turn)
    return any(
        any(_attacks(rules, after, each)) and _is_safe(rules, after, each)
        for each in after.legal_moves()
        if each.origin == move.target
    )


@lru_cache(4)
def tip_for(rules: RuleSet, position: Position, *, shifts: bool) -> Tip:
    """The safe captures or, with none, the moves that attack the most. One may be the shift."""
    safe = [m for m in position.legal_moves() if m.origin and _is_safe(rules, position, m)]
    if captures := tuple(filter(position.captured_tile, safe)):
        return Tip("capture", captures)
    attacks = {move: _attacks(rules, position, move) for move in safe}
    most = max([(0, 1), *attacks.values()])
    if (
        shifts
        and SHIFT in position.legal_moves()
        and _attacks(rules, position, SHIFT) >= most
        and _is_safe(rules, position, SHIFT)
    ):
        return Tip("shift", (SHIFT,))
    if aims := tuple(move for move in safe if attacks[move] == most):
        return Tip("aim", aims)
    steps = tuple(move for move in safe if _prepares_attack(rules, position, move))
    return Tip("approach" if steps else "none", steps)


def rule_in_force(position: Position, rung: int) -> str:
    """A sentence on a rule that applies now, while it is still new on that rung of the ladder."""
    shades = position.geometry.shades
    kings = (shades.get(king_tile(position, side) or "") for side in SIDES)
    if rung <= _NEW_UNTIL["shadows"] and position.pieces().keys() - shades.keys():
        return "A piece on a purple tile is a shadow. It sleeps until the board is curved."
    if rung <= _NEW_UNTIL["lock"] and any(each.value for each in indicators(position, "lock")):
        return "A shift locks the shift, until each side has moved once."
    if rung <= _NEW_UNTIL["bar"] and "extra" in kings:
        return "A king is on a purple tile, which the flat board lacks. So nobody can shift."
    return ""
