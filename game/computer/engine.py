"""The built-in engine and its eight levels: one search, held back in different ways."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from random import Random

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import MATE, MATE_THRESHOLD, MAX_PLY, Search, SearchResult
from game.computer.solver import Solver
from rules import Game
from rules.geometry import Patch, Tile
from rules.position import SHIFT, Move, Position


@dataclass(frozen=True)
class PlayingStyle:
    likes: Callable[[Position, Move], bool]
    bonus: int  # in hundredths of a pawn


def _moves_a(kind: str) -> Callable[[Position, Move], bool]:
    return lambda position, move: bool(move.origin) and position.pieces()[move.origin].kind == kind


def _disk_point(position: Position, tile: Tile) -> complex:
    """Where a tile lies on the curved board, with White's side below."""
    patch = (position.in_other_geometry() or position).geometry
    patch = patch if isinstance(patch, Patch) else position.geometry
    return patch.motions[tile](0) if isinstance(patch, Patch) else 0j


def _is_flat(position: Position) -> bool:
    return position.geometry.name == "flat"


def _hides(position: Position, move: Move) -> bool:
    """It takes pieces to the extra tiles, and then shifts so that they become shadows."""
    if _is_flat(position):
        return move == SHIFT and len(_on_extra_tiles(position)) < 2
    if move == SHIFT:
        return len(_on_extra_tiles(position)) >= 2
    shades, is_king = position.geometry.shades, position.pieces()[move.origin].kind == "king"
    return shades[move.target] == "extra" != shades[move.origin] and not is_king


def _on_extra_tiles(position: Position) -> list[Tile]:
    own = (tile for tile, piece in position.pieces().items() if piece.side == position.turn)
    return [tile for tile in own if position.geometry.shades.get(tile, "extra") == "extra"]


def _raids(position: Position, move: Move) -> bool:
    """It takes a piece into the opponent's half, or captures there."""
    if not move.origin or position.pieces()[move.origin].kind == "king":
        return False
    forward = 1 if position.turn == "white" else -1
    was_there, is_there = (
        _disk_point(position, tile).imag * forward > 0.01 for tile in (move.origin, move.target)
    )
    return is_there and (not was_there or bool(position.captured_tile(move)))


STYLES = {
    "pawns": PlayingStyle(_moves_a("pawn"), 170),
    "king": PlayingStyle(_moves_a("king"), 110),
    "knights": PlayingStyle(_moves_a("knight"), 110),
    "shifter": PlayingStyle(lambda _, move: move == SHIFT, 220),
    "flat": PlayingStyle(lambda at, move: (move == SHIFT) != _is_flat(at), 250),
    "curved": PlayingStyle(lambda at, move: (move == SHIFT) == _is_flat(at), 130),
    "hoarder": PlayingStyle(_hides, 170),
    "raider": PlayingStyle(_raids, 150),
    "checker": PlayingStyle(lambda at, move: at.after(move).in_check(), 130),
    "trader": PlayingStyle(lambda at, move: bool(at.captured_tile(move)), 110),
    "queen": PlayingStyle(_moves_a("queen"), 110),
}


@dataclass(frozen=True)
class Level:
    time_share: float  # of the time allowed
    depth: int
    noise: int  # the standard deviation of a random bonus for each root move
    carelessness: float = 0  # how often it does not look at the reply at all


LEVELS = {
    1: Level(0.1, 1, 70, 0.45),
    2: Level(0.1, 1, 55, 0.15),
    3: Level(0.1, 2, 50, 0.04),
    4: Level(0.1, 2, 28),
    5: Level(0.15, 3, 18),
    6: Level(0.25, 4, 10),
    7: Level(0.45, 6, 3),
    8: Level(1, MAX_PLY, 0),
}
_OPENING_PLIES, _OPENING_NOISE = 8, 14
_SECONDS_FOR_SOLVER = 0.75  # seconds; with less, the search has better uses for them
_LEAST_SECONDS, _A_DAY = 0.02, 86_400
_WON = 700  # past this lead, noise would only keep it from finishing


class Engine:
    """For one game. It remembers what it has searched from move to move."""

    def __init__(
        self, game: Game, level: int = max(LEVELS), rng: Random | None = None, style: str = ""
    ) -> None:
        """With no `rng` it adds no noise, and so has no style."""
        self._style = STYLES.get(style)
        self.evaluator = evaluator_for(game.position, may_use_network=level == max(LEVELS))
        self.search, self._level, self._rng = Search(self.evaluator), LEVELS[level], rng

    def think(self, game: Game, seconds: float, moves: list[Move] | None = None) -> SearchResult:
        level, position, start = self._level, game.position, time.monotonic()
        seconds = max(seconds * level.time_share, min(seconds, _LEAST_SECONDS))
        moves = moves or self.evaluator.candidate_moves(position, at_root=True)
        root_noise = self._root_noise(game, moves)
        if result := self._careless_move(game, root_noise):
            return result
        if seconds >= _SECONDS_FOR_SOLVER and (result := _short_mate(game, start + seconds / 2)):
            return result
        depth = level.depth if len(moves) > 1 else min(level.depth, 3)
        return self.search.best(game.positions, start + seconds, depth, root_noise)

    def think_to_depth(self, game: Game, avoided: Collection[Move] = ()) -> SearchResult:
        """However long that takes, so the move does not depend on the machine's speed."""
        moves = self.evaluator.candidate_moves(game.position, at_root=True)
        root_noise = self._root_noise(
            game, [each for each in moves if each not in avoided] or moves
        )
        return self._careless_move(game, root_noise) or self.search.best(
            game.positions, time.monotonic() + _A_DAY, self._level.depth, root_noise
        )

    def _root_noise(self, game: Game, moves: list[Move]) -> dict[Move, int]:
        if not self._rng:
            return dict.fromkeys(moves, 0)
        spread = max(self._level.noise, _OPENING_NOISE * (len(game.moves) < _OPENING_PLIES))
        if self.evaluator.is_endgame(game.position) and self.evaluator.score(game.position) > _WON:
            spread //= 8
        noise = {move: round(self._rng.gauss(0, spread)) for move in moves}
        for move in moves:
            if self._style and self._style.likes(game.position, move):
                noise[move] += self._style.bonus
        return noise

    def _careless_move(self, game: Game, root_noise: dict[Move, int]) -> SearchResult | None:
        """Now and then, as a beginner plays: what looks best, with no thought for the reply."""
        if not self._rng or self._rng.random() >= self._level.carelessness:
            return None
        position, score = game.position, self.evaluator.score(game.position)
        if self.evaluator.is_endgame(position) or any(Solver(game.turn).winning_moves(position, 1)):
            return None
        gains = dict(zip(root_noise, self.evaluator.gains(position, list(root_noise)), strict=True))
        return SearchResult(
            (max(root_noise, key=lambda move: gains[move] + root_noise[move]),), score, 0
        )

    def accepts_draw(self, game: Game, score: int) -> bool:
        """`score` is the search's, for the side that is asked."""
        if self.evaluator.is_dead_draw(game.position):
            return score < MATE_THRESHOLD
        return score < (20 if len(game.moves) >= 60 else -150)


def _short_mate(game: Game, deadline: float) -> SearchResult | None:
    """The search prunes, so it can be slow to see a mate in two that begins quietly."""
    solver = Solver(game.turn, out_of_time=lambda: time.monotonic() > deadline)
    for turns in (1, 2):
        for move in solver.winning_moves(game.position, turns):
            if not (outcome := game.play(move).outcome()) or outcome.winner:
                return SearchResult((move,), MATE - (2 * turns - 1), 2 * turns - 1)
    return None
