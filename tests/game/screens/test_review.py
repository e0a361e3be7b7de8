import pygame
import pytest

from tests.vectors import played

ANNOTATED = '[White "Zoë"]\n\n1. e4 {Très bien [%cal Gg1f3] [%eval 0.2]} e5 2. Nf3 1-0\n'


def drop(player, path):
    player.send(pygame.DROPFILE, file=str(path))
    player.settle()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_dropped_file_shows_its_comments_and_arrows(player, tmp_path, encoding):
    (path := tmp_path / "a game.pgn").write_bytes(ANNOTATED.encode(encoding))
    drop(player, path)
    assert (player.moves, player.screen.match.name("white")) == ("e2e4 e7e5 g1f3", "Zoë")
    player.press("home", ".")
    assert "1. e4 | Très bien |" in player.words()
    assert player.board.scene.arrows == (("g1", "f3", "green"),)


def test_playing_on_leaves_the_original_alone(player, tmp_path):
    (path := tmp_path / "game.pgn").write_text(ANNOTATED, encoding="utf-8")
    drop(player, path)
    player.press(",", ",")
    player.play("c5")
    player.click("Play on here")
    player.shell.writer.flush()
    assert player.moves == "e2e4 c7c5"
    assert path.read_text(encoding="utf-8") == ANNOTATED
    assert len(list(player.shell.games.iterdir())) == 2  # with its ending, and going on


def test_stepping_shows_the_geometry_of_each_move(player):
    player.start("e4 shift Qz27 e6 shift").press("home")
    seen = []
    for _ in range(6):
        seen.append(player.board.layout.geometry.name)
        player.press(".")
    assert seen == ["flat", "flat", "curved", "curved", "curved", "flat"]


def test_clicking_the_move_list(player):
    rect = player.start("e4 e5 Nf3").top.form.find("move list").rect
    player.click((rect.right - 40, rect.top + 15))
    assert player.selection.position == played("e4 e5").position


def test_arrows_are_drawn_by_mouse_or_keys_and_rubbed_out(player):
    player.start("shift").drag("e4", "z0", button=3)
    player.press("d", "down", "d")
    assert player.board.scene.arrows == (("e4", "z0", "green"), ("e8", "e7", "green"))
    player.drag("e4", "z0", button=3)
    assert len(player.board.scene.arrows) == 1


def test_many_games_make_a_searchable_list(player, tmp_path):
    games = (
        f'[White "Player {number}"]\n1. {"ed"[number == 7777]}4 *\n' for number in range(10_000)
    )
    (tmp_path / "many.pgn").write_text("".join(games))
    player.shell.browsed = tmp_path
    player.open("Open a file")
    player.press("end", "return")
    player.settle()
    assert "10000 games" in player.words()
    player.type("PLAYER 7777")
    assert "1 of 10000 games" in player.words()
    player.press("return")
    player.settle()
    assert player.moves == "d2d4"


def test_a_game_that_stops_short_says_so(player):
    pygame.scrap.put_text("1. e4 e5 2. Ke3 Nc6")
    player.press("ctrl+v")
    player.settle()
    assert player.moves == "e2e4 e7e5"
    assert "Game 1, move 2. 'Ke3'" in player.words()


def test_a_pasted_fen_opens_as_curvature(player):
    pygame.scrap.put_text("An ending\n\n4k3/8/8/8/8/8/8/4K3 w - - 0 1 curved 0 Rz4 -\n")
    player.press("ctrl+v")
    player.see("Curvature classic")
    player.press("return")
    player.settle()
    assert player.game.fen() == "4k3/8/8/8/8/8/8/4K3 w - - 0 1 curved 0 Rz4 -"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "Cannot read"),
        (b"", "no game"),
        (b'[Variant "Atomic"] *', "'Atomic'"),
        (b" " * 50_000_001, "50 MB"),
    ],
    ids=range(4),
)
def test_a_bad_file_gives_a_notice_and_keeps_the_game(player, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "bad.pgn").write_bytes(data)
    drop(player.start("e4"), tmp_path / "bad.pgn")
    assert cause in player.shell.notice
    assert (player.top, player.moves) == (player.screen, "e2e4")
