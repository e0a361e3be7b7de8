import pygame
import pytest

from game.board.render.effects import MovingPiece, ShieldChange, Sparks
from game.board.route_lines import lines_of
from game.modes.lan import LanGame
from game.screens.play.screen import play
from tests.lan import Table


def board(ranks, fields=""):
    """Ranks 6 to 3, between two kings."""
    return f"k9/91/91/91/{ranks}/91/9K w - - 0 1 {fields}"


def start(player, ranks, fields="", **options):
    return player.start(fen=board(ranks, fields), rules="toad-fool-classic", **options)


def test_the_slots_are_shown_and_the_second_can_be_passed(player):
    player.start(rules="chess-two").press("p")
    assert "after a piece has acted" in player.words()
    player.click("b2", "b5")
    assert [slot.value for slot in player.screen.header.slots] == [False, True]
    assert "White has an action left" in player.words()
    player.click("Pass", "j9", "j8")
    player.press("p")
    assert (player.moves, player.game.turn) == ("b2b5 pass j9j8 pass", "white")
    assert player.top.form.find("move list").count() == 3


def test_each_kind_of_action_has_its_own_mark(player):
    start(player, "4n5/91/1p2R1D3/91", "bare=b4").click("e4")
    scene = player.board.scene
    assert [scene.destinations[tile] for tile in ("e6", "b4", "e5")] == [
        "break",
        "capture",
        "anchor",
    ]
    assert scene.self_harming == {"g4"}


@pytest.mark.parametrize("typed", [False, True])
def test_a_fatal_move_asks_first_whatever_the_setting(launch, typed):
    player = start(launch(confirmation="none"), "91/91/4R1D3/91", "bare=e4")
    player.play("e4h4") if typed else player.click("e4", "h4")
    assert player.moves == ""
    assert "Fatal: it will not survive crossing Death on g4." in player.words()
    player.press("p")  # a refusal must not hide the warning
    assert "Fatal: it will not survive crossing Death on g4." in player.words()
    assert "Only the Life and Death slot" in player.words()
    player.press("return")
    assert player.moves == "e4h4"
    assert [str(each) for each in player.screen.match.history.captured(player.selection.node)] == [
        "white rook"
    ]


def test_the_player_picks_the_staging_square(player):
    start(player, "5b4/91/4N5/91").click("e4", "f6")
    assert set(player.board.scene.destinations) == {"e6", "f5"}
    player.press("escape")
    assert player.board.scene.destinations["f6"] == "break"
    player.click("f6")
    player.click("e6", settle=False)
    assert player.moves == "e4f6@e6"
    assert {type(each) for each in player.board.effects} == {MovingPiece, ShieldChange}
    player.settle()


def test_life_heals_a_piece_of_its_own_side_and_death_asks_before_killing_one(player):
    start(player, "91/91/1L2D5/B4N4", "bare=a3").click("e4", "f3")
    assert "It kills one of your own" in player.words()
    player.press("escape")
    player.click("b4", "a3")
    assert player.game.position.pieces()["a3"].marks == ("immune", "shield")


def test_annihilation_is_announced_and_shown(player):
    start(player, "91/91/2D7/L8R").click("a3", "b4")
    assert "Life and Death on b4 and c4 both vanish" in player.words()
    player.press("return")
    assert [each.tile for each in player.board.effects if isinstance(each, Sparks)] == ["b4", "c4"]
    player.settle()


def test_a_wrapping_route_leaves_by_one_side_and_enters_by_the_other(player):
    start(player, "91/91/91/1B8", wrap=True).click("b3")
    player.hover("j6")
    out, back = (points for points, _ in lines_of(player.board.shape, player.board.scene.route))
    assert out[-1].real < player.where("a4")[0]
    assert back[0].real > player.where("k5")[0]
    assert "wraps round" in player.words()


def test_a_doomed_pawn_is_still_asked_what_it_becomes(player):
    fen = "k9/4D5/4P5/91/91/91/91/91/91/9K w - - 0 1 bare=e8"
    player.start(fen=fen, rules="chess-two").click("e8", "e10")
    assert "Fatal" in player.words()
    player.click("rook")
    assert player.moves == "e8e10r"


def test_a_premove_waits_for_both_of_the_opponents_actions(player, tmp_path):
    with Table(tmp_path, "chess-two") as table:
        play(player.shell, LanGame(player.shell, table.call()))
        player.settle()
        player.click("e9", "e7")
        table.do("host", "move", "b2b5")
        player.until(lambda: player.moves == "b2b5")
        table.do("host", "move", "pass")
        player.until(lambda: player.moves == "b2b5 pass e9e7")


def test_the_set_up_board_has_the_flags_the_slots_and_the_options(player):
    player.click("New game", "Chess Two", "Variants", "Toad-Fool classic")
    player.click("Position", "Set-up board")
    player.choose("Clear")
    player.tab_to("white king")
    for tool, tile in (
        ("white king", "a1"),
        ("black king", "k10"),
        ("black fool", "e6"),
        ("white life", "c3"),
    ):
        player.click(tool, tile)
    for tool in ("Shield", "Moved", "Immune"):
        player.click(tool, "e6")
    for switch in ("Piece slot", "Black's fool is a", "Frame"):
        player.choose(switch)
    player.press("escape", "ctrl+c")
    fen = "9k/91/91/91/4f5/91/91/2L7/91/K9 w - - 0 1 used=s bare=e6 moved=e6 immune=e6 fool=p"
    assert pygame.scrap.get_text() == f"{fen} variant toad-fool-classic; options frame=true;"
    player.press("escape", "escape")
    assert "Options: 1 changed" in player.words()
    player.click("Start")
    player.skip_introduction()
    assert (player.game.fen(), player.game.options) == (fen, {"frame": "true"})
