"""The engine of whichever checkout is on the path, asked in lines of JSON.

In a match it keeps time by its own use of the processor, so a busy machine slows both sides alike.
That clock is several times as slow to read as the game's, so it is not used to measure speed.
"""

import gc
import json
import sys
import time
from random import Random

from rules import Game

try:
    from game.computer.engine import Engine
except ImportError:
    from game.computer.levels import Thinker as Engine  # its name in 0.1.0

CLOCKS = {"processor": time.process_time, "usual": time.monotonic}
gc.set_threshold(200_000)

for line in sys.stdin:
    asked = json.loads(line)
    if "rules" in asked:
        game = Game.start(asked["rules"], asked["fen"])
        engine = Engine(game, asked["level"], asked["seed"] and Random(asked["seed"]))
        continue
    for move in asked["moves"][len(game.moves) :]:
        game = game.play(move)
    time.monotonic = CLOCKS[asked["clock"]]
    began, nodes = time.process_time(), engine.search.nodes
    found = engine.think(game, asked["seconds"])
    spent = engine.search.nodes - nodes, time.process_time() - began
    print(json.dumps([str(found.moves[0]), found.score, *spent]), flush=True)
