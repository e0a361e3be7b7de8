"""Play games and print their quiet positions with scores, for `fit_weights` to learn from.

    python -m tests.tools.scored_positions standard GAMES SEED > standard.jsonl
    python -m tests.tools.scored_positions curvature GAMES SEED > curvature.jsonl

Stockfish plays and scores `standard`. In Curvature the built-in engine plays itself.
A line has the FEN, the score for White, and White's points at the end of that game.
"""

import json
import math
import os
import shutil
import sys
from random import Random

import chess
import chess.engine

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import Search
from rules import Game

STOCKFISH = shutil.which("stockfish", path=os.environ["PATH"] + os.pathsep + "/usr/games")
STOCKFISH_DEPTH, OWN_DEPTH = 5, 2
RANDOM_PLIES, RANDOM_SHARE = 6, 0.04  # random moves bring the lopsided positions that people reach
DECIDED, CAP = 700, 160


def stockfish_games(games, rng):
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        for _ in range(games):
            board, scored, score = chess.Board(), [], 0
            while not board.is_game_over() and abs(score) < DECIDED and board.ply() < CAP:
                found = engine.play(
                    board, chess.engine.Limit(depth=STOCKFISH_DEPTH), info=chess.engine.INFO_SCORE
                )
                move, score = found.move, found.info["score"].white().score(mate_score=10_000)
                if not (board.is_check() or board.is_capture(move) or move.promotion):
                    scored.append((board.fen(), score))
                if board.ply() < RANDOM_PLIES or rng.random() < RANDOM_SHARE:
                    move = rng.choice(list(board.legal_moves))
                board.push(move)
                board.clear_stack()
                if board.halfmove_clock > 20:
                    break
            yield scored, score


def own_games(games, rng):
    evaluator = evaluator_for(Game.start().position)
    for _ in range(games):
        game, search, scored, score = Game.start(), Search(evaluator), [], 0
        while not game.outcome() and abs(score) < DECIDED and len(game.moves) < CAP:
            position, sign = game.position, 1 if game.turn == "white" else -1
            spread = 60 if len(game.moves) < RANDOM_PLIES else 8
            noise = {move: round(rng.gauss(0, spread)) for move in game.legal_moves()}
            found = search.best(game.positions, math.inf, OWN_DEPTH, noise)
            move, score = found.moves[0], sign * found.score
            if not (position.in_check() or position.captured_tile(move) or move.promotion):
                scored.append((game.fen(), score))
            game = game.play(move)
        yield scored, score


def main(rules, games, seed):
    play = {"standard": stockfish_games, "curvature": own_games}[rules]
    for scored, last in play(int(games), Random(seed)):
        points = (1 + math.tanh(last / 400)) / 2  # a game that is stopped counts as it stands
        for fen, score in scored:
            if abs(score) < DECIDED:
                print(json.dumps([fen, score, round(points, 2)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
