"""Exporting pictures and many games from the window."""

import pytest
from PIL import Image

from game.library.game_files import records_in
from game.screens.dialogs.progress import ProgressDialog
from rules import Game, write_pgn
from tests import screens
from tests.pdfs import pages_of


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "out").mkdir()
    return folder


@pytest.fixture
def player(launch, out):
    player = launch((640, 480), reduced_motion=True)
    player.shell.browsed = out
    return player


def save(player):
    player.settle()
    player.choose("Save here")
    player.settle()


def export_svg(player):
    player.choose("Format")
    player.choose("Export")
    save(player)


def test_enter_alone_takes_a_diagram_through_both_dialogs(player, out):
    player.start("e4", rules="standard").click("Menu", "Copy or export", "Diagram")
    player.press("return")
    player.settle()
    player.press("return")
    player.see("Saved as")
    assert [each.name for each in out.iterdir()] == ["Standard.png"]


def test_a_diagram_shows_the_position_on_screen_and_replaces_no_file(player, out):
    (out / "Standard.svg").write_text("mine")
    player.start("e4 e5", rules="standard").press(",")
    player.click("Menu", "Copy or export", "Diagram")
    export_svg(player)
    assert player.shell.notice == f"Saved as {out / 'Standard-2.svg'}"
    assert "Black to move after 1. e4" in (out / "Standard-2.svg").read_text("utf-8")
    assert (out / "Standard.svg").read_text() == "mine"


def test_a_puzzles_diagram_is_the_same_once_its_answer_is_shown(player, out):
    screens.training.puzzle(player)
    for _ in range(2):
        player.click("Menu", "Diagram")
        export_svg(player)
        player.press("h", "h")
    first, second = (each.read_text("utf-8") for each in out.iterdir())
    assert first == second
    assert player.screen.mode.puzzle.goal in first


def test_own_mistakes_print_as_a_worksheet(player, out):
    screens.training.mistake_list(player)
    player.choose("Worksheet")
    player.choose("Export")
    save(player)
    *sheets, answers = pages_of(out / "Your-mistakes-worksheet.pdf")
    assert {"Nxg5", "Re8+ (Rxe8) Rxe8#"} <= {*answers}
    assert ("Win in 2" in str(sheets), "Re8" in str(sheets)) == (True, False)


def test_a_full_disk_leaves_no_picture(player, out, disk):
    player.start(rules="standard").click("Menu", "Copy or export", "Diagram")
    player.shell.writer.flush()
    disk.full = True
    export_svg(player)
    assert ("No space left" in player.shell.notice, [*out.iterdir()]) == (True, [])


def test_an_animation_can_be_cancelled_and_made(player, out):
    player.start("shift", rules="pocket")
    player.click("Menu", "Copy or export", "Animated GIF")
    player.choose("Save here")
    assert isinstance(player.top, ProgressDialog)
    player.press("escape")
    player.settle()
    assert (player.top, [*out.iterdir()]) == (player.screen, [])
    player.click("Menu", "Copy or export", "Animated GIF")
    save(player)
    with Image.open(out / "Pocket.gif") as gif:
        assert gif.n_frames > 10


def test_saved_games_are_exported_together_without_the_damaged(player, out):
    games = {
        "a.pgn": write_pgn(Game.start().play("e4").play("shift"), {"White": "Zoë"}, ["", "Good"]),
        "b.pgn": '[Event "Cut"]\n\n1. e4 Ke3 *',
        "c.pgn": "",
        "live.pgn": write_pgn(Game.start().play("e4"), {"RatedGame": "1"}),
        "d.pgn": '[White "Two"]\n\n1. d4 (1. c4) *\n\n[White "Three"]\n\n1. e4 1-0',
    }
    player.shell.games.mkdir(parents=True, exist_ok=True)
    for name, text in games.items():
        (player.shell.games / name).write_text(text, "utf-8")
    player.open("Saved games")
    player.choose("Export all")
    save(player)
    assert [each.title for each in player.top.form.find("list").items] == [*games][1:4]
    assert "Saved 3 games" in player.words()
    text = (out / "Saved-games.pgn").read_text("utf-8")
    records = list(records_in(text))
    assert [(each.tags["White"], each.problem) for each in records] == [
        ("Zoë", None),
        ("Two", None),
        ("Three", None),
    ]
    assert (games["a.pgn"] in text, "(1. c4)" in text) == (True, True)


def test_the_set_up_board_gives_a_diagram(player, out):
    player.shell.change(rules="standard")
    player.click("New game", "Position", "Set-up board", "Clear", "More", "Diagram")
    assert "White needs one king" in player.shell.notice
    player.click("e1", "black king", "e8", "white rook", "a1", "Side to move", "More", "Diagram")
    export_svg(player)
    assert "Black to move" in (out / "Standard.svg").read_text("utf-8")
