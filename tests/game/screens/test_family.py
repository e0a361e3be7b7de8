"""A family at one computer: whose turn it is, what is whose, and their games with each other."""

import re

import pygame
import pytest

from game.library.player_files import export_player, import_player
from game.match.events import Resign
from game.match.fair_play import AIDS
from game.modes.record import correct_result
from game.screens.play.result_card import ResultCard
from game.screens.shell import Shell
from game.ui.commands import Command
from tests.expeditions import save, stored_run
from tests.families import DATA, add_players, files_in, old_home

FOOLS_MATE = "f3 e5 g4 Qh4"
HELP = (
    *(Command.HINT, Command.ANALYSE, Command.STEP_BEST_LINE, Command.ADD_BEST_LINE),
    *(Command.PLAY_ON, Command.PROMOTE_LINE, Command.COPY, Command.EXPORT, Command.REDO),
)


@pytest.fixture
def player(launch):
    return launch((640, 480), reduced_motion=True, rules="standard")


def cards(player):
    player.settle()
    return {each.key: each.detail for each in player.top.form.controls()}


def turn_to(player, name):
    for _ in player.shell.profiles:
        if player.shell.profile.name != name:
            player.press("right")
    assert f"{name} is playing" in [each.spoken() for each in player.top.form.widgets()]


def leave(player):
    player.shell.go_to(None)
    player.shell.writer.flush()
    player.settle()


def saved_text(player):
    player.shell.writer.flush()
    return "".join(path.read_text("utf-8") for path in player.shell.games.glob("*.pgn"))


def test_someone_alone_is_never_asked_who_they_are(player):
    before = player.pixels()
    player.press("right", "left")
    assert player.pixels() == before
    player.open("New game")
    player.click("Start")
    assert not {"Rated", "Casual", "Player"} & set(player.words().split())


def test_a_family_of_four_with_two_windows_and_a_kill(home, launch):
    old_home(home)
    player = launch((640, 480), reduced_motion=True)
    player.open("Players")
    for name in ("Ann", "Ben", "Dad"):
        player.choose("Add a player")
        player.type(name)
        player.press("return")
        player.settle()
    ann, ben, dad, zoe = player.shell.profiles
    player.choose(ann.id)
    assert len({each.emblem for each in player.shell.profiles}) == 4
    assert (cards(player)["Play"], len(cards(player))) == ("Against Pip, a computer", 6)
    assert "Continue" not in cards(player)
    assert "Fight" not in cards(player)["Expedition"]
    player.shell.writer.flush()
    untouched = files_in(zoe.folder)

    player.open("Play")
    player.screen.mode.opponent.stopped = True
    player.play("shift")
    player.shell.writer.flush()

    other = launch()  # while Ann's game is open
    assert other.shell.profile.name == "Ann"
    turn_to(other, "Ben")
    assert (cards(other)["Play"], "Continue" in cards(other)) == ("Against Pip, a computer", False)
    other.open("Play")
    assert (other.moves, other.screen.match.name("white")) == ("", "Ben")
    other.screen.selection.act(Resign("black"))
    leave(other)
    turn_to(other, "Dad")
    other.shell.change(own_keys={"HINT": ["K"]})
    save(other.shell, stored_run("fighting"))
    other.shell.writer.flush()

    after = launch()  # neither of the others has closed, so this is what a kill would leave
    assert (after.shell.profile.id, after.shell.settings.own_keys) == (dad.id, {"HINT": ["K"]})
    after.until(lambda: "Fight" in cards(after)["Expedition"])
    for name, play, keys in (
        ("Zoë", "Go on against Hopper", {"HINT": ["J"]}),
        ("Ann", "Go on against Pip", {}),
        ("Ben", "Against Hopper, a computer", {}),
    ):
        turn_to(after, name)
        after.until(lambda play=play: cards(after)["Play"] == play)
        assert after.shell.settings.own_keys == keys
        assert "Continue" not in cards(after)  # Play goes back to each one's own game
    assert files_in(zoe.folder) == untouched
    assert [each.name for each in (ann, ben, dad) if (each.folder / "expeditions").exists()] == [
        "Dad"
    ]


def test_going_on_with_anothers_game_hands_the_computer_over(home, launch):
    old_home(home)
    player = launch((640, 480), reduced_motion=True)
    zoe, _ = add_players(player.shell, "Zoë", "Ben")
    (finished,) = (each for each in home.glob("games/*") if "1-0" in each.read_text())
    finished.unlink()
    turn_to(player, "Ben")
    player.open("Saved games")
    player.click("Open")
    assert "This is Zoë's game" in player.words()
    player.click("Go on")
    assert (player.shell.profile, player.screen.match.name("black")) == (zoe, "Hopper (CPU)")


def test_playing_on_in_anothers_finished_game_counts_for_nobody(player):
    ann, ben = add_players(player.shell, "Ann", "Ben")
    player.open("Play")
    player.screen.selection.act(Resign("white"))
    leave(player)
    before = files_in(ann.folder)
    turn_to(player, "Ben")
    player.open("Saved games")
    player.click("Open")
    player.press("ctrl+z")
    player.screen.selection.act(Resign("black"))
    leave(player)
    assert (files_in(ann.folder), set(files_in(ben.folder))) == (before, {"profile.json"})


def test_a_player_is_renamed_exported_deleted_and_imported(player, tmp_path):
    ann, _ = add_players(player.shell, "Ann", "Ben")
    ann.progress.improve("ladder", "pip", 2)
    player.shell.browsed = tmp_path
    player.open("Players")
    player.click("Edit", "gem", "name")
    player.press("ctrl+a")
    player.type("ben")
    player.click("Save")
    assert "There is already a player called ben." in player.words()
    player.type("ita")
    player.click("Save", "Edit", "Export", "Save here", "Delete")
    player.press("return")  # the safe answer has the focus
    assert len(player.shell.profiles) == 2
    player.click("Delete", "Delete")
    assert (player.shell.profile.name, ann.folder.exists()) == ("Ben", False)
    player.click("Import a player")
    player.press("down", "down", "return")
    player.see("benita has been imported.")
    player.press("return")
    back = player.shell.profile
    assert (back.name, back.emblem, back.progress.get("ladder", "pip")) == ("benita", "gem", 2)


def test_a_dropped_player_is_imported(player):
    player.send(pygame.DROPFILE, file=str(DATA / "player-1.cwbplayer"))
    player.see("Zoë has been imported.")


def test_a_window_finishes_its_game_when_its_player_is_deleted_elsewhere(player, home):
    ann, _ = add_players(player.shell, "Ann", "Ben")
    player.open("Play")
    other = Shell(home)
    other.profiles.delete(other.profile)
    player.screen.selection.act(Resign("black"))
    leave(player)
    player.see("Ann has been deleted in another window.")
    assert (player.shell.profile.name, ann.folder.exists()) == ("Ben", False)
    assert '[Result "1-0"]' in saved_text(player)


def test_a_change_of_player_is_spoken(launch, voice):
    player = launch((640, 480), speech=True)
    add_players(player.shell, "Ann", "Ben")
    player.press("right")
    assert "Ben is playing" in voice.lines[-1]


# Two of them play each other


def seat_two(player):
    add_players(player.shell, "Ann", "Ben")
    player.open("New game")
    player.click("Players")
    player.tab_to("black player")
    player.press("left")


def start(player):
    player.click("Done", "Start")
    player.skip_introduction()
    player.settle()


@pytest.fixture
def rated(player):
    seat_two(player)
    start(player)
    return player


def finish(player, moves=FOOLS_MATE):
    player.play(moves)
    player.until(lambda: isinstance(player.top, ResultCard))


def check_has_no_help(player):
    mode, game = player.screen.mode, player.game
    nodes = len(list(mode.match.history.tree.root.walk()))
    pygame.scrap.put_text("untouched")
    for reviewing in (False, True):
        for command in HELP:
            mode.selection.refuse("")
            player.shell.handle(command)
            assert "wait until the end" in player.words(), command
        assert mode.selection.can_act != reviewing
        player.shell.handle(Command.STEP_BACK)
    player.shell.handle(Command.LAST)
    assert not any((mode.adviser.hinting, mode.analysis(), mode.review()))
    assert (player.game, pygame.scrap.get_text()) == (game, "untouched")
    assert len(list(mode.match.history.tree.root.walk())) == nodes
    assert "Hint" not in player.words()
    player.click("Menu")
    assert not {"Hint", "Review", "export"} & set(player.words().split())
    player.press("escape")


def test_a_rated_game_has_no_help_even_after_it_is_left(rated):
    rated.play("e4 e5")
    assert "Rated game" in rated.words()
    check_has_no_help(rated)
    leave(rated)
    turn_to(rated, "Ben")
    rated.open("Saved games")
    rated.click("Export")
    assert "wait until the end" in rated.shell.notice
    leave(rated)
    pygame.scrap.put_text(saved_text(rated))
    rated.open("New game")
    rated.shell.notify("")
    rated.press("ctrl+v")
    assert "wait until the end" in rated.shell.notice
    leave(rated)
    rated.open("Continue")
    check_has_no_help(rated)


def test_each_players_emblem_is_beside_their_name(rated):
    ann, ben = rated.shell.profiles
    assert [rated.screen.mode.emblem(side) for side in ("white", "black")] == ["star", ben.emblem]
    before = rated.pixels()
    rated.shell.profiles.change(ann, "Ann", "gem")
    rated.shell.refresh()
    rated.settle()
    assert rated.pixels() != before


def test_a_take_back_needs_both_and_is_recorded(rated):
    rated.play("f3 e6")
    rated.press("ctrl+z")
    assert "Ann, may Ben take back e6?" in rated.words()
    rated.press("ctrl+z", "return")  # asking twice is no answer, and Enter refuses
    assert (rated.moves, "HelpUsed" in saved_text(rated)) == ("f2f3 e7e6", False)
    rated.press("ctrl+z", "right", "return", "ctrl+y")
    assert rated.moves == "f2f3"
    finish(rated, "e5 g4 Qh4")
    assert "Played with take-backs" in rated.words()
    assert '[RatedGame "1"]' in saved_text(rated)
    leave(rated)
    rated.open("Saved games")
    assert "rated · with take-backs" in rated.top.form.find("list").spoken()


def test_going_back_from_the_end_of_a_rated_game_is_a_casual_copy(rated):
    finish(rated)
    rated.press("escape", "ctrl+z")
    assert "Casual game" in rated.words()
    text = saved_text(rated)
    assert [text.count(each) for each in ("[Result", "[RatedGame", "[HelpUsed")] == [2, 1, 1]
    rated.press("ctrl+y")
    text = saved_text(rated)
    assert [text.count(each) for each in ("[Result", "[RatedGame", "[HelpUsed")] == [1, 1, 0]


def test_a_result_reaches_both_players_and_stands_after_an_undo(rated):
    watcher = rated.shell.profiles.add("Cat", "sun")
    finish(rated)
    rated.press("escape", "ctrl+z")
    rated.selection.act(Resign("black"))
    leave(rated)
    ann, ben, _ = (each.results.standing() for each in Shell(rated.shell.home).profiles)
    assert (ann.record, ben.record) == ({"lost": 1}, {"won": 1})
    assert ann.rating.value < ben.rating.value
    assert set(files_in(watcher.folder)) == {"profile.json"}


def test_a_correction_reaches_a_player_who_was_deleted_and_imported(rated, tmp_path):
    finish(rated)
    leave(rated)
    profiles, games = rated.shell.profiles, rated.shell.games
    ann, ben = profiles
    ben.progress.improve("ladder", "pip", 1)
    rated.shell.writer.flush()
    backup = export_player(ben, profiles, games, tmp_path)
    ben.progress.improve("ladder", "pip", 2)
    rated.shell.writer.flush()
    copy = import_player(backup, profiles, games).profile  # beside Ben, it speaks only for itself
    correct_result(profiles, copy, copy.results.standing().results[0], "drawn")
    assert (copy.name, ann.results.standing().record) == ("Ben 2", {"lost": 1})
    profiles.delete(copy)
    profiles.delete(ben)
    ben = import_player(backup, profiles, games).profile
    for one, other in ((ben, ann), (ann, ben)):
        correct_result(profiles, one, one.results.standing().results[0], "lost")
        assert other.results.standing().record == {"won": 1}


def test_both_can_agree_to_make_it_casual(rated):
    rated.play("e4")
    rated.click("Menu", "Make it casual", "Both agree")
    assert "Casual game" in rated.words()
    assert "RatedGame" not in saved_text(rated)


def test_a_casual_game_has_help_and_records_it(player):
    seat_two(player)
    player.choose("Game")
    start(player)
    player.play("e4 e5")
    player.press("h")
    player.press("ctrl+z")
    player.shell.handle(Command.ANALYSE)
    player.app.frame(0)
    assert '[HelpUsed "hints, analysis, take-backs"]' in saved_text(player)


def test_one_tag_turns_the_aids_off(player):
    player.start("e4 d5", rules="standard")
    player.screen.match.tags[AIDS] = "off"
    player.press("a")
    assert player.selection.policy.unaided
    assert not player.board.scene.aids.threats
    check_has_no_help(player)


def test_the_score_lasts_through_rematches_and_leaving(rated):
    finish(rated)
    assert rated.top.result.score == "Ann 0 \u2013 1 Ben"
    rated.click("Rematch")
    rated.play("e4")
    leave(rated)
    rated.open("Continue")
    assert "Rated · Ben 1 \u2013 0 Ann" in rated.words()
    rated.click("Menu", "Offer a draw", "White offers", "Accept")
    rated.until(lambda: isinstance(rated.top, ResultCard))
    assert rated.top.result.score == "Ben 1½ \u2013 ½ Ann"


def test_time_odds_are_saved_and_stay_with_the_player(player, clock_time):
    seat_two(player)
    player.click("Done", "Clock", "5+3", "Clock", "Time odds")
    start(player)
    assert "Casual game" in player.words()
    clock_time.now += 10
    player.play("f3")
    leave(player)
    text = saved_text(player)
    assert '[WhiteTimeControl "150+3"]\n[BlackTimeControl "300+3"]' in text
    assert "[TimeControl" not in text
    player.open("Continue")
    assert player.screen.match.clock.times() == {"white": 143, "black": 300}
    finish(player, "e5 g4 Qh4")
    player.click("Rematch")
    assert player.screen.match.name("black") == "Ann"
    assert player.screen.match.clock.times() == {"white": 300, "black": 150}


# What one of them does with another's games


@pytest.fixture
def bens_turn(home, launch):
    """Zoë played alone in version 0.2.0. She beat Pip, and has begun against Hopper."""
    old_home(home)
    player = launch((640, 480), reduced_motion=True)
    add_players(player.shell, "Zoë", "Ben")
    turn_to(player, "Ben")
    return player


def find_saved(player, words):
    player.open("Saved games")
    player.click("search")
    player.type(words)
    return player.top.form.find("list").spoken()


def test_games_played_alone_show_whose_they_are(bens_turn):
    assert "Zoë \u2013 Hopper" in find_saved(bens_turn, "zoë hopper")
    bens_turn.click("Delete")
    assert "Zoë has not finished it." in bens_turn.words()


def test_playing_on_in_a_game_from_before_profiles_counts_for_nobody(bens_turn):
    player, ben = bens_turn, bens_turn.shell.profile
    find_saved(player, "pip")
    player.click("Open")
    assert player.screen.match.name("white") == "Zoë"
    player.press("ctrl+z")
    leave(player)
    player.until(lambda: "Continue" in cards(player))
    assert cards(player)["Play"] == "Against Pip, a computer"
    player.open("Continue")
    player.selection.act(Resign("black"))
    player.see("earns no stars")
    assert not player.top.result.stars
    leave(player)
    assert set(files_in(ben.folder)) == {"profile.json"}


def test_anothers_finished_game_opens_no_rung(bens_turn):
    player = bens_turn
    turn_to(player, "Zoë")
    player.open("Play")
    player.selection.act(Resign("white"))
    leave(player)
    turn_to(player, "Ben")
    find_saved(player, "hopper")
    player.click("Open", "Rematch")
    assert player.shell.notice == "You have not reached Hopper on the ladder yet."
    assert player.game.outcome()


def test_anothers_unfinished_game_stays_theirs_in_an_exported_file(player, tmp_path):
    add_players(player.shell, "Ann", "Ben")
    player.open("Play")
    player.screen.mode.opponent.stopped = True
    player.play("shift")
    leave(player)
    (path := tmp_path / "exported.pgn").write_text(saved_text(player), "utf-8")
    turn_to(player, "Ben")
    player.send(pygame.DROPFILE, file=str(path))
    player.see("This is Ann's game")


def test_a_finished_game_is_spoken_from_the_side_that_was_played(home, launch, voice):
    old_home(home)
    player = launch((640, 480), reduced_motion=True, speech=True)
    find_saved(player, "pip")
    player.click("Open")
    player.press("f3")
    assert "You play White, against Pip" in voice.lines[-1]
    assert re.search("You (have taken|lead by)", voice.lines[-1])


def test_save_here_goes_to_the_folder_that_was_typed(bens_turn, tmp_path):
    player, (shown, typed) = bens_turn, (tmp_path / each for each in ("shown", "typed"))
    shown.mkdir()
    player.shell.browsed = shown
    player.open("Saved games")
    player.click("Export all", "path")
    player.press("ctrl+a")
    player.type(str(typed))
    player.click("Save here")
    player.see("Cannot open")
    typed.mkdir()
    player.click("Save here")
    player.see("Saved 2 games")
    assert (list(files_in(shown)), list(files_in(typed))) == ([], ["Saved-games.pgn"])
