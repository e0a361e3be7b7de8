import pygame
import pytest

from game.modes.local import new_local_game
from game.screens.play.screen import play
from game.ui.commands import Command
from rules import Outcome
from tests.vectors import played

HUMANS = {"white": "human", "black": "human"}


def test_a_game_from_the_menu_to_the_rematch(player):
    player.shell.change(rules="curvature")
    player.press(*["down"] * 4, "return", "return")  # New game, Start
    assert player.selection.cursor == "e1"
    player.press("up", "return", "up", "up", "space")
    player.play("d5")
    player.press("s", "s")
    player.play("e6")
    assert player.moves == "e2e4 d7d5 shift e7e6"
    player.steer_to("e4")
    player.press("return")
    player.steer_to("z0")
    player.press("return")
    assert player.moves.endswith("e4z0")
    player.press("escape")
    player.choose("Resign")
    player.choose("Black resigns")
    player.settle()
    assert player.game.outcome() == Outcome("white", "resignation")
    player.press("return")
    assert (player.moves, player.game.outcome()) == ("", None)


def test_arrows_follow_the_screen_when_the_board_is_flipped(player):
    player.start().press("x", "down", "left")
    assert player.selection.cursor == "f2"


def test_brackets_step_through_pieces_and_then_destinations(player):
    player.start().press("]")
    assert player.selection.cursor == "b1"
    player.press("return", "[", "return")
    assert player.moves == "b1c3"


def test_escape_backs_out_one_step_at_a_time(launch):
    player = launch(confirmation="all").start("shift")
    player.press("]", "return", "]", "return")
    states = []
    for _ in range(3):
        states.append((bool(player.selection.choice.pending), bool(player.selection.selected)))
        player.press("escape")
    assert states == [(True, True), (False, True), (False, False)]
    assert "Game menu" in player.words()


def test_the_move_box_completes_and_explains(player):
    player.start().press("/")
    player.type("n")
    assert "Na3 | Nc3 | Nf3 | Nh3" in player.words()
    player.type("f")
    player.press("tab", "return")
    assert player.moves == "g1f3"
    player.play("Bc5")
    assert "blocked by the black pawn on e7" in player.words()
    player.type("e7-e5")  # replaces what was refused
    player.press("return")
    assert player.moves == "g1f3 e7e5"


def test_letters_typed_in_the_box_are_not_shortcuts(player):
    player.start().press("/", "g", "4", "return")
    assert (player.moves, player.selection.previewing) == ("g2g4", False)


def test_a_typed_tile_selects_its_piece_and_then_sends_it(player):
    player.start().play("g1")
    assert player.selection.selected == "g1"
    player.play("f3")
    assert player.moves == "g1f3"


def test_the_line_below_says_what_is_under_the_cursor_and_what_was_played(player):
    assert "Black to move. White moved the pawn from e2 to e4." in player.start("e4").words()
    player.press("down")
    assert "Black pawn on e7." in player.words()


def test_a_held_key_repeats_the_cursor_but_never_commits(player):
    player.start()
    for key in (pygame.K_UP, pygame.K_s):
        player.send(pygame.KEYDOWN, key=key, scancode=0, mod=0)
        player.wait(0.5)
    assert (player.selection.cursor, player.selection.previewing, player.moves) == ("e4", True, "")


def test_shortcuts_on_azerty(player):
    player.start().send(pygame.KEYDOWN, key=pygame.K_a, scancode=pygame.KSCAN_Q, mod=0)
    assert player.screen.panel.shows_threats
    player.send(pygame.KEYDOWN, key=pygame.K_COMMA, scancode=pygame.KSCAN_M, mod=pygame.KMOD_LSHIFT)
    player.type("?")
    assert "Two boards, one game" in player.words()


def test_shortcuts_on_a_russian_layout(player):
    player.start("e4").send(
        pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL
    )
    assert player.moves == ""
    player.send(pygame.KEYDOWN, key=ord("п"), scancode=pygame.KSCAN_G, mod=0)
    player.type("п")
    assert player.selection.previewing
    for sign, place in ((".", pygame.KSCAN_SLASH), ("ф", pygame.KSCAN_A), ("4", pygame.KSCAN_4)):
        player.send(pygame.KEYDOWN, key=ord(sign), scancode=place, mod=0)
        player.type(sign)
    player.press("return")
    assert player.moves == "a2a4"


def test_a_gamepad_plays_from_the_menu(player):
    def tap(*buttons):
        for name in buttons:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            player.send(pygame.CONTROLLERBUTTONDOWN, button=button)
            player.send(pygame.CONTROLLERBUTTONUP, button=button)

    tap(*["DPAD_DOWN"] * 4, "A", "A")  # New game, Start
    tap("DPAD_UP", "A", "DPAD_UP", "A", "Y", "Y")
    assert player.moves == "e3e4 shift"


def test_a_held_stick_repeats_until_it_is_let_go(player):
    player.start().send(
        pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=-30000
    )
    assert player.selection.cursor == "e2"
    player.wait(0.4)
    player.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=100)
    player.wait(1)
    assert player.selection.cursor == "e3"


@pytest.mark.parametrize("rules", ["curvature", "standard"])
def test_every_command_is_safe_in_every_state(launch, rules):
    player = launch((640, 480))
    for command in Command:
        play(player.shell, new_local_game(player.shell, played("e4 e5", rules), None, HUMANS))
        player.press("]", "return", "]")
        player.shell.handle(command)
        player.wait(0.05)
        assert player.game.moves[0].target == "e4"


def test_a_diagonal_destination_leaves_an_arrow_free_for_a_straighter_one(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start(fen="8/2k5/3p4/8/8/6P1/6K1/8 w - - 0 1 curved", rules="pocket")
    player.click("g2")
    steps = player.screen.boards.cursor_movement.steps("g2")
    assert {arrow.name: tile for arrow, tile in steps.items()} == {"UP": "f3", "LEFT": "f2"}
