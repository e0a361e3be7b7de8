"""The Puzzles screen, a puzzle and a rush, at the window."""

import re
from datetime import date

import pytest

from game.screens.training.puzzle_menu import begin
from game.training.puzzles import number_of, puzzle_of_the_day, puzzles
from tests.modes import puzzle_with, wrong_move

TELLING = re.compile(r"check|[+#]|captures for|can be won|attacked by", re.IGNORECASE)


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def test_nothing_says_what_a_move_would_achieve(player):
    begin(player.shell, puzzle_with("e4db659c"))
    player.press("a")
    player.click("z0")
    player.hover("e3")
    assert "Queen from z0 to e3" in player.words()
    assert not TELLING.search(player.words())
    aids = player.board.scene.aids
    assert not any((aids.risks, aids.opportunities, aids.threats, aids.attackers))
    player.press("/")
    player.type("Qe")
    assert "Qe3" in player.words()
    assert not TELLING.search(player.words())


def test_the_preview_does_not_show_that_a_shift_mates(player):
    begin(player.shell, puzzle_with("a4b76244"))
    player.press("s")
    assert "Shift to the flat board" in player.words()
    assert not TELLING.search(player.words())
    assert not player.board.scene.checks
    player.press("s")
    assert "Solved cleanly" in player.words()


def test_the_defence_to_a_wrong_move_is_drawn_and_told_with_no_further_input(player):
    begin(player.shell, puzzle_with("e4db659c"))
    player.play(wrong_move(player.screen.mode))
    player.see("Now there is no mate in 1.")
    assert player.board.scene.pieces == player.game.position.pieces()
    player.press("return")
    assert player.moves == ""


def test_the_list_is_filtered_by_keys_and_keeps_ideas_back_until_a_puzzle_is_finished(launch):
    player = launch(reduced_motion=True)
    first, second = [each for each in puzzles("pocket") if "shadow" in each.ideas][:2]
    player.choose("Puzzles")
    player.choose("Browse")
    player.choose("Idea")
    assert f"{number_of(first)}. {first.goal}" in player.words()
    assert "Shadow" not in player.words()
    player.choose("list")
    player.play(first.solution)
    player.choose("All puzzles")
    assert f"1 of {len(puzzles('pocket'))} solved" in player.top.form.find("Set").spoken()
    assert f"Play puzzle {number_of(second)}" in player.words()
    player.press("left")
    assert "Clean solve: Shadow" in player.words()
    player.choose("Show")
    player.tab_to("list")
    player.press("home")
    assert f"Play puzzle {number_of(second)}" in player.words()


def test_curvature_keeps_its_numbers_its_marks_and_its_best_rush(player):
    player.shell.progress.improve("puzzles", "02823939", 3)
    player.shell.progress.improve("rush", "best", 7)
    player.choose("Puzzles")
    player.press("up", "up", "right")
    player.choose("Browse")
    assert player.top.form.find("Set").spoken().startswith("1 of 655 solved: Curvature")
    assert "Play puzzle 2" in player.words()
    player.press("escape")
    player.choose("Puzzle rush")
    player.press("return")
    assert (player.game.rules, player.screen.mode.run.best_before) == ("curvature", 7)


def test_a_click_opens_a_tile_and_the_day_has_its_puzzle(player):
    player.choose("Puzzles")
    player.choose("Browse")
    grid = player.top.form.find("list").rect
    player.click((grid.left + 100, grid.top + 20))
    assert player.screen.mode.puzzle == puzzles("pocket")[1]
    player.shell.go_to(None)
    player.choose("Puzzles")
    before = date.today()
    player.choose("Puzzle of the day")
    assert player.screen.mode.puzzle in map(puzzle_of_the_day, (before, date.today()))


def test_a_rated_puzzle_says_what_a_hint_costs_until_that_is_paid(player):
    player.open("Puzzles")
    player.press("return")
    assert "a hint counts as a miss" in player.words()
    player.press("h")
    assert "a hint counts as a miss" not in player.words()


def test_a_rush_hides_the_board_while_it_is_paused_and_ends_on_its_score(player):
    player.choose("Puzzles")
    player.press("down", "down", "return", "return")
    rush = player.screen.mode
    assert player.screen.boards.bottom == player.game.turn
    player.wait(0.5)
    player.press("escape")
    player.wait(0.5)
    assert rush.run.seconds == pytest.approx(179.5)
    assert "Paused" in player.words()
    assert not player.board.scene.pieces
    player.press("return")
    assert player.game == rush.puzzle.game()
    player.play(rush.puzzle.solution)
    player.until(lambda: player.screen.mode.puzzle != rush.puzzle)
    player.press("c")
    player.choose("End the rush")
    player.see("A new best!")
    player.press("return")  # too soon to be meant for Again
    assert "A new best!" in player.words()
    player.wait(1.1)
    player.press("return")
    assert player.screen.mode.run.seconds == 180


def test_from_a_review_to_its_puzzle_by_keys_and_speech(launch, voice):
    player = launch((640, 480), reduced_motion=True, speech=True)
    player.start("Rc2", "6k1/r4ppp/8/8/8/8/1R3PPP/6K1 w - - 0 30", "standard", black="4")
    player.until(lambda: player.moves == "b2c2 a7a1")
    player.play("Rc1")
    player.until(lambda: player.top.overlay)
    player.choose("Review")
    player.until(lambda: "made 1 puzzle for you" in player.words())
    player.until(lambda: "made 1 puzzle for you" in " ".join(voice.lines))
    player.shell.go_to(None)
    player.until(lambda: "1 mistake to put right" in player.top.form.find("Puzzles").spoken())
    player.choose("Puzzles")
    assert "Your mistakes, button. 1 puzzle due now" in " ".join(voice.lines)
    player.press("return")
    assert "against Computer 4" in player.words()
    player.play("Rb8")
    player.see("It comes back tomorrow.")
    player.press("return")
    assert player.top.form.focus == "Rated puzzles"
    player.press("up", "return")
    assert player.top.form.find("list").spoken() == "Puzzle 1, Win in 1, Standard, tomorrow"
