"""How a fight is laid out, and how the enemy replies. Both follow from the run alone."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

import chess

from game.computer.engine import Engine
from game.computer.player import Decision
from game.computer.solver import Solver
from game.errors import UserError
from game.expedition import relics
from game.expedition.run import QUICK_WIN, Run
from game.expedition.sites import GOALS, INNER_WORLDS, Site
from game.match.threats import hanging
from rules import Game, RulesError
from rules.geometry import Tile
from rules.options import HOLES
from rules.position import SHIFT, SIDES, Move, Position, Side, opponent

# So many tries are made before a truce is called, the camps vary and the board does, and in all.
_OPEN_TRIES, _USUAL_TRIES, _SAME_BOARD_TRIES, _TRIES = 2, 3, 8, 200
_SWAPS = 40  # in each try, to calm the start
_RACES = "checks", "hill"  # the options of goals that three careless replies would give away
_CHOICES_TRIED = 4  # for the first reply in a race
_CHECK = 20  # more tension than any number of free pieces

_Placing = dict[Tile, str]  # the letters of a FEN


class _Camp(NamedTuple):
    """The tiles where a side's pieces may start."""

    king: list[Tile]
    officers: list[Tile]
    pawns: list[Tile]

    def row_for(self, letter: str) -> list[Tile]:
        return {"K": self.king, "P": self.pawns}.get(letter.upper(), self.officers)


class _ChecksFirst(Solver):
    """A check leaves few replies to look at, so the defender tries one first."""

    def _ordered(self, position: Position, turns: int) -> list[Move]:
        moves = super()._ordered(position, turns)
        if position.turn != self._side:
            checks = (move for move in moves if position.after(move).in_check())
            if check := next(checks, None):
                moves.insert(0, moves.pop(moves.index(check)))
        return moves


def lay_out(run: Run, site: Site, progress: Callable[[float], None] = lambda _: None) -> Game:
    """A start with no check, no free piece and no quick win, for the site's armies and goal."""
    rng = Random(f"{run.seed} layout {len(run.fights)} {site.way}")
    armies: dict[Side, str] = {"white": "K" + run.army, "black": "k" + run.enemy_at(site).lower()}
    options = {**GOALS[site.goal].options, **relics.options_for(run.relics, run.relics_at(site))}
    options |= {HOLES: "+".join(site.holes)} if site.holes else {}
    for tries in range(1, _TRIES):
        progress(tries / (tries + 3))  # how many it will take is not known
        is_usual = tries <= _USUAL_TRIES
        camps = {side: _camp(site, side, is_usual=is_usual) for side in SIDES}
        is_curved = site.starts_curved if tries <= _SAME_BOARD_TRIES else rng.random() < 0.25
        truce = {"truce": "on"} if tries > _OPEN_TRIES else {}
        start = partial(_start, site.world, options | truce, is_curved)
        if (game := _calm_start(start, armies, camps, rng)) and not quick_winner(game):
            return game
    raise UserError("No fair fight can be laid out there. Take another path.")


def _camp(site: Site, side: Side, *, is_usual: bool) -> _Camp:
    """An unusual one puts the hill and the pawns' home further off."""

    def row(files: str, number: int) -> list[Tile]:
        return [file + str(number if side == "white" else 9 - number) for file in files]

    inner, every = "bcdefg", "abcdefgh"
    if is_usual and site.world in INNER_WORLDS:
        return _Camp(row(inner, 2), row(inner, 2), row(inner, 3))
    if is_usual:
        return _Camp(row(inner, 1), row(inner, 1), row(every, 2))
    if site.world == "pocket":
        return _Camp(row("bg", 2), row(inner, 2) + row(inner, 3), row(inner, 2))
    guards_hill = site.goal == "hill" and side == "black"
    pawns = row("cdef", 3) + row("cdef", 4) if guards_hill else row(every, 2)
    return _Camp(row("ah", 1), row(every, 1), pawns)


def _calm_start(
    start: Callable[[_Placing], Game],
    armies: Mapping[Side, str],
    camps: Mapping[Side, _Camp],
    rng: Random,
) -> Game | None:
    """Pieces change places at random, and each change stays unless it adds to the tension."""
    placing = {
        at: letter for side in SIDES for at, letter in _placed(camps[side], armies[side], rng)
    }
    changed, least = placing, math.inf
    for _ in range(_SWAPS):
        try:
            if not (tension := _tension(game := start(changed))):
                return game
        except RulesError:  # Black is in check, or a pawn cannot stand there
            tension = math.inf
        if tension <= least:
            placing, least = changed, tension
        changed = _swapped(placing, camps, rng)
    return None


def _placed(camp: _Camp, army: str, rng: Random) -> Iterator[tuple[Tile, str]]:
    """Each piece in its own row, as far as there is room."""
    free = sorted({*camp.king, *camp.officers, *camp.pawns})
    for letter in army:
        free.remove(tile := rng.choice([at for at in free if at in camp.row_for(letter)] or free))
        yield tile, letter


def _swapped(placing: _Placing, camps: Mapping[Side, _Camp], rng: Random) -> _Placing:
    """One piece goes to another tile of its row, and changes places with any that is there."""
    origin, letter = rng.choice(sorted(placing.items()))
    camp = camps["white" if letter.isupper() else "black"]
    target = rng.choice(camp.row_for(letter))
    other = placing.get(target, "")
    if other.upper() == "K" and origin not in camp.king:
        return placing
    return {at: each for at, each in (placing | {origin: other, target: letter}).items() if each}


def _start(world: str, options: Mapping[str, str], is_curved: bool, placing: _Placing) -> Game:
    squares = chess.BaseBoard.empty()
    for tile, letter in placing.items():
        squares.set_piece_at(chess.parse_square(tile), chess.Piece.from_symbol(letter))
    return Game.start(world, f"{squares.board_fen()} w - - 0 1{' curved' * is_curved}", options)


def _tension(game: Game) -> float:
    """The checks, those that a shift would give, and the pieces that either side could win."""
    views = [game.position.with_turn(side) for side in SIDES]
    shifts = [(view, view.after(SHIFT)) for view in views if SHIFT in view.quick_moves()]
    if checks := sum(view.in_check() for view in (*views, *(after for _, after in shifts))):
        return _CHECK * checks
    views += [after for view, after in shifts if after.turn == view.turn]  # the shift is free
    return sum(len(hanging(game.rule_set, view, opponent(view.turn))) for view in views)


def quick_winner(game: Game) -> Side | None:
    """Black comes first, since it is much the quicker to clear."""
    winners = (
        side for side in SIDES[::-1] if _ChecksFirst(side).is_forced(game.position, QUICK_WIN)
    )
    return next(winners, None)


def reply(game: Game, seed: int, level: int, style: str) -> Decision:
    """A new engine with no clock, so that neither a restart nor a slow machine changes it.

    However weak it is, it does not allow a win in one move that it could prevent. At the start of
    a race for checks or the hill, it looks a move further.
    """
    rng = Random(f"{seed} reply {' '.join(map(str, game.moves))} {game.fen()}")
    engine, position, player = Engine(game, level, rng, style), game.position, Solver("white")
    move = engine.think_to_depth(game).moves[0]
    is_race = position.move_number == 1 and not game.options.keys().isdisjoint(_RACES)
    if is_race and (safe := _first_safe(game, engine, move)):
        return Decision(safe)
    if player.is_forced(position.after(move), 1):
        legal = game.legal_moves()
        losing = [each for each in legal if player.is_forced(position.after(each), 1)]
        if len(losing) < len(legal):
            move = engine.think_to_depth(game, losing).moves[0]
    return Decision(move)


def _first_safe(game: Game, engine: Engine, move: Move) -> Move | None:
    """Of the engine's first few choices. With large armies, each proof may take a second."""
    player, losing = Solver("white"), list[Move]()
    for _ in range(_CHOICES_TRIED):
        if not player.is_forced(game.position.after(move), QUICK_WIN):
            return move
        losing.append(move)
        move = engine.think_to_depth(game, losing).moves[0]
    return None
