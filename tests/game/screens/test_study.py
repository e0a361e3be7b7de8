"""Variations and annotations, by keys and by mouse."""

import random
import re

import pygame
import pytest

from game.library import saved_games
from game.match.pgn import PgnWriter
from game.ui.commands import Command
from rules import read_pgn
from rules.notes import SIGNS
from tests.trees import outline
from tests.vectors import DATA, ONE_OF_EACH_FAMILY, ROOT

STEPS = ("First move", "Step back", "Step on", "Last move")
EDITS = (Command.PROMOTE_LINE, Command.DELETE, Command.PLAY_ON)


def written(player):
    """The movetext, as it is saved."""
    text = PgnWriter(player.screen.match).snapshot()()
    return " ".join(text.split("\n\n", 1)[1].split())


def saved(player):
    player.shell.writer.flush()
    paths = saved_games.saved_paths(player.shell.games)
    return [saved_games.load(path).records[0] for path in paths]


def drop(player, path):
    player.send(pygame.DROPFILE, file=str(path))
    player.settle()


def click_move(player, san):
    moves = player.top.form.find("move list")
    rect = moves.rect
    points = (
        (x, y)
        for y in range(rect.top + 8, rect.bottom, 8)
        for x in range(rect.left + 8, rect.right, 8)
    )
    player.click(next(at for at in points if (node := moves.node_at(at)) and node.san == san))


def test_a_move_in_review_starts_or_follows_a_variation(player):
    player.start("e4 e5 Nf3").press(",", ",")
    player.click("c7", "c5")
    player.play("shift")
    player.press("home")
    player.play("e4 c5 d4")
    assert written(player) == "1. e4 e5 (1... c5 2. Shift (2. d4)) 2. Nf3 *"
    assert outline(saved(player)[0].tree()) == outline(player.screen.match.history.tree)


def test_keys_enter_and_leave_lines(player):
    drop(player, DATA / "faults" / "study.pgn")
    player.press("home")
    seen = []
    for key in [
        ".",
        "alt+down",
        ".",
        "alt+down",
        "end",
        "alt+up",
        "escape",
        "alt+down",
        "alt+down",
        "end",
        "end",
    ]:
        player.press(key)
        seen.append(player.selection.node.san)
    assert " ".join(seen) == "e4 c5 Nf3 c3 d5 Nf3 e5 c5 c3 d5 Nf3"
    player.tab_to("move list")
    player.press("home", "down", "right", "down")
    assert player.selection.node.san == "c5"


@pytest.mark.parametrize("by_mouse", [False, True])
def test_promote_and_delete_with_undo(player, by_mouse):
    drop(player, DATA / "faults" / "study.pgn")
    whole = written(player)
    click_move(player, "c3")
    for button, key in (("Promote", "u"), ("Promote", "u"), ("Step back", ","), ("Step on", ".")):
        player.click(button) if by_mouse else player.press(key)
    assert player.moves == "e2e4 c7c5 c2c3 d7d5"
    click_move(player, "e5")
    player.click("Delete") if by_mouse else player.press("delete")
    assert "e5" not in (edited := written(player))
    player.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert written(player) == whole
    player.press("ctrl+y", "ctrl+y", "ctrl+y")
    assert written(player) == edited


def test_the_games_own_moves_are_not_deleted(player):
    player.start("e4 e5").press(",", "delete")
    assert (player.moves, "Undo takes back" in player.words()) == ("e2e4 e7e5", True)


def test_comments_signs_and_arrows_on_any_move(player):
    player.start("e4 e5").press(",", "m")
    player.type("Best {by} [%clk 0:00:01] test")
    player.click("!", "!?", "+=", "Save")
    player.press("k")
    player.drag("g1", "f3", button=3)
    player.press("k")
    player.drag("d4", "d4", button=3)
    assert written(player) == (
        "1. e4 $5 $14 {[%cal Rg1f3] [%csl Bd4] Best {by) [ %clk 0:00:01] test} 1... e5 *"
    )
    player.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert written(player) == "1. e4 e5 *"


def test_the_computer_neither_answers_a_variation_nor_spoils_its_undo(player):
    player.start("e4 e5", black="1").press(",")
    player.play("c5 Nf3")
    player.press("home", "end")
    player.play("Nc3")
    player.press("home", ".", "alt+down", "delete")
    player.until(lambda: len(player.game.moves) == 4)
    player.press("ctrl+z")
    assert written(player).startswith("1. e4 e5 (1... c5 2. Nf3) 2. Nc3")
    assert len(player.game.moves) == 4


def test_the_best_line_is_stepped_through_and_then_added(player):
    player.start("e4 e5 Bc4 Nc6 Qh5 Nf6 a3", rules="standard").press(",", "j")
    player.until(lambda: player.selection.node.san == "Qxf7#")
    assert "Qxf7" not in written(player)
    player.press(",", "b")
    player.until(lambda: "(4. Qxf7#)" in written(player))
    player.until(lambda: player.top.form.find("move list").mistakes.get(6) == "blunder")


@pytest.mark.parametrize("size", [(1280, 800), (1000, 700), (640, 480), (600, 900)])
def test_the_list_has_room_and_no_button_takes_a_stepping_buttons_place(launch, size):
    player = launch(size).start("e4 e5 Nf3 Nc6")
    form = player.top.form
    player.press("i")
    places = [form.find(key).rect for key in STEPS]
    player.click("Menu", "Resign", "White resigns")
    player.press("escape", "n", "home")
    player.click(*["Step on"] * 6)
    assert (player.top, len(player.game.moves)) == (player.screen, 4)
    assert [form.find(key).rect for key in STEPS] == places
    moves = form.find("move list").rect
    assert player.screen.areas.game.contains(moves)
    assert moves.height >= 2 * player.shell.style.px(25)


@pytest.mark.parametrize("keys", [("ctrl+z",), (",", "o")])
def test_a_finished_game_outlives_an_undo(player, keys):
    player.start("f3 e5 g4", rules="standard").play("Qh4")
    player.settle()
    player.press("escape", *keys)
    player.play("d5")
    results = {record.tags["Result"]: record for record in saved(player)}
    assert (len(saved(player)), results["0-1"].game.outcome().reason) == (2, "checkmate")
    assert "(2... Qh4#)" in results["*"].movetext


def test_redoing_the_ending_leaves_one_game_with_its_own_reason(player):
    drop(player, DATA / "faults" / "abandoned.pgn")
    player.press("d", "d", "ctrl+z", "ctrl+z")
    assert not any(
        "Termination" in each.tags for each in saved(player) if each.tags["Result"] == "*"
    )
    player.press("ctrl+y")
    (record,) = saved(player)
    assert (record.tags["Termination"], record.tags["Date"]) == ("Abandoned", "????.??.??")


@pytest.mark.parametrize("rules", ONE_OF_EACH_FAMILY)
def test_any_edits_are_saved_whole_and_can_all_be_undone(player, rules):
    rng, selection = random.Random(rules), player.start(rules=rules).selection
    match = selection.match
    for _ in range(6):
        match.act(rng.choice(match.game.legal_moves()))
    whole = written(player)
    for _ in range(25):
        selection.show(rng.choice(list(match.history.tree.root.walk())))
        if selection.branching and rng.random() < 0.6:
            selection.act(rng.choice(selection.position.legal_moves()))
        else:
            player.screen.study.commands[rng.choice(EDITS)]()
        if match.history.latest.ply:
            (record,) = read_pgn(PgnWriter(match).snapshot()())
            assert outline(record.tree()) == outline(match.history.tree)
    while match.editor.can_undo:
        match.editor.undo()
    assert written(player) == whole


def test_a_time_control_that_cannot_run_is_shown_with_its_times(player):
    pygame.scrap.put_text('[TimeControl "40/5400+30:1800+30"] 1. e4 {[%clk 1:29:58]} *')
    player.press("ctrl+v")
    player.settle()
    assert "40/5400+30:1800+30" in player.words()
    assert player.screen.match.times(player.selection.node) == {"white": 5398}


def test_another_encoding_is_chosen_by_how_the_words_look(player):
    drop(player, DATA / "faults" / "cyrillic-1251.pgn")
    assert "read as cp1252" in player.words()
    player.click("Choose another")
    player.press("down", "down", "down", "return")
    player.settle()
    assert player.screen.match.name("white") == "Петров"


def test_saved_games_show_their_length_and_time_and_are_searched(player):
    player.start("e4 e5").play("Nf3")
    player.start(rules="standard").play("d4")
    player.shell.go_to(None)
    player.open("Saved games")
    player.press("/")
    player.type("curv")
    assert "1 of 2 games" in player.words()
    games = player.top.form.find("list")
    assert re.fullmatch(
        r"Curvature · 2 moves · [\d.]{10} \d\d:\d\d", games.entry(games.items[0]).detail
    )
    player.press("return")
    player.settle()
    assert player.moves == "e2e4 e7e5 g1f3"


def test_an_ending_that_is_redone_brings_no_card_under_the_pointer(player):
    drop(player, DATA / "faults" / "abandoned.pgn")
    player.click("Undo", "Menu", "Redo")
    assert (player.top, player.game.outcome().winner) == (player.screen, "white")


def test_the_comment_before_a_variation_can_be_changed(player):
    pygame.scrap.put_text("1. e4 e5 ({Better is} 1... c5) *")
    player.press("ctrl+v")
    player.settle()
    player.press("alt+down", "m", "shift+tab", "ctrl+a")
    player.type("Or")
    player.press("return")
    assert written(player) == "1. e4 e5 ({Or} 1... c5) *"


def test_the_font_has_every_sign():
    pygame.font.init()
    font = pygame.font.Font(next((ROOT / "sprites" / "font").glob("*.ttf")))
    assert None not in font.metrics("".join(SIGNS.values()))


@pytest.mark.parametrize(("cancels", "kept"), [(False, "a ) b"), (True, "")])
def test_a_comment_that_is_being_typed_is_saved_on_quitting(player, home, cancels, kept):
    player.start().play("e4")
    node = player.selection.node
    player.press("m")
    player.type("a } b")
    player.press(*["escape"] * cancels)
    player.send(pygame.QUIT)
    assert player.app.may_end()
    (path,) = (home / "games").glob("*.pgn")
    (record,) = read_pgn(path.read_text("utf-8"))
    assert record.tree().end.comment == node.comment == kept
