"""The review of version 0.2.0, which must be on the path: CLOCK MOVE [MOVE ...].

Its searches are limited by time, and read the clock once at each node. The clock `nodes` runs by
those readings, so that they see as far on a busy machine as on an idle one.
"""

import gc
import json
import sys
import time
from functools import reduce
from itertools import count

from game.computer.review import accuracy, verdicts
from rules import Game
from rules.position import SIDES

NODES_A_SECOND = 30_000

clock, *moves = sys.argv[1:]
if clock == "nodes":
    time.monotonic = count(0, 1 / NODES_A_SECOND).__next__
gc.set_threshold(200_000)
game = reduce(Game.play, moves, Game.start("curvature"))
judged = list(verdicts(game))
names = [each.mistake.name if each.mistake else "" for each in judged]
print(json.dumps([names, [accuracy(game, judged, side) for side in SIDES]]))
