"""Carrying out one action. What it does is noted as it goes, for those who must explain it."""

from collections.abc import Set
from dataclasses import replace

from rules.chess_two.attacks import PIECE_MASK, has_active_shield
from rules.chess_two.board import (
    BLACK,
    DEATH,
    FOOL,
    KIND,
    LETTERS,
    MOVED,
    NO_FLAGS,
    NOWHERE,
    PAWN,
    QUEEN,
    SHIELD,
    TOAD,
    TRACKS_MOVED,
    WHITE,
)
from rules.chess_two.life_and_death import Note, after_crossing, annihilated
from rules.chess_two.state import Action, ActionType, State


def apply_action(state: State, action: Action, intimidated: Set[int], notes: list[Note]) -> State:
    """The turn is not yet advanced. `intimidated` are the pieces that gave check before it."""
    if action.type is ActionType.PASS:
        return replace(state, life_slot_free=False)
    if action.type >= ActionType.STEP:
        return _by_life_or_death(state, action, notes)
    type_, origin, target = action.type, action.origin, action.target
    end, path = action.end, action.path
    cells, kind = bytearray(state.cells), state.acts_as(state.cells[origin])
    for ramp in stripped_squares(state, action, intimidated):
        cells[ramp] &= ~SHIELD
        notes.append(("stripped", ramp))
    if type_ is ActionType.CASTLE:
        cells[(origin + target) // 2], cells[path[0]] = cells[path[0]] | MOVED, 0
    elif type_ is ActionType.BREAK:
        cells[target] &= ~SHIELD
        notes.append(("broken", target))
    elif type_ is ActionType.BLOW:
        notes.append(("taken", target))
    cell = _actor_after(state, action, origin in intimidated, notes)
    cells[origin] = 0
    if cells[end] != DEATH:
        cells[end] = cell
    immune = state.immune
    if immune == origin:
        immune = end if cell else NOWHERE
    elif type_ is ActionType.CASTLE and immune == path[0]:
        immune = (origin + target) // 2
    exposed = type_ is ActionType.ADVANCE and path and cell & KIND == PAWN
    imitated = (kind, state.imitated[1]) if state.colour else (state.imitated[0], kind)
    return State(
        state.rules,
        bytes(cells),
        state.colour,
        False,
        state.life_slot_free,
        immune,
        imitated_by_fools(cells, imitated),
        (*path, end) if exposed else (),
        state.number,
    )


def stripped_squares(state: State, action: Action, intimidated: Set[int]) -> list[int]:
    """The ramps that lose their shields to a Toad."""
    cells = state.cells
    if action.type is not ActionType.HOP or state.acts_as(cells[action.origin]) != TOAD:
        return []
    enemy = PIECE_MASK[state.colour ^ BLACK]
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
        cell = after_crossing(state, cell, action.path, intimidated, notes)
    if cell and state.cells[action.end] == DEATH:
        notes.append(("perished", action.end))
        return 0
    recoils = state.rules.pawns == "fan2" and action.type in (ActionType.BREAK, ActionType.BLOW)
    if recoils and cell & (KIND | SHIELD) == PAWN | SHIELD and not intimidated:
        cell &= ~SHIELD
        notes.append(("recoiled", action.end))
    if cell and action.move.promotion:
        kind = LETTERS.index(action.move.promotion)
        cell = kind | cell & (BLACK if kind == QUEEN else BLACK | SHIELD)
    return cell | MOVED if cell & KIND in TRACKS_MOVED else cell


def _by_life_or_death(state: State, action: Action, notes: list[Note]) -> State:
    cells = bytearray(state.cells)
    if action.type is ActionType.HEAL:
        cells[action.target] |= SHIELD
        notes.append(("healed", action.target))
        state = replace(state, immune=action.target, just_healed=True)
    else:
        if action.type is ActionType.KILL:
            notes.append(("taken", action.target))
        cells[action.target], cells[action.origin] = cells[action.origin], 0
    for square in sorted(annihilated(cells)):
        cells[square] = 0
        notes.append(("annihilated", square))
    if action.type is not ActionType.STEP:
        imitated = imitated_by_fools(cells, state.imitated)
        state = replace(state, piece_slot_free=False, en_passant=(), imitated=imitated)
    return replace(state, cells=bytes(cells), life_slot_free=False)


def imitated_by_fools(cells: bytes | bytearray, imitated: tuple[int, int]) -> tuple[int, int]:
    """Blank for a side with no Fool, so that positions that play alike are equal."""
    plain = cells.translate(NO_FLAGS)
    return imitated[0] * (FOOL | WHITE in plain), imitated[1] * (FOOL | BLACK in plain)
