"""How well the computer plays. Name any of: ladder, mates, queen, chess_two."""

import sys
import time
from collections import Counter
from functools import partial
from random import Random

from game.computer.built_in_players import player_for
from game.computer.engine import LEVELS, Engine
from game.computer.selfplay import play_match, play_out, tally
from game.computer.solver import Solver
from rules import Game, RulesError
from rules.chess_two.rule_sets import RULE_SETS
from rules.position import SHIFT, SIDES, Piece
from rules.worlds.curvature import CURVATURE
from tests.benchmarks import report
from tests.modes import FIRST_PUZZLES, puzzle_with

SEED, GAMES, SECONDS, CAP = 2026, 40, 0.2, 300


def match(name, rules, entrants, target, games=GAMES, seconds=SECONDS):
    played = list(play_match(Game.start(rules), entrants, games, seconds, SEED, CAP))
    capped = sum(not each.game.outcome() for each in played)
    print(f"{name}: {tally(played)}, {capped} at the cap", flush=True)
    report("  score", sum(each.points for each in played) / games, at_least=target)


def ladder():
    pairs = [("1", "random", 0.75), *((str(n), str(n - 2), 0.65) for n in LEVELS if n > 2)]
    for *whos, target in pairs:
        match(" against ".join(whos), "curvature", [partial(player_for, w) for w in whos], target)


def chess_two():
    entrants = [partial(player_for, who) for who in ("4", "random")]
    for variant in RULE_SETS:
        match(f"{variant.id}, 4 against random", variant.id, entrants, 0.9, games=10, seconds=3)


def mates_in_two():
    """From the first puzzles and from careless games, with what each mate goes through."""
    for puzzle in map(puzzle_with, FIRST_PUZZLES):
        if (puzzle.turns, puzzle.gain) == (2, 0):
            yield puzzle.game(), "a shift" if "shift" in puzzle.ideas else "curved"
    for seed in range(60):
        start, rng = Game.start(("curvature", "curvature-classic")[seed % 2]), Random(seed)
        start = start.play(SHIFT) if seed % 4 < 2 else start
        players = {"white": player_for("1", start, rng), "black": player_for("random", start, rng)}
        game, solver = play_out(start, players, 1000, 80), Solver("white")
        for position in game.positions[10:-1]:
            longer = position.turn == "white" and not solver.is_forced(position, 1)
            if longer and (firsts := list(solver.winning_moves(position, 2))):
                kind = "a shift" if firsts == [SHIFT] else position.geometry.name
                yield Game.start(game.rules, game.rule_set.fen(position)), kind


def mates():
    def is_mate(game):
        return game.outcome() and game.outcome().reason == "checkmate"

    found, total, slowest = Counter(), Counter(), 0
    for game, kind in mates_in_two():
        began = time.monotonic()
        after = game.play(Engine(game).think(game, 2).moves[0])
        slowest = max(slowest, time.monotonic() - began)
        replies = list(map(after.play, after.legal_moves()))
        total[kind] += 1
        found[kind] += bool(replies) and all(
            any(is_mate(each.play(move)) for move in each.legal_moves()) for each in replies
        )
    print(", ".join(f"{kind}: {found[kind]} of {total[kind]}" for kind in total))
    print(f"the slowest took {slowest:.2f} s")
    report("share of mates in two found", found.total() / total.total(), at_least=1)


def queen():
    """Random places, half on each board, with level 8 defending."""
    rng, lengths = Random(SEED), []
    pieces = Piece("white", "king"), Piece("white", "queen"), Piece("black", "king")
    while len(lengths) < 20:
        draft = CURVATURE.draft(Game.start().position)
        for tile in draft.pieces():
            draft = draft.put(tile, None)
        draft = draft.shifted() if len(lengths) % 2 else draft
        for tile, piece in zip(rng.sample(list(draft.geometry.shades), 3), pieces, strict=True):
            draft = draft.put(tile, piece)
        try:
            game = Game.start(fen=draft.fen())
        except RulesError:
            continue
        game = play_out(game, {side: player_for("8", game, rng) for side in SIDES}, SECONDS, 100)
        won = game.outcome() and game.outcome().winner == "white"
        lengths.append(len(game.moves[::2]) if won else None)
    print("moves to mate:", *lengths)
    report("mates within 50 moves", sum(map(bool, lengths)), at_least=18)


if __name__ == "__main__":
    for part in (ladder, mates, queen, chess_two):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
