"""Which actions are legal, and when the turn changes hands or the game ends."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from rules.chess_two.apply_action import apply_action, stripped_squares
from rules.chess_two.attacks import (
    PIECE_MASK,
    attack_paths,
    attacks,
    checkers,
    is_clear,
    pieces_of,
    squares_in_line,
)
from rules.chess_two.board import (
    BLACK,
    DEATH,
    FOOL,
    KIND,
    KING,
    LIFE,
    NO_FLAGS,
    NOWHERE,
    SIDE_OF,
    WHITE,
)
from rules.chess_two.life_and_death import heals_and_kills, life_steps
from rules.chess_two.quiet_moves import first_landing, quiet_moves
from rules.chess_two.state import PASS_ACTION, Action, ActionType, State
from rules.position import Outcome

_HARMLESS = bytes([0, KING | WHITE, KING | BLACK, LIFE])


class ActionGenerator:
    """The side to move's choices in one state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.checks = checkers(state, state.colour)
        self.gives_check = checkers(state, state.colour ^ BLACK)
        self.intimidated = {*self.checks, *self.gives_check}
        self._blockers: dict[int, set[int] | None] = {}

    def actions(self) -> Iterator[Action]:
        """The legal ones, found only as they are asked for."""
        state = self.state
        if state.life_slot_free:
            yield from (found := [step for step in life_steps(state) if self._may_step(step)])
            if found and not state.piece_slot_free:
                yield PASS_ACTION
            if state.piece_slot_free and not self.checks:
                yield from filter(self.is_safe, heals_and_kills(state, self.intimidated))
        yield from self._piece_actions()

    def can_act(self) -> bool:
        return next(self.actions(), None) is not None

    def after(self, action: Action) -> State:
        return apply_action(self.state, action, self.intimidated, [])

    def is_safe(self, action: Action) -> bool:
        return not checkers(self.after(action), self.state.colour)

    def _may_step(self, step: Action) -> bool:
        if not self.state.piece_slot_free:  # Life and Death block no check but a fan2 pawn's
            return self.is_safe(step) if self.state.rules.pawns == "fan2" else not self.checks
        return not self.checks or any(ActionGenerator(self.after(step))._piece_actions())

    def _piece_actions(self) -> Iterator[Action]:
        state = self.state
        for origin in pieces_of(state, state.colour) if state.piece_slot_free else ():
            found = self.legal(
                origin, quiet_moves(state, origin) + attacks(state, origin, self.intimidated)
            )
            hops: dict[int, Action] = {}
            for action in found:
                if action.type is not ActionType.HOP:
                    yield action
                elif rival := hops.get(action.target):
                    hops[action.target] = min(rival, action, key=self._hop_cost)
                else:
                    hops[action.target] = action
            yield from hops.values()

    def legal(self, origin: int, actions: list[Action]) -> list[Action]:
        """The legal ones among one piece's actions."""
        state = self.state
        if not actions or not state.rules.checkmate:
            return actions
        if state.cells[origin] & KIND == KING:
            return [each for each in actions if self.is_safe(each) and self.is_castling_safe(each)]
        blockers = self._king_blockers(state.acts_as(state.cells[origin]))
        if blockers is None or origin in blockers:
            return list(filter(self.is_safe, actions))
        return [each for each in actions if each.target not in blockers or self.is_safe(each)]

    def _king_blockers(self, kind: int) -> set[int] | None:
        """The occupied squares that hide the king once that kind has acted; None if it is in check.

        An action that leaves them all alone is safe, and need not be played out to see.
        """
        if kind not in self._blockers:
            self._blockers[kind] = blockers = set[int]()
            state, cells = self.state, self.state.cells
            for origin in self._enemies_in_line:
                role = kind if cells[origin] & KIND == FOOL else cells[origin] & KIND
                if (path := attack_paths(state, origin, role).get(self._king)) is not None:
                    if is_clear(state, role, path):
                        self._blockers[kind] = None
                    blockers.update(square for square in path if cells[square])
        return self._blockers[kind]

    @cached_property
    def _king(self) -> int:
        return self.state.find(KING | self.state.colour)

    @cached_property
    def _enemies_in_line(self) -> list[int]:
        enemy, cells = PIECE_MASK[self.state.colour ^ BLACK], self.state.cells
        return [square for square in squares_in_line(self._king) if enemy[cells[square]]]

    def is_castling_safe(self, action: Action) -> bool:
        if action.type is not ActionType.CASTLE:
            return True
        for square in (action.origin, (action.origin + action.target) // 2, action.target):
            cells = bytearray(self.state.cells)
            cells[action.origin], cells[square] = 0, cells[action.origin]
            if checkers(replace(self.state, cells=bytes(cells)), self.state.colour):
                return False
        return True

    def _hop_cost(self, hop: Action) -> tuple[int, int, int]:
        ramps = [self.state.cells[ramp] for ramp in hop.path]
        strips = len(stripped_squares(self.state, hop, self.intimidated))
        score = -1000 * ramps.count(DEATH) + 100 * ramps.count(LIFE) + 220 * strips
        return -score, len(ramps), first_landing(hop)


def next_turn(state: State) -> State:
    colour = state.colour ^ BLACK
    fresh = state.en_passant and state.owner(state.en_passant[-1]) == state.colour
    return State(
        state.rules,
        state.cells,
        colour,
        immune=state.immune if state.just_healed else NOWHERE,
        imitated=state.imitated,
        en_passant=state.en_passant if fresh else (),
        number=state.number + (colour == WHITE),
    )


def advance_turn(state: State) -> tuple[ActionGenerator, Outcome | None]:
    """Hand the turn over until someone can act, or the game has ended."""
    generator, plain = ActionGenerator(state), state.cells.translate(NO_FLAGS)
    for colour in (WHITE, BLACK):
        if KING | colour not in plain:
            return generator, Outcome(SIDE_OF[colour ^ BLACK], "king-capture")
    if not plain.translate(None, _HARMLESS):
        return generator, Outcome(None, "material")
    while True:
        state, can_act = generator.state, generator.can_act()
        if generator.checks and not can_act:
            return generator, Outcome(SIDE_OF[state.colour ^ BLACK], "checkmate")
        if can_act and not generator.gives_check:
            return generator, None
        other = ActionGenerator(next_turn(state))
        unused = state.piece_slot_free and state.life_slot_free
        if (generator.gives_check or unused) and not other.can_act():
            if generator.gives_check:
                return generator, Outcome(SIDE_OF[state.colour], "checkmate")
            return generator, Outcome(None, "no-moves")
        if can_act:
            return generator, None
        generator = other
