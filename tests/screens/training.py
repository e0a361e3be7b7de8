"""The ladder, the lessons and the puzzles."""

from tests.mistakes import HANGS_THE_QUEEN, MISSES_MATE, give_mistakes


def ladder(player):
    player.open("The ladder")


def drill(player):
    player.open("The ladder")
    player.top.form.focus = "knight"  # after the monkey's clicks, one here may be ignored
    player.press("return")
    player.settle()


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


def lessons(player):
    player.open("Lessons")


def lesson(player):
    lessons(player)
    player.choose("pawn")


def puzzles(player):
    player.choose("Puzzles")


def puzzle_list(player):
    puzzles(player)
    player.choose("Browse")


def puzzle(player):
    puzzle_list(player)
    player.press("end", "return", "h")


def daily_puzzle(player):
    puzzles(player)
    player.choose("Puzzle of the day")


def worksheet(player):
    puzzle_list(player)
    player.choose("Worksheet")


def rated_puzzle(player):
    puzzles(player)
    player.press("return")
    player.play(player.screen.mode.puzzle.solution)


def _mistakes_due(player):
    give_mistakes(player.shell, HANGS_THE_QUEEN, MISSES_MATE)
    puzzles(player)


def own_mistake(player):
    _mistakes_due(player)
    player.press("return", "h")


def mistake_list(player):
    _mistakes_due(player)
    player.choose("Browse")
    player.tab_to("Set")
    player.press("left")


def rush_start(player):
    puzzles(player)
    player.choose("Puzzle rush")


def rush_result(player):
    rush_start(player)
    player.press("return", "p", "c")
    player.choose("End the rush")
    player.wait(1.1)
