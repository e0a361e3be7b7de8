"""Puzzle rush, played through its modes with no window."""

from itertools import pairwise
from random import Random

import pytest

from game.modes.rush import Rush, RushRun
from game.training.guesses import guesses_that_solve
from game.training.puzzles import GAMES, Puzzle, puzzles
from game.ui.commands import Command
from tests.modes import choose, moves, play, puzzle_with, solve, words, wrong_move
from tests.tools.rush_report import dealt, mean_difficulties, most_by_one_guess


@pytest.fixture
def rush(services):
    return Rush.begin(services, None, "pocket", Random(1))


def readings(mode):
    return [gauge.reading for prompt in mode.prompts() for gauge in prompt.gauges]


def following(mode):
    for _ in range(15):
        mode.poll(0.05)
    return mode.next_mode


def test_a_combo_earns_seconds_a_miss_costs_ten_and_waiting_costs_nothing(rush):
    clocks = []
    for _ in range(6):
        solve(rush)
        rush = following(rush)
        clocks.append(readings(rush)[0])
        assert rush.match.local_sides == (rush.match.game.turn,)
    assert clocks == ["3:00", "3:00", "3:05", "3:05", "3:05", "3:12"]
    assert readings(rush)[1:] == ["6", "×6"]  # noqa: RUF001
    play(rush, wrong_move(rush))
    rush.commands[Command.PASS]()  # one puzzle cannot be missed twice
    assert readings(following(rush)) == ["3:02", "6", "×0"]  # noqa: RUF001


@pytest.mark.parametrize(
    ("fen", "first", "guesses"),
    [
        ("6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1", "shift", {"shift"}),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1 flat 2", "a1a8", {"the only check"}),
        ("6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1 flat 2", "a1a8", set()),
        ("7k/6pp/8/r1n5/1P6/8/8/4K3 w - - 0 1", "b4a5", {"the biggest capture"}),
        ("7k/6pp/8/r1n5/1P6/8/8/4K3 w - - 0 1", "b4c5", set()),
        ("8/P5pk/8/8/8/8/8/4K3 w - - 0 1", "a7a8q", {"promote"}),
    ],
)
def test_what_a_blind_guess_solves(fen, first, guesses):
    assert guesses_that_solve(Puzzle("", fen, 1, 0, first)) == guesses


@pytest.mark.parametrize("rules", GAMES)
def test_no_guess_solves_over_three_of_ten_and_the_difficulty_rises_evenly(rules):
    rushes = [dealt(rules, seed) for seed in range(60)]
    assert max(map(most_by_one_guess, rushes)) == 3
    for one, following in (pair for rush in rushes for pair in pairwise(rush)):
        assert one.first_move != following.first_move
    assert all(1 < after - before < 5 for before, after in pairwise(mean_difficulties(rushes)))
    assert len({rush[0] for rush in rushes}) >= 10


@pytest.mark.parametrize("solves", [True, False])
def test_a_rush_is_fair_and_never_repeats_however_long_it_goes_on(solves):
    run, seen = RushRun("pocket", 0, Random(2)), []
    while not run.is_over:
        seen.append(run.deal())
        run.score += solves
    assert len(set(seen)) == len(seen) > len(puzzles("pocket")) * 0.9
    assert most_by_one_guess(seen) == 3


def test_a_released_best_is_the_one_to_beat_in_curvature(services):
    services.progress.improve("rush", "best", 7)
    assert [Rush.begin(services, None, rules).run.best_before for rules in GAMES] == [0, 7]


def test_the_end_shows_the_score_keeps_the_best_and_reviews_the_misses(services, rush):
    solve(rush)
    rush, missed = following(rush), []
    for _ in range(2):
        missed.append(rush.puzzle)
        rush.commands[Command.PASS]()
        rush = following(rush)
    rush.poll(159)
    assert rush.selection.can_act
    rush.poll(1)
    assert (words(rush), readings(rush)[:2]) == ("★ A new best!", ["1", "1"])
    assert (rush.selection.can_act, services.sounds[-1]) == (False, "win")

    choose(rush, "Review the misses")
    solve(review := rush.next_mode)
    assert "Missed puzzle 1 of 2" in words(review)
    assert services.progress.get("puzzles", missed[0].id) == 2
    choose(review, "Next puzzle")
    assert review.next_mode.puzzle == missed[1]

    choose(rush, "Again")
    rush.next_mode.poll(180)
    assert (words(rush.next_mode), readings(rush.next_mode)[:2]) == ("Time is up", ["0", "1"])
    assert services.progress.section("rush") == {"pocket": 1}


def test_only_the_first_preview_stops_the_clock(rush):
    lost = []
    for _ in range(2):
        before = rush.run.seconds
        rush.selection.toggle_preview()
        rush.poll(0.5)
        lost.append(before - rush.run.seconds)
        rush.selection.toggle_preview()
        rush.poll(1)
    assert lost == [0, 0.5]


def test_a_pause_just_before_the_reply_goes_on_from_there(services, rush):
    rush = Rush(services, None, rush.run, puzzle_with("e4db659c"))
    play(rush, "z0e3")
    assert rush.pause()
    choose(rush.next_mode, "Resume")
    (resumed := rush.next_mode.next_mode).poll(0.05)
    assert moves(resumed) == ["z0e3", "z26e1"]
    solve(resumed)
    assert readings(resumed)[1] == "1"
