"""A Chess Two position, behind the interface that every rule set has."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import cached_property

from rules.chess_two.action_generator import ActionGenerator, advance_turn, next_turn
from rules.chess_two.attacks import attacks, has_active_shield, pieces_of
from rules.chess_two.board import FOOL, KIND, KINDS, MOVED, NAMES, SHIELD, SIDE_OF
from rules.chess_two.state import Action, ActionType
from rules.geometry import Tile
from rules.position import Indicator, Move, Outcome, Piece, Position, Side


class ChessTwoPosition(Position):
    def __init__(self, generator: ActionGenerator, ending: Outcome | None) -> None:
        self.generator, self.state, self.ending = generator, generator.state, ending
        self._blows: dict[Move, Action] = {}
        self.turn, self.move_number = SIDE_OF[self.state.colour], self.state.number
        self.geometry = self.state.rules.grid

    @property
    def options(self) -> Mapping[str, str]:
        return self.state.rules.options

    @property
    def key(self) -> Hashable:
        return self.state.key()

    def pieces(self) -> Mapping[Tile, Piece]:
        return shown_pieces(self.generator)

    def status(self) -> tuple[Indicator, ...]:
        return (
            Indicator("slot", "Piece", int(self.state.piece_slot_free)),
            Indicator("slot", "Life/Death", int(self.state.life_slot_free)),
        )

    @cached_property
    def actions(self) -> dict[Move, Action]:
        return {} if self.ending else {each.move: each for each in self.generator.actions()}

    def action(self, move: Move) -> Action:
        """A search that has asked only for the blows must not pay for the rest."""
        return self._blows.get(move) or self.actions[move]

    def legal_moves(self) -> list[Move]:
        return list(self.actions)

    def captures_and_promotions(self) -> list[Move]:
        """The blows. Kills and promotions are too rare to be worth looking for at every leaf."""
        generator, state = self.generator, self.state
        if state.piece_slot_free and not self.ending:
            for origin in pieces_of(state, state.colour):
                tries = attacks(state, origin, generator.intimidated)
                blows = [each for each in tries if each.type is ActionType.BLOW]
                for blow in generator.legal(origin, blows):
                    self._blows[blow.move] = blow
        return list(self._blows)

    def captured_tile(self, move: Move) -> Tile | None:
        return move.target if self.action(move).type in (ActionType.BLOW, ActionType.KILL) else None

    def after(self, move: Move) -> ChessTwoPosition:
        return type(self)(*advance_turn(self.generator.after(self.action(move))))

    def in_check(self) -> bool:
        return bool(self.generator.checks)

    def outcome(self, occurrences: int) -> Outcome | None:
        return self.outcome_by_rule(occurrences)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        return self.ending

    def with_turn(self, side: Side) -> ChessTwoPosition:
        if side == self.turn:
            return self
        return type(self)(ActionGenerator(next_turn(self.state)), self.ending)


def shown_pieces(generator: ActionGenerator, *, mark_moved: bool = False) -> dict[Tile, Piece]:
    state, intimidated = generator.state, generator.intimidated

    def piece(square: int, cell: int) -> Piece:
        active = has_active_shield(state, square, intimidated)
        marks = {
            "immune": square == state.immune,
            "shield": active and state.rules.shields,
            "dormant": cell & SHIELD and state.rules.shields and not active,
            "intimidated": square in intimidated,
            "moved": mark_moved and cell & MOVED,
        }
        return Piece(
            SIDE_OF[state.owner(square)],
            KINDS[cell & KIND],
            marks=tuple(name for name, holds in marks.items() if holds),
            imitates=KINDS[state.acts_as(cell)] if cell & KIND == FOOL else "",
        )

    return {NAMES[square]: piece(square, cell) for square, cell in enumerate(state.cells) if cell}
