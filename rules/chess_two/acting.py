"""Carrying out one action. What it does is noted as it goes, for those who must explain it."""

from collections.abc import Set

from rules.chess_two.attacks import STANDARD, has_active_shield
from rules.chess_two.life_and_death import Note, annihilated, crossed
from rules.chess_two.state import (
    BLACK,
    DEATH,
    FOOL,
    KIND,
    LETTERS,
    MINDS_MOVING,
    MOVED,
    NOWHERE,
    PAWN,
    PLAIN,
    QUEEN,
    SHIELD,
    TOAD,
    WHITE,
    Action,
    Deed,
    State,
)


def carried_out(state: State, action: Action, intimidated: Set[int], notes: list[Note]) -> State:
    """Not yet settled. `intimidated` are the pieces that gave check before it."""
    if action.deed is Deed.PASS:
        return state._replace(special_free=False)
    if action.deed >= Deed.STEP:
        return _by_life_or_death(state, action, notes)
    _, deed, origin, target, end, path = action
    cells, kind = bytearray(state.cells), state.acts_as(state.cells[origin])
    for ramp in stripped(state, action, intimidated):
        cells[ramp] &= ~SHIELD
        notes.append(("stripped", ramp))
    if deed is Deed.CASTLE:
        cells[(origin + target) // 2], cells[path[0]] = cells[path[0]] | MOVED, 0
    elif deed is Deed.BREAK:
        cells[target] &= ~SHIELD
        notes.append(("broken", target))
    elif deed is Deed.BLOW:
        notes.append(("taken", target))
    cell = _actor_after(state, action, origin in intimidated, notes)
    cells[origin] = 0
    if cells[end] != DEATH:
        cells[end] = cell
    immune = state.immune
    if immune == origin:
        immune = end if cell else NOWHERE
    elif deed is Deed.CASTLE and immune == path[0]:
        immune = (origin + target) // 2
    exposed = deed is Deed.ADVANCE and path and cell & KIND == PAWN
    imitated = (kind, state.imitated[1]) if state.colour else (state.imitated[0], kind)
    return State(
        state.rules,
        bytes(cells),
        state.colour,
        False,
        state.special_free,
        immune,
        remembered(cells, imitated),
        (*path, end) if exposed else (),
        state.number,
    )


def stripped(state: State, action: Action, intimidated: Set[int]) -> list[int]:
    """The ramps that lose their shields to a Toad."""
    cells = state.cells
    if action.deed is not Deed.HOP or state.acts_as(cells[action.origin]) != TOAD:
        return []
    enemy = STANDARD[state.colour ^ BLACK]
    return [
        ramp
        for ramp in action.path
        if enemy[cells[ramp]]
        and ramp != state.immune
        and has_active_shield(state, ramp, intimidated)
    ]


def _actor_after(state: State, action: Action, intimidated: bool, notes: list[Note]) -> int:
    """Its cell, or 0 if it does not survive."""
    cell = state.cells[action.origin]
    if action.origin != state.immune:
        cell = crossed(state, cell, action.path, intimidated, notes)
    if cell and state.cells[action.end] == DEATH:
        notes.append(("perished", action.end))
        return 0
    recoils = state.rules.pawns == "fan2" and action.deed in (Deed.BREAK, Deed.BLOW)
    if recoils and cell & (KIND | SHIELD) == PAWN | SHIELD and not intimidated:
        cell &= ~SHIELD
        notes.append(("recoiled", action.end))
    if cell and action.move.promotion:
        kind = LETTERS.index(action.move.promotion)
        cell = kind | cell & (BLACK if kind == QUEEN else BLACK | SHIELD)
    return cell | MOVED if cell & KIND in MINDS_MOVING else cell


def _by_life_or_death(state: State, action: Action, notes: list[Note]) -> State:
    cells = bytearray(state.cells)
    if action.deed is Deed.HEAL:
        cells[action.target] |= SHIELD
        notes.append(("healed", action.target))
        state = state._replace(immune=action.target, just_healed=True)
    else:
        if action.deed is Deed.KILL:
            notes.append(("taken", action.target))
        cells[action.target], cells[action.origin] = cells[action.origin], 0
    for square in sorted(annihilated(cells)):
        cells[square] = 0
        notes.append(("annihilated", square))
    if action.deed is not Deed.STEP:
        imitated = remembered(cells, state.imitated)
        state = state._replace(standard_free=False, passant=(), imitated=imitated)
    return state._replace(cells=bytes(cells), special_free=False)


def remembered(cells: bytes | bytearray, imitated: tuple[int, int]) -> tuple[int, int]:
    """Blank for a side with no Fool, so that positions that play alike are equal."""
    plain = cells.translate(PLAIN)
    return imitated[0] * (FOOL | WHITE in plain), imitated[1] * (FOOL | BLACK in plain)
