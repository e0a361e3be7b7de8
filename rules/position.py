"""What every rule set provides. Games, files and screens see nothing else of one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.geometry import Geometry, Tile

if TYPE_CHECKING:
    from rules.draft import Draft

Side = Literal["white", "black"]
SIDES: tuple[Side, Side] = ("white", "black")


class RulesError(ValueError):
    """A move, position or option that the rules refuse. The message names the cause."""


def opponent(side: Side) -> Side:
    return "black" if side == "white" else "white"


@dataclass(frozen=True, slots=True)
class Move:
    """One action. `str(move)` is its coordinate form."""

    origin: Tile = ""
    target: Tile = ""
    promotion: str = ""  # "q", "r", "b" or "n"
    word: str = ""  # names an action that has no tiles
    staging: Tile = ""  # where a piece halts to strike its target, if not where it stands

    def __str__(self) -> str:
        halt = self.staging and f"@{self.staging}"
        return self.word or self.origin + self.target + halt + self.promotion


SHIFT, PASS = Move(word="shift"), Move(word="pass")
PROMOTED = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
Sort = Literal["move", "capture", "break", "heal", "kill"]
Change = Literal["lost", "annihilated", "shield lost", "shield gained"]


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    reason: str


class Piece(NamedTuple):
    side: Side
    kind: str  # "pawn", "knight", ...
    heading: int | None = None  # the edge of its curved tile that a pawn faces
    marks: tuple[str, ...] = ()  # "shield", "immune", ...: each is drawn on it
    imitates: str = ""  # the kind that it moves as, if not its own

    def __str__(self) -> str:
        return f"{self.side} {self.kind}"


@dataclass(frozen=True, slots=True)
class Route:
    """The way a piece goes."""

    tiles: tuple[Tile, ...]  # all of it in order, origin and target included
    landed: tuple[Tile, ...]  # where it sets down, so where it can be blocked; the target is last
    escort: Route | None = None  # a second piece that moves too: the rook in castling
    halt: Tile = ""  # where the piece stops, if short of its target
    hops: bool = False  # it goes over every other tile
    wraps: tuple[int, ...] = ()  # the steps that leave one side of the board and enter the other

    @property
    def end(self) -> Tile:
        return self.halt or self.tiles[-1]

    @property
    def crossed(self) -> tuple[Tile, ...]:
        """The tiles passed over, whatever stands on them."""
        return tuple(tile for tile in self.tiles[1:] if tile not in self.landed)


class Happening(NamedTuple):
    """Something that a move does to a piece, besides moving it."""

    change: Change
    tile: Tile
    piece: Piece


class Slot(NamedTuple):
    """One of the actions that a turn may hold."""

    name: str
    free: bool


class PawnPath(NamedTuple):
    """Where a pawn ends if it is only ever pushed."""

    tiles: tuple[Tile, ...]  # from where it stands
    last_heading: int
    promotes: bool


class Account(NamedTuple):
    """Something told to a player in plain words."""

    title: str
    sentences: tuple[str, ...] = ()


class Position(ABC):
    """An immutable, hashable moment of a game. A rule set is a subclass."""

    turn: Side
    move_number: int
    geometry: Geometry  # the live one
    kinds: tuple[str, ...]  # of its pieces, the most valuable first
    options: Mapping[str, str] = MappingProxyType({})  # all of the rule set's, as in force
    lock = 0  # piece moves to be made before the next shift

    @property
    @abstractmethod
    def key(self) -> Hashable:
        """Equal for positions that count as a repetition."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """A new list, blind to draws by repetition and the like, which `outcome` declares."""

    @abstractmethod
    def after(self, move: Move) -> Position:
        """The next position. The move is trusted to be legal."""

    @abstractmethod
    def outcome(self, occurrences: int) -> Outcome | None:
        """How the game ends here, given how often this position has now stood."""

    def ended_by_rule(self, occurrences: int) -> str | None:
        """The reason, if the game ends here whatever moves there are. It is quick."""
        return None

    def in_check(self) -> bool:
        return bool(self.checks())

    def forcing_moves(self) -> list[Move]:
        """The legal moves that take or promote, for a search to play out."""
        return [move for move in self.legal_moves() if move.promotion or self.taken(move)]

    def can_win(self, side: Side) -> bool:
        """Whether `side` wins, rather than draws, when the opponent's time runs out."""
        return True

    # Text

    @abstractmethod
    def fen(self) -> str: ...

    @abstractmethod
    def san(self, move: Move) -> str: ...

    @abstractmethod
    def parse_move(self, text: str) -> Move:
        """The legal move that `text` names, however loosely typed, or a RulesError."""

    # What a player may want to be told

    @abstractmethod
    def pieces(self) -> Mapping[Tile, Piece]:
        """Every piece. One on a tile that the live geometry lacks is a shadow."""

    @abstractmethod
    def king(self, side: Side) -> Tile | None: ...

    @abstractmethod
    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        """The routes by which `by` attacks or defends `tile`."""

    def checks(self) -> Sequence[Route]:
        """The attacks on the king of the side to move."""
        king = self.king(self.turn)
        return self.attacks_on(king, opponent(self.turn)) if king else ()

    @abstractmethod
    def route(self, move: Move) -> Route:
        """The route of a legal move. One without tiles has an empty route."""

    @abstractmethod
    def taken(self, move: Move) -> Tile | None:
        """Where the piece that a legal move captures stands."""

    def sort(self, move: Move) -> Sort:
        return "capture" if self.taken(move) else "move"

    def happenings(self, move: Move) -> list[Happening]:
        taken = self.taken(move)
        return [Happening("lost", taken, self.pieces()[taken])] if taken else []

    def warning(self, move: Move) -> str:
        """Why a legal move should be confirmed first, if it harms the mover's own side."""
        return ""

    def slots(self) -> tuple[Slot, ...]:
        """Where a turn can hold more than one action."""
        return ()

    def is_target(self, tile: Tile) -> bool:
        """Whether the piece there is one that can be captured."""
        return tile in self.geometry.shades and tile not in map(self.king, SIDES)

    @abstractmethod
    def refusal(self, move: Move) -> str:
        """Why an illegal move is illegal."""

    @abstractmethod
    def describe(self, move: Move) -> Account:
        """What a legal move does. A shift is described even when it is illegal."""

    @abstractmethod
    def describe_piece(self, tile: Tile) -> Account: ...

    def pawn_path(self, tile: Tile) -> PawnPath | None:
        """The way ahead of the pawn on `tile`, in a geometry where that is not obvious."""
        return None

    @abstractmethod
    def draft(self) -> Draft:
        """This position, ready to be changed on the set-up board."""

    # Views: for looking at, not for playing on, since they need not be valid positions

    @abstractmethod
    def with_turn(self, side: Side) -> Position:
        """The same pieces with `side` to move."""

    def preview(self) -> Position | None:
        """The same pieces and turn in the other geometry, if the rule set has one."""
        return None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.key == other.key and self.fen() == other.fen()

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.fen()}>"
