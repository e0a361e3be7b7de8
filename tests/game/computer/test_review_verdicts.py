"""Judging a finished game, and each side's accuracy."""

import pytest

from game.computer.review import Verdict, accuracy, verdicts
from rules import Game

BEST = Verdict(0.5, 0.5)


def game_of(moves, rules="standard", fen=None):
    game = Game.start(rules, fen)
    for move in moves.split():
        game = game.play(move)
    return game


@pytest.mark.parametrize(
    ("second_move", "expected"),
    [
        (BEST, 1),
        (Verdict(0.6, 0.5), 0.75),  # ten points halve a turn's accuracy
        (Verdict(0.5, 0.6), 1),  # better than the search expected
        (Verdict(0.9, 0.1, is_forced=True), 1),
        (Verdict(0.02, 0), 1),  # lost either way
    ],
)
def test_accuracy_is_the_mean_over_the_turns_that_mattered(second_move, expected):
    judged = [BEST, Verdict(0.5, 0.3), second_move]
    game = game_of("e4 e5 Nf3")
    assert accuracy(game, judged, "white") == pytest.approx(expected)
    assert accuracy(game, judged, "black") == pytest.approx(0.25)


def test_a_turn_of_two_actions_counts_once_and_a_side_that_never_moved_has_no_accuracy():
    game, judged = game_of("b2b5 pass", "chess-two"), [Verdict(0.6, 0.5), BEST]
    assert accuracy(game, judged, "white") == pytest.approx(0.5)
    assert accuracy(game, judged, "black") is None


def test_a_king_that_is_left_to_fall_is_named():
    game = game_of("Nd5", "collapse", "8/8/2k5/8/8/4N3/8/1K6 w - - 0 16")
    (mistake,) = (each.mistake for each in verdicts(game))
    assert (mistake.name, mistake.left_to_fall, mistake.refutation) == ("blunder", "king", None)
    assert mistake.better.moves[0].origin == "b1"
