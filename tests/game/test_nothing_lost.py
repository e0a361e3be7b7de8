"""Full disks, locked files, busy devices and a second window."""

import errno
import json
import os
import time
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame._sdl2 import controller

from game.errors import UserError
from game.library import saved_games
from game.match.local_match import LocalMatch
from game.screens.shell import Shell
from game.storage.files import BackgroundWriter, write_atomically
from game.ui.gamepad import Gamepads
from game.ui.settings import Settings, load_settings
from rules import Game
from tests.vectors import DATA

SMALL = (640, 480)


@pytest.fixture
def player(launch):
    return launch(SMALL, reduced_motion=True)


@pytest.fixture
def held(monkeypatch):
    """Files that another program has open, which Windows will not rename, replace or delete."""
    held = set()

    def guarded(act):
        def refusing(*paths):
            if held.intersection(paths):
                raise PermissionError(errno.EACCES, "The file is in use")
            return act(*paths)

        return refusing

    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return held


def games_in(folder):
    loaded = map(saved_games.load, saved_games.saved_paths(folder))
    return sorted(" ".join(map(str, each.records[0].game.moves)) for each in loaded)


def with_a_move_unsaved(player, disk):
    player.start().play("e4")
    player.shell.writer.flush()
    disk.full = True
    player.play("e5")
    player.shell.writer.flush()
    return player


def leave(player):
    player.click("Menu", "Main menu")
    player.shell.writer.flush()
    player.app.frame(0)


def test_leaving_saves_again_and_asks_nothing_if_that_works(player, disk):
    with_a_move_unsaved(player, disk)
    disk.full = False
    leave(player)
    assert (games_in(player.shell.games), len(player.shell.stack)) == (["e2e4 e7e5"], 1)


def test_a_game_that_cannot_be_saved_is_offered_every_way_out(player, disk, tmp_path):
    leave(with_a_move_unsaved(player, disk))
    assert "No space left on device" in player.words()
    player.click("Try again")
    assert player.shell.notice == "Still not saved: No space left on device."
    player.click("Copy PGN")
    assert "1. e4 e5 *" in pygame.scrap.get_text()
    player.shell.browsed = tmp_path
    player.click("Save elsewhere", "Save here")
    assert "This game is not saved" in player.words()
    assert list(tmp_path.glob("*.pgn")) == []
    disk.full = False
    player.click("Save elsewhere", "Save here")
    assert (games_in(tmp_path), len(player.shell.stack)) == (["e2e4 e7e5"], 1)


def test_a_save_that_is_put_off_is_made_on_quitting_with_the_rest(player, disk, home):
    leave(with_a_move_unsaved(player, disk))
    player.press("escape")
    player.shell.change(sound=False)
    player.shell.progress.improve("rush", "best", 7)
    player.shell.writer.flush()
    player.app.frame(0)
    assert len(player.shell.stack) == 1
    disk.full = False
    assert player.app.may_end()
    assert games_in(player.shell.games) == ["e2e4 e7e5"]
    later = Shell(home)
    assert (later.settings.sound, later.progress.get("rush", "best")) == (False, 7)


@pytest.mark.parametrize(
    ("answer", "ends", "kept"),
    [("Try again", True, "e2e4 e7e5"), ("Quit without it", True, "e2e4"), ("Stay", False, "e2e4")],
)
def test_closing_the_window_asks_first(player, disk, answer, ends, kept):
    with_a_move_unsaved(player, disk).send(pygame.QUIT)
    assert (player.app.may_end(), player.shell.running) == (False, True)
    disk.full = False
    player.click(answer)
    assert (not player.shell.running and player.app.may_end()) == ends
    assert games_in(player.shell.games) == [kept]


@pytest.mark.parametrize(
    ("answer", "ends", "kept"),
    [("Try again", True, 7), ("Quit without it", True, 0), ("Stay", False, 0)],
)
def test_quitting_asks_about_a_best_score_that_is_not_saved(player, disk, home, answer, ends, kept):
    disk.full = True
    player.shell.progress.improve("rush", "best", 7)
    player.shell.change(sound=False)
    player.send(pygame.QUIT)
    assert (player.app.may_end(), player.shell.running) == (False, True)
    for what in ("your progress", "the settings"):
        assert f"Could not save {what}: No space left on device." in player.words()
    disk.full = answer != "Try again"
    player.click(answer)
    assert (not player.shell.running and player.app.may_end()) == ends
    assert Shell(home).progress.get("rush", "best") == kept


def test_quitting_asks_again_while_the_disk_is_full_but_gives_way_to_a_second_request(player, disk):
    disk.full = True
    player.shell.progress.improve("rush", "best", 7)
    assert not player.app.may_end()
    player.click("Try again")
    assert [player.app.may_end(), player.app.may_end()] == [False, True]


def test_quitting_mends_progress_that_was_damaged_since_the_last_save(player, home):
    player.shell.progress.improve("rush", "best", 7)
    player.shell.writer.flush()
    (player.shell.profile.folder / "progress.json").write_bytes(b"\0" * 50)
    assert player.app.may_end()
    assert Shell(home).progress.get("rush", "best") == 7


def test_a_second_request_to_quit_is_not_refused(player, disk):
    with_a_move_unsaved(player, disk)
    assert [player.app.may_end(), player.app.may_end()] == [False, True]


@pytest.mark.parametrize("continued", [True, False])
@pytest.mark.parametrize("tidied_by", ["a move", "leaving"])
def test_a_locked_file_does_not_stop_the_saves(home, held, continued, tidied_by):
    writer, match = BackgroundWriter(), LocalMatch(Game.start())

    def play(move):
        match.act(match.game.parse_move(move))
        writer.flush()

    autosave = saved_games.Autosave(home, writer, match)
    match.listeners.append(autosave.note)
    play("e4")
    (old,) = saved_games.unfinished(home)
    if continued:
        match = LocalMatch(old.records[0].game)
        autosave = saved_games.Autosave(home, writer, match, old)
        match.listeners.append(autosave.note)
    held.add(old.path)
    play("e5")
    assert (games_in(home), list(writer.warnings)) == (["e2e4", "e2e4 e7e5"], [])
    held.clear()
    if tidied_by == "a move":
        play("d4")
    else:
        assert autosave.settle().result() == ""
    assert games_in(home) == [" ".join(map(str, match.game.moves))]


def test_a_save_waits_for_a_virus_scanner(tmp_path, held, monkeypatch):
    held.add(path := tmp_path / "file")
    monkeypatch.setattr("game.storage.files.time", SimpleNamespace(sleep=lambda _: held.clear()))
    write_atomically(path, "text")
    assert path.read_text() == "text"


def test_continue_passes_over_finished_games_but_not_an_ending_that_is_yet_to_be_sent(tmp_path):
    games = {
        "old.pgn": "1. e4 *",
        "mate.pgn": "1. f3 e5 2. g4 Qh4 *",
        "drawn.pgn": (DATA / "games" / "standard-1.pgn").read_text(),
        "unsent.pgn": '[Result "1-0"]\n[LanUndelivered "1"]\n\n1. d4 1-0',
        "won.pgn": '[Result "1-0"]\n\n1. e4 1-0',
    }
    games["never sent.pgn"] = games["unsent.pgn"]
    for (name, text), days in zip(games.items(), (90, 8, 7, 6, 5, 8), strict=True):
        (tmp_path / name).write_text(text)
        os.utime(tmp_path / name, (then := time.time() - days * 86400, then))
    found = [each.path.name for each in saved_games.unfinished(tmp_path)]
    assert found == ["unsent.pgn", "old.pgn"]


def test_a_game_that_could_not_be_read_is_found_later(home, monkeypatch):
    def open_all_but_new(path, *mode, **options):
        if path.name == "new.pgn":
            raise PermissionError(errno.EACCES, "The file is in use")
        return open_file(path, *mode, **options)

    open_file = Path.open
    for age, name in enumerate(("new.pgn", "old.pgn")):
        write_atomically(home / name, "1. e4 *")
        os.utime(home / name, (1e9 - age, 1e9 - age))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_all_but_new)
        assert next(saved_games.unfinished(home)).path.name == "old.pgn"
    assert next(saved_games.unfinished(home)).path.name == "new.pgn"


@pytest.mark.parametrize("folder", ["", "games", "profiles/1/expeditions", "../pictures"])
def test_a_save_clears_the_old_drafts_that_a_kill_left_in_our_own_folders(home, folder):
    (path := (home / folder).resolve()).mkdir(parents=True)
    for name, age in {".killed_1.part": 3700, ".in_use_1.part": 60, "film.part": 3700}.items():
        (path / name).touch()
        os.utime(path / name, (then := time.time() - age, then))
    write_atomically(path / "saved", "text")
    kept = {".in_use_1.part", "film.part", "saved"}
    not_ours = {".killed_1.part"} if folder == "../pictures" else set()
    assert {each.name for each in path.iterdir()} == kept | not_ours


def test_bad_values_in_the_settings_cost_only_themselves(tmp_path):
    stored = json.dumps({"theme": "light", "scale": 7, "sound": "no", "level": 5})
    (path := tmp_path / "settings.json").write_text(stored)
    settings, notice = load_settings(path)
    assert settings == Settings(theme="light", level=5)
    assert "a bad value for sound and scale" in notice
    assert (tmp_path / "settings.damaged-1.json").read_text() == stored
    assert load_settings(path) == (settings, "")


def test_the_good_settings_outlive_a_full_disk(tmp_path, disk):
    (path := tmp_path / "settings.json").write_text('{"theme": "light", "scale": 7}')
    disk.full = True
    assert load_settings(path)[0] == load_settings(path)[0] == Settings(theme="light")


def test_two_windows_keep_each_others_settings_and_a_later_versions(home):
    home.mkdir()
    (path := home / "settings.json").write_text('{"version": 9, "music": true, "level": 6}')
    one, other = Shell(home), Shell(home)
    one.change(theme="light")
    other.change(sound=False)
    for shell in (one, other):
        shell.writer.flush()
    assert load_settings(path) == (Settings(theme="light", sound=False, level=6), "")
    assert json.loads(path.read_text()).items() >= {"version": 9, "music": True}.items()


def test_copy_and_export_have_a_move_made_after_the_dialog_opened(player, tmp_path):
    def reply(move):
        player.screen.match.act(player.game.parse_move(move))

    player.start("e4").shell.browsed = tmp_path
    player.click("Menu", "Copy or export")
    reply("e5")
    player.click("Copy FEN")
    assert pygame.scrap.get_text() == f"{player.game.fen()} variant curvature;"
    player.click("Menu", "Copy or export", "Export PGN")
    reply("Nf3")
    player.click("Save here")
    assert games_in(tmp_path) == ["e2e4 e7e5 g1f3"]


def test_a_failed_export_leaves_the_folder_as_it_was(tmp_path, disk):
    (tmp_path / "game.pgn").write_text("mine")
    disk.full = True
    with pytest.raises(UserError, match=r"game-2\.pgn: No space left"):
        saved_games.export(tmp_path, "game", ".pgn", "1. e4 *")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"game.pgn": "mine"}


def refuse(*_):
    raise pygame.error("It is in use")


@pytest.mark.parametrize("keys", ["ctrl+c", "ctrl+v", "/ ctrl+c", "/ ctrl+v"])
def test_a_busy_clipboard_is_only_a_notice(player, monkeypatch, keys):
    monkeypatch.setattr(pygame.scrap, "put_text", refuse)
    monkeypatch.setattr(pygame.scrap, "get_text", refuse)
    player.start("e4").press(*keys.split())
    assert (player.moves, player.shell.notice) == ("e2e4", "The clipboard is busy. Try again.")


def test_a_gamepad_that_fails_is_left_alone(player, monkeypatch):
    monkeypatch.setattr(controller, "init", refuse)
    Gamepads().listen()
    player.start("e4")
    for pad in (refuse, lambda _: SimpleNamespace(attached=refuse)):
        monkeypatch.setattr(controller, "Controller", pad)
        player.send(pygame.CONTROLLERDEVICEADDED, device_index=0)
        player.send(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    player.send(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_X)
    assert player.selection.previewing


@pytest.mark.parametrize("size", [(90, 90), (1, 1), (900, 30), (30, 900)])
def test_a_tiny_window_can_still_be_played(player, size):
    player.app.window.minimum_size = (1, 1)  # which a window manager is free to ignore
    player.app.window.size = size
    player.app.frame(0)
    player.start("e4 e5 shift").play("Qz9")
    player.press("t", "escape")
    assert (player.picture().size, player.moves) == (size, "e2e4 e7e5 shift d8z9")
