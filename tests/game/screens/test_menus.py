import pygame
import pytest

from game.match.events import Resign
from game.screens.training.lesson_list import begin
from game.training.lessons import COURSES, LESSONS
from rules.catalogue import RULE_SETS
from tests.screens.playing import curved_move

SOLUTIONS = {
    "shift": "shift",
    "corner": "Re4 Re3 Rd3 Rd4 Rz0",
    "rook": "Rxb4",
    "bishop": "Bxd6",
    "knight": "Nf5 Nd6",
    "queen": "Qxz3 Qxz2",
    "king": "Kz0 Kf5",
    "pawn": "e3z0 e5 f6 g7=Q",
    "shadow": "Rz0 shift",
    "escape": "shift",
    "mate": "shift",
    "anchors": "Ke4 Ke5 Ke6",
    "bare-king": "shift Rxz0",
    "sphere": "Rb3 Rc2 Rc3",
    "cylinder": "Rb8",
    "torus": "Bxg7",
    "mobius": "h6a2 a1=Q",
    "klein": "Bc2",
    "collapse": "Rb7 Ke2",
    "three-check": "shift Qg8",
}


def test_a_rule_set_and_a_pasted_position(player):
    player.click("New game", "Standard")
    pygame.scrap.put_text("\ufeff4k3/8/8/8/8/8/8/R3K3 b Q -\r\n")
    player.press("ctrl+v", "return")
    assert (player.game.rules, player.game.fen()) == ("standard", "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1")


def test_a_bad_position_is_explained_in_place_and_kept(player):
    player.click("New game", "Position", "fen")
    player.type("8/4k3/4p3/8/8/4P3/8/8 w\0\u200b")
    player.click("Done", "Start")
    assert "White needs one king" in player.words()
    player.press(*["left"] * 4, "backspace")
    player.type("1K6")
    player.press("return", "return")
    assert player.game.fen() == "8/4k3/4p3/8/8/4P3/1K6/8 w - - 0 1"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_each_lesson_can_be_solved_and_is_remembered(launch, lesson):
    player = launch((640, 480), reduced_motion=True)
    begin(player.shell, lesson)
    for move in SOLUTIONS[lesson.id].split():
        assert "Solved" not in player.words()
        player.play(move)
    assert "Solved" in player.words()
    assert player.shell.progress.section("lessons") == {lesson.id: 1}
    player.press("return")
    assert "Solved" not in player.words()


def test_the_list_opens_at_the_first_unfinished_lesson_and_steps_through_the_courses(player):
    for lesson in COURSES["Pocket"]:
        player.shell.progress.improve("lessons", lesson.id, 1)
    player.open("Lessons")
    assert (player.top.form.focus, "Shadows" in player.words()) == ("sphere", False)
    player.press("up", "right", "down", "return")
    assert player.game.rules == "curvature"


def test_a_missed_goal_can_be_tried_again(player):
    player.click("More", "Lessons", "rook")
    player.play("Rd3")
    assert "Not this time" in player.words()
    player.press("return")
    assert player.moves == ""


def test_undo_in_a_lesson_takes_back_the_reply_too(player):
    player.click("More", "Lessons", "corner")
    player.play("Re4")
    player.press("ctrl+z")
    assert player.moves == ""


def test_a_chosen_move_brings_its_buttons_into_view(launch):
    player = launch((640, 480), confirmation="all")
    curved_move(player)
    assert player.screen.panel.scroll.rect.contains(player.top.form.find("Move").rect)


def test_the_first_lesson_is_solved_by_the_keys_that_it_names(player):
    begin(player.shell, LESSONS[0])
    player.settle()
    assert "press Esc, and then Enter twice" in player.words()
    player.press("escape", "return", "return")
    assert "Solved" in player.words()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_help_tells_of_the_rules_the_keys_and_the_marks(launch, rules):
    player = launch((640, 480), reduced_motion=True).start(rules=rules)
    player.press("f1")
    assert all(
        topic.text in player.words()
        for topic in RULE_SETS[rules].help_with(player.game.position.options)
    )
    player.press("right")
    assert ("So to shift, press Esc" in player.words()) == bool(
        player.game.position.in_other_geometry()
    )
    player.press("right", "end")
    has_seams = rules in ("cylinder", "torus", "mobius", "klein")
    has_lines = bool(player.game.position.in_other_geometry()) and not has_seams
    assert "It can capture here" in player.words()
    assert ("To go along, keep to one" in player.words()) == has_lines
    assert ("Sides of one colour are joined" in player.words()) == has_seams


def test_the_menu_has_undo_and_redo_only_when_there_is_something_for_them(player):
    def offered():
        player.press("escape")
        labels = [each for each in ("Undo", "Redo") if each in player.words()]
        player.press("escape")
        return labels

    player.start(rules="standard")
    assert offered() == []
    player.play("e4")
    assert offered() == ["Undo"]
    player.press("ctrl+z")
    assert offered() == ["Redo"]


def test_no_shift_is_urged_after_a_resignation(player):
    player.start(rules="pocket").selection.act(Resign("white"))
    player.see("BLACK WINS")
    player.press("escape")
    shift = player.screen.panel.special_move()
    assert (shift.primary, shift.state) == (False, "You can look at the curved board.")


def test_a_warning_about_the_last_piece_still_says_that_it_is_your_move(player):
    player.start(fen="8/1pp1k3/8/8/8/8/1R2K3/8 w - - 0 1", rules="pocket", black="1")
    player.see("is taken, White loses")
    assert "Your move" in player.words()


def test_continue_names_the_world(launch):
    player = launch((640, 480), reduced_motion=True).start(rules="klein")
    player.play("shift")
    player.shell.go_to(None)
    player.see("Continue")
    assert player.top.form.find("Continue").detail.startswith("Klein bottle · ")


def test_a_double_click_does_not_act_on_the_screen_that_it_opens(launch):
    player = launch(reduced_motion=True)
    card = player.top.form.find("New game").rect
    player.click("New game")
    shared = card.clip(player.top.form.find("Start").rect)
    assert shared
    player.press("escape")
    player.wait(0.5)
    player.click(shared.center, settle=False)
    dialog = player.top
    player.wait(0.15)
    player.click((shared.centerx + 1, shared.centery), settle=False)
    assert player.top is dialog
    player.wait(0.3)
    player.click(shared.center, settle=False)
    assert dialog not in player.shell.stack
