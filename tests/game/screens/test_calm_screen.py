"""What the play screen shows at rest, and what it says first."""

import pygame
import pytest

from game.interaction.attack_aids import Aids
from game.match.threats import lasting_lead, material_lead
from game.modes.lesson import LessonMode
from game.screens.play.player_line import PlayerLine
from game.screens.play.screen import play
from game.training.lessons import COURSES
from rules import Game
from rules.modifiers.fall import turns_to_fall
from tests import screens

LONG_GAME = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 e4 e5 f4 f5"
LONG_GAME += " g4 g5 h4 h5 Ke2 Ke7 Kf2 Kf7 Kg2 Kg7 Kh2 Kh7 Ra2 Ra7 Rb2 Rb7 Rc2 Rc7 Rd2 Rd7"


def marks(player):
    scene = player.board.scene
    aids = scene.aids
    drawn = aids.reach, aids.attackers, aids.defenders, aids.threats, aids.shift_threats
    return [each for each in (*drawn, scene.hover, scene.cursor) if each]


@pytest.mark.parametrize(
    "visit",
    [
        screens.training.ladder_game,
        screens.playing.standard,
        screens.playing.clocked,
        screens.playing.finish,
    ],
)
def test_there_are_at_most_six_controls(player, visit):
    visit(player)
    if player.top is not player.screen:
        player.press("escape")
    assert len([each for each in player.top.form.controls() if each.key != "board"]) <= 6


@pytest.mark.parametrize("moves", ["", "shift"])
def test_the_disk_is_large_and_keeps_its_place_on_either_board(player, moves):
    player.start(moves)
    disk, other = sorted(player.screen.boards.small, key=lambda board: board.rect.top)
    assert (disk.view.layout.name, 2 * disk.view.viewport.radius >= 300) == ("disk", True)
    assert other.view.layout.geometry is not player.board.layout.geometry


def test_the_move_list_shows_eight_rows_or_more_and_none_in_part(player):
    player.start(LONG_GAME)
    moves = player.top.form.find("move list")
    for notches in (0, 1):
        player.hover("move list")
        player.send(pygame.MOUSEWHEEL, precise_y=notches)
        rows = [moves.row_at((0, y)) for y in range(moves.rect.top + 4, moves.rect.bottom - 4)]
        shown = (moves.rect.height - 8) // 25
        assert shown >= 8
        assert rows[: 25 * shown] == [rows[0] + y // 25 for y in range(25 * shown)]


@pytest.mark.parametrize(
    ("fen", "is_ready", "state"),
    [
        ("7k/8/8/8/8/8/P7/K7 w - - 0 1", True, "Ready"),
        ("7k/8/8/8/8/8/P7/K7 w - - 0 1 flat 2", False, "Locked for 2 more moves"),
        ("7k/8/8/8/8/8/P7/8 w - - 0 1 curved 0 Kz26", False, "Barred. The flat board has no place"),
    ],
)
def test_the_shift_button_is_the_largest_and_tells_its_state(player, fen, is_ready, state):
    buttons = [each for each in player.start(fen=fen).top.form.controls() if hasattr(each, "label")]
    shift = max(buttons, key=lambda each: each.rect.width * each.rect.height)
    assert (shift.key, shift.primary, shift.state[: len(state)]) == ("Shift", is_ready, state)


def test_the_preview_of_a_barred_shift_begins_with_the_reason(player):
    player.start(fen="7k/8/8/8/8/8/P7/8 w - - 0 1 curved 0 Kz26").press("s")
    assert "The flat board has no place for the white king on z26." in player.words()
    assert "Shift to" not in player.words()


def test_the_shift_button_names_a_world_as_the_header_does(player):
    assert player.start(rules="klein").top.form.find("Shift").state.endswith("the Klein bottle")
    player.press("s")
    assert player.screen.header.title == "Klein bottle"


@pytest.mark.parametrize(("lesson", "lines"), [("pawn", 0), ("three-check", 2)])
def test_an_exercise_shows_its_players_only_to_count_their_checks(player, lesson, lines):
    chosen = next(each for course in COURSES.values() for each in course if each.id == lesson)
    play(player.shell, LessonMode(player.shell, chosen, lambda: None))
    assert sum(isinstance(each, PlayerLine) for each in player.top.form.widgets()) == lines


def test_a_double_click_on_shift_does_not_spend_the_turn(launch):
    player = launch(reduced_motion=True).start()
    player.click("Shift", "Shift", settle=False)
    assert (player.moves, player.selection.previewing) == ("", True)
    player.wait(0.5)
    player.click("Shift")
    assert player.moves == "shift"


def test_an_untouched_cursor_draws_nothing(player):
    assert marks(player.start("e4 d5")) == []
    player.press("up")
    assert player.board.scene.aids.defenders


def test_a_pointer_left_where_it_moved_draws_nothing(player):
    player.start("e4 d5").click("e4", "d5")
    player.hover(player.board.spot("d5").centre + 9)
    assert marks(player) == []
    player.hover("d8")
    assert player.board.scene.aids.reach


def test_a_pointer_that_keeps_still_stops_drawing(player):
    player.start("e4 d5").hover("d5")
    player.wait(2)
    assert marks(player)
    player.wait(2)
    assert marks(player) == []


@pytest.mark.parametrize("by_keys", [False, True])
def test_nothing_buries_a_mate(player, by_keys):
    player.start("f3 e5 g4", rules="standard")
    for tile in ("d8", "h4"):
        (player.steer_to(tile), player.press("return")) if by_keys else player.click(tile)
    assert player.game.outcome().reason == "checkmate"
    assert (marks(player), player.board.scene.aids) == ([], Aids())


@pytest.mark.parametrize(
    ("fen", "heading", "details"),
    [
        (  # the rook hangs now, and a shift would attack the queen
            "7k/6b1/8/8/r7/8/1R6/3Q3K w - - 0 1",
            "The white rook on b2 can be won by the black bishop on g7.",
            "A shift by Black would threaten to win the queen on d1.",
        ),
        (  # the greater loss comes first
            "4k3/8/8/2p3p1/1N5Q/8/8/K7 w - - 0 1 flat 2",
            "The white queen on h4 can be won by the black pawn on g5.",
            "The white knight on b4 can be won by the black pawn on c5.",
        ),
        (
            "6k1/8/5Q2/4R3/8/1n6/P7/4K3 b - - 0 1",
            "White could shift and give checkmate.",
            "The black knight on b3 can be won by the white pawn on a2.",
        ),
    ],
)
def test_warnings_come_in_order_of_danger(player, fen, heading, details):
    assert player.start(fen=fen).screen.advice.advice == (heading, (details,), True)


def test_a_shift_is_not_said_to_threaten_what_hangs_already(player):
    player.start(fen="7k/8/8/8/r7/8/1n6/3Q3K w - - 0 1")
    assert "The white queen on d1 can be won by the black knight on b2." in player.words()
    assert "A shift by Black" not in player.words()


@pytest.mark.parametrize(
    ("fen", "lead"),
    [
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2", 0),
        ("8/8/2k5/8/8/2K5/8/R6Q w - - 0 1", 14),  # there is time for both
        ("8/8/2k5/8/8/2K5/8/3R3Q w - - 0 {last}", 9),  # one turn saves the queen
        ("8/8/2k5/8/8/8/8/1K1R3Q w - - 0 {last}", 0),  # and here the king needs it
        ("8/8/2k5/8/8/2K5/8/R7 w - - 0 {last}", 0),  # a corner is two rook moves from safety
    ],
)
def test_the_count_in_collapse_leaves_out_what_cannot_escape(fen, lead):
    start = Game.start("collapse").position
    fen = fen.format(last=turns_to_fall(start, "white")).replace("2k5/8", "8/1k6")
    position = Game.start("collapse", fen).position
    assert (lasting_lead(position, "white"), lasting_lead(position, "black")) == (lead, -lead)
    assert material_lead(position, "white") >= lead
