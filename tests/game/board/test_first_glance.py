"""The key and the marking of the test of a reader's first glance."""

from random import Random

from rules import Game
from tests.tools.first_glance import question_on, score


def test_answers_are_marked_exactly_and_slips_over_check_are_counted_apart():
    position = Game.start("curvature", "k7/8/8/8/8/8/4r3/4K3 w - - 0 1 curved 1").position
    king = question_on(position, "king", Random(0))
    assert (king["tile"], king["moves"], king["barred by check"]) == ("e1", ["e2"], ["z26", "z27"])
    report = score([king] * 4, "Answers\n1: E2\n**2.** e2, z26\n3) none").splitlines()
    assert [line.split(":")[0] for line in report[:3]] == [f"{n}. king on e1" for n in (2, 3, 4)]
    assert report[3].startswith("1 of 4 exactly right")
    assert report[4].startswith("1 more would be right")
