"""What a player sees and can reach in Collapse, and the count in Three-check."""

import pygame
import pytest

from game.board.render.fall import Fall
from game.ui.theme import THEMES

LAST_TURN = "r7/3k4/8/8/8/8/8/R3K3 w - - 0 16"
ABOUT_TO_FALL = "r7/3k4/8/8/8/8/4K3/R7 w - - 0 16 {} 0 Nz20"


@pytest.mark.parametrize(
    ("board", "view"), [("flat", "atlas"), ("curved", "atlas"), ("curved", "disk")]
)
def test_a_fallen_tile_is_gone_for_the_eye_the_mouse_and_the_cursor(launch, board, view):
    player = launch((800, 600), theme="dark", view=view, recentring="off", confirmation="off")
    player.start(rules="collapse", fen=ABOUT_TO_FALL.format(board)).play("Ke3")
    assert any(isinstance(each, Fall) for each in player.board.effects)
    was = player.where(player.board.shape.spots["h4"].centre)
    assert player.screen.boards.tile_at(was) is None  # at once, while it is still seen falling
    for _ in range(3):  # the effect draws at each of its stages
        player.board.advance(0.7)
        player.app.frame(0.05)
    player.screen.boards.finish()
    player.settle()

    position, reached = player.game.position, ["e3"]
    for tile in reached:
        reached += set(player.screen.boards.cursor_movement.steps(tile).values()) - set(reached)
    assert set(reached) == position.geometry.shades.keys() - position.holes
    assert all(player.board.tile_at(player.board.spot(tile).centre) == tile for tile in reached)
    if view == "disk":  # the others close in on what is left
        assert player.picture().get_at(was)[:3] == THEMES["dark"].void


def test_a_move_or_a_shift_that_leaves_the_king_to_fall_asks_first(launch):
    player = launch((800, 600), reduced_motion=True).start(rules="collapse", fen=LAST_TURN)
    assert "White has 1 turn before the ring falls, with the king on e1" in player.words()
    player.click("a1", "a2")
    assert player.moves == ""
    assert "You would also lose the rook on a2." in player.words()
    player.press("escape", "escape", "s", "s")
    assert (player.moves, "Your king on e1 falls" in player.words()) == ("", True)
    player.press("escape", "escape")
    player.play("shift")
    assert player.moves == ""
    player.press("return")
    player.see("White's king fell with the ring.")


def test_undo_brings_the_ring_back(launch):
    player = launch((800, 600), reduced_motion=True)
    player.start("Ke3", rules="collapse", fen=ABOUT_TO_FALL.format("flat")).press("ctrl+z")
    player.click("a1", "h1")
    assert player.moves == "a1h1"


def test_each_check_adds_a_mark_by_the_player_who_gave_it(launch):
    player = launch((800, 600), theme="dark", reduced_motion=True)

    def red_pixels(checks):
        player.start(rules="three-check", fen=f"4k3/8/8/8/8/8/8/4K3 w - - 0 1 {checks}")
        lines = (player.picture().subsurface(each.rect) for each in player.screen.panel.players)
        return [
            pygame.mask.from_threshold(each, THEMES["dark"].red, (9, 9, 9)).count()
            for each in lines
        ]

    (none, one), (black, white) = red_pixels("+1+0"), red_pixels("+1+2")
    assert (none, white, black) == (0, one, 2 * one)
    assert one > 40


def test_the_line_under_the_board_says_what_fell(launch):
    player = launch((640, 480), reduced_motion=True).start("Ke2", LAST_TURN, "collapse")
    assert "to e2. The ring fell with 2 pieces." in player.words()


@pytest.mark.parametrize("move_number", [20, 30])
def test_the_arrows_reach_every_tile_that_stands(launch, move_number):
    fen = f"8/8/3k4/8/8/4K3/8/8 w - - 0 {move_number} curved"
    player = launch((640, 480), reduced_motion=True).start(fen=fen, rules="collapse")
    for tile in player.board.shape.index:
        if tile not in player.game.position.holes:
            player.steer_to(tile)
            assert player.selection.cursor == tile
