import pygame
import pytest

from game.match.lessons import LESSONS
from game.screens.training.lesson_list import begin
from game.ui import text
from game.ui.controls import Button
from game.ui.widget import Scroll
from tests.screens import MIDDLEGAME, TOUR, curved_move

SOLUTIONS = {
    "shift": "shift",
    "corner": "Re4 Re3 Rd3 Rd4 Rz0",
    "rook": "Rxa4",
    "bishop": "Bxz43",
    "knight": "Nf5 Ng3",
    "queen": "Qxz3 Qxh3",
    "king": "Kz0 Kf5",
    "pawn": "e3z0 e5 f6 g7 h8=Q",
    "shadow": "Rz0 shift",
    "escape": "shift",
    "mate": "shift",
}


def test_a_rule_set_and_a_pasted_position(player):
    player.click("Play", "Standard")
    pygame.scrap.put_text("\ufeff4k3/8/8/8/8/8/8/R3K3 b Q -\r\n")
    player.press("ctrl+v", "return")
    assert (player.game.rules, player.game.fen()) == ("standard", "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1")


def test_a_bad_position_is_explained_in_place_and_kept(player):
    player.click("Play", "fen")
    player.type("4k3/8/8/8/8/8/8/8 w\0\u200b")
    player.click("Start")
    assert "White needs one king" in player.words()
    player.press("left", "left", "backspace")
    player.type("K7")
    player.press("return")
    assert player.game.fen() == "4k3/8/8/8/8/8/8/K7 w - - 0 1"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_each_lesson_can_be_solved_and_is_remembered(player, lesson):
    begin(player.shell, lesson)
    for move in SOLUTIONS[lesson.id].split():
        assert "Solved" not in player.words()
        player.play(move)
    assert "Solved" in player.words()
    assert player.shell.settings.lessons_done == (lesson.id,)
    player.press("return")
    assert "Solved" not in player.words()


def test_a_missed_goal_can_be_tried_again(player):
    player.click("Explore curved routes", "rook")
    player.play("Rd3")
    assert "Not this time" in player.words()
    player.press("return")
    assert player.moves == ""


def test_undo_in_a_lesson_takes_back_the_reply_too(player):
    player.click("Explore curved routes", "corner")
    player.play("Re4")
    player.press("ctrl+z")
    assert player.moves == ""


def test_a_chosen_move_brings_its_buttons_into_view(launch):
    player = launch((640, 480), confirmation="all")
    curved_move(player)
    assert player.screen.panel.scroll.rect.contains(player.top.form.find("Move").rect)


def test_a_destination_chosen_in_the_list_keeps_its_focus_in_view(launch):
    player = launch((640, 480), confirmation="all").start(MIDDLEGAME)
    player.choose("Pieces")
    player.press("]", "return")
    player.choose("to b3")
    assert str(player.selection.pending) == "a2b3"
    assert player.screen.panel.scroll.rect.contains(player.top.form.find("to b3").rect)


@pytest.mark.parametrize("visit", TOUR, ids=lambda visit: visit.__name__)
def test_every_control_shows_the_focus_and_escape_leads_out(launch, visit):
    player = launch((640, 480), reduced_motion=True)
    visit(player)
    ring = pygame.Color(player.shell.style.theme.focus)
    for control in player.top.form.controls():
        if control.key != "board" and not control.group:
            player.top.form.focus = control.key
            player.shell.refresh()
            player.settle()
            rect = player.top.form.find(control.key).rect
            assert player.picture().get_at((rect.left - 2, rect.centery)) == ring, control.key
    for _ in range(8):
        if "Back to menu" in player.words():
            player.choose("Back to menu")
        player.press("escape")
    assert player.top is player.shell.stack[0]


@pytest.mark.parametrize(
    ("size", "scale"),
    [
        ((640, 480), 150),
        ((800, 1200), 100),
        ((900, 900), 150),
        ((1280, 800), 100),
        ((3840, 2160), 80),
    ],
)
def test_nothing_overlaps_or_is_cut_off(launch, size, scale):
    player = launch(size, scale=scale, reduced_motion=True)
    window, style = pygame.Rect((0, 0), size), player.shell.style
    for visit in TOUR:
        player.shell.go_to(None)
        player.top.form.focus = "Play"
        visit(player)
        widgets = player.top.form.widgets()
        leaves = [each for each in widgets if not each.children and each.rect]
        in_view = []
        for leaf in leaves:
            scroll = next((s for s in widgets if isinstance(s, Scroll) and leaf in s.walk()), None)
            in_view.append(leaf.rect.clip(scroll.rect) if scroll else leaf.rect)
            assert not in_view[-1] or window.contains(in_view[-1]), visit.__name__
            assert in_view[-1].width in (0, leaf.rect.width), visit.__name__
            if isinstance(leaf, Button):
                label = text.width(leaf.label, leaf.fonts(style)[0])
                assert label <= leaf.rect.width - 8, leaf.label
        for place, rect in enumerate(in_view):
            assert not rect or rect.collidelist(in_view[place + 1 :]) < 0, visit.__name__
