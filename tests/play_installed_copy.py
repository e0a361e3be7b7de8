"""Plays an installed copy, with its art, lessons, puzzles and computer. `.ci/wheel` runs it."""

import sys

import game
from rules.catalogue import RULE_SETS
from tests.player import Player


def main():
    assert game.__file__.startswith(sys.prefix), game.__file__
    player = Player()
    for entrance, last_in_its_menu in (
        ("The ladder", "The ladder"),
        ("Lessons", "All lessons"),
        ("Puzzles", "All puzzles"),
    ):
        player.open(entrance)
        player.press("return")
        player.settle()
        player.press("escape")
        assert last_in_its_menu in player.words(), player.words()
        player.shell.go_to(None)
    for rules in RULE_SETS:
        player.start(rules=rules, white="1")
        player.until(lambda: player.moves)
        player.press("f1")
        player.settle()
    player.close()
    print(f"The installed game played {len(RULE_SETS)} rule sets, a lesson and a puzzle.")


if __name__ == "__main__":
    main()
