"""Chess Two in plain words: its pieces, its actions, and why an action is illegal."""

from collections.abc import Iterator

from rules.chess_two.action_generator import ActionGenerator
from rules.chess_two.attacks import attack_paths, attacks, checkers, is_capturable
from rules.chess_two.board import (
    BLACK,
    DEATH,
    DIAGONAL,
    FOOL,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    LIFE,
    NAMES,
    NUMBERS,
    PASSABLE,
    PAWN,
    SHIELD,
    SHIELDED,
    SIDE_OF,
    beside,
)
from rules.chess_two.life_and_death import (
    Note,
    heals_and_kills,
    life_steps,
    on_own_colour,
    protectors,
)
from rules.chess_two.quiet_moves import pawn_reach, quiet_moves
from rules.chess_two.state import Action, ActionType, State
from rules.explainer import Explanation, Route, Spoiler
from rules.position import PASS, Move
from rules.words import capitalised, counted, listed, quoted

_HOPS = "hops over a neighbour, once or twice"
_DESCRIPTIONS = {
    "bishop": "A bishop slides along diagonals.",
    "rook": "A rook slides along ranks and files.",
    "queen": "A queen slides along ranks, files and diagonals.",
    "king": "A king steps to an empty square beside it, and attacks those squares.",
    "toad": f"A toad steps one square, or {_HOPS}, stripping enemy shields. It attacks beside it.",
    "life": "Life steps one square diagonally, or heals a piece there. Crossing it gives a shield.",
    "death": "Death steps one square diagonally, or kills a lone piece there. Crossing it costs a "
    "shield, or the piece.",
    "": "A fool imitates the last enemy piece to act, and none has yet.",
}


def how_it_moves(state: State, square: int) -> str:
    cell, rules = state.cells[square], state.rules
    kind = state.acts_as(cell)
    if kind == PAWN:
        attack = "the same way" if rules.pawns == "fan2" else "diagonally"
        ranks = counted(pawn_reach(state, cell), "rank")
        words = (
            f"A pawn advances {ranks} at most, on its own file or the next, and attacks {attack}."
        )
        if rules.pawns == "orthodox":  # whose reach also depends on its rank
            words = "A pawn advances straight, further at first, and attacks diagonally."
    elif kind == KNIGHT:
        moves = f"{_HOPS}, and attacks by the usual leap" if rules.knights_hop else "leaps as usual"
        words = f"A knight {moves}."
    else:
        words = _DESCRIPTIONS[KINDS[kind]]
    return f"It imitates a {KINDS[kind]}. {words}" if kind and cell & KIND == FOOL else words


_VERBS = {
    ActionType.HOP: "hops to",
    ActionType.CASTLE: "castles to",
    ActionType.BREAK: "breaks the shield on",
    ActionType.BLOW: "takes on",
    ActionType.HEAL: "heals",
    ActionType.KILL: "kills on",
}
_NOTES = {
    "blessed": "Crossing {} gives it a shield.",
    "grazed": "Crossing {} costs it its shield.",
    "stripped": "It strips the shield from {}.",
    "broken": "{} loses its shield, but stays.",
    "taken": "It removes {}.",
    "recoiled": "The recoil costs it its own shield.",
    "healed": "{} gets a shield, and is immune until the opponent's turn ends.",
}
_FATAL = {"doomed": "Fatal: it will not survive crossing {}.", "perished": "Fatal: it stops on {}."}


def warning(state: State, action: Action, notes: list[Note]) -> str:
    for what, square in notes:
        if what in _FATAL:
            return _FATAL[what].format(state.name(square))
        if what == "taken" and state.owner(square) == state.colour:
            return f"It kills one of your own: {state.name(square)}."
        if (what, square) == ("annihilated", action.end):
            return "Fatal: Life and Death annihilate each other side by side."
    return ""


def describe_action(
    generator: ActionGenerator, action: Action, notes: list[Note], route: Route
) -> Explanation:
    state, move = generator.state, action.move
    if action.type is ActionType.PASS:
        return Explanation("Pass", ("Life and Death stay where they are, and the turn ends.",))
    kind = KINDS[state.cells[action.origin] & KIND].title()
    title = f"{kind} {_VERBS.get(action.type, f'from {move.origin} to')} {move.target}"
    told = (
        capitalised(_NOTES[what].format(state.name(square) if state.cells[square] else ""))
        for what, square in notes
        if what in _NOTES
    )
    sentences = (
        *_route_sentences(state, action, route),
        *told,
        *_result_sentences(generator, action, notes),
    )
    return Explanation(title, sentences or (how_it_moves(state, action.origin),))


def _route_sentences(state: State, action: Action, route: Route) -> Iterator[str]:
    if action.type is ActionType.HOP:
        yield f"It hops over {listed(map(state.name, action.path))}."
    if route.escort:
        yield f"The rook goes from {route.escort.tiles[0]} to {route.escort.tiles[-1]}."
    if route.wraps:
        yield "It wraps round the side of the board."
    if action.type is ActionType.BREAK:
        yield f"It {'halts' if action.move.staging else 'stays'} on {NAMES[action.end]}."
    crosses = any(state.cells[square] in (LIFE, DEATH) for square in action.path)
    if crosses and action.origin == state.immune:
        yield "Being immune, it is not touched by what it crosses."


def _result_sentences(
    generator: ActionGenerator, action: Action, notes: list[Note]
) -> Iterator[str]:
    state, following = generator.state, ActionGenerator(generator.after(action))
    after = following.state
    if gone := [NAMES[square] for what, square in notes if what == "annihilated"]:
        yield f"Life and Death on {listed(gone)} both vanish."
    elif (
        action.type in (ActionType.STEP, ActionType.KILL)
        and after.owner(action.end) != state.colour
    ):
        yield f"In that half it belongs to {SIDE_OF[after.owner(action.end)].title()}."
    if action.type in (ActionType.HEAL, ActionType.KILL):
        yield "This takes the whole turn."
    if action.move.promotion:
        yield "It promotes to a queen, rook, bishop or knight."
    elif following.gives_check and not generator.gives_check:
        yield Spoiler("It gives check.")
    if following.checks and not generator.checks:
        yield Spoiler("It uncovers a check on your own king.")
    if action.type < ActionType.STEP and (copied := after.imitated[not state.colour]):
        yield f"The enemy fool will imitate a {KINDS[copied]}."


def describe_piece(generator: ActionGenerator, square: int, threats: list[int]) -> Explanation:
    state = generator.state
    sentences = [how_it_moves(state, square), *_piece_sentences(generator, square)]
    if threats:
        sentences.append(Spoiler(f"It is attacked by {listed(map(state.name, threats))}."))
    return Explanation(capitalised(state.name(square).removeprefix("the ")), tuple(sentences))


def _piece_sentences(generator: ActionGenerator, square: int) -> Iterator[str]:
    state, cell = generator.state, generator.state.cells[square]
    if cell in (LIFE, DEATH):
        yield f"In this half it belongs to {SIDE_OF[state.owner(square)].title()}."
        if not on_own_colour(state, square):
            yield "It stands on the wrong colour, so it can never act."
        return
    if square == state.immune:
        yield "It is immune until this turn ends."
    if square in state.rules.frame and state.acts_as(cell) != KING:
        yield "On the frame it cannot attack" + (
            ", and its shield is dormant." if cell & SHIELD else "."
        )
    elif square in generator.intimidated and cell & KIND in SHIELDED:
        yield Spoiler("It gives check, so it is intimidated: no shield protects it.")
    elif state.rules.shields and cell & KIND in SHIELDED:
        active = cell & SHIELD and square not in state.rules.frame
        yield "Its shield will take one hit." if active else "It has no active shield."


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
