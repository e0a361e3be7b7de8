"""The one tour of the screens. Each is opened once, and checked for all that holds of them all."""

import pygame
import pytest

from game.screens.dialogs.progress import ProgressDialog
from game.ui import text
from game.ui.controls import Button
from game.ui.widget import Scroll
from tests.monkey import WAYS_OUT
from tests.screens import TOUR
from tests.screens.menus import settings, title
from tests.screens.playing import curved_move, four_dimensions
from tests.screens.profiles import letters
from tests.screens.setting_up import chess_two_set_up
from tests.screens.training import puzzle_list
from tests.six_keys import unreachable

SMALLEST, USUAL = (640, 480), (1280, 800)
SIZES_AND_SCALES = [
    (SMALLEST, 150),
    ((800, 1200), 100),
    ((900, 900), 150),
    (USUAL, 100),
    ((3840, 2160), 80),
]
# Every screen is laid out at every size, and drawn at the smallest and the usual one. Drawing large
# is slow, so only a sample is drawn at the others: a menu, dialogs, and each kind of board.
DRAWN_AT_EVERY_SIZE = {title, settings, curved_move, four_dimensions, chess_two_set_up, puzzle_list}


def check_every_control_shows_the_focus(player):
    ring, form = pygame.Color(player.shell.style.theme.focus), player.top.form
    for control in form.controls():
        if control.key != "board" and not control.group:
            form.focus = control.key
            player.shell.refresh()
            if isinstance(player.top, ProgressDialog):  # which never comes to rest
                player.app.frame(0)
            else:
                player.settle()
            rect = form.find(control.key).rect
            assert player.app.window.get_surface().get_at((rect.left - 2, rect.centery)) == ring, (
                control.key
            )


def check_every_picture_has_the_colour_order_that_blits_fast(player):
    orders = set()

    class Watched(pygame.Surface):
        def blit(self, source, *rest):
            orders.add(source.get_masks()[:3])
            return super().blit(source, *rest)

    surface = Watched(player.shell.rect.size, 0, 32)
    player.shell.refresh()
    player.shell.frame(surface, 0)
    assert orders == {surface.get_masks()[:3]}


def check_nothing_overlaps_or_is_cut_off(player):
    window, style, widgets = player.shell.rect, player.shell.style, player.top.form.widgets()
    scrolls = [each for each in widgets if isinstance(each, Scroll)]
    in_view = []
    for leaf in (each for each in widgets if not each.children and each.rect):
        scroll = next((each for each in scrolls if leaf in each.walk()), None)
        in_view.append(leaf.rect.clip(scroll.rect) if scroll else leaf.rect)
        assert not in_view[-1] or window.contains(in_view[-1]), window.size
        assert in_view[-1].width in (0, leaf.rect.width), window.size
        if isinstance(leaf, Button):
            label = text.width(leaf.label, leaf.fonts(style)[0])
            assert label <= leaf.rect.width - 8, (window.size, leaf.label)
    for place, rect in enumerate(in_view):
        assert not rect or rect.collidelist(in_view[place + 1 :]) < 0, window.size


def check_the_arrows_reach_every_control(player):
    player.shell.change(speech=False)  # with speech, Up and Down simply visit each control in turn
    while player.top is player.screen and getattr(player.top, "mode", None):
        if not player.selection.selected:
            break
        player.press("escape")  # while a piece is held, the arrows go among its destinations
    for size in (USUAL, SMALLEST):
        resize(player, size, 100)
        assert unreachable(player) == set(), size
    player.shell.change(speech=True)


def check_escape_leads_out(player):
    for _ in range(8):
        if way := next(filter(player.top.form.find, WAYS_OUT), None):
            player.choose(way)
        player.press("escape")
        if player.top is player.shell.stack[0]:
            return
    raise AssertionError(f"Escape does not leave: {player.words()}")


def resize(player, size, scale):
    player.shell.change(window=size, scale=scale)
    player.shell.resize(size)  # the window may be that size already, with the layout at another
    player.app.frame(0)
    assert player.shell.rect.size == size


@pytest.mark.parametrize("visit", TOUR, ids=lambda visit: visit.__name__)
def test_colour_order_layout_focus_arrows_and_the_way_out(launch, visit):
    player = launch(SMALLEST, reduced_motion=True, speech=True)
    visit(player)
    screen = player.top
    assert [each.key for each in screen.form.controls() if not each.spoken()] == []
    check_every_picture_has_the_colour_order_that_blits_fast(player)
    for size, scale in SIZES_AND_SCALES:
        if size == SMALLEST or visit in DRAWN_AT_EVERY_SIZE:
            resize(player, size, scale)
        else:
            player.shell.change(scale=scale)
            player.shell.resize(size)
        check_nothing_overlaps_or_is_cut_off(player)
    resize(player, SMALLEST, 100)
    assert player.top is screen
    check_every_control_shows_the_focus(player)
    if visit is not letters:  # there the arrows move the gold key, and the focus stays in the field
        check_the_arrows_reach_every_control(player)
    check_escape_leads_out(player)
