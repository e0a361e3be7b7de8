"""The network that judges `standard` at full strength."""

import random
from itertools import pairwise

import chess
import pytest

from game.computer.engine import Engine
from game.computer.evaluation.catalogue import evaluator_for
from rules import Game


def score(fen):
    position = Game.start("standard", fen).position
    return evaluator_for(position).score(position)


def random_boards(count):
    rng = random.Random(8)
    for _ in range(count):
        board = chess.Board()
        for _ in range(rng.randrange(10, 70)):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
        board.castling_rights = board.halfmove_clock = 0
        board.ep_square = None
        yield board


def test_a_score_is_the_same_with_the_colours_or_the_wings_exchanged():
    for board in random_boards(20):
        for other in (board.mirror(), board.transform(chess.flip_horizontal)):
            assert score(other.fen()) == pytest.approx(score(board.fen()), abs=1)


def test_each_further_queen_is_worth_having_however_many_there_are():
    """The games that it learnt from were stopped long before such leads."""
    ranks = "8", "Q7", "QQ6", "QQQ5", "QQQQ4"
    scores = [score(f"6k1/5ppp/8/8/8/8/5PPP/{rank[:-1]}{int(rank[-1]) - 1}K w") for rank in ranks]
    assert abs(scores[0]) < 100
    assert all(more > fewer + 300 for fewer, more in pairwise(scores))


def test_it_knows_a_pawn_that_will_queen_from_one_that_is_stopped():
    assert score("7k/8/1K6/P7/8/8/8/8 w") > score("k7/8/8/P7/8/8/8/7K w") + 200


def test_the_levels_below_the_strongest_keep_to_the_weights():
    game = Game.start("standard", next(random_boards(1)).fen())
    scores = {level: Engine(game, level).evaluator.score(game.position) for level in range(1, 9)}
    by_weights = evaluator_for(game.position, may_use_network=False).score(game.position)
    assert scores.pop(8) == score(game.fen()) != by_weights
    assert set(scores.values()) == {by_weights}
