"""How a fight is laid out, and how the enemy replies. Both follow from the run alone."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from random import Random

import chess

from game.computer.engine import Engine
from game.computer.player import Decision
from game.computer.solver import Solver
from game.errors import UserError
from game.expedition import relics
from game.expedition.run import Run
from game.expedition.sites import GOALS, Site
from rules import Game, RulesError
from rules.geometry import Tile
from rules.options import HOLES
from rules.position import SIDES, Position, Side

_Camp = tuple[list[Tile], list[Tile]]
_QUICK_WIN = 2  # moves; neither side may be able to force a win in so few
_PLACINGS = 12  # of which the calmest is put to the solver
_ROUNDS_IN_CAMP, _ROUNDS = 4, 60


def lay_out(run: Run, site: Site) -> Game:
    """A calm placing that is fair. It may take some seconds, so keep it off the frame.

    If the enemy cannot hold out from its usual place, it starts further forward.
    """
    rng = Random(f"{run.seed} layout {len(run.fights)} {site.way}")
    for round_ in range(_ROUNDS):
        starts = {}
        for game in _starts(run, site, rng, is_advanced=round_ >= _ROUNDS_IN_CAMP):
            starts[game] = _tension(game.position)
            if not starts[game]:
                break
        if starts and is_fair(calmest := min(starts, key=starts.__getitem__)):
            return calmest
    raise UserError("No fair fight can be laid out there. Take another path.")


def _starts(run: Run, site: Site, rng: Random, *, is_advanced: bool) -> Iterator[Game]:
    options = {**GOALS[site.goal].options, **relics.options_for(run.relics, run.relics_at(site))}
    options |= {HOLES: "+".join(site.holes)} if site.holes else {}
    fields = f" w - - 0 {_first_move(site)}" + " curved" * site.starts_curved
    camp = _camp(site.world, "black")
    camps = _camp(site.world, "white"), (camp[0], _advanced(camp[1])) if is_advanced else camp
    for _ in range(_PLACINGS):
        board = chess.BaseBoard.empty()
        for camp, army in zip(
            camps, ("K" + run.army, "k" + run.enemy_at(site).lower()), strict=True
        ):
            for tile, letter in _placing(camp, site.holes, army, rng):
                board.set_piece_at(chess.parse_square(tile), chess.Piece.from_symbol(letter))
        with suppress(RulesError):  # a king is attacked
            yield Game.start(site.world, board.board_fen() + fields, options)


def _first_move(site: Site) -> int:
    """Its number sets the time of a fall, which comes after eight of the player's moves."""
    return 1 if "fall" not in GOALS[site.goal].options else 18 if site.world == "pocket" else 9


@cache
def _camp(world: str, side: Side) -> _Camp:
    """Where a side's officers stand at the usual start of that world, and where its pawns do."""
    own = {t: p.kind for t, p in Game.start(world).position.pieces().items() if p.side == side}
    return (
        sorted(tile for tile in own if own[tile] != "pawn"),
        sorted(tile for tile in own if own[tile] == "pawn"),
    )


def _advanced(pawns: list[Tile]) -> list[Tile]:
    return sorted({*pawns, *(file + rank for file in "cdef" for rank in "56")})


def _placing(
    camp: _Camp, holes: Collection[Tile], army: str, rng: Random
) -> Iterator[tuple[Tile, str]]:
    """Officers at the back and pawns in front, as far as there is room."""
    back, front = (
        [tile for tile in rng.sample(row, len(row)) if tile not in holes] for row in camp
    )
    for letter in army:
        row = front or back if letter in "Pp" else back or front
        yield row.pop(), letter


def _tension(start: Position) -> int:
    """How many captures both sides have, and checks on either board, which count for more."""
    views = [start.with_turn(side) for side in SIDES]
    others = filter(None, (view.in_other_geometry() for view in views))
    checks = sum(view.in_check() for view in (*views, *others))
    return 3 * checks + sum(len(view.captures_and_promotions()) for view in views)


def is_fair(game: Game) -> bool:
    return not game.outcome() and not any(
        Solver(side).is_forced(game.position, _QUICK_WIN) for side in SIDES
    )


def reply(game: Game, seed: int, level: int, style: str) -> Decision:
    """A new engine with no clock, so that neither a restart nor a slow machine changes it.

    However weak it is, it does not allow a win in one move that it could prevent.
    """
    rng = Random(f"{seed} reply {' '.join(map(str, game.moves))} {game.fen()}")
    engine, position, player = Engine(game, level, rng, style), game.position, Solver("white")
    move = engine.think_to_depth(game).moves[0]
    if player.is_forced(position.after(move), 1):
        losing = [each for each in game.legal_moves() if player.is_forced(position.after(each), 1)]
        move = engine.think_to_depth(game, losing).moves[0]
    return Decision(move)
