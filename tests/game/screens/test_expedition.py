"""The Expedition at the window."""

from dataclasses import replace
from datetime import date

import numpy as np
import pygame
import pytest

from game.cli import main
from game.expedition import words
from game.expedition.fights import lay_out
from game.expedition.run import Run
from game.expedition.run_files import RECORDS
from game.expedition.sites import OPPONENTS
from game.modes.expedition import ExpeditionFight
from game.screens.expedition.land import draw_land
from game.screens.expedition.start import set_out
from game.training.ladder import LADDER, STARS
from rules import Game
from rules.hyperbolic import Motion
from tests.expeditions import in_a_fight, save, stored_run

ONE_MOVE_TO_WIN = "8/1k6/8/8/1p6/8/1R3PK1/8 w - - 0 1"
A_FULL_ARMY = "8/1k6/8/8/1p4P1/2PPPPP1/1R4K1/8 w - - 0 1"


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def go_on(player, run=None):
    if run:
        save(player.shell, run)
    player.open("Expedition")
    player.choose("Go on")
    player.settle()


def wait_for_the_fight(player):
    player.until(lambda: isinstance(getattr(player.top, "mode", None), ExpeditionFight))


def test_enter_alone_leads_from_the_start_into_a_fight_and_each_step_is_spoken(launch, voice):
    player = launch((640, 480), reduced_motion=True, speech=True)
    player.open("Expedition")
    player.press("return")
    first, second, _ = player.top.file.run.paths
    assert "3 lives, 0 points. Your king has a rook" in voice.lines[-1]
    assert OPPONENTS[first.opponent].name in voice.lines[-1]
    player.press("down")
    assert all(said in voice.lines[-1] for said in ("Pocket", "They have", "Reward"))
    player.press("return")
    wait_for_the_fight(player)
    assert player.screen.mode.emblem("black") == second.opponent


def test_a_click_on_the_map_glides_there_and_the_choice_is_saved_at_once(launch):
    player = launch((640, 480))
    set_out(player.shell, 7)
    player.settle()
    screen = player.top
    rect, last = screen.view.rect, screen.file.run.paths[-1]
    spots = (
        (x, y)
        for x in range(rect.left, rect.right, 20)
        for y in range(rect.centery, rect.bottom, 20)
    )
    player.click(next(at for at in spots if screen.view.site_at(at) == last), settle=False)
    player.until(lambda: screen.view.is_gliding)
    before = player.pixels()
    player.wait(0.2)
    assert player.top is screen
    assert player.pixels() != before
    player.shell.writer.flush()
    other = launch((640, 480), reduced_motion=True)
    go_on(other)
    assert other.game == screen.file.run.fight.game()


def test_a_fight_goes_on_after_a_kill_with_the_same_reply(launch, player):
    go_on(player, stored_run("fighting"))
    plies = len(player.game.moves)
    player.play(str(player.game.legal_moves()[0]))
    player.shell.writer.flush()
    other = launch((640, 480), reduced_motion=True)  # the first window has not been closed
    go_on(other)
    for each in (other, player):
        each.until(lambda each=each: len(each.game.moves) == plies + 2)
    assert other.game == player.game


def test_there_is_no_undo_hint_analysis_or_saved_game_during_a_fight(player):
    go_on(player, stored_run("fighting"))
    game = player.game
    player.press("ctrl+z")
    assert "no move is taken back" in player.words()
    player.press("h", "n")
    player.click("Menu")
    assert (player.game, player.screen.mode.analysis()) == (game, None)
    assert not any(word in player.words() for word in ("Undo", "Hint", "draw"))
    player.choose("Main menu")
    assert not list(player.shell.games.glob("*"))


@pytest.mark.parametrize("world", ["pocket", "cylinder"])
def test_an_outlast_has_one_count_and_begins_at_move_one(player, world):
    run = Run.start(1)
    site = replace(run.paths[0], world=world, goal="outlast")
    go_on(player, run.entering(site, lay_out(run, site)))
    assert "Moves left 10, Lives 3" in [each.spoken() for each in player.top.form.widgets()]
    assert player.game.position.move_number == 1
    assert "Off the rim: yours" in player.words()
    assert "Pieces that fall come back." in player.words()


def test_the_result_says_why_the_enemy_gave_up(player):
    go_on(player, in_a_fight("8/1k6/5p2/8/1r6/8/1R3PK1/8 w - - 0 3"))
    player.play("Rxb4")
    player.see("They gave up")


def test_a_note_is_saved_at_once_and_reaches_the_saved_game(launch, player):
    go_on(player, in_a_fight(ONE_MOVE_TO_WIN))
    match = player.screen.mode.match
    match.editor.annotate(match.history.cursor, "Take the pawn", (), "")
    player.shell.writer.flush()
    other = launch((640, 480), reduced_motion=True)
    go_on(other)
    other.play("Rxb4")
    other.shell.writer.flush()
    (saved,) = other.shell.games.glob("*.pgn")
    assert "Take the pawn" in saved.read_text()


def test_leaving_does_not_escape_a_lost_fight(player):
    go_on(player, in_a_fight(ONE_MOVE_TO_WIN))
    player.press("escape")
    player.choose("Retreat")
    player.choose("Retreat")
    player.see("2 lives left")
    player.choose("Main menu")
    go_on(player)
    assert (player.top.file.run.lives, player.top.file.run.fight) == (2, None)


def test_a_win_leads_to_the_offers_and_is_kept_as_a_game(player):
    run = in_a_fight("8/1k6/8/8/1p6/2N5/2R2PK1/8 b - - 0 1", army="RNP", reward="B")
    go_on(player, run.following(run.fight.game().play("bxc3")))
    player.play("Rxc3")
    player.see("You lost a knight, and you gain a bishop.")
    player.press("return")
    offer = player.screen.file.run.offers[1]
    player.press("escape", "return", "right", "return")
    assert player.top.file.run.relics == (offer.relic,)
    assert "Fight 2 of 8" in player.words()
    player.shell.writer.flush()
    (saved,) = player.shell.games.glob("*.pgn")
    assert "2. Rxc3" in saved.read_text()


def test_the_last_win_ends_on_a_card_that_shares_reviews_and_opens_a_rank(player):
    won = stored_run("won")
    last = won.fights[-1]
    before = replace(last, moves=last.moves[:-1], result="")
    go_on(player, replace(won, fights=(*won.fights[:-1], before)))
    player.play(last.moves[-1])
    player.see(f"You have won the Expedition! {won.finishing_bonus:,} of the points are for your")
    player.press("return")
    assert f"EXPEDITION WON | {won.score:,} points" in player.words()
    assert player.shell.progress.section(RECORDS) == {"score": won.score, "rank": 1}
    player.choose("Copy to share")
    assert pygame.scrap.get_text() == won.line_to_share()
    player.choose("fight 2")
    assert player.game == won.fights[1].game()
    assert player.screen.mode.review()
    player.choose("The map")
    player.choose("New expedition")
    player.settle()
    player.choose("Set out")
    assert player.top.file.run.rank == 2


def test_stars_unlock_starting_armies(player):
    for stars, army in ((0, "Scouts"), (3, "Riders")):
        player.shell.progress.improve(STARS, LADDER[0].id, stars)
        player.open("Expedition")
        player.click("Riders", "Set out")
        assert player.top.file.run.starting_army == army
        player.press("escape")


def test_the_daily_run_has_one_try(player):
    player.open("Expedition")
    player.choose("Today's run")
    assert player.top.file.run == Run.daily(date.today())
    player.press("escape")
    save(player.shell, replace(stored_run("won"), day=date.today()))
    player.open("Expedition")
    player.choose("Today's run")
    assert "EXPEDITION WON" in player.words()


def test_a_seed_starts_its_run_or_goes_on_with_it(player, capsys):
    save(player.shell, run := stored_run("fighting"))
    set_out(player.shell, run.seed + 1)
    player.settle()
    assert player.top.file.run == Run.start(run.seed + 1)
    set_out(player.shell, run.seed)
    wait_for_the_fight(player)
    assert player.game == run.fight.game()
    with pytest.raises(SystemExit):
        main(["expedition", "--seed", "-1"])
    assert "a number from 0 to 999999999" in capsys.readouterr().err


def test_the_next_fights_can_be_read_before_an_offer_is_taken(player):
    run = in_a_fight(ONE_MOVE_TO_WIN)
    run = run.following(run.fight.game().play("Rxb4"))
    go_on(player, run)
    player.choose("Look at the map")
    ahead = run.taking(run.offers[0]).paths
    assert all(OPPONENTS[site.opponent].name in player.words() for site in ahead)
    player.press("return")
    assert "Take one" in player.words()
    assert player.screen.file.run == run


def test_the_panel_says_that_no_pawn_is_left_to_promote(player):
    run = replace(Run.start(1), army="R")
    start = Game.start("pocket", "8/1k6/1p6/8/8/8/2R3K1/8 w - - 0 1", {"home": "both"})
    go_on(player, run.entering(replace(run.paths[0], goal="home"), start))
    assert "You have no pawn to promote" in player.words()


def test_a_retreat_with_one_life_warns_that_the_run_will_end(player):
    go_on(player, replace(in_a_fight(ONE_MOVE_TO_WIN), lives=1))
    player.press("escape")
    player.choose("Retreat")
    assert "your last life, and ends the run" in player.words()


@pytest.mark.parametrize(
    ("army", "fen", "move", "told"),
    [
        ("RPPPPPP", A_FULL_ARMY, "", "a pawn must leave"),
        ("RPPPPPP", A_FULL_ARMY, "Rxb4", "a pawn must leave"),
        ("RP", "8/1kn5/3P4/8/8/8/3R2K1/8 w - - 0 1", "dxc7=Q", "promoted pawn is a pawn again"),
    ],
)
def test_the_result_tells_of_every_change_to_the_army(army, fen, move, told):
    run = in_a_fight(fen, army=army, reward="N")
    game = run.fight.game().play(move) if move else run.fight.game().resign("white")
    assert told in words.aftermath(run, run.following(game), game)


def test_laying_out_a_fight_reports_progress_so_that_it_can_be_cancelled():
    run, shares = Run.start(1), []
    assert lay_out(run, run.paths[0], shares.append) == lay_out(run, run.paths[0])
    assert 0 < min(shares) <= max(shares) < 1


def test_the_ground_of_the_map_has_no_cracks(player):
    theme, surface = player.shell.style.theme, pygame.Surface((760, 760))
    site, colour = np.zeros(1, complex), np.array([[130, 110, 255]])
    draw_land(surface, theme, 380 + 380j, 378, Motion.advance(0.4), site, colour)
    x, y = np.ogrid[-380:380, -380:380]
    is_bare = (pygame.surfarray.array3d(surface) == theme.void).all(axis=2)
    assert not is_bare[np.hypot(x, y) < 335].any()
