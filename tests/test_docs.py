import doctest
import re

from rules import read_pgn
from tests.vectors import ROOT


def test_the_library_examples_run():
    result = doctest.testfile(
        str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_saved_game_example_opens():
    example = re.search(
        r"```\n(\[Event.*?)```", (ROOT / "docs" / "files.md").read_text("utf-8"), re.S
    )
    (record,) = read_pgn(example[1])
    assert record.game.fen() == record.tags["CurrentPosition"]
