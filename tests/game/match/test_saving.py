import errno
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import pygame
import pytest

from game.library import saved_games
from game.match.events import Redo, Resign, Undo
from game.match.local_match import LocalMatch
from game.match.pgn import PgnWriter, match_from_record
from rules import Game, Outcome, RulesError, write_tree
from rules.catalogue import RULE_SETS
from rules.notes import Arrow
from tests.vectors import DATA, ROOT, played

# Plays for ever, and reports each move once it is saved.
PLAYER = """
import random, sys
from pathlib import Path
from game.library.saved_games import Autosave
from game.storage.files import BackgroundWriter
from game.match.local_match import LocalMatch
from rules import Game
match, writer, rng = LocalMatch(Game.start()), BackgroundWriter(), random.Random(int(sys.argv[2]))
match.listeners.append(Autosave(Path(sys.argv[1]), writer, match).note)
while True:
    quiet = [move for move in match.game.legal_moves() if not match.game.play(move).outcome()]
    match.act(move := rng.choice(quiet))
    writer.flush()
    print(move, flush=True)
"""


def saved(player):
    player.shell.writer.flush()
    return [
        saved_games.load(path).records[0] for path in saved_games.saved_paths(player.shell.games)
    ]


def moves_of(record):
    return " ".join(map(str, record.game.moves))


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_at_any_moment_loses_at_most_the_move_in_flight(tmp_path, seed):
    command = [sys.executable, "-c", PLAYER, tmp_path, str(seed)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        reported = [process.stdout.readline().strip()]
        time.sleep(random.Random(seed).uniform(0, 0.15))
        process.kill()
        reported += process.stdout.read().split("\n")[:-1]
    (path,) = saved_games.saved_paths(tmp_path)
    (record,) = saved_games.load(path).records
    assert record.problem is None
    assert moves_of(record).split()[: len(reported)] == reported
    assert len(record.game.moves) <= len(reported) + 1


def test_every_action_is_saved_and_continued(launch):
    first = launch().start()
    assert saved(first) == []
    first.play("e4 e5 shift")
    first.press("ctrl+z")
    assert [moves_of(each) for each in saved(first)] == ["e2e4 e7e5"]
    second = launch()
    second.open("Continue")
    second.play("Nf3")
    assert [moves_of(each) for each in saved(second)] == ["e2e4 e7e5 g1f3"]


def test_two_windows_on_one_game_keep_both_lines(launch):
    one = launch().start()
    one.play("e4")
    saved(one)
    other = launch()
    other.open("Continue")
    for player, move in ((one, "e5"), (other, "c5"), (one, "Nf3"), (other, "c3")):
        player.play(move)
        saved(player)
    assert sorted(map(moves_of, saved(one))) == ["e2e4 c7c5 c2c3", "e2e4 e7e5 g1f3"]


def test_a_full_disk_warns_keeps_the_last_save_and_play_goes_on(player, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    player.start().play("e4")
    saved(player)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        player.play("e5")
        assert moves_of(saved(player)[0]) == "e2e4"
    player.wait(0.05)
    assert "Could not save the game: No space left" in player.shell.notice
    player.play("Nf3")
    assert moves_of(saved(player)[0]) == "e2e4 e7e5 g1f3"
    assert len(list(player.shell.games.iterdir())) == 1


def test_damaged_files_hide_no_others(player):
    shutil.copytree(DATA / "games", player.shell.games)
    damage = {"empty": b"", "binary": bytes(range(256)), "cut": b'[Event "', "fen": b'[FEN "x"] *'}
    for name, data in damage.items():
        (player.shell.games / f"{name}.pgn").write_bytes(data)
    player.open("Saved games")
    assert player.top.form.find("list").count() == len(RULE_SETS) + len(damage)
    for _ in range(len(RULE_SETS) + len(damage)):
        player.press("down")
    player.press("escape", "escape")  # out of the list, and out of More
    player.open("Continue")
    assert player.moves == "e2e4 e7e5 shift d8z9 e4e5"


def test_export_and_delete_from_the_list(player, tmp_path):
    player.click("New game", "Players", "White")
    player.type('../a/"b"')
    player.press("return")
    player.choose("Start")
    player.play("e4")
    player.shell.go_to(None)
    player.shell.browsed = tmp_path
    player.open("Saved games")
    for _ in range(2):
        player.click("Export", "Export PGN", "Save here")
    exported = sorted(tmp_path.glob("*.pgn"))
    assert [path.name for path in exported] == ["a-b-vs-Black-2.pgn", "a-b-vs-Black.pgn"]
    assert saved_games.load(exported[0]).records[0].tags["White"] == '../a/"b"'
    player.click("Delete", "Cancel")
    assert len(saved(player)) == 1
    player.click("Delete", "Delete")
    assert saved(player) == []


def test_copying(player):
    player.start("e4 e5").press(",", "ctrl+c")
    assert pygame.scrap.get_text() == played("e4").fen() + " variant curvature;"
    player.click("Menu", "Copy or export", "Copy PGN")
    assert "1. e4 e5 *" in pygame.scrap.get_text()


@pytest.mark.parametrize(
    ("rules", "fen", "moves", "outcome", "times"),
    [
        ("curvature", None, "e4 e5 shift Qz9 e4xe5", None, {"white": 296.25, "black": 287.5}),
        (
            "curvature-classic",
            "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 20",
            "Kd7 shift",
            Outcome("white", "resignation"),
            None,
        ),
        ("standard", None, "e4 e5 Nf3", Outcome(None, "agreement"), None),
    ],
)
def test_format_1_opens_whole(rules, fen, moves, outcome, times):
    path = DATA / "games" / f"{rules}-1.pgn"
    match = match_from_record(saved_games.load(path).records[0])
    assert (match.game.rules, match.game.positions) == (rules, played(moves, rules, fen).positions)
    assert (match.game.outcome(), match.times(match.history.latest)) == (outcome, times or {})
    assert (match.name("white"), match.history.line[1].arrows) == (
        'Player "One" [1/2]',
        (("g1", "f3", "green"),),
    )
    assert sorted(PgnWriter(match).snapshot()().split()) == sorted(path.read_text().split())


@pytest.mark.parametrize(
    "rules",
    [
        "chess-two",
        "toad-fool",
        "toad-fool-classic",
        "frame-chess",
        "frame-chess-without-ld",
        "chess-3d",
        "chess-4d",
    ],
)
def test_format_1_with_options_and_a_computer_still_opens(rules):
    options = {"pawns": "fan2", "checkmate": "false"} if RULE_SETS[rules].options else {}
    path = DATA / "games" / f"{rules}-1.pgn"
    match = match_from_record(record := saved_games.load(path).records[0])
    assert (match.game.rules, match.game.options) == (rules, options)
    assert (match.game.fen(), len(match.game.moves)) == (record.tags["CurrentPosition"], 40)
    assert (match.game.outcome(), match.local_sides) == (
        Outcome("black", "resignation"),
        ("white",),
    )
    assert sorted(PgnWriter(match).snapshot()().split()) == sorted(path.read_text().split())


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("collapse", "king-fell"),
        ("three-check", "third-check"),
        ("pocket", "checkmate"),
        ("sphere", "bare-king"),
        ("cylinder", "checkmate"),
        ("torus", "bare-king"),
        ("mobius", "checkmate"),
        ("klein", "bare-king"),
    ],
)
def test_format_1_of_a_finished_game_replays_to_its_ending(rules, reason):
    path = DATA / "games" / f"{rules}-1.pgn"
    match = match_from_record(record := saved_games.load(path).records[0])
    assert (match.game.rules, match.game.fen()) == (rules, record.tags["CurrentPosition"])
    assert match.game.outcome().reason == reason
    assert sorted(PgnWriter(match).snapshot()().split()) == sorted(path.read_text().split())


def test_a_snapshot_is_the_game_as_it_was_whatever_happens_later():
    rng, match, taken = random.Random(1), LocalMatch(Game.start("chess-two")), []
    for _ in range(300):
        if rng.random() < 0.15:
            match.browse(node := rng.choice(list(match.history.tree.root.walk())))
            if rng.random() < 0.7:
                match.editor.toggle_arrow(Arrow("a1", "b2"))
            else:
                match.editor.add_line(node.position.legal_moves()[:1])
        moves = rng.choices(match.game.legal_moves() or [Undo()], k=4)
        with suppress(RulesError):
            match.act(rng.choice([*moves, Undo(), Redo()]))
        taken.append((PgnWriter(match).snapshot(), write_tree(match.history.tree)))
    assert len(match.history.line) > 50
    assert [text() for text, _ in taken] == [then for _, then in taken]


def test_a_line_that_goes_on_past_the_last_move_is_saved(player):
    player.start().play("e4 e5 Nf3 Nc6 Bb5 a6")
    player.press(",", ",", ",", ",", "o")
    assert "1. e4 e5 (1... e5 2. Nf3 Nc6 3. Bb5 a6) *" in write_tree(saved(player)[0].tree())


def test_analysis_after_a_resignation_is_saved(player):
    player.start().play("e4 e5")
    player.screen.match.act(Resign("white"))
    player.settle()
    player.press("escape")
    player.play("Nf3 Nc6")
    assert "1. e4 e5 (1... e5 2. Nf3 Nc6) 0-1" in write_tree(saved(player)[0].tree())


def test_an_undo_past_a_commented_move_keeps_it(player):
    player.start().play("e4 e5 Nf3")
    match = player.screen.match
    match.editor.annotate(match.history.latest, "Best", (), "")
    match.act(Undo())
    match.act(Undo())
    assert "1. e4 (1. e4 e5 2. Nf3 {Best}) *" in write_tree(saved(player)[0].tree())


@pytest.mark.parametrize("keys", ["ctrl+z", ", o"])
def test_a_pasted_game_is_kept_when_its_ending_is_taken_back(player, keys):
    pygame.scrap.put_text("1. e4 e5 2. Nf3 1-0")
    player.press("ctrl+v")
    player.settle()
    assert saved(player) == []
    player.press(*keys.split())
    assert "The finished game is kept" in player.shell.notice
    (finished,) = (each for each in saved(player) if each.game.outcome())
    assert (moves_of(finished), finished.tags["Result"]) == ("e2e4 e7e5 g1f3", "1-0")
    assert len(saved(player)) == 2


def test_a_variation_that_is_played_and_taken_back_is_still_a_variation(player):
    match = player.start().screen.match
    player.play("e4")
    match.editor.add_line([move := match.game.parse_move("e5")])
    match.act(move)
    match.act(Undo())
    assert "1. e4 (1. e4 e5) *" in write_tree(saved(player)[0].tree())


def test_a_game_with_no_move_is_not_saved_as_its_variation(player):
    player.start().play("e4 e5")
    player.press("home", "o")
    (record,) = saved(player)
    assert (moves_of(record), record.tree().root.last().san) == ("", "e5")
