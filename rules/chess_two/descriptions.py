"""Chess Two's pieces and actions, in plain words."""

from collections.abc import Iterator

from rules.chess_two.action import Action, ActionType
from rules.chess_two.action_generator import ActionGenerator
from rules.chess_two.board import NAMES
from rules.chess_two.cells import (
    DEATH,
    FOOL,
    KIND,
    KINDS,
    KING,
    KNIGHT,
    LIFE,
    PAWN,
    SHIELD,
    SHIELDED,
    SIDE_OF,
)
from rules.chess_two.life_and_death import Note, on_own_colour
from rules.chess_two.quiet_moves import pawn_reach
from rules.chess_two.state import State
from rules.explainer import Explanation, Route, Spoiler
from rules.words import capitalised, counted, listed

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
