"""Breaks and blows, and who gives check."""

from collections.abc import Iterator, Set
from functools import cache

from rules.chess_two.board import (
    AROUND,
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
    SIZE,
    SQUARES,
    TOAD,
    beside,
    knight_leaps,
    ray,
)
from rules.chess_two.quiet_moves import SLIDES, pawn_lanes, pawn_reach, with_promotions
from rules.chess_two.state import Action, ActionType, State, make_action

Path = tuple[int, ...]
# For `translate`: 1 for a side's pieces, leaving out Life and Death.
PIECE_MASK = {
    colour: bytes(0 < cell & KIND < LIFE and cell & BLACK == colour for cell in range(256))
    for colour in (0, BLACK)
}


def squares_of(cells: bytes | bytearray, cell: int) -> Iterator[int]:
    square = -1
    while (square := cells.find(cell, square + 1)) >= 0:
        yield square


def pieces_of(state: State, colour: int) -> Iterator[int]:
    """The squares of its pieces, leaving out Life and Death."""
    return squares_of(state.cells.translate(PIECE_MASK[colour]), 1)


@cache
def _attack_paths(kind: int, origin: int, colour: int, lane_reach: int) -> dict[int, Path]:
    """What a piece would attack on an empty board. `lane_reach` is 0 unless pawns are fan2."""
    if kind == KNIGHT:
        return dict(knight_leaps(origin))
    if kind in (KING, TOAD):
        return dict.fromkeys(beside(origin, AROUND), ())
    lines = [ray(origin, way) for way in SLIDES.get(kind, ())]
    if kind == PAWN:
        lines = [lane[: lane_reach or 1] for lane in pawn_lanes(origin, colour)[not lane_reach :]]
    return {target: line[:n] for line in lines for n, target in enumerate(line)}


def attack_paths(state: State, origin: int, kind: int) -> dict[int, Path]:
    """What the piece there would attack as that kind, with the paths, if nothing stood between."""
    rules, cell = state.rules, state.cells[origin]
    if origin in rules.frame and kind != KING:
        return {}
    if kind != PAWN:
        return _attack_paths(kind, origin, 0, 0)
    return _attack_paths(
        PAWN, origin, cell & BLACK, pawn_reach(state, cell) * (rules.pawns == "fan2")
    )


def is_clear(state: State, kind: int, path: Path) -> bool:
    cells = state.cells
    if kind == PAWN:
        return not any(cells[square] or square in state.rules.frame for square in path)
    return kind == KNIGHT or all(cells[square] in PASSABLE for square in path)


def attackers(state: State, target: int, colour: int) -> list[int]:
    """The pieces of that colour that could strike a square, whatever stands on it."""
    found, cells = [], state.cells
    for origin in squares_in_line(target):
        if (cell := cells[origin]) not in PASSABLE and cell & BLACK == colour:
            kind = state.acts_as(cell)
            path = attack_paths(state, origin, kind).get(target)
            if path is not None and is_clear(state, kind, path):
                found.append(origin)
    return found


@cache
def squares_in_line(target: int) -> list[int]:
    """Every square from which some piece could attack this one."""
    rank, file = divmod(target, SIZE)
    near = (s for s in SQUARES if abs(s % SIZE - file) <= 1 and abs(s // SIZE - rank) <= 3)
    lines = (square for way in AROUND for square in ray(target, way))
    return sorted({*near, *lines, *knight_leaps(target)} - {target})


def checkers(state: State, colour: int) -> list[int]:
    """The pieces that give check to that side's king. They are the intimidated ones."""
    king = state.find(KING | colour) if state.rules.checkmate else NOWHERE
    return attackers(state, king, colour ^ BLACK) if king != NOWHERE else []


def has_active_shield(state: State, square: int, intimidated: Set[int]) -> bool:
    dormant = square in state.rules.frame or square in intimidated
    return bool(state.cells[square] & SHIELD) and not dormant


def attacks(state: State, origin: int, intimidated: Set[int]) -> list[Action]:
    cells, kind, found = state.cells, state.acts_as(state.cells[origin]), []
    enemy = PIECE_MASK[~cells[origin] & BLACK]
    for target, path in attack_paths(state, origin, kind).items():
        if (
            not enemy[cells[target]]
            or not is_capturable(state, target)
            or not is_clear(state, kind, path)
        ):
            continue
        if not has_active_shield(state, target, intimidated):
            found += with_promotions(state, make_action(ActionType.BLOW, origin, target, path))
            continue
        for staging in staging_squares(origin, target, kind, path):
            if staging == origin or cells[staging] in OPEN:
                crossed = tuple(square for square in path if square != staging)
                found.append(make_action(ActionType.BREAK, origin, target, crossed, staging))
    if state.en_passant and cells[origin] & KIND == PAWN:
        found += _en_passant(state, origin, intimidated)
    return found


def is_capturable(state: State, square: int) -> bool:
    royal = state.rules.checkmate and state.cells[square] & KIND == KING
    return square != state.immune and not royal


def staging_squares(origin: int, target: int, kind: int, path: Path) -> Path:
    if kind != KNIGHT:
        return path[-1:] or (origin,)
    across = 1 if origin % SIZE > target % SIZE else -1
    pair = target + across, target + (SIZE if origin > target else -SIZE)
    return pair if pair[0] in path else pair[::-1]  # the bend square first


def _en_passant(state: State, origin: int, intimidated: Set[int]) -> list[Action]:
    *crossed, target = state.en_passant
    cells, paths = state.cells, attack_paths(state, origin, PAWN)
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
        return [make_action(ActionType.BREAK, origin, target, (), square) for square in through]
    return [make_action(ActionType.BLOW, origin, target, (square,)) for square in through[:1]]
