"""What Life and Death do: their own actions, to whatever crosses them, and to each other."""

from collections.abc import Iterator, Set

from rules.chess_two.attacks import is_capturable, squares_of
from rules.chess_two.board import DEATH, DIAGONAL, KIND, LIFE, SHIELD, SHIELDED, STRAIGHT, beside
from rules.chess_two.state import Action, ActionType, State, make_action

Note = tuple[str, int]  # what happened, and on which square


def _active_squares(state: State) -> Iterator[int]:
    """The mover's Lifes and Deaths. One on the wrong colour can never act."""
    for kind in (LIFE, DEATH):
        for square in squares_of(state.cells, kind):
            if state.owner(square) == state.colour and on_own_colour(state, square):
                yield square


def on_own_colour(state: State, square: int) -> bool:
    return (square in state.rules.light) == (state.cells[square] == LIFE)


def life_steps(state: State) -> Iterator[Action]:
    for origin in _active_squares(state):
        for to in beside(origin, DIAGONAL, state.rules.wrap):
            if not state.cells[to]:
                yield make_action(ActionType.STEP, origin, to)


def heals_and_kills(state: State, intimidated: Set[int]) -> Iterator[Action]:
    cells = state.cells
    for origin in _active_squares(state):
        for target in beside(origin, DIAGONAL):
            if cells[origin] == DEATH and can_be_killed(state, target):
                yield make_action(ActionType.KILL, origin, target)
            elif cells[origin] == LIFE and _can_be_healed(state, target, intimidated):
                yield make_action(ActionType.HEAL, origin, target, (), origin)


def _can_be_healed(state: State, square: int, intimidated: Set[int]) -> bool:
    bare = state.cells[square] & KIND in SHIELDED and not state.cells[square] & SHIELD
    return state.rules.shields and bare and square != state.immune and square not in intimidated


def can_be_killed(state: State, square: int) -> bool:
    mortal = state.cells[square] not in (0, DEATH) and is_capturable(state, square)
    return mortal and not protectors(state, square)


def protectors(state: State, square: int) -> list[int]:
    neighbours = (each for each in beside(square, STRAIGHT) if state.cells[each])
    return [each for each in neighbours if state.owner(each) == state.owner(square)]


def after_crossing(
    state: State, cell: int, path: tuple[int, ...], intimidated: bool, notes: list[Note]
) -> int:
    """The piece after its path: 0 if it is doomed."""
    for square in path:
        if state.cells[square] == LIFE:
            if (
                state.rules.shields
                and cell & KIND in SHIELDED
                and not (intimidated or cell & SHIELD)
            ):
                cell |= SHIELD
                notes.append(("blessed", square))
        elif state.cells[square] == DEATH:
            if not cell & SHIELD or intimidated or square in state.rules.frame:
                notes.append(("doomed", square))
                return 0
            cell &= ~SHIELD
            notes.append(("grazed", square))
    return cell


def annihilated(cells: bytes | bytearray) -> set[int]:
    pairs = (
        (life, death)
        for life in squares_of(cells, LIFE)
        for death in beside(life, STRAIGHT)
        if cells[death] == DEATH
    )
    return {square for pair in pairs for square in pair}
