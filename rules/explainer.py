"""The part of a rule set that tells a player about a position: routes, effects and sentences."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from rules.geometry import Tile
from rules.position import Move, Piece, Position, Side, king_tile, opponent

PositionT = TypeVar("PositionT", bound=Position)
MoveKind = Literal["move", "capture", "break", "heal", "kill", "drop"]  # a drop makes a tile fall
Change = Literal["lost", "annihilated", "shield lost", "shield gained", "fell"]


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


@dataclass(frozen=True)
class PieceEffect:
    """Something that a move does to a piece, besides moving it."""

    change: Change
    tile: Tile
    piece: Piece


@dataclass(frozen=True)
class PawnPath:
    """Where a pawn ends if it is only ever pushed."""

    tiles: tuple[Tile, ...]  # from where it stands
    last_heading: int
    promotes: bool
    closes: bool = False  # its line comes back round


class Threat(str):
    """A sentence that says that the opponent could win with its next move."""

    __slots__ = ()


class Spoiler(str):
    """A sentence that gives away a check, an attack or a win, which a puzzle leaves to be found."""

    __slots__ = ()


@dataclass(frozen=True)
class Explanation:
    title: str
    sentences: tuple[str, ...] = ()

    def without_spoilers(self) -> Explanation:
        kept = (each for each in self.sentences if not isinstance(each, Spoiler))
        return Explanation(self.title, tuple(kept))


class Explainer(ABC, Generic[PositionT]):
    """Cheap to make. A move that it is given must be legal, except in `why_illegal`."""

    kinds: tuple[str, ...]  # of the rule set's pieces, the most valuable first

    def __init__(self, position: PositionT) -> None:
        self.position = position

    @abstractmethod
    def route(self, move: Move) -> Route:
        """A move without tiles has an empty route."""

    @abstractmethod
    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        """The routes by which `by` attacks or defends `tile`."""

    def checks(self) -> Sequence[Route]:
        """The attacks on the king of the side to move."""
        king = self.position.in_check() and king_tile(self.position, self.position.turn)
        return self.attacks_on(king, opponent(self.position.turn)) if king else ()

    def pins(self, tile: Tile) -> Sequence[Route]:
        """The attacks on its king that the piece on `tile` alone blocks."""
        return ()

    def preparation(self) -> Sequence[Callable[[], object]]:
        """Short steps that fill the tables which play from here needs, if that takes a while."""
        return ()

    def captures_of(self, tile: Tile, worth: Callable[[Tile], int]) -> Iterator[Move]:
        """The legal moves that take the piece on a tile, from the taker that is worth least."""
        position = self.position
        captures = (move for move in position.legal_moves() if position.captured_tile(move) == tile)
        return iter(sorted(captures, key=lambda move: worth(move.origin)))

    @abstractmethod
    def is_capturable(self, tile: Tile) -> bool:
        """Whether the piece there is of a kind, and in a place, that can be captured."""

    def move_kind(self, move: Move) -> MoveKind:
        return "capture" if self.position.captured_tile(move) else "move"

    def effects(self, move: Move) -> list[PieceEffect]:
        tile = self.position.captured_tile(move)
        return [PieceEffect("lost", tile, self.position.pieces()[tile])] if tile else []

    def alert(self) -> Explanation | None:
        """A danger of this rule set's own that the side to move should know of."""
        return None

    def warning(self, move: Move) -> str:
        """Why a move should be confirmed first, if it harms the mover's own side."""
        return ""

    @abstractmethod
    def why_illegal(self, move: Move) -> str: ...

    @abstractmethod
    def describe_move(self, move: Move) -> Explanation:
        """A shift is described even when it is illegal."""

    @abstractmethod
    def describe_piece(self, tile: Tile) -> Explanation: ...

    def barred_tiles(self, tile: Tile) -> Sequence[Tile]:
        """Those that the piece on `tile` could reach, but for a rule that keeps it off them."""
        return ()

    def open_routes(self, route: Route) -> Sequence[Route]:
        """Every open way between the ends of an attack, where there may be several."""
        return (route,)

    def pawn_path(self, tile: Tile) -> PawnPath | None:
        """The way ahead of the pawn on `tile`, in a geometry where that is not obvious."""
        return None
