"""Measures the Expedition's balance, with one of the computer's levels as the player.

    python -m tests.tools.expedition_report runs 100 --level 2
    python -m tests.tools.expedition_report offers 100 --level 2

`runs` plays whole runs, and chooses paths and offers at random. `offers` takes offers from such
runs, and plays the next fight several times after each of the three choices.
"""

import argparse
import math
import sys
import time
from collections import defaultdict
from itertools import count, islice, takewhile
from random import Random
from statistics import fmean, median, stdev

from game.cli import prepare_process
from game.expedition import armies
from game.expedition.fights import lay_out
from game.expedition.run import MOVE_LIMIT, RANKS, Run
from rules import Game, RulesError
from rules.catalogue import RELICS
from tests.expeditions import fight_out, steps

TRIALS = 3  # fights after each choice
POINTS_FOR_A_WIN = 10  # a fight is worth this if it is won, less the pawns' worth of what is lost


def with_interval(successes, trials):
    """Wilson's, at 95%."""
    share, z = successes / trials, 1.96
    middle = (share + z * z / (2 * trials)) / (1 + z * z / trials)
    half = (
        z * math.sqrt(share * (1 - share) / trials + (z / trials / 2) ** 2) / (1 + z * z / trials)
    )
    return f"{share:.0%} ({max(0, middle - half):.0%} to {middle + half:.0%})"


def report_runs(starts, level, how_many):
    ends = []
    for start in islice(starts, how_many):
        *_, end = steps(start, level)
        ends.append(end)
        print(f"{end.line_to_share()} ({time.process_time():.0f} s)", file=sys.stderr)
    how_many = len(ends)
    won = [run for run in ends if run.is_won]
    print(f"Level {level} finished {len(won)} of {how_many}: {with_interval(len(won), how_many)}")
    for name, runs in (("all runs", ends), ("finished runs", won)):
        if moves := [sum(fight.moves_made for fight in run.fights) for run in runs]:
            print(f"Median of the player's moves in {name}: {median(moves):g}")
    groups = defaultdict(list)
    for fight in (fight for run in ends for fight in run.fights):
        site = fight.site
        kinds = {"stage": site.stage + 1, "world": site.world, "goal": site.goal}
        for kind in (
            kinds | ({"boss": site.boss} if site.boss else {"danger": site.danger})
        ).items():
            groups[kind].append(fight)
    print(f"{'':22} fights  won  moves  at the limit")
    for (kind, name), fights in sorted(groups.items()):
        wins = fmean(fight.result == "won" for fight in fights)
        moves = median(fight.moves_made for fight in fights)
        late = fmean(fight.moves_made >= MOVE_LIMIT for fight in fights)
        print(f"{kind:7}{name!s:15} {len(fights):6} {wins:4.0%} {moves:6g} {late:6.0%}")


def acted(fight, relic):
    """Whether without the relic the moves would go otherwise, or the enemy have other choices."""
    game, options = fight.game(), dict(fight.options)
    options[relic] = "black" if options[relic] == "both" else "off"
    try:
        plain = Game.start(game.rules, fight.fen, options)
        for move, position in zip(game.moves, game.positions[1:], strict=True):
            plain = plain.play(move)
            if (plain.turn, plain.position.pieces()) != (position.turn, position.pieces()):
                return True
            if plain.turn == "black" and {*plain.position.legal_moves()} != {
                *position.legal_moves()
            }:
                return True
    except RulesError:
        return True
    return False


def trials(run, level):
    """The worth and the record of each fight, on a path that is the same for every offer."""
    site = Random(f"{run.seed} {len(run.fights)}").choice(run.paths)
    entered = run.entering(site, lay_out(run, site))
    for trial in range(TRIALS):
        fight = fight_out(entered, level, trial).fights[-1]
        left = armies.survivors(run.army, fight.game())
        losses = armies.points(run.army) - armies.points(left)
        yield max(0, POINTS_FOR_A_WIN - losses) * (fight.result == "won"), fight


def report_offers(starts, level, how_many):
    waiting = (run for start in starts for run in steps(start, level) if run.offers)
    firsts, leads, acts = defaultdict(list), defaultdict(list), defaultdict(list)
    for run in islice(waiting, how_many):
        played = [list(trials(run.taking(offer), level)) for offer in run.offers]
        worths = [fmean(worth for worth, _ in each) for each in played]
        for offer, worth, fights in zip(run.offers, worths, played, strict=True):
            name = offer.relic or "a recruit"
            firsts[name].append((worth == max(worths)) / worths.count(worth))
            leads[name].append(worth - (sum(worths) - worth) / (len(worths) - 1))
            acts[name] += [acted(fight, name) for _, fight in fights] if offer.relic else [True]
    print(f"{'':16} offers  best  lead over the other two  acted")
    for name in sorted(firsts, key=lambda each: -fmean(leads[each])):
        offered = len(firsts[name])
        error = stdev(leads[name]) / math.sqrt(offered) if offered > 1 else math.inf
        print(
            f"{name:16} {offered:6} {fmean(firsts[name]):5.0%} "
            f"{fmean(leads[name]):+12.1f} ± {error:3.1f} {fmean(acts[name]):11.0%}"
        )
    if unseen := [name for name in RELICS if name not in firsts and not RELICS[name].is_boss]:
        print("Never offered:", *unseen)


def main():
    by_name = {army.name: army for army in armies.STARTING_ARMIES}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("runs", "offers"))
    parser.add_argument("count", type=int)
    parser.add_argument("--level", type=int, default=2)
    parser.add_argument("--rank", type=int, choices=RANKS, default=1)
    parser.add_argument("--army", choices=by_name, default=armies.STARTING_ARMIES[0].name)
    parser.add_argument("--seed", type=int, default=0, help="of the first run")
    parser.add_argument("--minutes", type=float, default=math.inf, help="then begin no more runs")
    asked = parser.parse_args()
    prepare_process()
    starts = (Run.start(seed, asked.rank, by_name[asked.army]) for seed in count(asked.seed))
    end = time.monotonic() + 60 * asked.minutes
    starts = takewhile(lambda _: time.monotonic() < end, starts)
    (report_runs if asked.what == "runs" else report_offers)(starts, asked.level, asked.count)
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
