"""What SDL itself reports of other keyboard layouts, in a real X window."""

import shutil
import subprocess
from itertools import takewhile

import pytest

from tests.x11_windows import Window, display, needs_x

pytestmark = [needs_x, pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")]
SEVEN = 16  # the code that X gives to that place in the top row


@pytest.mark.parametrize(
    ("layout", "heard"),
    [
        ("fr", "From e1, a line leads"),
        ("be", "From e1, a line leads"),
        ("cz", "From e1, a line leads"),
        ("de", "Move or question"),
    ],
)
def test_shift_and_7_is_the_digit_or_the_slash_that_it_types(home, layout, heard):
    with display() as screen:
        subprocess.run(["setxkbmap", "-display", screen.name, layout], check=True)
        with Window(screen, home, "play", "--speak", "print") as window:
            window.press(f"shift+{SEVEN} F2")
            said = "".join(takewhile(lambda line: "Speech off" not in line, window.process.stdout))
    assert heard in said
