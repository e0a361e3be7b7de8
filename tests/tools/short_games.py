"""How a rule set plays between equals.

python -m tests.tools.short_games RULES LEVEL GAMES SEED [FALL FALL FALL]

The last three try Collapse with its rings falling after other plies.
"""

import sys
from functools import partial
from math import sqrt
from statistics import mean, median, stdev

from game.computer.balance import Balance, GameFacts
from game.computer.built_in_players import player_for
from game.computer.selfplay import play_match
from rules import Game
from rules.modifiers.fall import FALL_PLIES

CAP = 300
SECONDS = 7  # levels up to 4 finish their depth, and play as they do in the window


def with_error(values):
    return f"{mean(values):.1%} ± {stdev(values) / sqrt(len(values)):.1%}"


def measure(rules, level, count, seed):
    player = partial(player_for, level)
    played = play_match(Game.start(rules), [player, player], count, SECONDS, seed, CAP)
    games = [GameFacts.of(each.game) for each in played]
    balance = Balance(games)
    share, plies = balance.curved_share, balance.plies
    whites = [{"white": 1, "black": 0, None: 0.5}[each.winner] for each in games]
    spread = stdev(each.curved_plies - share * each.plies for each in games)
    print(
        f"{rules}, level {level}, {count} games, seed {seed} (± is one standard error)\n"
        f"  White scores {with_error(whites)}; drawn {with_error([w == 0.5 for w in whites])}\n"
        f"  curved moves {share:.1%} ± {spread / sqrt(count) / mean(plies):.1%}; shifts a game: "
        f"mean {balance.mean_shifts:.1f}, median {median(each.shifts for each in games):g}\n"
        f"  plies: median {balance.median_plies:g}, from {plies[0]} to {plies[-1]}\n"
        f"  {', '.join(f'{reason} {times}' for reason, times in balance.endings.most_common())}",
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
