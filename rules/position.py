"""The rules of a game as a position type, and the small values that every rule set shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from rules.geometry import Geometry, Tile

Side = Literal["white", "black"]
Value = TypeVar("Value")
SIDES: tuple[Side, Side] = ("white", "black")


class RulesError(ValueError):
    """A move, position or option that the rules refuse. The message names the cause."""


def require(value: Value, kind: Any, what: str) -> Value:
    """For a library's caller, who may pass anything: the value, if it is of that type."""
    if not isinstance(value, kind):
        raise RulesError(f"{what} cannot be of the type {type(value).__name__}.")
    return value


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
        return f"{self.word}" if self.word else f"{self.origin}{self.target}{halt}{self.promotion}"


SHIFT, PASS = Move(word="shift"), Move(word="pass")
PROMOTION_KINDS = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
POINTS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}  # as players count


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    reason: str


@dataclass(frozen=True, slots=True)
class Piece:
    side: Side
    kind: str  # "pawn", "knight", ...
    heading: int | None = None  # the edge of its curved tile that a pawn faces
    marks: tuple[str, ...] = ()  # "shield", "immune", ...: each is drawn on it
    imitates: str = ""  # the kind that it moves as, if not its own

    def __str__(self) -> str:
        return f"{self.side} {self.kind}"


@dataclass(frozen=True, slots=True)
class Indicator:
    """Something that the players must see besides the pieces. Its kind says how to show it."""

    # "lock": moves until the next shift. "slot": 1 while this action is unused. "fall": moves until
    # tiles fall, not written out if it has no label. "checks": how many the side that the label
    # names has given. "note": its label.
    kind: str
    label: str
    value: int = 0
    words: str = ""  # how it is spoken, when it changes and when the player asks
    most: int = 0  # the value that ends the game, if one does
    is_routine: bool = False  # so this change is not worth saying


class Position(ABC):
    """An immutable, hashable moment of a game. A subclass holds one game's rules."""

    turn: Side
    move_number: int
    halfmoves = 0  # since a capture, pawn move or shift, where the rules count them
    geometry: Geometry  # the live one

    @property
    def options(self) -> Mapping[str, str]:
        """One that is left out has its default."""
        return {}

    @property
    def kings_keep_to_anchors(self) -> bool:
        return False

    @property
    def absent(self) -> frozenset[Tile]:
        """The holes that never fell, because the game began without them."""
        return frozenset()

    @property
    def holes(self) -> frozenset[Tile]:
        """The tiles that are missing from both geometries."""
        return frozenset()

    @property
    def doomed(self) -> frozenset[Tile]:
        """The tiles that fall next."""
        return frozenset()

    @property
    def stalemate_loses(self) -> bool:
        return False

    @property
    def has_other_wins(self) -> bool:
        """Than by checkmate, through a modifier."""
        return False

    @property
    @abstractmethod
    def key(self) -> Hashable:
        """Equal for positions that count as a repetition."""

    @abstractmethod
    def pieces(self) -> Mapping[Tile, Piece]:
        """Every piece. One on a tile that the live geometry lacks is a shadow."""

    def status(self) -> tuple[Indicator, ...]:
        return ()

    def goals(self) -> Mapping[Tile, Side | None]:
        """The tiles that are worth reaching, each with its side if the other has different ones."""
        return {}

    def barriers(self) -> tuple[tuple[Tile, Side], ...]:
        """The empty tiles that are blocked, each with the side that blocks it."""
        return ()

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """A new list. It ignores draws by repetition and the like, which `outcome` declares."""

    def quick_moves(self) -> list[Move]:
        """The same moves for a search, where there is a quicker way to list them."""
        return self.legal_moves()

    def has_move(self) -> bool:
        return bool(self.quick_moves())

    def captures_and_promotions(self) -> list[Move]:
        """The legal ones, for a quiescence search. An override may skip rare kinds to be quick."""
        return [move for move in self.quick_moves() if move.promotion or self.captured_tile(move)]

    @abstractmethod
    def captured_tile(self, move: Move) -> Tile | None:
        """Where the piece that a legal move captures stands."""

    @abstractmethod
    def after(self, move: Move) -> Position:
        """The next position. The move is trusted to be legal, or a file's null move, `PASS`."""

    @abstractmethod
    def in_check(self) -> bool: ...

    def outcome(self, occurrences: int) -> Outcome | None:
        """How the game ends here, given how often this position has now stood."""
        by_rule = self.outcome_by_rule(occurrences)
        if (by_rule and by_rule.winner) or self.has_move():
            return by_rule
        if self.in_check():
            return Outcome(opponent(self.turn), "checkmate")
        if self.stalemate_loses:
            return Outcome(opponent(self.turn), "trapped")
        return Outcome(None, "stalemate")

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        """An ending that is known without listing moves. The search asks at every node."""
        return Outcome(None, "repetition") if occurrences >= 3 else None

    def can_win(self, side: Side) -> bool:
        """Whether `side` wins, rather than draws, when the opponent's time runs out."""
        return True

    @abstractmethod
    def with_turn(self, side: Side) -> Position:
        """The position after a null move, if it is not `side`'s turn. A king may be en prise."""

    def in_other_geometry(self) -> Position | None:
        """The same pieces and turn on the other board, if there is one. It may not be valid."""
        return None

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self.key == other.key
            and (self.halfmoves, self.move_number) == (other.halfmoves, other.move_number)
        )

    def __hash__(self) -> int:
        return hash(self.key)


def indicators(position: Position, kind: str) -> list[Indicator]:
    return [each for each in position.status() if each.kind == kind]


def king_tile(position: Position, side: Side) -> Tile | None:
    """None if the side has no king on the live board."""
    for tile, piece in position.pieces().items():
        if piece.kind == "king" and piece.side == side and tile in position.geometry.shades:
            return tile
    return None


def perft(position: Position, depth: int) -> int:
    """The lines of exactly `depth` moves. By convention, draws do not cut a line short."""
    if depth == 0:
        return 1
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(perft(position.after(move), depth - 1) for move in moves)
