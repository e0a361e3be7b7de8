"""A change to the rules that an option switches on, and that combines with any other."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Self

from rules.board import Board
from rules.draft import Switch
from rules.explainer import Explanation, PieceEffect, PositionT
from rules.geometry import Tile
from rules.options import Option
from rules.position import Indicator, Move, Outcome, Side
from rules.rule_set import HelpTopic

OFF = "off"
ON_OFF = {OFF: "Off", "on": "On"}


class Ending(NamedTuple):
    """A way to win, in words."""

    sentence: str  # for the result, where {loser} is the side's name
    deed: str = "wins the game"  # what a move does that brings it about
    threat: str = "a win"


@dataclass(frozen=True)
class Modifier(Generic[PositionT]):
    """An immutable part of a position. A subclass keeps its state in fields with defaults.

    Only `option` is required. No modifier knows of another: where their answers conflict, the
    first in `rules.modifiers.MODIFIERS` prevails.
    """

    setting: str  # the value of its option, which is never OFF

    option: ClassVar[Option]
    help: ClassVar[tuple[HelpTopic, ...]] = ()  # any diagrams are positions of Curvature
    endings: ClassVar[Mapping[str, Ending]] = {}  # by the reason that `outcome` gives
    variant_names: ClassVar[tuple[str, ...]] = ()  # other programs' for orthodox chess with it
    needs_two_boards: ClassVar = False
    is_offered: ClassVar = True  # by every rule set; otherwise only one that fixes it has it
    stalemate_loses: ClassVar = False
    wins_by_check: ClassVar = False  # otherwise no check stands once it has ended the game
    takes_kings: ClassVar = False  # so a position may lack one, which `loaded` must judge

    # Play

    def forbids(self, position: PositionT, move: Move) -> str:
        """Why a move that is otherwise legal may not be played. Attacks stay as they are."""
        return ""

    def adjusted(self, before: PositionT, move: Move, after: PositionT) -> PositionT:
        """The position after a move, with any further change to its pieces or boards."""
        return after

    def may_open_lines(self, position: PositionT) -> bool:
        """Whether `adjusted` may now take away a shadow, which a relic can make a king's shield."""
        return False

    def after(self, before: PositionT, move: Move, after: PositionT) -> Self:
        """Its state after a move, once every modifier has adjusted the position."""
        return self

    def outcome(self, position: PositionT) -> Outcome | None:
        """It is asked of every position that the computer looks at, so it must list no moves."""
        return None

    def can_win(self, position: PositionT, side: Side) -> bool:
        """Whether that side could still win by one of its endings, however few its pieces."""
        return bool(self.endings)

    def key(self, position: PositionT) -> Hashable:
        """What must be the same for a position to count as repeated."""
        return self

    # Text

    def field(self) -> str:
        """Its state, for the end of a FEN. Best empty while that is as at the start."""
        return ""

    def read(self, fields: list[str]) -> Self:
        """With the state in a FEN's last field, which it removes if that is its own."""
        return self

    @staticmethod
    def translated(fields: list[str]) -> list[str]:
        """An orthodox FEN's fields, with another program's form of its field made its own."""
        return fields

    def loaded(self, position: PositionT) -> PositionT:
        """A position that has just been read, completed or refused with a RulesError."""
        return position

    # What the players see and hear

    def indicators(self, position: PositionT) -> Iterable[Indicator]:
        return ()

    def goals(self, position: PositionT) -> Mapping[Tile, Side | None]:
        """The tiles to mark with a star, which has the colour of any side that is given."""
        return {}

    def holes(self) -> Iterable[Tile]:
        """The single tiles that it has dropped."""
        return ()

    def doomed(self, board: Board) -> frozenset[Tile]:
        """The tiles that fall next."""
        return frozenset()

    def alert(self, position: PositionT) -> Explanation | None:
        """This and the next two are as in `Explainer`."""
        return None

    def warning(self, position: PositionT, move: Move) -> str:
        return ""

    def effects(self, position: PositionT, move: Move) -> Iterable[PieceEffect]:
        return ()

    def move_sentences(self, position: PositionT, move: Move) -> Iterable[str]:
        return ()

    def piece_sentences(self, position: PositionT, tile: Tile) -> Iterable[str]:
        return ()

    def check_sentence(self, position: PositionT) -> str:
        """What to say of a check by the side to move, in place of the usual words."""
        return ""

    # The set-up board

    def switches(self, draft: Any) -> Iterable[Switch]:
        return ()

    def switched(self, draft: Any, name: str, value: str) -> Any:
        """The `ChessDraft` after any switch was set, be it this modifier's or not."""
        return draft


def pop_listed(fields: list[str], name: str) -> list[str]:
    """The words of a field such as `name:one,two`, in any case and with any spacing."""
    text, label = " ".join(fields), name.replace("_", "[-_]")
    if not (found := re.search(rf" {label} ?: ?([^ ,]*(?: ?, ?[^ ,]*)*)", text, re.IGNORECASE)):
        return []
    fields[:] = (text[: found.start()] + text[found.end() :]).split()
    return [word.strip().lower() for word in found[1].split(",")]
