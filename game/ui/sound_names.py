"""The names of the sounds. They are apart from `sound`, so that modes need no pygame."""

from typing import Literal

# If several are due in one frame, the first in this list is the one played.
Cue = Literal[
    "win",
    "lose",
    "finish",  # a draw, or an exercise solved
    "fall",
    "shift",
    "promote",
    "check",
    "combo",
    "capture",
    "move",
    "refuse",
    "select",
    "star",
    "low-time",
]
