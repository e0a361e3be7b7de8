"""The computer in Collapse and Three-check."""

from random import Random

import pytest

from game.computer.engine import LEVELS, Engine
from game.computer.solver import Solver
from game.match import threats
from rules import Game, Move
from tests.vectors import explain

LONG = 0.7  # too little for the solver, so that the search alone is tested


def reply(game, level, seed):
    engine = Engine(game, level, Random(seed))
    return engine.think(game, LONG / LEVELS[level].time_share).moves[0]


@pytest.mark.parametrize("board", ["flat", "curved"])
@pytest.mark.parametrize(("level", "seeds"), [(1, 6), (2, 2), (4, 1), (5, 1)])
def test_it_brings_its_king_and_queen_off_a_falling_ring(board, level, seeds):
    for seed in range(seeds):
        game = Game.start("collapse", f"8/2k5/2pp4/8/8/8/1P4P1/3QK3 w - - 0 15 {board} 2")
        while not game.position.holes:
            move = reply(game, level if game.turn == "white" else 1, seed)
            effects, game = explain(game).effects(move), game.play(move)
        fallen = {str(each.piece) for each in effects if each.change == "fell"}
        assert not fallen & {"white king", "white queen", "black king"}, game.moves


def test_the_solver_sees_a_win_by_the_fall_and_by_stalemate():
    def wins(fen, turns):
        game = Game.start("collapse", fen)
        return set(map(str, Solver("white").winning_moves(game.position, turns)))

    assert wins("4k3/8/8/8/8/8/8/4K3 w - - 0 16", 1) == {"e1d2", "e1e2", "e1f2"}
    assert "c4c5" in wins("8/1k6/8/3K4/2Q5/8/8/8 w - - 0 17 flat 2", 1)


@pytest.mark.parametrize("level", [1, 2, 4])
def test_it_gives_the_third_check_whatever_it_costs(level):
    game = Game.start("three-check", "6k1/5ppp/8/8/2B5/8/r4PPP/6K1 w - - 0 1 flat 2 +2+0")
    assert all(reply(game, level, seed) == Move("c4", "f7") for seed in range(4))


@pytest.mark.parametrize("level", [2, 4])
def test_it_leaves_a_free_pawn_to_stop_the_third_check(level):
    game = Game.start("three-check", "1r4k1/5ppp/8/7p/8/6N1/5PPP/6K1 w - - 0 1 flat 2 +0+2")
    after = game.play(Engine(game, level).think(game, 7).moves[0])
    assert not any(Solver("black").winning_moves(after.position, 1))


def test_the_aids_know_what_is_about_to_fall():
    game = Game.start("collapse", "8/3k4/8/8/8/8/1R2K3/8 w - - 0 16")
    assert threats.loses_material(game.rule_set, game.position, Move("b2", "b1"))
    assert not threats.loses_material(game.rule_set, game.position, Move("b2", "b3"))
    for number, attacked in ((15, True), (16, False)):
        game = Game.start("collapse", f"8/3k4/8/8/r3N3/8/4K3/8 w - - 0 {number}")
        assert bool(threats.hanging(game.rule_set, game.position, "white")) == attacked
