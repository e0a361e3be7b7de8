"""A Chess Two position, behind the interface that every rule set has."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from rules.chess_two import explain, notation
from rules.chess_two.acting import carried_out
from rules.chess_two.attacks import aims, attackers, attacks, is_target, pieces_of
from rules.chess_two.board import NAMES, NUMBERS, SIDE, rules_with
from rules.chess_two.draft import KINDS_BY_WORTH, ChessTwoDraft, piece_on
from rules.chess_two.life_and_death import Note, heals_and_kills
from rules.chess_two.movement import first_landing
from rules.chess_two.reading import parse_move
from rules.chess_two.refusals import refusal
from rules.chess_two.state import (
    BLACK,
    COLOURS,
    KING,
    KNIGHT,
    NOWHERE,
    PASSABLE,
    SIDE_OF,
    Action,
    Deed,
)
from rules.chess_two.turns import Turn, handed_over, settled
from rules.geometry import Tile
from rules.position import (
    Account,
    Change,
    Happening,
    Move,
    Outcome,
    Piece,
    Position,
    Route,
    RulesError,
    Side,
    Slot,
    Sort,
)

_SORTS: dict[Deed, Sort] = {
    Deed.BREAK: "break",
    Deed.BLOW: "capture",
    Deed.HEAL: "heal",
    Deed.KILL: "kill",
}
_HAPPENINGS: dict[str, Change] = {
    **dict.fromkeys(("taken", "doomed", "perished"), "lost"),
    **dict.fromkeys(("broken", "stripped", "grazed", "recoiled"), "shield lost"),
    **dict.fromkeys(("blessed", "healed"), "shield gained"),
    "annihilated": "annihilated",
}


def parse_position(text: str, options: Mapping[str, str]) -> ChessTwoPosition:
    return ChessTwoPosition(*settled(notation.parse(rules_with(options), text)))


class ChessTwoPosition(Position):
    kinds = KINDS_BY_WORTH

    def __init__(self, choices: Turn, ending: Outcome | None) -> None:
        self.choices, self.state, self.ending = choices, choices.state, ending
        self._blows: dict[Move, Action] = {}
        self.turn, self.move_number = SIDE_OF[self.state.colour], self.state.number
        self.geometry, self.options = self.state.rules.grid, self.state.rules.options

    @property
    def key(self) -> Hashable:
        return self.state[:-2]

    @cached_property
    def actions(self) -> dict[Move, Action]:
        return {} if self.ending else {each.move: each for each in self.choices.actions()}

    def action(self, move: Move) -> Action:
        """A search that has asked only for the blows must not pay for the rest."""
        return self._blows.get(move) or self.actions[move]

    def legal_moves(self) -> list[Move]:
        return list(self.actions)

    def forcing_moves(self) -> list[Move]:
        """The blows. Kills and promotions are too rare to be worth looking for at every leaf."""
        turn, state = self.choices, self.state
        for origin in (
            pieces_of(state, state.colour) if state.standard_free and not self.ending else ()
        ):
            tries = attacks(state, origin, turn.intimidated)
            for blow in turn.legal(origin, [each for each in tries if each.deed is Deed.BLOW]):
                self._blows[blow.move] = blow
        return list(self._blows)

    def after(self, move: Move) -> ChessTwoPosition:
        return ChessTwoPosition(*settled(self.choices.after(self.action(move))))

    def outcome(self, occurrences: int) -> Outcome | None:
        return self.ending

    def ended_by_rule(self, occurrences: int) -> str | None:
        return self.ending.reason if self.ending else None

    def in_check(self) -> bool:
        return bool(self.choices.checks)

    def slots(self) -> tuple[Slot, ...]:
        return Slot("Piece", self.state.standard_free), Slot("Life/Death", self.state.special_free)

    def fen(self) -> str:
        return notation.write(self.state)

    def san(self, move: Move) -> str:
        return str(move)

    def parse_move(self, text: str) -> Move:
        if self.ending:
            raise RulesError(self.refusal(Move()))
        return parse_move(self.choices, list(self.actions.values()), text)

    def refusal(self, move: Move) -> str:
        return (
            f"The game is over: {self.ending.reason}."
            if self.ending
            else refusal(self.choices, move)
        )

    def pieces(self) -> Mapping[Tile, Piece]:
        occupied = (square for square, cell in enumerate(self.state.cells) if cell)
        return {
            NAMES[each]: piece_on(self.state, each, self.choices.intimidated) for each in occupied
        }

    def king(self, side: Side) -> Tile | None:
        square = self.state.find(KING | COLOURS[side])
        return None if square == NOWHERE else NAMES[square]

    def is_target(self, tile: Tile) -> bool:
        square = NUMBERS[tile]
        return self.state.cells[square] not in PASSABLE and is_target(self.state, square)

    def _threats(self, square: int, colour: int) -> list[int]:
        kills = heals_and_kills(self.state._replace(colour=colour), set())
        hostile = colour != self.state.owner(square)
        deaths = (e.origin for e in kills if hostile and (e.deed, e.target) == (Deed.KILL, square))
        return [*attackers(self.state, square, colour), *deaths]

    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        state, target = self.state, NUMBERS[tile]
        return [
            _route(
                origin,
                *aims(state, origin, state.acts_as(state.cells[origin])).get(target, ()),
                target,
            )
            for origin in self._threats(target, COLOURS[by])
        ]

    def checks(self) -> Sequence[Route]:
        return super().checks() if self.choices.checks else ()

    def route(self, move: Move) -> Route:
        _, deed, origin, target, end, path = action = self.action(move)
        if deed is Deed.PASS:
            return Route((), ())
        if deed is Deed.CASTLE:
            skipped = (origin + target) // 2
            return _route(origin, skipped, target, escort=_route(path[0], skipped))
        if deed is Deed.HOP:
            between = (first_landing(action), path[1]) if path[1:] else ()
            return _route(origin, path[0], *between, target, hops=True)
        if self.state.acts_as(self.state.cells[origin]) == KNIGHT and end != target:
            path = aims(self.state, origin, KNIGHT)[target]  # the staging square may be a bend
        squares = dict.fromkeys((origin, *path, end, target))
        return _route(*squares, halt=NAMES[end] if end != target else "")

    def _notes(self, move: Move) -> list[Note]:
        notes: list[Note] = []
        carried_out(self.state, self.action(move), self.choices.intimidated, notes)
        return notes

    def taken(self, move: Move) -> Tile | None:
        return move.target if self.action(move).deed in (Deed.BLOW, Deed.KILL) else None

    def sort(self, move: Move) -> Sort:
        return _SORTS.get(self.action(move).deed, "move")

    def warning(self, move: Move) -> str:
        return explain.warning(self.state, self.action(move), self._notes(move))

    def happenings(self, move: Move) -> list[Happening]:
        action, pieces, found = self.action(move), self.pieces(), []
        for what, square in self._notes(move):
            on_actor = what in ("blessed", "grazed", "recoiled", "doomed", "perished")
            tile = NAMES[action.end if on_actor else square]
            is_actor = on_actor or (what, square) == ("annihilated", action.end)
            found.append(
                Happening(_HAPPENINGS[what], tile, pieces[move.origin if is_actor else tile])
            )
        return found

    def describe(self, move: Move) -> Account:
        return explain.action_account(
            self.choices, self.action(move), self._notes(move), self.route(move)
        )

    def describe_piece(self, tile: Tile) -> Account:
        square = NUMBERS[tile]
        enemy = self.state.owner(square) ^ BLACK
        exposed = self.is_target(tile) or tile in map(self.king, COLOURS)
        return explain.piece_account(
            self.choices, square, self._threats(square, enemy) if exposed else []
        )

    def draft(self) -> ChessTwoDraft:
        return ChessTwoDraft(self.state)

    def with_turn(self, side: Side) -> ChessTwoPosition:
        if side == self.turn:
            return self
        return ChessTwoPosition(Turn(handed_over(self.state)), self.ending)


def _route(
    *squares: int, escort: Route | None = None, halt: Tile = "", hops: bool = False
) -> Route:
    tiles = tuple(NAMES[square] for square in squares)
    steps = enumerate(pairwise(square % SIDE for square in squares))
    wraps = tuple(step for step, files in steps if set(files) == {0, SIDE - 1})
    landed = tiles[2::2] if hops else (halt, tiles[-1]) if halt else tiles[-1:]
    return Route(tiles, landed, escort, halt, hops, wraps)
