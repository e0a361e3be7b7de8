"""A way from the title screen to every other, for the tests that hold of all of them."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pygame

from game.computer.jobs import play_trial
from game.expedition.run_files import FOLDER
from game.link.peer import Timings
from game.modes.event_session import Applicant
from game.modes.lan import LanGame
from game.screens.dialogs.unsaved_game import UnsavedFiles
from game.screens.error_dialog import show_error
from game.screens.event.setup import NewEvent
from game.screens.event.visit import leave
from game.screens.new_game.trial import TrialReport
from game.screens.play.screen import play
from game.storage.files import error_log
from rules import Game
from tests import events
from tests.expeditions import save, stored_run
from tests.families import add_players
from tests.lan import Table
from tests.mistakes import HANGS_THE_QUEEN, MISSES_MATE, give_mistakes
from tests.vectors import DATA

MIDDLEGAME = "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5 exd5 Nxd5 Nc3 Be6 shift Qz9"


def title(player):
    player.settle()


def new_game(player):
    player.choose("New game")


def more(player):
    player.choose("More")


def ladder(player):
    player.open("The ladder")


def drill(player):
    player.open("The ladder")
    player.click("knight")


def drill_miss(player):
    drill(player)
    player.press("return")
    player.settle()
    board = player.screen.mode.board
    player.play(min({"b2", "g7", "b7", "g2"} - {board.subject, *board.answers}))
    player.wait(1)


def ladder_game(player):
    player.choose("Play")
    player.settle()  # a game that has been begun is looked for in the background


def ladder_result(player):
    ladder_game(player)
    player.play("shift")
    player.click("Menu")  # not Escape, which would only close the move box in a continued game
    player.choose("Resign")
    player.choose("Resign")
    player.until(lambda: "Your record" in player.words() and "Finding" not in player.words())


def no_rating_yet(player):
    player.open("Your rating")


def rating(player):
    shutil.copy(
        DATA / "results-v1.jsonl",
        player.shell.profile.folder / "results.jsonl",
    )
    player.open("Your rating")


def rating_by_world(player):
    rating(player)
    player.click("By world")


def correcting_a_result(player):
    rating(player)
    player.press("return")


def family(player):
    if len(player.shell.profiles) == 1:  # the monkey comes here more than once
        add_players(player.shell, "Ann", "Ben", "Zoë", "Grandmother Wilhelmina")
    player.settle()


def players(player):
    family(player)
    player.open("Players")


def new_player(player):
    player.open("Players")
    player.choose("Add a player")


def edit_player(player):
    player.open("Players")
    player.choose("Edit")


def two_profiles(player):
    family(player)
    player.open("New game")
    player.choose("Players")
    player.tab_to("black player")
    player.press("left")


def settings(player):
    player.open("Settings")


def own_keys(player):
    settings(player)
    player.choose("Keys")


def studying(player):
    player.start("e4 e5 Nf3").press(",", ",")
    player.play("c5 shift")


def commenting(player):
    player.start("e4").press("m")


def help_keys(player):
    player.press("f1", "right")


def help_rules(player):
    player.press("f1")


def lessons(player):
    player.open("Lessons")


def lesson(player):
    lessons(player)
    player.choose("pawn")


def standard(player):
    player.start("e4", rules="standard")


def curved_move(player):
    player.shell.change(confirmation="all")
    player.start(MIDDLEGAME).press("a", "]", "return", "]", "return")


def preview(player):
    player.start(MIDDLEGAME).press("g")


def move_box(player):
    player.start().play("N")


def game_menu(player):
    player.start().press("escape")


def promotion(player):
    player.start(fen="k7/4P3/8/8/8/8/8/4K3 w - - 0 1").click("e7", "e8")


def finish(player):
    player.start(fen="6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1").play("shift")
    player.settle()


def clocked(player):
    player.start("e4 d5 exd5 Qxd5", clock="90+30").press("c")


def review(player):
    player.start(MIDDLEGAME).press(",", ",")


def mistake(player):
    player.start("Ra7", "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "standard").press("escape")
    player.click("Resign", "Black resigns")
    player.see("WHITE WINS")
    player.choose("Review")
    player.until(lambda: player.screen.mode.reviewer.is_done)
    player.click("White's mistakes")


def share(player):
    game_menu(player)
    player.choose("Copy or export")


def diagram(player):
    share(player)
    player.choose("Diagram")


def saved_games(player):
    player.start().play("e4")
    player.shell.go_to(None)
    player.open("Saved games")
    player.settle()


def games_left_out(player):
    player.shell.games.mkdir(parents=True, exist_ok=True)
    (player.shell.games / "damaged.pgn").write_text("1. e4 Ke3 *")
    player.shell.browsed = player.shell.games.parent
    saved_games(player)
    player.choose("Export all")
    player.settle()
    player.choose("Save here")
    player.settle()


def browser(player):
    player.open("Open a file")
    player.settle()


def chooser(player):
    pygame.scrap.put_text("1. e4 *\n1. d4 *")
    player.press("ctrl+v")
    player.settle()


def start_position(player):
    new_game(player)
    player.choose("Position")


def clocks(player):
    player.click("New game", "Clock", "Your own")


def variants(player):
    player.click("New game", "Standard", "Chess Two", "Variants")  # whatever it remembers


def set_up(player):
    start_position(player)
    player.choose("Set-up board")


def worlds(player):
    player.shell.change(rules="pocket", options={})  # whatever it remembers
    set_up(player)
    player.choose("World")


def keeping_a_board(player):
    set_up(player)
    player.choose("Keep")


def own_boards(player):
    boards = player.shell.home / "boards"
    boards.mkdir(parents=True, exist_ok=True)
    shutil.copy(DATA / "own-board.pgn", boards)
    start_position(player)
    player.choose("Your boards")
    player.settle()


def host_game(player):
    player.open("Host a LAN game")


def waiting_for_a_guest(player):
    host_game(player)
    player.choose("Start")


def join_game(player):
    player.open("Join a LAN game")


class GuestAtTable(LanGame):
    """Leaving the game also stops the host and the proxy."""

    def __init__(self, services, table):
        super().__init__(services, table.guest)
        self.table = table

    def close(self):
        super().close()
        self.table.close()


def lan_game(player):
    table = Table(
        Path(tempfile.mkdtemp(dir=player.shell.home.parent)), clock=(300, 3), timings=Timings()
    )
    table.call()
    table.play("e4 e5 shift")
    table.do("host", "chat", "Mind the rim!")
    table.do("host", "offer", "draw")
    table.settled()
    play(player.shell, GuestAtTable(player.shell, table))
    player.settle()


def resigning(player):
    game_menu(player)
    player.choose("Resign")


def against_the_computer(player):
    player.click("New game", "Players", "Play the computer")


def analysis(player):
    player.start(MIDDLEGAME).press(",", "n")


def puzzles(player):
    player.choose("Puzzles")


def puzzle_list(player):
    puzzles(player)
    player.choose("Browse")


def worksheet(player):
    puzzle_list(player)
    player.choose("Worksheet")


def rated_puzzle(player):
    puzzles(player)
    player.press("return")
    player.play(player.screen.mode.puzzle.solution)


def mistakes_due(player):
    give_mistakes(player.shell, HANGS_THE_QUEEN, MISSES_MATE)
    puzzles(player)


def own_mistake(player):
    mistakes_due(player)
    player.press("return", "h")


def mistake_list(player):
    mistakes_due(player)
    player.choose("Browse")
    player.tab_to("Set")
    player.press("left")


def puzzle(player):
    puzzle_list(player)
    player.press("end", "return", "h")


def rush_start(player):
    puzzles(player)
    player.choose("Puzzle rush")


def rush_result(player):
    rush_start(player)
    player.press("return", "p", "c")
    player.choose("End the rush")
    player.wait(1.1)


def options(player):
    variants(player)
    player.click("Frame Chess", "Options")


def second_slot(player):
    player.start("b2b5", rules="chess-two").press("]", "return", "]")


def chess_two_help(player):
    player.start(rules="frame-chess-without-ld").press("f1")


def introduction(player):
    player.shell.change(rules="toad-fool")
    player.click("New game", "Start")


def chess_two_set_up(player):
    variants(player)
    player.click("Toad-Fool")
    player.choose("Position")
    player.choose("Set-up board")


def four_dimensions(player):
    player.start(rules="chess-4d").press("t", "]", "return", "]")


def shape_set_up(player):
    new_game(player)
    player.click("Standard", "3D chess")
    player.choose("Position")
    player.choose("Set-up board")


def expedition(player):
    save(player.shell, stored_run("fighting"))
    player.shell.progress.improve("expedition", "rank", 1)
    player.open("Expedition")


def expedition_fight(player):
    expedition(player)
    player.choose("Go on")
    player.settle()


def expedition_offers(player):
    run = replace(stored_run("fighting"), fights=stored_run("won").fights[:4])
    save(player.shell, run.following(run.fights[-1].game()))
    player.open("Expedition")
    player.choose("Go on")


def expedition_map(player):
    expedition_offers(player)
    player.press("return")


def expedition_relics(player):
    expedition_map(player)
    player.choose("Relics")


def expedition_end(player):
    player.shell.writer.flush()
    shutil.rmtree(
        player.shell.profile.folder / FOLDER, ignore_errors=True
    )  # an unfinished run comes first
    save(player.shell, stored_run("won"))
    player.open("Expedition")
    player.choose("Last run")


def new_event(player):
    player.shell.open(NewEvent(player.shell))


def event_form(player):
    new_event(player)
    player.choose("Form")
    player.press("right")


def event_room(player):
    new_event(player)
    player.choose("Players")


def saved_events(player):
    events.hot_seat(player, events.gathered(2)).change(events.next_round)
    leave(player.shell)
    player.open("Events")


def event_code(player):
    events.organise(player, events.gathered(3))


def event_entries(player):
    events.hot_seat(player, events.gathered(0))


def event_name(player):
    event_entries(player)
    player.choose(player.shell.profile.id)


def no_events(player):
    player.open("Events")


def event_wall(player):
    events.hot_seat(player, events.disputed())


def event_menu(player):
    events.organise(player, events.next_round(events.gathered(2)))
    player.press("escape")


def event_board(player):
    event_wall(player)
    player.click("board 2")


def event_dispute(player):
    event_wall(player)
    player.click("board 1")


def event_result(player):
    event_dispute(player)
    player.choose("result")


def event_player(player):
    event_wall(player)
    player.choose("standings")


def event_game(player):
    events.hot_seat(player, events.next_round(events.gathered(2)))
    player.choose("onward")
    player.settle()


def event_podium(player):
    events.hot_seat(player, events.played_out(events.gathered(4)))


def event_lobby(player):
    events.organise(player, events.gathered(1))
    session = player.top.session
    session.enter(Applicant("Bob"))
    player.until(lambda: session.room.here and player.top.form.find("onward"))
    player.choose("onward")
    player.see("Your game")
    player.choose("onward")
    player.see("Black against Ann")


def board_menu(player):
    player.start(MIDDLEGAME).press("escape")
    player.choose("Board")


def camera(player):
    board_menu(player)
    player.choose("Move the camera")


def study_menu(player):
    game_menu(player)
    player.choose("Study")


def questions(player):
    game_menu(player)
    player.choose("Questions")


def letters(player):
    new_player(player)
    player.press("return")


def pressing_a_key(player):
    own_keys(player)
    player.choose("Change")


def help_marks(player):
    player.press("f1", "right", "right")


def which_rules(player):
    pygame.scrap.put_text("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1")
    player.press("ctrl+v")
    player.settle()


def encodings(player):
    player.send(pygame.DROPFILE, file=str(DATA / "faults" / "cyrillic-1251.pgn"))
    player.settle()
    player.choose("Choose another")
    player.settle()


def trial_report(player):
    start = Game.start("pocket", "8/1k6/1p6/8/8/4KP2/8/8 w - - 0 1", {"hill": "on"})
    player.shell.open(TrialReport(player.shell, start, [play_trial(start, 0)]))


def unsaved_files(player):
    failures = ["Could not save the settings: No space left on device."]
    player.shell.open(UnsavedFiles(player.shell, failures, lambda: None))


def unexpected_error(player):
    player.start().play("e4")
    show_error(player.shell, ZeroDivisionError())
    error_log().unlink()  # one left behind would mean that the tour itself had failed


TOUR = [
    new_event,
    event_form,
    event_room,
    saved_events,
    event_code,
    event_entries,
    event_name,
    no_events,
    event_wall,
    event_menu,
    event_board,
    event_dispute,
    event_result,
    event_player,
    event_game,
    event_podium,
    event_lobby,
    expedition,
    expedition_fight,
    expedition_offers,
    expedition_map,
    expedition_relics,
    expedition_end,
    own_keys,
    studying,
    commenting,
    board_menu,
    camera,
    study_menu,
    questions,
    letters,
    pressing_a_key,
    help_marks,
    which_rules,
    encodings,
    trial_report,
    unsaved_files,
    unexpected_error,
    four_dimensions,
    shape_set_up,
    options,
    second_slot,
    chess_two_help,
    introduction,
    chess_two_set_up,
    against_the_computer,
    analysis,
    puzzles,
    puzzle_list,
    worksheet,
    rated_puzzle,
    own_mistake,
    mistake_list,
    puzzle,
    rush_start,
    rush_result,
    host_game,
    waiting_for_a_guest,
    join_game,
    lan_game,
    resigning,
    clocked,
    review,
    mistake,
    share,
    diagram,
    saved_games,
    games_left_out,
    browser,
    chooser,
    set_up,
    worlds,
    keeping_a_board,
    own_boards,
    title,
    family,
    players,
    new_player,
    edit_player,
    two_profiles,
    new_game,
    variants,
    clocks,
    start_position,
    more,
    ladder,
    drill,
    drill_miss,
    ladder_game,
    ladder_result,
    no_rating_yet,
    rating,
    rating_by_world,
    correcting_a_result,
    settings,
    help_keys,
    help_rules,
    lessons,
    lesson,
    standard,
    curved_move,
    preview,
    move_box,
    game_menu,
    promotion,
    finish,
]
