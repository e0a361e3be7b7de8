"""Commands in a process of their own, on a Python built without its optional modules."""

import subprocess
import sys

import pytest

from tests.vectors import ROOT

BARE = """
import sys
sys.modules.update(dict.fromkeys(("_bz2", "_lzma", "_sqlite3", "_ssl", "readline")))
from game.cli import main
sys.exit(main())
"""


def cwb(*arguments):
    command = [sys.executable, "-c", BARE, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_commands_start(tmp_path):
    for arguments in (["best", "--seconds", "0.01"], ["render", tmp_path / "board.png"]):
        run = cwb(*arguments)
        assert (run.returncode, run.stderr) == (0, "")


def test_a_file_that_needs_bz2_names_the_cause(tmp_path):
    (path := tmp_path / "games.pgn.bz2").write_bytes(b"BZh9")
    assert "This Python lacks _bz2" in cwb("replay", path).stderr


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_gets_only_our_own_message(tmp_path, data):
    (path := tmp_path / "empty.pgn").write_bytes(data)
    assert {line[:4] for line in cwb("replay", path).stderr.splitlines()} == {"cwb:"}
