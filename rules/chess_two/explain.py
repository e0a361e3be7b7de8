"""What an action will do and how a piece stands, in plain words."""

from collections.abc import Iterator

from rules.chess_two.board import NAMES
from rules.chess_two.life_and_death import Note, on_own_colour
from rules.chess_two.manners import manner
from rules.chess_two.state import (
    DEATH,
    KIND,
    KINDS,
    KING,
    LIFE,
    SHIELD,
    SHIELDED,
    SIDE_OF,
    Action,
    Deed,
    State,
)
from rules.chess_two.turns import Turn
from rules.position import Account, Route
from rules.words import capital, listed

_VERBS = {
    Deed.HOP: "hops to",
    Deed.CASTLE: "castles to",
    Deed.BREAK: "breaks the shield on",
    Deed.BLOW: "takes on",
    Deed.HEAL: "heals",
    Deed.KILL: "kills on",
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
_FATES = {"doomed": "Fatal: it will not survive crossing {}.", "perished": "Fatal: it stops on {}."}


def warning(state: State, action: Action, notes: list[Note]) -> str:
    for what, square in notes:
        if what in _FATES:
            return _FATES[what].format(state.name(square))
        if what == "taken" and state.owner(square) == state.colour:
            return f"It kills one of your own: {state.name(square)}."
        if (what, square) == ("annihilated", action.end):
            return "Fatal: Life and Death annihilate each other side by side."
    return ""


def action_account(turn: Turn, action: Action, notes: list[Note], route: Route) -> Account:
    state, move = turn.state, action.move
    if action.deed is Deed.PASS:
        return Account("Pass", ("Life and Death stay where they are, and the turn ends.",))
    kind = KINDS[state.cells[action.origin] & KIND].title()
    title = f"{kind} {move.origin} {_VERBS.get(action.deed, 'to')} {move.target}"
    told = (
        capital(_NOTES[what].format(state.name(square) if state.cells[square] else ""))
        for what, square in notes
        if what in _NOTES
    )
    sentences = (*_way(state, action, route), *told, *_aftermath(turn, action, notes))
    return Account(title, sentences or (manner(state, action.origin),))


def _way(state: State, action: Action, route: Route) -> Iterator[str]:
    if action.deed is Deed.HOP:
        yield f"It hops over {listed(map(state.name, action.path))}."
    if route.escort:
        yield f"The rook goes from {route.escort.tiles[0]} to {route.escort.tiles[-1]}."
    if route.wraps:
        yield "It wraps round the side of the board."
    if action.deed is Deed.BREAK:
        yield f"It {'halts' if action.move.staging else 'stays'} on {NAMES[action.end]}."
    crosses = any(state.cells[square] in (LIFE, DEATH) for square in action.path)
    if crosses and action.origin == state.immune:
        yield "Being immune, it is not touched by what it crosses."


def _aftermath(turn: Turn, action: Action, notes: list[Note]) -> Iterator[str]:
    state, following = turn.state, Turn(turn.after(action))
    after = following.state
    if gone := [NAMES[square] for what, square in notes if what == "annihilated"]:
        yield f"Life and Death on {listed(gone)} both vanish."
    elif action.deed in (Deed.STEP, Deed.KILL) and after.owner(action.end) != state.colour:
        yield f"In that half it belongs to {SIDE_OF[after.owner(action.end)].title()}."
    if action.deed in (Deed.HEAL, Deed.KILL):
        yield "This takes the whole turn."
    if action.move.promotion:
        yield "It promotes to queen, rook, bishop or knight."
    elif following.gives_check and not turn.gives_check:
        yield "It gives check."
    if following.checks and not turn.checks:
        yield "It uncovers a check on your own king."
    if action.deed < Deed.STEP and (copied := after.imitated[not state.colour]):
        yield f"The enemy fool will imitate a {KINDS[copied]}."


def piece_account(turn: Turn, square: int, threats: list[int]) -> Account:
    state = turn.state
    sentences = [manner(state, square), *_standing(turn, square)]
    if threats:
        sentences.append(f"It is attacked by {listed(map(state.name, threats))}.")
    return Account(capital(state.name(square).removeprefix("the ")), tuple(sentences))


def _standing(turn: Turn, square: int) -> Iterator[str]:
    state, cell = turn.state, turn.state.cells[square]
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
    elif square in turn.intimidated and cell & KIND in SHIELDED:
        yield "It gives check, so it is intimidated: no shield protects it."
    elif state.rules.shields and cell & KIND in SHIELDED:
        active = cell & SHIELD and square not in state.rules.frame
        yield "Its shield will take one hit." if active else "It has no active shield."
