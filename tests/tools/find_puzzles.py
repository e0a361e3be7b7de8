"""Prints puzzles from seeded self-play, a JSON object a line. Give it the first and last seed."""

import hashlib
import json
import sys
from dataclasses import asdict, replace
from itertools import islice
from random import Random

from game.computer.built_in_players import EnginePlayer, player_for
from game.computer.engine import Engine
from game.computer.player import Decision
from game.computer.puzzles import Puzzle, best_defence, lead_after_captures
from game.computer.search import MATE_THRESHOLD
from game.computer.selfplay import play_out
from game.computer.solver import Solver
from game.match.threats import material_lead
from rules import Game
from rules.curvature.rule_sets import CURVATURE
from rules.position import SHIFT, SIDES

LONG = 1000  # seconds: only the levels' depths limit them, so a seed always gives the same games


def theme_of(game, turns):
    """None unless the solution, which `game` has played, needs the curvature."""
    ours = list(zip(game.positions[:-1:2], game.moves[::2], strict=True))
    start, first = ours[0]
    if any(move == SHIFT for _, move in ours):
        shadows = {
            tile
            for tile, piece in start.pieces().items()
            if tile not in start.geometry.shades and piece.side == start.turn
        }
        acting = {checker for each in game.positions[1::2] for checker in each.checkers()}
        return "shadow" if shadows & (acting | {move.origin for _, move in ours}) else "shift"
    if start.geometry.name == "curved" and len(CURVATURE.explainer(start).route(first).tiles) > 2:
        flat = start.in_other_geometry()
        return None if first in flat.legal_moves() else "route"
    return None


def puzzle_at(position, turns, gain):
    puzzle = Puzzle("", 0, "", CURVATURE.fen(position), turns, gain, "")
    game, solver = puzzle.game(), puzzle.solver()
    if turns > 1 and solver.is_forced(position, turns - 1):
        return None
    if len(list(islice(solver.winning_moves(position, turns), 2))) != 1:
        return None
    for left in range(turns, 0, -1):
        game = game.play(next(solver.winning_moves(game.position, left)))
        if left > 1:
            game = game.play(best_defence(solver, game.position, left - 1))
        if left > 1 and game.outcome():
            return None
    if not (theme := theme_of(game, turns)):
        return None
    first = game.moves[0]
    quiet = not game.positions[1].in_check() and not position.captured_tile(first)
    return replace(
        puzzle,
        id=hashlib.sha256(puzzle.fen.encode()).hexdigest()[:8],
        grade=min(3, turns + quiet),
        theme=theme,
        solution=" ".join(map(str, game.moves)),
    )


def candidates(position):
    """The turns and gain of each goal that a shift, or a check on the curved board, might force."""
    side, legal = position.turn, position.legal_moves()
    lead = material_lead(position, side)
    firsts = legal if position.geometry.name == "curved" else [m for m in legal if m == SHIFT]
    openings = [
        after for move in firsts if (after := position.after(move)).in_check() or move == SHIFT
    ]
    for turns in (1, 2, 3):
        sharp = (each for each in openings if turns < 3 or each.in_check())
        if any(Solver(side).is_forced(each, turns - 1) for each in sharp):
            yield turns, 0
            return
    if -6 <= lead <= 3 and lead_after_captures(position) - lead < 2:
        for gain in (9, 5, 3):
            solver = Puzzle("", 0, "", CURVATURE.fen(position), 2, gain, "").solver()
            if any(solver.is_forced(each, 1) for each in openings):
                yield 2, gain


def is_sound(puzzle):
    """A piece won by the count must also be the best play, by a deeper look."""
    game = puzzle.game()
    line = Engine(game, 6).think(game, LONG)
    return str(line.moves[0]) == puzzle.solution.split()[0] and 0 < line.score < MATE_THRESHOLD


def puzzles_in(game):
    for ply in range(12, len(game.moves)):
        position = game.positions[ply]
        if position.in_check() or len(position.pieces()) < 9:
            continue
        for turns, gain in candidates(position):
            puzzle = puzzle_at(position, turns, gain)
            if puzzle and (not gain or is_sound(puzzle)):
                yield puzzle
                break


class RandomShifter(EnginePlayer):
    """It also shifts at random, which leaves shadows behind."""

    def __init__(self, game, rng):
        super().__init__(Engine(game, 1, rng))
        self._rng = rng

    def choose(self, game, seconds):
        odds = 0.5 if game.position.geometry.name == "curved" else 0.04
        if len(game.moves) > 24 and SHIFT in game.legal_moves() and self._rng.random() < odds:
            return Decision(SHIFT)
        return super().choose(game, seconds)


def main():
    start = Game.start()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        rng = Random(seed)
        players = {side: player_for(rng.choice("112"), start, rng) for side in SIDES}
        if seed >= 1000:
            players = {side: RandomShifter(start, rng) for side in SIDES}
        for puzzle in puzzles_in(
            play_out(start.play(SHIFT) if seed % 2 else start, players, LONG, 160)
        ):
            print(json.dumps({"seed": seed, **asdict(puzzle)}), flush=True)


if __name__ == "__main__":
    main()
