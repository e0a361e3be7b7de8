"""A search plays on the table's moves and positions, so these must be python-chess's too."""

import random

import chess
import pytest

from rules import Game

STARTS = (
    chess.STARTING_FEN,
    "r3k2r/1P4p1/8/2pP4/1b2p2B/8/3P1P1p/R3K2R w KQkq c6 0 1",  # castling, promotion and pins
    "4k3/2p3p1/8/KP3P1r/1p4p1/8/2P2P2/8 b - - 0 1",  # en passant that could expose a king
)


@pytest.mark.parametrize("seed", range(30))
def test_flat_moves_and_positions_agree_with_python_chess(seed):
    rng, board = random.Random(seed), chess.Board(STARTS[seed % len(STARTS)])
    game = Game.start("standard", board.fen())
    position = game.position
    while board.ply() < 60 and (moves := position.quick_moves()):
        assert sorted(map(str, moves)) == sorted(map(str, board.legal_moves))
        forcing = [str(m) for m in board.legal_moves if m.promotion or board.is_capture(m)]
        assert sorted(map(str, position.captures_and_promotions())) == sorted(forcing)
        board.push_uci(str(move := rng.choice(moves)))
        position = position.after(move)
        assert game.rule_set.fen(position) == board.fen()
        assert position.in_check() == board.is_check()
    assert bool(position.quick_moves()) == any(board.legal_moves)


def test_en_passant_is_not_listed_if_it_would_expose_the_king():
    position = Game.start("standard", STARTS[2]).play("g5").position
    assert "f5g6" in map(str, position.quick_moves())
    position = Game.start("standard", "4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1").play("c5").position
    assert "b5c6" not in map(str, position.quick_moves())
