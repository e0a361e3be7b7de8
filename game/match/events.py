"""What can be done in a match, and what its listeners are told has happened."""

from dataclasses import dataclass
from typing import Literal

from rules import Game, Move, Node
from rules.position import Side


@dataclass(frozen=True)
class Resign:
    side: Side


@dataclass(frozen=True)
class AgreeDraw: ...


@dataclass(frozen=True)
class Undo: ...


@dataclass(frozen=True)
class Redo: ...


@dataclass(frozen=True)
class Pause:
    paused: bool


MatchAction = Move | Resign | AgreeDraw | Undo | Redo | Pause
EventKind = Literal[
    "moved",  # a move was played
    "jumped",  # the game changed in another way: an undo, a redo, a new main line or an ending
    "ended",  # follows either of those, if the game has ended, and not just been redone
    "browsed",  # only the cursor moved
    "paused",  # or resumed
    "annotated",  # a variation, an annotation or a tag changed
]


@dataclass(frozen=True)
class MatchEvent:
    kind: EventKind
    before: Node  # where the cursor was
    after: Node
    reopened: Game | None = None  # the finished game, if its ending has just been taken back

    @property
    def changes_game(self) -> bool:
        return self.kind in ("moved", "jumped")

    @property
    def step(self) -> Move | None:
        """The move that the cursor went forward over, whether played, redone or browsed."""
        return self.after.move if self.after.parent is self.before else None
