"""A puzzle, played through its mode with no window."""

from contextlib import closing
from datetime import date

import pytest

from game.modes.puzzle import PuzzleMode, Series
from game.training.puzzles import PuzzleRecord, number_of, puzzles
from game.ui.commands import Command
from tests.modes import choose, moves, play, puzzle_with, solve, wait, words, wrong_move

MATE_IN_TWO, MATE_IN_THREE, A_PIECE = map(puzzle_with, ("e4db659c", "25d4c75c", "d00ad7bb"))


def result(mode):
    return mode.services.progress.get("puzzles", mode.puzzle.id)


def test_a_clean_solve_is_recorded_and_leads_to_the_next(services):
    mode = PuzzleMode(services, A_PIECE, None)
    play(mode, "shift")
    assert "Right. 1 move left." in words(mode)
    assert "Shift" not in words(mode)
    wait(mode, lambda: len(moves(mode)) == 2)
    solve(mode)
    assert "Solved cleanly | Shift" in words(mode)
    assert (result(mode), services.sounds, mode.selection.can_act) == (3, ["finish"], False)
    choose(mode, "Next puzzle")
    assert mode.next_mode.puzzle == puzzles("curvature")[number_of(A_PIECE)]


@pytest.mark.parametrize("puzzle", [MATE_IN_TWO, MATE_IN_THREE], ids=lambda each: each.goal)
def test_a_wrong_move_is_refuted_on_the_board_and_then_it_is_a_second_try(services, puzzle):
    with closing(PuzzleMode(services, puzzle, None)) as mode:
        play(mode, wrong_move(mode))
        assert "Not that move" in words(mode)
        wait(mode, lambda: len(moves(mode)) == 2)
    assert "| White " in words(mode)
    assert f"Now there is no mate in {puzzle.turns - 1}." in words(mode)
    assert (result(mode), services.sounds, mode.selection.can_act) == (0, ["refuse"], False)
    choose(mode, "Try again")
    mode.commands[Command.REDO]()  # it would skip the judging
    assert moves(mode) == []
    solve(mode)
    assert result(mode) == 2


def test_a_wrong_last_move_is_refuted_too_and_only_that_move_is_taken_back(services):
    mode = PuzzleMode(services, MATE_IN_TWO, None)
    play(mode, "z0e3")
    wait(mode, lambda: len(moves(mode)) == 2)
    play(mode, "h7g6")
    wait(mode, lambda: len(moves(mode)) == 4)
    assert "You needed mate on that move." in words(mode)
    choose(mode, "Try again")
    assert moves(mode) == ["z0e3", "z26e1"]


@pytest.mark.parametrize(("hints", "earned"), [(0, 2), (1, 2), (2, 1)])
def test_starting_again_does_not_wipe_out_a_slip_a_hint_or_a_shown_answer(services, hints, earned):
    mode = PuzzleMode(services, MATE_IN_TWO, None)
    for label in ("Hint", "Show the move")[:hints]:
        assert not mode.selection.traced_move
        choose(mode, label)
    assert (str(mode.selection.traced_move) == "z0e3") == (hints == 2)
    if not hints:
        play(mode, wrong_move(mode))
    for _ in range(2):
        solve(mode := PuzzleMode(services, MATE_IN_TWO, None))
        assert result(mode) == earned
        assert "cleanly" not in words(mode)


def test_the_puzzle_of_the_day_is_recorded_by_its_date_and_builds_a_streak(services):
    for puzzle, day in ((MATE_IN_TWO, date(2026, 12, 31)), (A_PIECE, date(2027, 1, 1))):
        solve(mode := PuzzleMode(services, puzzle, None, Series([puzzle], "Today", day)))
    assert services.progress.section("daily") == {"2026-12-31": 3, "2027-01-01": 3}
    assert "Your streak is 2 days." in words(mode)
    record = PuzzleRecord(services.progress)
    assert [record.streak(date(2027, 1, day)) for day in (2, 3)] == [2, 0]
