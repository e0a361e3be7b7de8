"""Puzzle rush, played through its modes with no window."""

from random import Random

import pytest

from game.modes.rush import Rush, RushRun
from game.training.puzzles import puzzles
from game.ui.commands import Command
from tests.modes import choose, moves, play, puzzle_with, solve, words, wrong_move


@pytest.fixture
def rush(services):
    return Rush.begin(services, None, Random(1))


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


def test_the_puzzles_get_harder_and_never_repeat():
    run, dealt = RushRun(0, Random(2)), []
    while not run.is_over:
        dealt.append(run.deal())
        run.solve()
    assert sorted(dealt, key=puzzles().index) == list(puzzles())
    rising = [each.difficulty for each in dealt[:31:10]]
    assert rising == sorted(set(rising))
    assert dealt[0].stars == 1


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
    assert services.progress.section("rush") == {"best": 1}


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
