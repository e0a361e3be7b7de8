"""Opening, saving and exporting games."""

import pygame

from game.screens.dialogs.unsaved_game import UnsavedFiles, UnsavedGame
from tests.screens.playing import game_menu
from tests.vectors import DATA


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


def which_rules(player):
    pygame.scrap.put_text("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1")
    player.press("ctrl+v")
    player.settle()


def encodings(player):
    player.send(pygame.DROPFILE, file=str(DATA / "faults" / "cyrillic-1251.pgn"))
    player.settle()
    player.choose("Choose another")
    player.settle()


def unsaved_files(player):
    failures = ["Could not save the settings: No space left on device."]
    player.shell.open(UnsavedFiles(player.shell, failures, lambda: None))


def unsaved_game(player):
    shell, autosave = player.shell, player.start("e4").screen.autosave
    shell.go_to(None)
    shell.open(UnsavedGame(shell, autosave, "No space left on device", quitting=False))
