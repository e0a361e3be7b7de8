"""Why an action is illegal."""

from rules.chess_two.action import Action
from rules.chess_two.action_generator import ActionGenerator
from rules.chess_two.attacks import attack_paths, attacks, checkers, is_capturable
from rules.chess_two.board import DIAGONAL, NAMES, NUMBERS, beside
from rules.chess_two.cells import (
    BLACK,
    DEATH,
    FOOL,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    LIFE,
    PASSABLE,
    PAWN,
    SHIELD,
    SHIELDED,
    SIDE_OF,
)
from rules.chess_two.descriptions import how_it_moves
from rules.chess_two.life_and_death import heals_and_kills, life_steps, on_own_colour, protectors
from rules.chess_two.quiet_moves import quiet_moves
from rules.chess_two.state import State
from rules.position import PASS, Move
from rules.words import capitalised, listed, quoted


def why_illegal(generator: ActionGenerator, move: Move) -> str:
    state = generator.state
    if move == PASS:
        return "Only the Life and Death slot can be passed, after a piece has acted."
    if move.word:
        return f"There is no {move.word} in this game."
    for name in (move.origin, move.target):
        if name not in NUMBERS:
            return f"There is no square {quoted(name)}."
    origin, target = NUMBERS[move.origin], NUMBERS[move.target]
    if not state.cells[origin]:
        return f"There is no piece on {move.origin}."
    if (owner := state.owner(origin)) != state.colour:
        mover, other = SIDE_OF[state.colour].title(), SIDE_OF[owner].title()
        return f"It is {mover}'s turn, and {state.name(origin)} is {other}'s."
    if state.cells[origin] in (LIFE, DEATH):
        return _why_not_life_or_death(generator, origin, target)
    if not state.piece_slot_free:
        return "A piece has already acted this turn. Step Life or Death, or pass."
    tries = quiet_moves(state, origin) + attacks(state, origin, generator.intimidated)
    if tries := [each for each in tries if each.target == target]:
        return _why_not_allowed(generator, tries)
    return _why_unreachable(state, origin, target)


def _why_not_allowed(generator: ActionGenerator, tries: list[Action]) -> str:
    """The piece can get there, so it is either unsafe or not written in full."""
    if legal := generator.legal(tries[0].origin, tries):
        choices = listed(dict.fromkeys(str(each.move) for each in legal), "or")
        return f"That action is written {choices}."
    if not generator.is_castling_safe(tries[0]):
        return "The king cannot castle out of, through or into check."
    return _why_king_unsafe(generator, tries[0])


def _why_king_unsafe(generator: ActionGenerator, action: Action) -> str:
    after = generator.after(action)
    checker = checkers(after, after.colour)[0]
    cause = f"The king would be in check from {after.name(checker)}"
    if after.cells[checker] & KIND == FOOL:
        cause += f", imitating a {KINDS[after.acts_as(after.cells[checker])]}"
    return cause + "."


def _why_unreachable(state: State, origin: int, target: int) -> str:
    cells = state.cells
    kind, actor = state.acts_as(cells[origin]), capitalised(state.name(origin))
    if not kind:
        return f"{actor} has nothing to imitate until an enemy piece has acted."
    if cells[target] == LIFE or (cells[target] == DEATH and kind == KING):
        return f"It cannot stop on {state.name(target)}."
    if cells[target] not in PASSABLE:
        if cells[target] & BLACK == state.colour:
            return f"{actor} is blocked by {state.name(target)}."
        if not is_capturable(state, target):
            return _why_not_capturable(state, target)
        if origin in state.rules.frame and kind != KING:
            return f"{actor} cannot attack from the frame."
    if (path := attack_paths(state, origin, kind).get(target)) is not None:
        for square in path if kind != KNIGHT else ():
            if cells[square] not in PASSABLE or (kind == PAWN and cells[square]):
                return f"{actor} is blocked by {state.name(square)}."
        if cells[target] & SHIELD:
            return f"{actor} has no open square to halt on while it breaks the shield."
    return f"{actor} cannot reach {NAMES[target]}. {how_it_moves(state, origin)}"


def _why_not_capturable(state: State, target: int) -> str:
    if target == state.immune:
        return f"{capitalised(state.name(target))} is immune until this turn ends."
    return "A king is checkmated, not attacked."


def _why_not_life_or_death(generator: ActionGenerator, origin: int, target: int) -> str:
    state, cells = generator.state, generator.state.cells
    actor, there = state.name(origin), cells[target]
    if not state.life_slot_free:
        return "Life or Death has already acted this turn."
    if not on_own_colour(state, origin):
        return f"{actor} stands on the wrong colour, so it can never act."
    if target not in beside(origin, DIAGONAL, state.rules.wrap and not there):
        return f"{actor} reaches one square diagonally."
    if there and not state.piece_slot_free:
        return "A heal or a kill needs both slots, and a piece has already acted."
    for action in (*life_steps(state), *heals_and_kills(state, generator.intimidated)):
        if (action.origin, action.target) == (origin, target):
            if generator.legal(origin, [action]):  # it came with a promotion or a staging square
                return f"That action is written {action.move}."
            return (
                "The king is in check." if generator.checks else _why_king_unsafe(generator, action)
            )
    other = capitalised(state.name(target))
    if cells[origin] == DEATH and not is_capturable(state, target):
        return _why_not_capturable(state, target)
    if cells[origin] == DEATH:
        if there == DEATH:
            return "Death cannot kill Death."
        return f"{other} is protected by {state.name(protectors(state, target)[0])}, beside it."
    if not state.rules.shields or there & KIND not in SHIELDED:
        return f"{other} cannot own a shield, so it cannot be healed."
    if there & SHIELD:
        return f"{other} already owns a shield."
    hindrance = "immune" if target == state.immune else "intimidated"
    return f"{other} cannot be healed while it is {hindrance}."
