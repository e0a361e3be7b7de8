from types import SimpleNamespace

import pygame
import pytest

from rules import Outcome

PROMOTES = "k7/4P3/8/8/8/8/8/4K3 w - - 0 1"
MATE_BY_SHIFT = "6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1"


def test_from_the_menu_to_mate_and_a_rematch(player):
    player.click("New game", "Variants", "Curvature", "Start")
    player.click("f2", "f3", "e7", "e5", "g2", "g4", "d8", "h4")
    assert player.moves == "f2f3 e7e5 g2g4 d8h4"
    assert "Only a shift gets out of it" in player.words()
    player.start(fen=MATE_BY_SHIFT)
    player.click("Shift", "Shift")
    assert "WHITE WINS | Black is checkmated." in player.words()
    assert not any(each.rect.colliderect(player.board.rect) for each in player.top.form.widgets())
    assert not player.screen.form.find("Shift").primary
    player.click("Close")
    assert player.top is player.screen
    player.click("Menu", "Result", "Rematch")
    assert player.game.fen() == MATE_BY_SHIFT


def test_a_flat_move_completes_at_once_by_drag(player):
    player.start().drag("g1", "f3")
    assert player.moves == "g1f3"


@pytest.mark.parametrize("by_drag", [False, True])
def test_a_move_on_the_big_disk_waits_for_move_or_cancel(launch, by_drag):
    player = launch(view="disk").start("shift e6")
    player.drag("g2", "f3") if by_drag else player.click("g2", "f3")
    assert (player.moves, str(player.selection.choice.pending)) == ("shift e7e6", "g2f3")
    player.click("Cancel")
    assert (player.selection.choice.pending, player.selection.selected) == (None, "g2")
    player.click("f3", "Move")
    assert player.moves == "shift e7e6 g2f3"


def test_a_badge_can_be_dragged_to_a_badge(launch):
    player = launch(view="disk").start(fen="4k3/8/8/8/8/8/8/R3K3 w - - 0 1 curved")
    player.mouse(pygame.MOUSEBUTTONDOWN, "e1")
    player.settle()
    assert {"e1", "z26"} <= player.board.badges.spots.keys()
    player.hover("z26")
    player.mouse(pygame.MOUSEBUTTONUP, "z26")
    assert str(player.selection.choice.pending) == "e1z26"


def test_selecting_glides_the_tile_to_the_centre_and_back(launch):
    player = launch(view="disk").start("shift")
    middle = player.board.viewport.centre
    player.click("b8")
    assert abs(player.board.spot("b8").centre - middle) < 0.01
    player.click("b8")
    assert abs(player.board.spot("z0").centre - middle) < 0.01


def test_a_double_click_does_not_land_on_what_slides_under_it(launch):
    player = launch(view="disk")
    at = player.start("shift").where("e7")
    player.click(at, settle=False)
    player.wait(0.2)
    player.click(at)
    assert (player.selection.selected, player.selection.choice.pending) == ("e7", None)
    player.click(at)  # and once the board rests, the same spot still means that piece
    assert (player.selection.selected, player.selection.choice.notice) == (None, "")


def test_the_small_board_takes_clicks_and_mirrors_the_big_one(player):
    side = player.start("shift").screen.boards.small[-1]
    corner = complex(*side.rect.topleft)
    player.click(corner + side.view.spot("e7").centre)
    player.hover(corner + side.view.spot("e6").centre)
    assert side.view.scene == player.board.scene
    assert (side.view.scene.selected, side.view.scene.hover) == ("e7", "e6")


def test_promotion_offers_four_pieces_and_can_be_cancelled(player):
    player.start(fen=PROMOTES).click("e7", "e8")
    assert "Queen | Rook | Bishop | Knight" in player.words()
    player.click("Cancel")
    assert player.moves == ""
    player.click("e8", "knight")
    assert player.moves == "e7e8n"


def test_destinations_are_marked_by_kind(player):
    player.start("e4 a6 e5 d5").click("e5")
    assert player.board.scene.destinations == {"e6": "anchor", "d6": "capture"}
    player.start("shift e6").click("d1")
    assert player.board.scene.destinations == {"z27": "extra", "z28": "extra"}


def test_an_illegal_move_says_why(player):
    player.start("e4 e5 Bb5").click("d7", "d6")
    assert "pinned to its king by the white bishop on b5" in player.words()


def test_the_opponents_pieces_can_be_inspected_but_not_moved(player):
    player.start().click("g8")
    assert set(player.board.scene.destinations) == {"f6", "h6"}
    player.click("f6")
    assert (player.moves, player.selection.choice.notice) == ("", "It is White's turn.")


def test_hovering_a_destination_traces_and_explains_its_route(launch):
    player = launch(view="disk").start(fen="4k3/8/8/8/8/8/8/4KB2 w - - 0 1 curved")
    player.click("f1")
    player.hover("g2")
    assert player.board.scene.route.tiles == ("f1", "z4", "f2", "f3", "g2")
    assert "one along and one across, twice" in player.words()
    smallest = player.board.shape.spots["g2"].size
    player.click("Show entire route")
    assert min(player.board.shape.spots[tile].size for tile in ("f1", "g2")) > smallest


def test_a_preview_names_the_live_geometry_and_plays_nothing(player):
    player.start().click("Shift", "g2", "f3")
    assert (player.board.layout.geometry.name, player.screen.header.banner) == ("curved", "PREVIEW")
    assert player.moves == ""
    assert "This is a preview: the game is on the flat board." in player.words()


def test_a_locked_shift_shows_its_count_and_its_reason(player):
    player.start("shift e6")
    assert player.top.form.find("Shift").state == "Locked for 1 more move"
    player.click("Shift", "Shift")
    assert "locked for 1 more move" in player.words()
    assert player.moves == "shift e7e6"


def test_a_shadow_can_be_inspected(player):
    player.start(fen="4k3/8/8/8/8/8/8/4K3 w - - 0 1 flat 0 Rz4 -")
    disk = player.screen.boards.small[0]
    player.click(complex(*disk.rect.topleft) + disk.view.spot("z4").centre)
    assert "It is a shadow" in player.words()


def test_resigning_asks_first(player):
    player.start("e4").click("Menu", "Resign", "Cancel")
    assert player.game.outcome() is None
    player.click("Menu", "Resign", "Black resigns")
    assert player.game.outcome() == Outcome("white", "resignation")
    player.click("Main menu")
    assert "The ladder" in player.words()


def test_a_draw_is_agreed(player):
    player.start().click("Menu", "Offer a draw", "White offers", "Accept")
    assert player.game.outcome() == Outcome(None, "agreement")


def test_a_button_fires_only_if_the_press_began_on_it(player):
    player.start().mouse(pygame.MOUSEBUTTONDOWN, "Menu")
    player.mouse(pygame.MOUSEBUTTONUP, "Shift")
    assert (player.top, player.selection.previewing) == (player.screen, False)


def test_mouse_positions_are_scaled_on_hidpi(player, monkeypatch):
    window = player.start().app.window
    dense = SimpleNamespace(  # two pixels to each of the window system's units
        size=(window.size[0] // 2, window.size[1] // 2),
        get_surface=window.get_surface,
        flip=window.flip,
        destroy=window.destroy,
    )
    monkeypatch.setattr(player.app, "window", dense)
    player.settle()
    player.click(player.board.spot("b1").centre / 2)
    assert player.selection.selected == "b1"
