"""Python 3.11.0 to 3.11.4, and so Debian 12's, can end a match of `(?:...)*+` in the wrong place.

`(?>...)*+` means the same, and those versions match it correctly.
"""

import re

import pytest

from tests.vectors import ROOT

# An escape, a set of characters, or the start or end of a group.
PARTS = re.compile(r"\\.|\[(?:\\.|[^\]])+\]|\((?:\?>)?|\)(?:(?:[*+?]|\{+[\d,]+\}+)\+)?")


def repeats_a_plain_group(line):
    opened = []
    for part in PARTS.findall(line):
        if part.startswith("("):
            opened.append(part)
        elif part.startswith(")"):
            start = opened.pop() if opened else ""
            if part.endswith("+") and start != "(?>":
                return True
    return False


@pytest.mark.parametrize(
    ("pattern", "is_unsafe"),
    [
        (r"(?:ab?c)*+", True),
        (r"(?>a(?:b[)]){2,3}+)", True),
        (r"(?>a(?:b)\))++", False),
        (r"(?:a++)*", False),
    ],
)
def test_an_unsafe_repeat_is_recognised(pattern, is_unsafe):
    assert repeats_a_plain_group(pattern) == is_unsafe


def test_only_atomic_groups_are_repeated_possessively():
    paths = [path for name in ("game", "rules", "sprites") for path in ROOT.glob(f"{name}/**/*.py")]
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    assert list(filter(repeats_a_plain_group, lines)) == []
