"""A fight with one early fall, which is won by the side that has more left standing."""

from collections.abc import Iterator
from typing import ClassVar

from rules.board import Board
from rules.draft import Switch
from rules.modifier import ON_OFF, Ending
from rules.modifiers.fall import FALL_PLIES, Fall, plies_to_fall, stage_of
from rules.options import Option
from rules.position import Indicator, RulesError
from rules.rule_set import HelpTopic
from rules.two_boards.draft import TwoBoardDraft
from rules.two_boards.position import TwoBoardPosition

_LAST_MOVE = 10  # White's
_PLIES = 2 * _LAST_MOVE - 1
_WHEN = f"after White's move {_LAST_MOVE}"


class Outlast(Fall):
    option = Option(
        "outlast", "Outlast the fall", ON_OFF, "The rim falls, and the larger army wins."
    )
    endings: ClassVar[dict[str, Ending]] = {
        **Fall.endings,
        "outlasted": Ending("The rim fell, and {loser} has less left standing."),
    }
    help = (
        HelpTopic(
            "Outlast the fall",
            f"The rim falls {_WHEN}, with every piece on it, and that ends the game. If only one "
            "king falls, its side loses. Otherwise the material that still stands decides: a pawn "
            "is 1, a knight or bishop 3, a rook 5 and a queen 9. If that is level, Black wins.",
        ),
    )
    is_offered = False
    count_reason = "outlasted"

    def head_start(self, start: Board) -> int:
        return FALL_PLIES.get(stage_of(start).ring, _PLIES) - _PLIES

    def goes_on(self, position: TwoBoardPosition) -> bool:
        return position.boards.board.holes == position.boards.start.holes

    def loaded(self, position: TwoBoardPosition) -> TwoBoardPosition:
        if any(type(each) is Fall for each in position.modifiers):
            raise RulesError("Outlast has a fall of its own, so leave out the option fall.")
        if stage_of(position.boards.start).ring not in FALL_PLIES:
            raise RulesError("Outlast needs a rim, but the holes leave only the centre.")
        if position.move_number > _LAST_MOVE:
            raise RulesError(f"The game ends {_WHEN}, and this is move {position.move_number}.")
        return super().loaded(position)

    def when(self, position: TwoBoardPosition) -> str:
        return _WHEN

    def when_after_move(self, position: TwoBoardPosition) -> str:
        return _WHEN

    def indicators(self, position: TwoBoardPosition) -> Iterator[Indicator]:
        """The fall has no label, since the note tells its time."""
        yield Indicator("fall", "", plies_to_fall(position))
        yield Indicator(
            "note", f"Rim falls after move {_LAST_MOVE}", words=f"The rim falls {_WHEN}"
        )

    def switches(self, draft: TwoBoardDraft) -> Iterator[Switch]:
        return iter(())

    def switched(self, draft: TwoBoardDraft, name: str, value: str) -> TwoBoardDraft:
        return draft
