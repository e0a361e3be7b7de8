"""Chess Two's actions as the players meet them: their routes, their effects and their text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.chess_two import descriptions
from rules.chess_two.apply_action import apply_action
from rules.chess_two.attacks import attack_paths, attackers, is_capturable
from rules.chess_two.board import (
    BLACK,
    COLOURS,
    KIND,
    KINDS,
    KINDS_BY_VALUE,
    KING,
    KNIGHT,
    LETTERS,
    NAMES,
    NUMBERS,
    PASSABLE,
    SIZE,
)
from rules.chess_two.descriptions import why_illegal
from rules.chess_two.life_and_death import Note, heals_and_kills
from rules.chess_two.position import ChessTwoPosition
from rules.chess_two.quiet_moves import first_landing
from rules.chess_two.state import ActionType
from rules.explainer import Change, Explainer, Explanation, MoveKind, PieceEffect, Route
from rules.geometry import Tile
from rules.notation import MovePattern, Notation
from rules.position import PASS, Move, RulesError, Side

_MOVE_KINDS: dict[ActionType, MoveKind] = {
    ActionType.BREAK: "break",
    ActionType.BLOW: "capture",
    ActionType.HEAL: "heal",
    ActionType.KILL: "kill",
}
_CHANGES: dict[str, Change] = {
    **dict.fromkeys(("taken", "doomed", "perished"), "lost"),
    **dict.fromkeys(("broken", "stripped", "grazed", "recoiled"), "shield lost"),
    **dict.fromkeys(("blessed", "healed"), "shield gained"),
    "annihilated": "annihilated",
}


class ChessTwoExplainer(Explainer[ChessTwoPosition]):
    kinds = KINDS_BY_VALUE

    def __init__(self, position: ChessTwoPosition) -> None:
        super().__init__(position)
        self._state, self._generator = position.state, position.generator

    def route(self, move: Move) -> Route:
        state, action = self._state, self.position.action(move)
        origin, target, end, path = action.origin, action.target, action.end, action.path
        if action.type is ActionType.PASS:
            return Route((), ())
        if action.type is ActionType.CASTLE:
            skipped = (origin + target) // 2
            return _route(origin, skipped, target, escort=_route(path[0], skipped))
        if action.type is ActionType.HOP:
            between = (first_landing(action), path[1]) if path[1:] else ()
            return _route(origin, path[0], *between, target, hops=True)
        if state.acts_as(state.cells[origin]) == KNIGHT and end != target:
            path = attack_paths(state, origin, KNIGHT)[target]  # the staging square may be a bend
        squares = dict.fromkeys((origin, *path, end, target))
        return _route(*squares, halt=NAMES[end] if end != target else "")

    def attacks_on(self, tile: Tile, by: Side) -> Sequence[Route]:
        state, target, routes = self._state, NUMBERS[tile], []
        for origin in self._threats(target, COLOURS[by]):
            paths = attack_paths(state, origin, state.acts_as(state.cells[origin]))
            routes.append(_route(origin, *paths.get(target, ()), target))
        return routes

    def _threats(self, square: int, colour: int) -> list[int]:
        """The attackers, and any Death that could kill the piece."""
        found = attackers(self._state, square, colour)
        if colour != self._state.owner(square):
            for action in heals_and_kills(replace(self._state, colour=colour), set()):
                if action.type is ActionType.KILL and action.target == square:
                    found.append(action.origin)
        return found

    def is_capturable(self, tile: Tile) -> bool:
        square = NUMBERS[tile]
        return self._state.cells[square] not in PASSABLE and is_capturable(self._state, square)

    def move_kind(self, move: Move) -> MoveKind:
        return _MOVE_KINDS.get(self.position.action(move).type, "move")

    def _notes(self, move: Move) -> list[Note]:
        notes: list[Note] = []
        apply_action(self._state, self.position.action(move), self._generator.intimidated, notes)
        return notes

    def effects(self, move: Move) -> list[PieceEffect]:
        action, pieces, found = self.position.action(move), self.position.pieces(), []
        for what, square in self._notes(move):
            on_actor = what in ("blessed", "grazed", "recoiled", "doomed", "perished")
            tile = NAMES[action.end if on_actor else square]
            is_actor = on_actor or (what, square) == ("annihilated", action.end)
            piece = pieces[move.origin if is_actor else tile]
            found.append(PieceEffect(_CHANGES[what], tile, piece))
        return found

    def warning(self, move: Move) -> str:
        return descriptions.warning(self._state, self.position.action(move), self._notes(move))

    def why_illegal(self, move: Move) -> str:
        if ending := self.position.ending:
            return f"The game is over: {ending.reason}."
        return why_illegal(self._generator, move)

    def describe_move(self, move: Move) -> Explanation:
        action, notes = self.position.action(move), self._notes(move)
        return descriptions.describe_action(self._generator, action, notes, self.route(move))

    def describe_piece(self, tile: Tile) -> Explanation:
        state, square = self._state, NUMBERS[tile]
        exposed = self.is_capturable(tile) or state.cells[square] & KIND == KING
        threats = self._threats(square, state.owner(square) ^ BLACK) if exposed else []
        return descriptions.describe_piece(self._generator, square, threats)


def _route(
    *squares: int, escort: Route | None = None, halt: Tile = "", hops: bool = False
) -> Route:
    tiles = tuple(NAMES[square] for square in squares)
    steps = enumerate(pairwise(square % SIZE for square in squares))
    wraps = tuple(step for step, files in steps if set(files) == {0, SIZE - 1})
    landed = tiles[2::2] if hops else (halt, tiles[-1]) if halt else tiles[-1:]
    return Route(tiles, landed, escort, halt, hops, wraps)


_SQUARE = r"[a-hjk](?:10|[1-9])"


class ChessTwoNotation(Notation[ChessTwoPosition]):
    """Actions are written as coordinates, and also read as a letter and a square."""

    grammar = re.compile(
        rf"(?P<letter>[{LETTERS.strip()}])??(?P<origin>{_SQUARE})?[-x:]?(?P<target>{_SQUARE})"
        rf"(?:@(?P<staging>{_SQUARE}))?(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
    )
    word_moves = (PASS,)

    def example(self) -> str:
        return "e2e4 or c2d4@d3"

    def parse_castling(self, *, kingside: bool) -> Move:
        for move, action in self.position.actions.items():
            if action.type is ActionType.CASTLE and (action.target > action.origin) == kingside:
                return move
        raise RulesError("The king cannot castle on that side now.")

    def fits(self, pattern: MovePattern, move: Move) -> bool:
        """The staging square may be left out."""
        action = self.position.action(move)
        return (
            pattern.origin in ("", move.origin)
            and pattern.staging in ("", NAMES[action.end])
            and pattern.letter in ("", LETTERS[self.position.state.cells[action.origin] & KIND])
        )

    def matching(self, pattern: MovePattern) -> list[Move]:
        found = super().matching(pattern)
        if pattern.is_bare:  # e4 means straight ahead, though a fan pawn could come too
            return [move for move in found if move.origin[0] == pattern.target[0]] or found
        return found

    def why_no_match(self, text: str, pattern: MovePattern) -> str:
        attempt = Move(pattern.origin, pattern.target, pattern.promotion, staging=pattern.staging)
        if pattern.origin and attempt not in self.legal_moves:
            return self.explainer.why_illegal(attempt)
        where = f" from {pattern.origin}" if pattern.origin else ""
        return f"No {KINDS[LETTERS.index(pattern.letter)]} can go to {pattern.target}{where} now."
