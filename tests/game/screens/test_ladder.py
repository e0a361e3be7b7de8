"""The ladder, from the title's first button to the stars."""

import shutil
from random import Random

import pytest

import sprites
from game.computer.built_in_players import player_for
from game.computer.engine import STYLES, Engine
from game.screens.play.result_card import ResultCard
from game.training.ladder import LADDER
from tests.vectors import DATA, played


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True)


def follow_the_coach(player):
    """By the keys that the screen names, for one move."""
    if "Click Shift, or press Esc and Enter" in player.words():
        player.press("escape", "return", "return")
    else:
        for _ in ("piece", "destination"):
            player.steer_to(player.board.scene.goals[0])
            player.press("return")


def play_a_round(player):
    """The test moves for Pip too, so that the game is always the same."""
    match = player.screen.match
    player.screen.mode.opponent.stopped = True
    follow_the_coach(player)
    if not match.game.outcome():
        match.act(player_for(LADDER[0].seat, match.game, Random(0)).choose(match.game, 3).move)
    player.settle()


def beat_pip(player):
    while not player.game.outcome():
        play_a_round(player)
    player.until(lambda: isinstance(player.top, ResultCard))


def test_a_first_win_takes_one_press_and_the_coach_and_unlocks_the_next(player, launch):
    assert [each.key for each in player.top.form.controls()] == [
        "Play",
        "Expedition",
        "The ladder",
        "Puzzles",
        "New game",
        "More",
    ]
    player.press("return")
    assert player.screen.match.name("black") == "Pip (CPU)"
    beat_pip(player)
    assert [star.earned for star in player.top.result.stars] == [True, True, True]
    assert "Your record: 1 won, 0 lost, 0 drawn" in player.words()
    player.press("return")
    player.see("Drill: the rook")
    player.choose("Skip")
    player.settle()
    player.until(lambda: player.screen.match.name("black") == "Hopper (CPU)")
    player.shell.writer.flush()
    again = launch()
    assert again.shell.progress.section("ladder") == {"pip": 3}
    assert "Hopper" in again.top.form.find("Play").detail


def test_an_undo_costs_a_star_even_after_the_game_is_continued(player):
    player.open("Play")
    play_a_round(player)
    player.press("ctrl+z")
    play_a_round(player)
    first = player.moves
    player.shell.go_to(None)
    player.until(lambda: player.top.form.find("Play").detail == "Go on against Pip")
    assert "Continue" not in player.words()
    assert "The ladder" in player.words()
    player.click("Play")  # which goes back to the same game
    assert player.moves == first
    beat_pip(player)
    assert [star.earned for star in player.top.result.stars] == [True, True, False]
    assert player.shell.progress.section("ladder") == {"pip": 2}


def test_a_loss_wins_nothing_and_the_next_opponent_stays_locked(player):
    player.press("return", "escape")
    player.choose("Resign")
    player.choose("Resign")
    player.see("Your record: 0 won, 1 lost")
    assert (player.top.result.kind, player.top.form.focus) == ("lost", "Rematch")
    assert player.words().endswith("| Rematch | Close | Main menu")
    player.press("escape", "escape")
    player.choose("The ladder")
    player.press("right", "right", "return")
    assert "Beat Pip to unlock this game." in player.words()


def test_every_opponent_has_a_game_an_emblem_and_a_known_style():
    for rival in LADDER:
        assert (rival.game().turn, rival.game().outcome()) == ("white", None)
        assert sprites.emblem(rival.id, 32).get_at((16, 16)).a == 255
        assert rival.style in STYLES


@pytest.mark.parametrize("style", STYLES)
def test_a_style_shows_in_the_moves_chosen(style):
    game = played("e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5 Nc3 Be6")
    games = [
        game,
        played("a3 a6"),
        played("e4 f6 Nc3 d6"),
        *(curved(game, seed) for seed in range(4)),
    ]
    liked = {"": 0, style: 0}
    for name in liked:
        for seed, game in enumerate(games * 2):
            move = Engine(game, 1, Random(seed), name).think(game, 7).moves[0]
            liked[name] += STYLES[style].likes(game.position, move)
    assert liked[style] > liked[""]


def curved(game, seed):
    """After a shift, and the two quiet moves that unlock the next."""
    game, rng = game.play("shift"), Random(seed)
    for _ in range(2):
        game = game.play(rng.choice([m for m in game.legal_moves() if m.target.startswith("z")]))
    return game


def begin_against_pip(player):
    player.open("Play")
    player.play("shift")
    player.until(lambda: len(player.game.moves) == 2)
    return player.moves


@pytest.mark.parametrize(
    "way", [["Play"], ["More", "The ladder", "Play"], ["More", "The ladder", "pip"]]
)
def test_play_goes_back_to_a_begun_game_whatever_was_played_since(player, way):
    moves = begin_against_pip(player)
    player.start().play("e4")
    player.shell.go_to(None)
    player.see("Continue")
    player.click(*way)
    assert (player.moves, player.screen.mode.rival.id) == (moves, "pip")


def test_play_does_not_go_back_to_a_game_that_was_started_again(player):
    moves = begin_against_pip(player)
    player.press("escape")
    player.choose("Start again")
    player.settle()
    player.shell.go_to(None)
    player.open("Play")
    assert player.moves == ""
    player.shell.go_to(None)
    player.open("Continue")
    assert player.moves == moves


def test_a_game_begun_in_the_released_version_is_finished_on_its_old_rung(home, launch):
    shutil.copytree(DATA / "begun-ladder-0.2.0", home)
    player = launch((640, 480), reduced_motion=True)
    player.until(lambda: player.top.form.find("Play").detail.startswith("Go on"))
    player.open("Play")
    assert (player.game.rules, player.moves) == ("three-check", "c4f7 e8f7 d3f3 shift")
    assert "par 5" in player.words()
    player.play(str(next(m for m in player.game.legal_moves() if player.game.play(m).outcome())))
    player.until(lambda: isinstance(player.top, ResultCard))
    assert player.shell.progress.section("ladder") == {"pip": 3, "hopper": 3}
    player.screen.mode.rematch()
    assert player.screen.mode.next_mode.match.game == LADDER[1].game()
