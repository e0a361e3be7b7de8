"""Prints puzzles from seeded self-play, a JSON object a line. Give it the first and last seed."""

import hashlib
import json
import sys
from itertools import islice
from random import Random

from game.computer.levels import Thinker
from game.computer.players import player_for
from game.computer.puzzles import Puzzle, most_stubborn, points, settled
from game.computer.search import DECIDED, MATE
from game.computer.selfplay import play_out
from rules import Game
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
        acting = {check.tiles[0] for each in game.positions[1::2] for check in each.checks()}
        return "shadow" if shadows & (acting | {move.origin for _, move in ours}) else "shift"
    if start.geometry.name == "curved" and len(start.route(first).tiles) > 2:
        flat = start.preview()
        return None if start.stranded() or first in flat.legal_moves() else "route"
    return None


def puzzle_at(position, turns, gain):
    puzzle = Puzzle("", 0, "", position.fen(), turns, gain, "")
    game, proof = puzzle.game(), puzzle.proof()
    if turns > 1 and proof.holds(position, turns - 1):
        return None
    if len(list(islice(proof.moves(position, turns), 2))) != 1:
        return None
    for left in range(turns, 0, -1):
        game = game.play(next(proof.moves(game.position, left)))
        if left > 1:
            game = game.play(most_stubborn(proof, game.position, left - 1))
        if left > 1 and game.outcome():
            return None
    if not (theme := theme_of(game, turns)):
        return None
    first = game.moves[0]
    quiet = not game.positions[1].in_check() and not position.taken(first)
    return puzzle._replace(
        id=hashlib.sha256(puzzle.fen.encode()).hexdigest()[:8],
        grade=min(4, turns + quiet),
        theme=theme,
        solution=" ".join(map(str, game.moves)),
    )


def puzzles_in(game):
    thinker = Thinker(game, 6)
    for ply in range(12, len(game.moves)):
        position = game.positions[ply]
        if position.in_check() or (position.lock and position.geometry.name == "flat"):
            continue
        line, standing = thinker.think(game.rewound(ply), LONG), thinker.evaluation.score(position)
        if line.score > DECIDED:
            if (turns := (MATE - line.score + 1) // 2) <= 3 and len(position.pieces()) >= 8:
                yield puzzle_at(position, turns, 0)
        elif line.score - standing > 220 and abs(standing) < 400 and len(line.moves) > 2:
            end = position.after(line.moves[0]).after(line.moves[1]).after(line.moves[2])
            gain = -settled(end) - points(position, position.turn)
            if gain >= 3 and settled(position) - points(position, position.turn) < 2:
                yield puzzle_at(position, 2, min(gain, 5))


def main():
    start = Game.start()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        rng = Random(seed)
        players = {side: player_for(rng.choice("234"), start, rng) for side in SIDES}
        for puzzle in filter(None, puzzles_in(play_out(start, players, LONG, 110))):
            print(json.dumps({"seed": seed, **puzzle._asdict()}), flush=True)


if __name__ == "__main__":
    main()
