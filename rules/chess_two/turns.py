"""Which actions are legal, and when the turn changes hands or the game ends."""

from collections.abc import Iterator
from functools import cached_property

from rules.chess_two.acting import carried_out, stripped
from rules.chess_two.attacks import STANDARD, aims, attacks, checkers, in_line, is_clear, pieces_of
from rules.chess_two.life_and_death import heals_and_kills, steps
from rules.chess_two.movement import first_landing, quiet_moves
from rules.chess_two.state import (
    BLACK,
    DEATH,
    FOOL,
    KIND,
    KING,
    LIFE,
    NOWHERE,
    PASSING,
    PLAIN,
    SIDE_OF,
    WHITE,
    Action,
    Deed,
    State,
)
from rules.position import Outcome

_HARMLESS = bytes([0, KING | WHITE, KING | BLACK, LIFE])


class Turn:
    """The side to move's choices in one state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.checks = checkers(state, state.colour)
        self.gives_check = checkers(state, state.colour ^ BLACK)
        self.intimidated = {*self.checks, *self.gives_check}
        self._screens: dict[int, set[int] | None] = {}

    def actions(self) -> Iterator[Action]:
        """The legal ones, found only as they are asked for."""
        state = self.state
        if state.special_free:
            yield from (found := [step for step in steps(state) if self._may_step(step)])
            if found and not state.standard_free:
                yield PASSING
            if state.standard_free and not self.checks:
                yield from filter(self.is_safe, heals_and_kills(state, self.intimidated))
        yield from self._standard_actions()

    def can_act(self) -> bool:
        return next(self.actions(), None) is not None

    def after(self, action: Action) -> State:
        return carried_out(self.state, action, self.intimidated, [])

    def is_safe(self, action: Action) -> bool:
        return not checkers(self.after(action), self.state.colour)

    def _may_step(self, step: Action) -> bool:
        if not self.state.standard_free:  # Life and Death block no check but a fan2 pawn's
            return self.is_safe(step) if self.state.rules.pawns == "fan2" else not self.checks
        return not self.checks or any(Turn(self.after(step))._standard_actions())

    def _standard_actions(self) -> Iterator[Action]:
        state = self.state
        for origin in pieces_of(state, state.colour) if state.standard_free else ():
            found = self.legal(
                origin, quiet_moves(state, origin) + attacks(state, origin, self.intimidated)
            )
            hops: dict[int, Action] = {}
            for action in found:
                if action.deed is not Deed.HOP:
                    yield action
                elif rival := hops.get(action.target):
                    hops[action.target] = min(rival, action, key=self._drawback)
                else:
                    hops[action.target] = action
            yield from hops.values()

    def legal(self, origin: int, actions: list[Action]) -> list[Action]:
        """Those of one standard piece's actions that are."""
        state = self.state
        if not actions or not state.rules.checkmate:
            return actions
        if state.cells[origin] & KIND == KING:
            return [each for each in actions if self.is_safe(each) and self.may_pass_through(each)]
        screens = self._screening(state.acts_as(state.cells[origin]))
        if screens is None or origin in screens:
            return list(filter(self.is_safe, actions))
        return [each for each in actions if each.target not in screens or self.is_safe(each)]

    def _screening(self, kind: int) -> set[int] | None:
        """The occupied squares that hide the king once that kind has acted; None if it is in check.

        An action that leaves them all alone is safe, and need not be played out to see.
        """
        if kind not in self._screens:
            self._screens[kind] = screens = set[int]()
            state, cells = self.state, self.state.cells
            for origin in self._lined_up:
                role = kind if cells[origin] & KIND == FOOL else cells[origin] & KIND
                if (path := aims(state, origin, role).get(self._king)) is not None:
                    if is_clear(state, role, path):
                        self._screens[kind] = None
                    screens.update(square for square in path if cells[square])
        return self._screens[kind]

    @cached_property
    def _king(self) -> int:
        return self.state.find(KING | self.state.colour)

    @cached_property
    def _lined_up(self) -> list[int]:
        enemy, cells = STANDARD[self.state.colour ^ BLACK], self.state.cells
        return [square for square in in_line(self._king) if enemy[cells[square]]]

    def may_pass_through(self, action: Action) -> bool:
        if action.deed is not Deed.CASTLE:
            return True
        for square in (action.origin, (action.origin + action.target) // 2, action.target):
            cells = bytearray(self.state.cells)
            cells[action.origin], cells[square] = 0, cells[action.origin]
            if checkers(self.state._replace(cells=bytes(cells)), self.state.colour):
                return False
        return True

    def _drawback(self, hop: Action) -> tuple[int, int, int]:
        ramps = [self.state.cells[ramp] for ramp in hop.path]
        strips = len(stripped(self.state, hop, self.intimidated))
        score = -1000 * ramps.count(DEATH) + 100 * ramps.count(LIFE) + 220 * strips
        return -score, len(ramps), first_landing(hop)


def handed_over(state: State) -> State:
    colour = state.colour ^ BLACK
    fresh = state.passant and state.owner(state.passant[-1]) == state.colour
    return State(
        state.rules,
        state.cells,
        colour,
        immune=state.immune if state.just_healed else NOWHERE,
        imitated=state.imitated,
        passant=state.passant if fresh else (),
        number=state.number + (colour == WHITE),
    )


def settled(state: State) -> tuple[Turn, Outcome | None]:
    """Hand the turn over until someone can act, or the game has ended."""
    turn, plain = Turn(state), state.cells.translate(PLAIN)
    for colour in (WHITE, BLACK):
        if KING | colour not in plain:
            return turn, Outcome(SIDE_OF[colour ^ BLACK], "king-capture")
    if not plain.translate(None, _HARMLESS):
        return turn, Outcome(None, "material")
    while True:
        state, can_act = turn.state, turn.can_act()
        if turn.checks and not can_act:
            return turn, Outcome(SIDE_OF[state.colour ^ BLACK], "checkmate")
        if can_act and not turn.gives_check:
            return turn, None
        other = Turn(handed_over(state))
        unused = state.standard_free and state.special_free
        if (turn.gives_check or unused) and not other.can_act():
            if turn.gives_check:
                return turn, Outcome(SIDE_OF[state.colour], "checkmate")
            return turn, Outcome(None, "no-moves")
        if can_act:
            return turn, None
        turn = other
