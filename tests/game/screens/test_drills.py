"""The drills, by mouse, by keys and by ear."""

from random import Random

import pytest

from game.interaction.scene import scene_of
from game.match.events import Resign
from game.modes.drill import DrillMode, WaysOn
from game.modes.ladder import LadderGame, LadderWays, ladder_match
from game.training import drills
from game.training.drills import DRILLS, DrillRun
from game.training.ladder import LADDER

each_drill = pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.id)


def begin(launch, drill="knight", **settings):
    player = launch((640, 480), reduced_motion=True, **settings)
    player.open("The ladder")
    player.click(drill)
    player.press("return")
    player.settle()
    return player, player.screen.mode


def wrong_tile(mode):
    board = mode.board
    tiles = filter(mode.selection.stands, board.game.position.geometry.shades)
    return next(
        tile
        for tile in tiles
        if tile not in (board.subject, *board.answers)
        and (board.has_enemy_on(tile) or not mode.drill.marks_pieces)
    )


def running(services, drill=DRILLS[0], *, is_timed=True, best=0):
    run = DrillRun(drill, Random(0), best, is_timed=is_timed)
    return DrillMode(services, run, WaysOn(None, lambda: None))


@each_drill
def test_the_answers_are_what_playing_the_moves_shows(drill):
    rng = Random(drill.id)
    for cleared in range(0, 6, 2):
        board = drill.deal(rng, cleared)
        game, subject = board.game, board.subject
        moves = [move for move in game.legal_moves() if move.origin == subject]
        if drill.id == "shift":
            curved = game.position.in_other_geometry()
            wanted = curved.attackers(subject, "black")
        elif drill.id == "check":
            wanted = [move.target for move in moves if game.play(move).position.in_check()]
        else:
            takes = game.position.captured_tile
            wanted = [move.target for move in moves if takes(move) or drill.id != "queen"]
        assert set(board.answers) == set(wanted)
        assert len(board.answers) in drill.counts
        assert game.position.pieces()[subject].kind == drill.piece


@each_drill
def test_a_miss_costs_time_says_why_and_draws_every_route(services, drill):
    mode = running(services, drill)
    mode.selection.activate(wrong_tile(mode))
    mode.poll(30)  # the clock waits for the player
    scene = mode.decorate(scene_of(mode.selection))
    assert (mode.run.seconds, mode.run.score) == (drills.SECONDS - drills.MISS_SECONDS, 0)
    assert set(scene.rays) == set(mode.board.answers.values())
    assert drill.piece in mode.selection.choice.notice


def test_a_board_is_cleared_by_the_mouse_and_the_best_score_is_kept(launch):
    player, mode = begin(launch)
    player.hover(mode.board.subject)
    player.click(mode.board.subject)
    scene = player.board.scene
    assert (scene.aids.reach, scene.destinations, scene.rays) == ((), {}, ())
    player.click(*mode.board.answers)
    player.wait(0.6)
    score = len(mode.board.answers) + drills.BONUS
    assert player.screen.mode is not mode
    player.screen.mode.poll(drills.SECONDS)
    player.wait(0.7)
    assert "A new best" in player.words()
    assert player.shell.progress.section("drills") == {"knight": score}
    assert player.top.form.find(player.top.form.focus).label == "The ladder"  # Dart is locked


def test_the_arrows_enter_and_escape_are_enough(launch):
    player, mode = begin(launch, "rook")
    player.steer_to(answer := next(iter(mode.board.answers)))
    player.press("return", "return", "escape")
    seconds = mode.run.seconds
    player.wait(0.2)
    assert (mode.found, mode.run.seconds, player.board.scene.pieces) == ([answer], seconds, {})
    player.press("return")
    player.steer_to(wrong_tile(mode))
    player.press("return", "return")  # the second is too hasty to count
    assert "You missed" in player.words()
    player.wait(0.7)
    player.press("return")
    player.settle()
    assert player.screen.mode is not mode
    assert (player.screen.mode.run.score, player.screen.mode.run.missed) == (1, 1)


def test_by_ear_there_is_no_clock_and_tiles_can_be_typed(launch, voice):
    player, mode = begin(launch, speech=True)
    assert not mode.run.is_timed
    assert f"knight on {mode.board.subject}" in " ".join(voice.lines[-3:])
    player.play("moves")
    assert "for you to find" in " ".join(voice.lines[-2:])
    player.play(",".join(mode.board.answers).upper())
    assert mode.found == list(mode.board.answers)
    assert "All found" in " ".join(voice.lines[-3:])


def test_a_missed_board_keeps_its_number(services):
    mode = running(services, is_timed=False)
    mode.selection.activate(wrong_tile(mode))
    assert mode.prompts()[0].gauges[0].reading == "1 of 6"


def test_with_no_clock_a_run_is_six_boards_and_sets_no_best(services):
    mode = running(services, is_timed=False)
    for _ in range(drills.UNTIMED_BOARDS):
        mode = mode.next_mode or mode
        mode.poll(1000)
        mode.selection.enter(" ".join(mode.board.answers))
        mode.poll(1)
    assert (mode.next_mode, mode.run.cleared) == (None, drills.UNTIMED_BOARDS)
    assert services.progress.section(drills.TRIED) == {"rook": 1}
    assert not services.progress.section(drills.BESTS)


@pytest.mark.parametrize(
    ("done", "first"),
    [((), "Drill: the rook"), ((drills.TRIED, "rook"), ""), (("ladder", "hopper"), "")],
)
def test_a_drill_is_offered_once_and_never_bars_the_way(services, done, first):
    if done:
        services.progress.improve(*done, 1)
    mode = LadderGame(services, ladder_match(LADDER[0]), LadderWays(None, None))
    mode.match.act(Resign("black"))
    mode.close()
    labels = [choice.label for choice in mode.result().choices]
    assert labels[: 1 + bool(first)] == [*filter(None, [first]), "Play Hopper"]
