"""How a short rule set plays between equals.

python -m tests.tools.short_games RULES LEVEL GAMES SEED [FALL FALL FALL]

The last three try Collapse with its rings falling after other plies.
"""

import sys
from collections import Counter
from functools import partial
from math import sqrt
from statistics import mean, median, stdev

from game.computer.built_in_players import player_for
from game.computer.selfplay import play_match
from rules import Game
from rules.modifiers.fall import FALL_PLIES
from rules.position import SHIFT

CAP = 300
SECONDS = 7  # levels up to 4 finish their depth, and play as they do in the window


def with_error(values):
    return f"{mean(values):.1%} ± {stdev(values) / sqrt(len(values)):.1%}"


def measure(rules, level, count, seed):
    player = partial(player_for, level)
    played = play_match(Game.start(rules), [player, player], count, SECONDS, seed, CAP)
    games = [each.game for each in played]
    outcomes = [game.outcome() for game in games]
    whites = [{"white": 1, "black": 0, None: 0.5}[each and each.winner] for each in outcomes]
    plies = [len(game.moves) for game in games]
    curved = [sum(not each.is_flat for each in game.positions[:-1]) for game in games]
    share = sum(curved) / sum(plies)
    spread = stdev(moves - share * length for moves, length in zip(curved, plies, strict=True))
    endings = Counter(each.reason if each else "unfinished" for each in outcomes)
    print(
        f"{rules}, level {level}, {count} games, seed {seed} (± is one standard error)\n"
        f"  White scores {with_error(whites)}; drawn {with_error([w == 0.5 for w in whites])}\n"
        f"  curved moves {share:.1%} ± {spread / sqrt(count) / mean(plies):.1%}; "
        f"{mean(game.moves.count(SHIFT) for game in games):.1f} shifts a game\n"
        f"  plies: median {median(plies):g}, from {min(plies)} to {max(plies)}\n"
        f"  {', '.join(f'{reason} {times}' for reason, times in endings.most_common())}",
        flush=True,
    )
    if rules == "collapse":
        seen = (f"{mean(length >= fall for length in plies):.0%}" for fall in FALL_PLIES.values())
        print("  games that see each fall:", *seen)


if __name__ == "__main__":
    rules, level, count, seed, *falls = sys.argv[1:]
    if falls:
        FALL_PLIES.update(zip(FALL_PLIES, map(int, falls), strict=True))
        print("falls after plies", *falls)
    measure(rules, level, int(count), int(seed))
