"""The play screen, and the menus over it."""

MIDDLEGAME = "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5 exd5 Nxd5 Nc3 Be6 shift Qz9"


def standard(player):
    player.start("e4", rules="standard")


def curved_move(player):
    player.shell.change(confirmation="all")
    player.start(MIDDLEGAME).press("a", "]", "return", "]", "return")


def preview(player):
    player.start(MIDDLEGAME).press("g")


def move_box(player):
    player.start().play("N")


def promotion(player):
    player.start(fen="k7/4P3/8/8/8/8/8/4K3 w - - 0 1").click("e7", "e8")


def finish(player):
    player.start(fen="6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1").play("shift")
    player.settle()


def clocked(player):
    player.start("e4 d5 exd5 Qxd5", clock="90+30").press("c")


def second_slot(player):
    player.start("b2b5", rules="chess-two").press("]", "return", "]")


def chess_two_help(player):
    player.start(rules="frame-chess-without-ld").press("f1")


def four_dimensions(player):
    player.start(rules="chess-4d").press("t", "]", "return", "]")


def game_menu(player):
    player.start().press("escape")


def resigning(player):
    game_menu(player)
    player.choose("Resign")


def board_menu(player):
    player.start(MIDDLEGAME).press("escape")
    player.choose("Board")


def camera(player):
    board_menu(player)
    player.choose("Move the camera")


def study_menu(player):
    game_menu(player)
    player.choose("Study")


def read_aloud(player):
    player.shell.change(speech=True)
    game_menu(player)
    player.choose("Read aloud")


def studying(player):
    player.start("e4 e5 Nf3").press(",", ",")
    player.play("c5 shift")


def commenting(player):
    player.start("e4").press("m")


def analysis(player):
    player.start(MIDDLEGAME).press(",", "n")


def review(player):
    player.start(MIDDLEGAME).press(",", ",")


def mistake(player):
    player.start("Ra7", "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "standard").press("escape")
    player.click("Resign", "Black resigns")
    player.see("WHITE WINS")
    player.choose("Review")
    player.until(lambda: player.screen.mode.reviewer.is_done)
    player.click("White's mistakes")
