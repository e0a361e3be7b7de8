"""The routes and effects of Chess Two's actions, for the board to draw."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.chess_two import descriptions
from rules.chess_two.action import ActionType
from rules.chess_two.apply_action import apply_action
from rules.chess_two.attacks import attack_paths, attackers, is_capturable
from rules.chess_two.board import NAMES, NUMBERS, SIZE
from rules.chess_two.cells import BLACK, COLOURS, KIND, KINDS_BY_VALUE, KING, KNIGHT, PASSABLE
from rules.chess_two.illegal_moves import why_illegal
from rules.chess_two.life_and_death import Note, heals_and_kills
from rules.chess_two.position import ChessTwoPosition
from rules.chess_two.quiet_moves import first_landing
from rules.explainer import Change, Explainer, Explanation, MoveKind, PieceEffect, Route
from rules.geometry import Tile
from rules.position import Move, Side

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
