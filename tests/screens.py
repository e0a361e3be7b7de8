"""A way from the title screen to every other, for the tests that hold of all of them."""

MIDDLEGAME = "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5 exd5 Nxd5 Nc3 Be6 shift Qz9"


def title(player):
    player.settle()


def new_game(player):
    player.choose("Play")


def settings(player):
    player.choose("Settings")


def help_keys(player):
    player.press("f1", "right")


def help_rules(player):
    player.press("f1")


def lessons(player):
    player.choose("Explore curved routes")


def lesson(player):
    lessons(player)
    player.choose("pawn")


def standard(player):
    player.start("e4", rules="standard")


def curved_move(player):
    player.start(MIDDLEGAME).choose("Pieces")
    player.press("a", "]", "return", "]", "return")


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


TOUR = [
    title,
    new_game,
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
