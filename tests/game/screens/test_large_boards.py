"""Work that is too long for one frame: it is left out, or shown, spoken and cancelled."""

import threading
import time
from itertools import count

from game.match import threats
from game.screens.new_game.dialog import NewGame
from rules.dimensions import BoxExplainer
from tests.shapes import position_on

FEN = position_on((4, 3, 3, 2, 2))


def select_the_freest_piece(player):
    pieces, moves = player.game.position.pieces(), player.game.legal_moves()
    origins = [move.origin for move in moves if pieces[move.origin].kind != "king"]
    player.selection.move_cursor(max(origins, key=origins.count))
    player.press("return")


def risky(player):
    game = player.game
    return {
        tile
        for tile, moves in player.selection.destinations.items()
        if threats.loses_material(game.rule_set, game.position, moves[0])
    }


def test_a_board_of_256_cells_has_all_its_threat_marks_at_once(launch):
    player = launch((640, 480)).start(fen=position_on((4, 4, 4, 4)), rules="chess-4d")
    select_the_freest_piece(player)
    assert player.board.scene.aids.risks == risky(player) != set()


def test_a_larger_board_marks_only_the_move_that_is_pointed_at(launch):
    player = launch((640, 480)).start(fen=FEN, rules="chess-4d")
    player.press("a")
    assert "too large" in player.selection.choice.notice
    assert not player.screen.panel.shows_threats
    select_the_freest_piece(player)
    assert not player.board.scene.aids.risks
    player.hover(tile := min(risky(player)))
    assert player.board.scene.aids.risks == {tile}


def test_preparing_a_board_shows_progress_and_can_be_cancelled(launch, monkeypatch, voice):
    player, go_on = launch((640, 480), speech=True), threading.Event()
    player.click("New game", "3D chess", "Variants", "4D chess", "Position")
    player.tab_to("fen")
    player.type(FEN)
    player.press("return")
    player.tab_to("Start")
    with monkeypatch.context() as patch:
        patch.setattr(BoxExplainer, "preparation", lambda _: [go_on.wait])
        player.press("return")
        player.wait(0.3)
    assert "Preparing the board" in player.words()
    assert "Preparing the board" in " ".join(voice.lines)
    player.press("escape")
    go_on.set()
    player.settle()
    assert isinstance(player.top, NewGame)
    player.press("return")
    player.settle()
    assert player.game.fen() == FEN


def test_a_page_of_slow_pictures_is_drawn_over_several_frames(launch, monkeypatch, home):
    (home / "games").mkdir(parents=True)
    for number in range(3):
        (home / "games" / f"{number}.pgn").write_text(f'[White "Player {number}"]\n\n1. e4 *\n')
    player = launch((640, 480), theme="dark")
    player.open("Saved games")
    monkeypatch.setattr(time, "perf_counter", count().__next__)  # a very slow machine
    player.shell.change(theme="light")
    shown, rows = [], player.top.form.find("list")
    entry = rows.entry
    monkeypatch.setattr(rows, "entry", lambda saved: shown.append(entry(saved)) or shown[-1])
    pictures = []
    for _ in range(3):
        assert player.app.frame(0)
        pictures.append(sum(bool(each.picture) for each in shown[-3:]))
    assert pictures == [1, 2, 3]
