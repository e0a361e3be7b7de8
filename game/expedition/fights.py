"""How a fight is laid out, and how the enemy replies. Both follow from the run alone."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

import chess

from game.computer.engine import Engine
from game.computer.player import Decision
from game.computer.solver import Solver
from game.errors import UserError
from game.expedition import relics
from game.expedition.armies import joined
from game.expedition.run import QUICK_WIN, Run
from game.expedition.sites import GOALS, INNER_WORLDS, Site
from rules import Game, RulesError
from rules.geometry import Tile
from rules.options import HOLES
from rules.position import SIDES, Position, Side

_PLACINGS = 12  # of which the calmest is put to the solver
_TRIES_OF_A_PLAN, _TRIES = 2, 200


class _Camp(NamedTuple):
    """The tiles where a side's pieces may start."""

    king: list[Tile]
    officers: list[Tile]
    pawns: list[Tile]


class _Plan(NamedTuple):
    goal: str
    armies: Mapping[Side, str]
    camps: Mapping[Side, _Camp]


def lay_out(run: Run, site: Site, progress: Callable[[float], None] = lambda _: None) -> Game:
    """A calm start from which neither side has a quick win. It may take some seconds."""
    rng = Random(f"{run.seed} layout {len(run.fights)} {site.way}")
    camps = {side: _camp(site.world, side) for side in SIDES}
    plan = _Plan(site.goal, {"white": run.army, "black": run.enemy_at(site)}, camps)
    for tries in range(1, _TRIES):
        progress(tries / (tries + 3))  # how many it will take is not known
        starts = {}
        for game in _starts(run, site, plan, rng):
            starts[game] = _tension(game.position)
            if not starts[game]:
                break
        if not starts:
            continue
        if not (winner := quick_winner(calmest := min(starts, key=starts.__getitem__))):
            return calmest
        if tries % _TRIES_OF_A_PLAN == 0:
            plan = _harder_for(winner, plan, calmest, camps)
    raise UserError("No fair fight can be laid out there. Take another path.")


def _harder_for(winner: Side, plan: _Plan, game: Game, usual: Mapping[Side, _Camp]) -> _Plan:
    """If the goal is too near, it is put further off, and then dropped.

    Otherwise the winner's strongest piece sits the fight out.
    """
    others = {name: value for name, value in game.options.items() if name != plan.goal}
    if plan.goal not in ("hill", "home") or quick_winner(
        Game.start(game.rules, game.fen(), others)
    ):
        return plan._replace(armies={**plan.armies, winner: joined(plan.armies[winner][1:], "")})
    if plan.camps != usual:
        return plan._replace(goal="mate", camps=usual)
    if plan.goal == "hill":
        guards = [file + rank for file in "cdef" for rank in "56"]
        return plan._replace(camps={**usual, "black": usual["black"]._replace(pawns=guards)})
    behind = {side: _Camp(camp.king, camp.pawns, camp.officers) for side, camp in usual.items()}
    return plan._replace(camps=behind)


def _starts(run: Run, site: Site, plan: _Plan, rng: Random) -> Iterator[Game]:
    options = {**GOALS[plan.goal].options, **relics.options_for(run.relics, run.relics_at(site))}
    options |= {HOLES: "+".join(site.holes)} if site.holes else {}
    fields = f" w - - 0 {_first_move(site)}" + " curved" * site.starts_curved
    for _ in range(_PLACINGS):
        board = chess.BaseBoard.empty()
        for side, army in plan.armies.items():
            for tile, letter in _placing(plan.camps[side], site.holes, "K" + army, rng):
                piece = chess.Piece.from_symbol(letter if side == "white" else letter.lower())
                board.set_piece_at(chess.parse_square(tile), piece)
        with suppress(RulesError):  # a king is attacked, or a pawn cannot stand there
            yield Game.start(site.world, board.board_fen() + fields, options)


def _first_move(site: Site) -> int:
    """Its number sets the time of a fall, which comes after eight of the player's moves."""
    return 1 if "fall" not in GOALS[site.goal].options else 18 if site.world == "pocket" else 9


def _camp(world: str, side: Side) -> _Camp:
    is_inner = world in INNER_WORLDS
    ranks = {"white": "123", "black": "876"}[side][is_inner:]
    back = [file + ranks[0] for file in "bcdefg"]
    pawns = [file + ranks[1] for file in ("bcdefg" if is_inner else "abcdefgh")]
    return _Camp(king=back, officers=back, pawns=pawns)


def _placing(
    camp: _Camp, holes: Collection[Tile], army: str, rng: Random
) -> Iterator[tuple[Tile, str]]:
    """Each piece in its own row, as far as there is room."""
    free = sorted({*camp.officers, *camp.pawns}.difference(holes))
    for letter in army:
        row = {"K": camp.king, "P": camp.pawns}.get(letter, camp.officers)
        free.remove(tile := rng.choice([tile for tile in free if tile in row] or free))
        yield tile, letter


def _tension(start: Position) -> int:
    """How many captures both sides have, and checks on either board, which count for more."""
    views = [start.with_turn(side) for side in SIDES]
    others = filter(None, (view.in_other_geometry() for view in views))
    checks = sum(view.in_check() for view in (*views, *others))
    return 3 * checks + sum(len(view.captures_and_promotions()) for view in views)


def quick_winner(game: Game) -> Side | None:
    return next((side for side in SIDES if Solver(side).is_forced(game.position, QUICK_WIN)), None)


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
