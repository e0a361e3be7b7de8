"""New game, its pickers and the set-up board."""

import shutil

from game.computer.jobs import play_trial
from game.screens.new_game.trial import TrialReport
from rules import Game
from tests.vectors import DATA


def new_game(player):
    player.choose("New game")


def against_the_computer(player):
    player.click("New game", "Players", "Play the computer")


def clocks(player):
    player.click("New game", "Clock", "Your own")


def variants(player):
    player.click("New game", "Standard", "Chess Two", "Variants")  # whatever it remembers


def options(player):
    variants(player)
    player.click("Frame Chess", "Options")


def introduction(player):
    player.shell.change(rules="toad-fool")
    player.click("New game", "Start")


def start_position(player):
    new_game(player)
    player.choose("Position")


def set_up(player):
    start_position(player)
    player.choose("Set-up board")


def chess_two_set_up(player):
    variants(player)
    player.click("Toad-Fool")
    player.choose("Position")
    player.choose("Set-up board")


def shape_set_up(player):
    new_game(player)
    player.click("Standard", "3D chess")
    player.choose("Position")
    player.choose("Set-up board")


def worlds(player):
    player.shell.change(rules="pocket", options={})  # whatever it remembers
    set_up(player)
    player.choose("World")


def trial_report(player):
    start = Game.start("pocket", "8/1k6/1p6/8/8/4KP2/8/8 w - - 0 1", {"hill": "on"})
    player.shell.open(TrialReport(player.shell, start, [play_trial(start, 0)]))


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
