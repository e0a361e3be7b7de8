"""Judging a finished game, and each side's accuracy."""

import time
from multiprocessing import active_children

import pytest

from game.computer.review import Verdict, accuracy, judge, stretches
from game.computer.review_work import ReviewWork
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
    (mistake,) = (each.mistake for each in judge(game, range(1)))
    assert (mistake.name, mistake.left_to_fall, mistake.refutation) == ("blunder", "king", None)
    assert mistake.better.moves[0].origin == "b1"


def test_a_mistake_has_no_refutation_if_the_opponent_cannot_act():
    game = game_of("j1k1", "chess-two", "k9/91/1K8/4B5/91/91/91/91/91/8RD w - - 0 1 bare=j1")
    (mistake,) = (each.mistake for each in judge(game, range(1)))
    assert (mistake.name, len(mistake.rest_of_turn), mistake.refutation) == ("mistake", 1, None)


@pytest.mark.parametrize(("plies", "first"), [(1, 0), (9, 0), (54, 0), (54, 13), (54, 54)])
def test_the_stretches_hold_each_move_once_and_in_order(plies, first):
    game = Game.from_positions("standard", [], [None] * plies)
    assert [ply for each in stretches(game, first) for ply in each] == [*range(first, plies)]


def until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("processes", [1, 2])
def test_processes_share_the_work_give_it_in_order_and_then_go(processes):
    game, others, judged = game_of("e4 e5 Nf3 Qh4 Nxh4"), set(active_children()), []
    work = ReviewWork(game, 1, processes)
    until(lambda: judged.extend(work.poll()) or len(judged) == 4)
    assert work.judged == 5
    assert [each.mistake and each.mistake.ply for each in judged] == [None, None, 4, None]
    assert judged[2].mistake.refutation.words == "wins the queen"
    until(lambda: set(active_children()) <= others)


def test_closing_ends_every_process_amid_its_work():
    others = set(active_children())
    work = ReviewWork(game_of("e4 e5 Nf3 Nc6 Bb5 a6"), processes=2)
    work.poll()
    until(lambda: len(set(active_children()) - others) == 2)
    work.close()
    until(lambda: set(active_children()) <= others)
