"""A truce at the start of a fight, for armies that could otherwise end it at once."""

from collections.abc import Iterator

from rules.modifier import ON_OFF, Modifier
from rules.options import Option
from rules.position import Indicator, Move
from rules.rule_set import HelpTopic
from rules.two_boards.position import TwoBoardPosition

_ENDS_AT = 3  # the first move that is free of it
_RULE = f"Neither side may capture or give check before move {_ENDS_AT}."


class Truce(Modifier[TwoBoardPosition]):
    option = Option("truce", "Truce", ON_OFF, _RULE)
    help = (HelpTopic("Truce", _RULE),)
    needs_two_boards = True
    is_offered = False

    def forbids(self, position: TwoBoardPosition, move: Move) -> str:
        if position.move_number >= _ENDS_AT:
            return ""
        takes = move.target and position.cell(move.target)
        return f"Truce: {_RULE}" if takes or position.after(move).in_check() else ""

    def key(self, position: TwoBoardPosition) -> int:
        return min(position.move_number, _ENDS_AT)

    def indicators(self, position: TwoBoardPosition) -> Iterator[Indicator]:
        if position.move_number < _ENDS_AT:
            yield Indicator("note", f"Truce until move {_ENDS_AT}", words=f"Truce: {_RULE}")
