"""The players of this computer, and their ratings."""

import shutil

from tests.families import add_players
from tests.vectors import DATA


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


def letters(player):
    new_player(player)
    player.press("return")


def edit_player(player):
    player.open("Players")
    player.choose("Edit")


def two_profiles(player):
    family(player)
    player.open("New game")
    player.choose("Players")
    player.tab_to("black player")
    player.press("left")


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
