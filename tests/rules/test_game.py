import pickle

import pytest

from rules import Game, Move, Outcome, RulesError
from tests.vectors import played

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def test_playing_returns_a_new_game():
    game = Game.start("curvature")
    after = game.play("e4")
    assert (game.fen(), game.turn, game.moves) == (START, "white", ())
    assert (after.turn, after.moves) == ("black", (Move("e2", "e4"),))
    assert after.undo() == game
    assert pickle.loads(pickle.dumps(after)).fen() == after.fen()


@pytest.mark.parametrize(
    ("end", "outcome"),
    [
        (lambda game: game.resign("white"), Outcome("black", "resignation")),
        (lambda game: game.agree_draw(), Outcome(None, "agreement")),
        (lambda game: game.time_out("black"), Outcome("white", "timeout")),
    ],
)
def test_a_finished_game_has_no_moves_until_its_ending_is_undone(end, outcome):
    game = end(played("e4"))
    assert game.outcome() == outcome
    assert game.legal_moves() == []
    with pytest.raises(RulesError, match="over"):
        game.play("e5")
    with pytest.raises(RulesError, match="over"):
        game.agree_draw()
    assert game.undo() == played("e4")


@pytest.mark.parametrize(
    ("fen", "moves", "standard", "curvature"),
    [
        ("4k3/8/8/8/8/8/3r4/4K3 w - - 0 1", "Kxd2", Outcome(None, "insufficient-material"), None),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 80", "Ra2", Outcome(None, "fifty-move"), None),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "Ra8", Outcome("white", "checkmate"), None),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", Outcome(None, "stalemate"), None),
        (START, "Nf3 Nf6 Ng1 Ng8 " * 2, Outcome(None, "repetition"), Outcome(None, "repetition")),
    ],
)
def test_endings_differ_by_rule_set(fen, moves, standard, curvature):
    assert played(moves, "standard", fen).outcome() == standard
    assert played(moves, "curvature", fen).outcome() == curvature


def test_undoing_forgets_a_repetition():
    game = played("Nf3 Nf6 Ng1 Ng8 " * 2).undo().undo()
    assert game.play("Nd4").outcome() is None
    assert game.play("Ng1").play("Ng8").outcome() == Outcome(None, "repetition")


def test_a_time_out_draws_only_in_standard_against_a_side_that_cannot_mate():
    fen = "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1"
    assert Game.start("standard", fen).time_out("white").outcome() == Outcome(None, "timeout")
    assert Game.start("curvature", fen).time_out("white").outcome() == Outcome("black", "timeout")


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Game.start("go"), "no rule set 'go'"),
        (lambda: Game.start("curvature", options={"wrap": False}), "no option 'wrap'"),
        (lambda: Game.start("standard").play("shift"), "no 'shift' move"),
        (lambda: Game.start().undo(), "no move to take back"),
        (lambda: Game.start().resign("red"), "white or black"),
        (lambda: Game.start().san(Move("e2", "e5")), "cannot reach e5"),
    ],
)
def test_misuse_names_its_cause(attempt, cause):
    with pytest.raises(RulesError, match=cause):
        attempt()
