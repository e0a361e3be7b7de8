"""Where a bare king loses, each of a side's last few pieces is worth more than its points."""

from game.computer.evaluation.modifiers import ModifierTerm
from game.computer.evaluation.orthodox import Army
from rules.modifiers.bare_king import men
from rules.orthodox.modified_position import ModifiedPosition
from rules.position import opponent

_DANGER = 0, 420, 260, 160, 95, 50, 20, 0  # by the number of pieces and pawns that are left


def _danger(left: int) -> int:
    return _DANGER[min(left, len(_DANGER) - 1)]


class BareKingTerm(ModifierTerm):
    def score(self, position: ModifiedPosition, modifier: object) -> float:
        mover = position.turn
        return _danger(men(position, opponent(mover))) - _danger(men(position, mover))

    def may_win_next(self, position: ModifiedPosition, modifier: object) -> bool:
        return position.theirs.bit_count() <= 2

    def is_sharp(self, position: ModifiedPosition, modifier: object) -> bool:
        return min(position.ours.bit_count(), position.theirs.bit_count()) <= 3

    def can_win(self, army: Army) -> bool:
        return True
