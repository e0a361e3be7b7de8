"""Lessons, played through their mode with no window."""

import re

from game.modes.lesson import LessonMode
from game.training.lessons import LESSONS
from game.ui.commands import Command
from tests.modes import choose, moves, play, words


def done(services, section):
    return tuple(services.progress.section(section))


def lesson_mode(services, lesson_id, show_list=None):
    return LessonMode(services, next(each for each in LESSONS if each.id == lesson_id), show_list)


def test_a_lesson_is_solved_remembered_and_leads_to_the_next(services):
    mode = lesson_mode(services, "corner")
    play(mode, "Re4 Re3 Rd3 Rd4")
    assert len(moves(mode)) == 8  # Black has answered each
    assert "1 move left" in words(mode)
    assert (done(services, "lessons"), services.sounds) == ((), [])
    play(mode, "Rz0")
    assert "Solved" in words(mode)
    assert (done(services, "lessons"), services.sounds) == (("corner",), ["finish"])
    assert (len(moves(mode)), mode.selection.can_act) == (9, False)
    choose(mode, "Next lesson")
    assert mode.next_mode.lesson.id == "rook"


def test_a_lesson_solved_twice_is_remembered_once(services):
    mode = lesson_mode(services, "rook")
    play(mode, "Rxb4")
    choose(mode, "Again")
    play(mode.next_mode, "Rxb4")
    assert (done(services, "lessons"), services.sounds) == (("rook",), ["finish"] * 2)


def test_a_missed_lesson_gives_its_hint_and_starts_afresh(services):
    mode = lesson_mode(services, "rook")
    play(mode, "Rd3")
    assert f"Not this time | {mode.lesson.hint}" in words(mode)
    choose(mode, "Try again")
    assert (mode.next_mode.lesson, moves(mode.next_mode)) == (mode.lesson, [])
    assert done(services, "lessons") == ()


def test_the_collapse_lesson_is_missed_if_the_black_king_gets_in(services):
    mode = lesson_mode(services, "collapse")
    play(mode, "Ke2 Rb7")
    assert (len(moves(mode)), mode.match.game.outcome()) == (3, None)
    assert "Not this time" in words(mode)


def test_undo_in_a_lesson_returns_to_the_players_turn(services):
    mode = lesson_mode(services, "corner")
    play(mode, "Re4 Re3")
    mode.commands[Command.UNDO]()
    assert (len(moves(mode)), mode.match.game.turn) == (2, "white")


def test_the_last_lesson_leads_back_to_the_list(services):
    shown = []
    mode = lesson_mode(services, LESSONS[-1].id, lambda: shown.append("list"))
    play(mode, "shift Qg8")
    (prompt,) = mode.prompts()
    prompt.choices[0].action()
    assert (shown, mode.next_mode) == (["list"], None)


def test_every_released_lesson_keeps_its_id():
    released = "shift corner rook bishop knight queen king pawn shadow escape mate collapse"
    assert {*released.split(), "three-check"} <= {lesson.id for lesson in LESSONS}


def test_no_lesson_names_a_tile_since_the_board_hides_the_names():
    for lesson in LESSONS:
        said = " ".join((lesson.text, lesson.goal, lesson.takeaway, lesson.hint))
        assert not re.search(r"\b[a-hz]\d", said), lesson.id
