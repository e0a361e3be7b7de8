"""The names of the sounds. They are apart from `sound`, so that modes need no pygame."""

from typing import Literal

# If several are due in one frame, the first in this list is the one played.
Cue = Literal["finish", "shift", "check", "capture", "move", "refuse", "select", "low-time"]
