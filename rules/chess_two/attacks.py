"""Breaks and blows, and who gives check."""

from collections.abc import Iterator, Set
from functools import cache

from rules.chess_two.board import AROUND, SIDE, SQUARES, beside, leaps, ray
from rules.chess_two.movement import SLIDES, lanes, promotions, reach
from rules.chess_two.state import (
    BLACK,
    KIND,
    KING,
    KNIGHT,
    LIFE,
    NOWHERE,
    OPEN,
    PASSABLE,
    PAWN,
    SHIELD,
    TOAD,
    Action,
    Deed,
    State,
    action,
)

Path = tuple[int, ...]
# For `translate`: 1 for a side's standard pieces.
STANDARD = {
    colour: bytes(0 < cell & KIND < LIFE and cell & BLACK == colour for cell in range(256))
    for colour in (0, BLACK)
}


def pieces_of(state: State, colour: int) -> Iterator[int]:
    """The squares of its standard pieces."""
    marks, square = state.cells.translate(STANDARD[colour]), -1
    while (square := marks.find(1, square + 1)) >= 0:
        yield square


@cache
def _aims(kind: int, origin: int, colour: int, lane_reach: int) -> dict[int, Path]:
    """What a piece would attack on an empty board. `lane_reach` is 0 unless pawns are fan2."""
    if kind == KNIGHT:
        return dict(leaps(origin))
    if kind in (KING, TOAD):
        return dict.fromkeys(beside(origin, AROUND), ())
    lines = [ray(origin, way) for way in SLIDES.get(kind, ())]
    if kind == PAWN:
        lines = [lane[: lane_reach or 1] for lane in lanes(origin, colour)[not lane_reach :]]
    return {target: line[:n] for line in lines for n, target in enumerate(line)}


def aims(state: State, origin: int, kind: int) -> dict[int, Path]:
    """What the piece there would attack as that kind, with the paths, if nothing stood between."""
    rules, cell = state.rules, state.cells[origin]
    if origin in rules.frame and kind != KING:
        return {}
    if kind != PAWN:
        return _aims(kind, origin, 0, 0)
    return _aims(PAWN, origin, cell & BLACK, reach(state, cell) * (rules.pawns == "fan2"))


def is_clear(state: State, kind: int, path: Path) -> bool:
    cells = state.cells
    if kind == PAWN:
        return not any(cells[square] or square in state.rules.frame for square in path)
    return kind == KNIGHT or all(cells[square] in PASSABLE for square in path)


def attackers(state: State, target: int, colour: int) -> list[int]:
    """The pieces of that colour that could strike a square, whatever stands on it."""
    found, cells = [], state.cells
    for origin in in_line(target):
        if (cell := cells[origin]) not in PASSABLE and cell & BLACK == colour:
            kind = state.acts_as(cell)
            path = aims(state, origin, kind).get(target)
            if path is not None and is_clear(state, kind, path):
                found.append(origin)
    return found


@cache
def in_line(target: int) -> list[int]:
    """Every square from which some piece could attack this one."""
    rank, file = divmod(target, SIDE)
    near = (s for s in SQUARES if abs(s % SIDE - file) <= 1 and abs(s // SIDE - rank) <= 3)
    lines = (square for way in AROUND for square in ray(target, way))
    return sorted({*near, *lines, *leaps(target)} - {target})


def checkers(state: State, colour: int) -> list[int]:
    """The pieces that give check to that side's king. They are the intimidated ones."""
    king = state.find(KING | colour) if state.rules.checkmate else NOWHERE
    return attackers(state, king, colour ^ BLACK) if king != NOWHERE else []


def has_active_shield(state: State, square: int, intimidated: Set[int]) -> bool:
    dormant = square in state.rules.frame or square in intimidated
    return bool(state.cells[square] & SHIELD) and not dormant


def attacks(state: State, origin: int, intimidated: Set[int]) -> list[Action]:
    cells, kind, found = state.cells, state.acts_as(state.cells[origin]), []
    enemy = STANDARD[~cells[origin] & BLACK]
    for target, path in aims(state, origin, kind).items():
        if (
            not enemy[cells[target]]
            or not is_target(state, target)
            or not is_clear(state, kind, path)
        ):
            continue
        if not has_active_shield(state, target, intimidated):
            found += promotions(state, action(Deed.BLOW, origin, target, path))
            continue
        for staging in stagings(origin, target, kind, path):
            if staging == origin or cells[staging] in OPEN:
                crossed = tuple(square for square in path if square != staging)
                found.append(action(Deed.BREAK, origin, target, crossed, staging))
    if state.passant and cells[origin] & KIND == PAWN:
        found += _en_passant(state, origin, intimidated)
    return found


def is_target(state: State, square: int) -> bool:
    royal = state.rules.checkmate and state.cells[square] & KIND == KING
    return square != state.immune and not royal


def stagings(origin: int, target: int, kind: int, path: Path) -> Path:
    if kind != KNIGHT:
        return path[-1:] or (origin,)
    across = 1 if origin % SIDE > target % SIDE else -1
    pair = target + across, target + (SIDE if origin > target else -SIDE)
    return pair if pair[0] in path else pair[::-1]  # the bend square first


def _en_passant(state: State, origin: int, intimidated: Set[int]) -> list[Action]:
    *crossed, target = state.passant
    cells, paths = state.cells, aims(state, origin, PAWN)
    if not (cells[target] ^ cells[origin]) & BLACK or target == state.immune:
        return []
    through = [
        square
        for square in reversed(crossed)  # the nearer first
        if square in paths
        and cells[square] in OPEN
        and square not in state.rules.frame
        and is_clear(state, PAWN, paths[square])
    ]
    if has_active_shield(state, target, intimidated):
        return [action(Deed.BREAK, origin, target, (), square) for square in through]
    return [action(Deed.BLOW, origin, target, (square,)) for square in through[:1]]
