"""Work that is too long for one frame: it is spread out, shown, spoken, and can be cancelled."""

import threading
from itertools import count
from types import SimpleNamespace

import pytest

from game.match import threats
from game.screens.new_game.dialog import NewGame
from rules.dimensions.explainer import BoxExplainer
from tests.shapes import position_on

FEN = position_on((4, 3, 3, 2, 2))


@pytest.fixture
def slow_machine(monkeypatch):
    """Each look at the clock takes 5 ms, so a frame has time for two exchanges."""
    ticks = count()
    clock = SimpleNamespace(perf_counter=lambda: next(ticks) * 0.005)
    monkeypatch.setattr("game.interaction.gradual_threats.time", clock)


def select_the_freest_piece(player):
    pieces, moves = player.game.position.pieces(), player.game.legal_moves()
    origins = [move.origin for move in moves if pieces[move.origin].kind != "king"]
    player.selection.cursor = max(origins, key=origins.count)
    player.press("return")


def test_risks_come_in_over_several_frames_and_end_complete(launch, slow_machine, voice):
    player = launch((640, 480), speech=True).start(fen=FEN, rules="chess-4d")
    select_the_freest_piece(player)
    game, destinations = player.game, player.selection.destinations
    risks = {
        tile
        for tile, moves in destinations.items()
        if threats.loses_material(game.rule_set, game.position, moves[0])
    }
    assert player.board.scene.destinations.keys() == destinations.keys()
    assert player.board.scene.aids.risks < risks
    assert "Looking for threats" not in player.words()
    player.wait(0.4)
    assert "Looking for threats" in player.words()
    assert "Looking for threats. Esc cancels" in " ".join(voice.lines)
    player.hover(last := [tile for tile in destinations if tile in risks][-1])
    assert last in player.board.scene.aids.risks  # a traced move does not wait its turn
    player.hover(player.selection.selected)
    player.settle()
    assert player.board.scene.aids.risks == risks
    assert "Looking for threats" not in player.words()


@pytest.mark.parametrize("by_key", [True, False])
def test_looking_for_threats_can_be_cancelled(launch, slow_machine, by_key):
    player = launch((640, 480)).start(fen=FEN, rules="chess-4d")
    player.press("a")
    select_the_freest_piece(player)
    player.wait(0.4)
    if by_key:
        player.press("escape")
    else:
        player.click("Cancel threats", settle=False)
    assert (player.selection.selected, player.screen.panel.shows_threats) == (None, False)
    assert not player.screen.threats.unfinished
    assert player.top is player.screen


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
    monkeypatch.setattr("game.screens.library.saved_games._DRAWING_SECONDS", 0)
    player.shell.change(theme="light")
    shown, rows = [], player.top.form.find("list")
    entry = rows.entry
    monkeypatch.setattr(rows, "entry", lambda saved: shown.append(entry(saved)) or shown[-1])
    pictures = []
    for _ in range(3):
        assert player.app.frame(0)
        pictures.append(sum(bool(each.picture) for each in shown[-3:]))
    assert pictures == [1, 2, 3]
