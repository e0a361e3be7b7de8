"""The title, the settings and the help."""

from game.screens.dialogs.progress import ProgressDialog
from game.screens.error_dialog import show_error
from game.storage.files import error_log


def title(player):
    player.settle()


def more(player):
    player.choose("More")


def settings(player):
    player.open("Settings")


def own_keys(player):
    settings(player)
    player.choose("Keys")


def pressing_a_key(player):
    own_keys(player)
    player.choose("Change")


def help_keys(player):
    player.press("f1", "right")


def help_rules(player):
    player.press("f1")


def help_marks(player):
    player.press("f1", "right", "right")


def progress(player):
    player.shell.open(ProgressDialog(player.shell, "Pairing the round", print))
    player.until(lambda: not player.top.hidden)


def unexpected_error(player):
    player.start().play("e4")
    show_error(player.shell, ZeroDivisionError())
    error_log().unlink()  # one left behind would mean that the tour itself had failed
