"""The quiet moves of all but Life and Death, with no thought yet for the king's safety."""

from collections.abc import Iterator
from functools import cache

from rules.chess_two.board import (
    AROUND,
    BISHOP,
    BLACK,
    DEATH,
    DIAGONAL,
    KIND,
    KING,
    KNIGHT,
    LIFE,
    MOVED,
    OPEN,
    PASSABLE,
    PAWN,
    QUEEN,
    ROOK,
    SHIELD,
    SIZE,
    STRAIGHT,
    TOAD,
    Direction,
    beside,
    knight_leaps,
    ray,
)
from rules.chess_two.state import Action, ActionType, State, forward, make_action, relative_rank

SLIDES = {BISHOP: DIAGONAL, ROOK: STRAIGHT, QUEEN: AROUND}
_ROOK_FILES = (1, 8)


def quiet_moves(state: State, origin: int) -> list[Action]:
    """Hop moves come by every route; the generator chooses among the legal ones."""
    cells, rules = state.cells, state.rules
    kind = state.acts_as(cells[origin])
    if kind in SLIDES:
        return _slides(state, origin, kind)
    if kind == PAWN:
        advances = _advances if rules.pawns == "orthodox" else _fan_advances
        return [each for found in advances(state, origin) for each in with_promotions(state, found)]
    if kind == KING:
        life_steps = [
            make_action(ActionType.MOVE, origin, to)
            for to in beside(origin, AROUND)
            if not cells[to]
        ]
        return [*life_steps, *_castlings(state, origin)]
    if kind == KNIGHT and not rules.knights_hop:
        landings = knight_leaps(origin, rules.wrap).items()
        return [
            make_action(ActionType.MOVE, origin, to, bends)
            for to, bends in landings
            if cells[to] in OPEN
        ]
    near = beside(origin, AROUND, rules.wrap) if kind == TOAD else ()
    life_steps = [make_action(ActionType.MOVE, origin, to) for to in near if cells[to] in OPEN]
    return [*life_steps, *_hop_moves(state, origin)] if kind else []


@cache
def _lines(origin: int, kind: int, wrap: bool) -> list[list[tuple[int, Action]]]:
    lines = (ray(origin, way, wrap) for way in SLIDES[kind])
    return [
        [(to, make_action(ActionType.MOVE, origin, to, line[:n])) for n, to in enumerate(line)]
        for line in lines
    ]


def _slides(state: State, origin: int, kind: int) -> list[Action]:
    cells, found = state.cells, dict[int, Action]()

    def cost(slide: Action) -> tuple[int, ...]:
        crossed = [cells[square] for square in slide.path]
        return crossed.count(DEATH), -crossed.count(LIFE), len(crossed), *slide.path[:1]

    for line in _lines(origin, kind, state.rules.wrap):
        for to, slide in line:
            if cells[to] in OPEN:  # with wrap, two lines can reach one square
                found[to] = min(found[to], slide, key=cost) if to in found else slide
            elif cells[to] != LIFE:
                break
    return list(found.values())


def _castlings(state: State, origin: int) -> Iterator[Action]:
    cells = state.cells
    if cells[origin] & (KIND | MOVED) != KING:
        return
    for file in _ROOK_FILES:
        rook = origin - origin % SIZE + file
        way = 1 if rook > origin else -1
        unmoved = cells[rook] & ~SHIELD == ROOK | cells[origin] & BLACK
        if unmoved and abs(rook - origin) >= 3 and not any(cells[origin + way : rook : way]):
            yield make_action(ActionType.CASTLE, origin, origin + 2 * way, (rook,))


@cache
def _hops(origin: int, wrap: bool) -> list[tuple[int, ...]]:
    """Each ramp, with the square behind it."""
    return [line[:2] for way in AROUND if len(line := ray(origin, way, wrap)) > 1]


def _hop_moves(state: State, origin: int) -> Iterator[Action]:
    cells, wrap = state.cells, state.rules.wrap
    for ramp, landing in _hops(origin, wrap):
        if cells[ramp] and cells[landing] in OPEN:
            yield make_action(ActionType.HOP, origin, landing, (ramp,))
            for second, to in _hops(landing, wrap) if not cells[landing] else ():
                if cells[second] and cells[to] in OPEN:  # never the start, which is occupied
                    yield make_action(ActionType.HOP, origin, to, (ramp, second))


def first_landing(hop: Action) -> int:
    (rank, file), (over_rank, over_file) = divmod(hop.origin, SIZE), divmod(hop.path[0], SIZE)
    return (2 * over_rank - rank) * SIZE + (2 * over_file - file) % SIZE


def pawn_reach(state: State, cell: int) -> int:
    return 1 if cell & MOVED else state.rules.pawn_step


def _advances(state: State, origin: int) -> Iterator[Action]:
    cells, cell = state.cells, state.cells[origin]
    rank, line = relative_rank(cell & BLACK, origin), ray(origin, forward(cell & BLACK))
    most = 2 if rank == 3 else min(pawn_reach(state, cell), 3 if rank == 2 else 2)
    for n, to in enumerate(line[:most]):
        if cells[to] in OPEN:
            yield make_action(ActionType.ADVANCE, origin, to, line[:n])
        if cells[to] not in PASSABLE:
            break
    if most == 1 and len(line) > 1 and cells[line[0]] in (LIFE, DEATH) and not cells[line[1]]:
        yield make_action(ActionType.MOVE, origin, line[1], line[:1])  # a jump


@cache
def pawn_lanes(origin: int, colour: int, wrap: bool = False) -> list[tuple[int, ...]]:
    """The squares ahead on a pawn's own file, and then on each file beside it."""
    sideways: tuple[Direction, ...] = ((-1, 0), (1, 0))
    return [ray(each, forward(colour)) for each in (origin, *beside(origin, sideways, wrap))]


def _fan_advances(state: State, origin: int) -> Iterator[Action]:
    cells, cell = state.cells, state.cells[origin]
    ahead = pawn_lanes(origin, cell & BLACK, state.rules.wrap)
    most = pawn_reach(state, cell) if ahead[0] and cells[ahead[0][0]] in PASSABLE else 1
    for lane in ahead:
        for n, to in enumerate(lane[:most]):
            if cells[to] in OPEN:
                yield make_action(ActionType.ADVANCE, origin, to, lane[:n])
            if cells[to]:
                break


def with_promotions(state: State, move: Action) -> list[Action]:
    """The four that a move or blow becomes on the last rank, or else just itself."""
    cell, end = state.cells[move.origin], move.end
    if cell & KIND != PAWN or relative_rank(cell & BLACK, end) < SIZE or state.cells[end] == DEATH:
        return [move]
    return [make_action(move.type, move.origin, move.target, move.path, end, to) for to in "qrbn"]
