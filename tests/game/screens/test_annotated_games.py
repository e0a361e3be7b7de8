"""A file's null moves and unclaimed draws, in the window."""

import pygame
import pytest

from game.computer import jobs
from rules import read_pgn
from tests.vectors import DATA

FAULTS = DATA / "faults"


def paste(player, text):
    pygame.scrap.put_text(text)
    player.press("ctrl+v")
    player.settle()


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("standard", "1. e4 Z0 (1... e5 2. --) 2. d4 --"),
        ("curvature", "1. Shift -- (1... e6 2. --) 2. -- --"),
        ("collapse", "1. e4 -- (1... e5 2. --) 2. d4 --"),
        ("three-check", "1. e4 -- (1... e5 2. --) 2. d4 --"),
        ("chess-3d", "1. e2:1e4:1 -- (1... e7:3e5:3 2. --) 2. d2:1d4:1 --"),
    ],
)
def test_null_moves_are_shown_spoken_and_saved(launch, voice, home, rules, moves):
    player = launch(speech=True)
    paste(player, f'[Variant "{rules}"]\n\n{moves} *')
    assert not player.screen.match.problem
    for key in ",,,,....":
        player.press(key)
        player.settle()
    player.until(lambda: "Black passes" in " ".join(voice.lines))
    player.play("--")
    assert len(player.game.moves) == 4
    player.press("escape", "escape")
    player.screen.match.act(min(player.game.legal_moves(), key=str))
    player.shell.writer.flush()
    (saved,) = read_pgn(next((home / "games").glob("*.pgn")).read_text("utf-8"))
    assert (saved.game, saved.problem, saved.notices) == (player.game, None, ())
    assert saved.tree().line[1].children[1].children[0].san == "--"


def test_the_computer_plays_on_after_a_null_move():
    (record,) = read_pgn("1. e4 e5 2. Bc4 -- 3. Qh5 -- *")
    assert str(jobs.choose(record.game, "8", 0.3).move) == "h5f7"


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ((FAULTS / "review-past-fifty.pgn").read_text(), "end , , , ,"),
        ("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *", "end ,"),
        ("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 e5 (4... Ng8 5. e4) 1-0", "end alt+down"),
    ],
    ids=["fifty moves", "repetition", "repetition in a variation"],
)
def test_there_is_a_hint_where_a_draw_was_not_claimed(launch, text, keys):
    player = launch((640, 480), reduced_motion=True)
    paste(player, text)
    player.press(*keys.split())
    assert player.screen.match.history.shown.outcome().winner is None
    player.press("h", "h")
    assert "over" not in player.selection.choice.notice
    move = player.until(lambda: (hint := player.selection.choice.hint) and hint.move)
    assert move in player.selection.node.position.legal_moves()


def test_a_mistake_after_an_unclaimed_draw_can_be_tried_again(player):
    paste(player, (FAULTS / "review-past-fifty.pgn").read_text())
    mode = player.screen.mode
    mode.reviewer.open()
    player.until(lambda: mode.reviewer.is_done)
    assert mode.reviewer.marks() == {7: "blunder"}
    mode.reviewer.next()
    player.screen.refresh()
    player.click("Try again from here")
    player.see("Find a better move than Ke4")
    player.play("Kd2")
    assert (player.game.outcome(), player.moves[:4]) == (None, "e3d2")
