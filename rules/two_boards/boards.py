"""How the pieces move on any `Board`, and the tables for the two boards of a game."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial
from weakref import WeakValueDictionary

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from rules.board import EDGES, LEFT, RIGHT, Board, Step, turned
from rules.geometry import Grid, Tile
from rules.orthodox.box_board import FLAT_BOX, BoxBoard, HoledBox
from rules.orthodox.cells import COLOURS, side_of
from rules.orthodox.move_generator import AttackTable, MoveGenerator
from rules.orthodox.movement import Movement, PawnRays, Ray, Rays, Stop

ANCHORS = 64  # numbered as python-chess numbers its squares; the extra tiles follow
# How many boards' tables a cache keeps. They are slow to make, but holes give boards without end.
BOARDS_KEPT = 8
_DESCRIPTIONS = {
    PAWN: "A pawn follows its line, one tile the way its arrow points. It captures one along and "
    "one across.",
    KNIGHT: "A knight leaps two tiles along a line and then one across, over any piece.",
    BISHOP: "A bishop goes one along a line and one across, again and again, zig-zagging left and "
    "right.",
    ROOK: "A rook follows a line, either way, and never turns onto another.",
    QUEEN: "A queen follows a line like a rook, or zig-zags like a bishop, one along and one "
    "across.",
    KING: "A king steps to any tile that touches its own, even at a corner.",
}
_AMONG_SQUARES = {
    PAWN: "A pawn steps one square the way its arrow points, and captures diagonally ahead.",
    KNIGHT: "A knight leaps two squares straight and one sideways, over any piece or seam.",
    BISHOP: "A bishop slides along diagonals, and on across seams.",
    ROOK: "A rook slides along ranks and files, and on across seams.",
    QUEEN: "A queen slides along ranks, files and diagonals, and on across seams.",
    KING: "A king steps to any square beside it, even across a seam.",
}
_ANCHORED_KING = "A king steps to any tile that touches its own, but never to a purple one."
_Leg = tuple[Step, tuple[Tile, ...]]  # where a piece sets down, and what it crosses to get there
_Way = Callable[[Board, Step], _Leg | None]


def _straight(board: Board, at: Step) -> _Leg | None:
    ahead = board.step(at)
    return ahead and (ahead, ())


def diagonal(board: Board, at: Step) -> _Leg | None:
    """It then turns back, to face as it did."""
    if not (over := board.step(at)) or not (onto := board.step(turned(over))):
        return None
    return onto._replace(edge=(onto.edge - onto.turn) % 4), (over.tile,)


def _leap(board: Board, at: Step) -> _Leg | None:
    if not (first := board.step(at)) or not (second := board.step(first)):
        return None
    onto = board.step(turned(second))
    return onto and (onto, (first.tile, second.tile))


class Boards:
    """The flat board and a curved one, without the tiles that have fallen. Use `boards_of`."""

    def __init__(self, start: Board, fallen: frozenset[Tile]) -> None:
        self.start, self.board = start, start.without(fallen)
        self.names = tuple(start.crossings)
        self.numbers = {name: tile for tile, name in enumerate(self.names)}

    @cached_property
    def flat(self) -> BoxBoard:
        has_holes = not self.board.holes.isdisjoint(FLAT_BOX.names)
        return HoledBox(self.board.holes) if has_holes else FLAT_BOX

    @cached_property
    def default_headings(self) -> dict[int, dict[int, int]]:
        """By colour and tile. A pawn takes its own whenever it moves on the flat board."""
        return {
            colour: {tile: self.heading_at(colour, tile) for tile in range(8, ANCHORS - 8)}
            for colour in COLOURS.values()
        }

    def heading_at(self, colour: int, tile: int) -> int:
        """That of a pawn that is set down there."""
        name = self.names[tile]
        return self.board.heading(name, self.board.headings[side_of(colour)][name])

    def promotes(self, colour: int, stop: Stop) -> bool:
        return self.board.promotes(side_of(colour), Step(self.names[stop.tile], stop.heading))

    @cached_property
    def curved(self) -> MoveGenerator:
        both, far = (LEFT, RIGHT), 8 * len(self.names)  # no line is longer
        finders: dict[int, Callable[[int], Rays]] = {
            ROOK: partial(self._rays, _straight, (LEFT,), far),
            BISHOP: partial(self._rays, diagonal, both, far),
            KNIGHT: partial(self._rays, _leap, both, 1),
            KING: self._king_rays,
        }
        pawn_rays = cache(self._pawn_rays)
        said = _AMONG_SQUARES if isinstance(self.board.geometry, Grid) else _DESCRIPTIONS
        said = said | ({KING: _ANCHORED_KING} if self.board.kings_keep_to_anchors else {})
        movement = Movement(
            self.board.geometry, finders, lambda at, _, edge: pawn_rays(at, edge), said
        )
        return MoveGenerator(AttackTable(movement), self.promotes)

    def _stops(self, go: _Way, start: Step, most: int) -> Iterator[Stop]:
        """A line that returns to its start ends there."""
        board, numbers, at = self.board, self.numbers, start
        for _ in range(most):
            if not (leg := go(board, at)) or (at := leg[0]).tile == start.tile:
                return
            crossed = tuple(numbers[tile] for tile in leg[1])
            yield Stop(numbers[at.tile], crossed, board.heading(at.tile, at.edge))

    def _rays(
        self, go: _Way, turns: Iterable[int], most: int, tile: int, edges: Iterable[int] = EDGES
    ) -> Rays:
        starts = (Step(self.names[tile], edge, turn) for edge in edges for turn in turns)
        return tuple(ray for start in starts if (ray := tuple(self._stops(go, start, most))))

    def _king_rays(self, tile: int) -> Rays:
        beside = sorted(self.numbers[each] for each in self.board.touching(self.names[tile]))
        limit = ANCHORS if self.board.kings_keep_to_anchors else len(self.names)
        return tuple((Stop(other),) for other in beside if other < limit)

    def _pawn_rays(self, tile: int, heading: int) -> PawnRays:
        """Two routes to one tile are one move, so the pawn arrives there as by the first."""
        pushes = self._rays(_straight, (LEFT,), 1, tile, (heading,))
        captures = self._rays(diagonal, (LEFT, RIGHT), 1, tile, (heading,))
        first: dict[int, Ray] = {ray[0].tile: ray for ray in reversed(pushes + captures)}
        return PawnRays(pushes, tuple(first[stop.tile] for (stop,) in captures))


_in_use: WeakValueDictionary[tuple[Board, frozenset[Tile]], Boards] = WeakValueDictionary()


@lru_cache(BOARDS_KEPT)
def boards_of(start: Board, fallen: frozenset[Tile]) -> Boards:
    """The same one for as long as any position has it, since it is part of a position's key."""
    return _in_use.setdefault((start, fallen), Boards(start, fallen))
