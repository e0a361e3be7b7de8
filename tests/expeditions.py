"""Runs for the tests and the report: played by the computer, made up, or stored."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec

from game.computer.engine import Engine
from game.expedition.fights import lay_out, reply
from game.expedition.run import Run, judged
from game.expedition.run_files import FOLDER, RunFile
from game.expedition.sites import OPPONENTS
from rules import Game

STORED = Path(__file__).parent / "data" / "expeditions"


def fight_out(run, level, seed=0):
    """The run after its fight, with that level as the player."""
    site, game = run.fight.site, run.fight.game()
    enemy = run.seed, run.level_at(site), OPPONENTS[site.opponent].style
    player = Engine(game, level, Random(f"{run.seed} {len(run.fights)} {seed}"))
    while not game.outcome():
        is_own = game.turn == "white"
        move = player.think_to_depth(game).moves[0] if is_own else reply(game, *enemy).move
        game = judged(game.play(move))
    return run.following(game)


def steps(run, level, seed=0):
    """The run after each step to its end. Paths and offers are chosen at random."""
    rng = Random(f"player {run.seed} {seed}")
    while not run.is_over:
        if run.fight:
            run = fight_out(run, level, seed)
        elif run.offers:
            run = run.taking(rng.choice(run.offers))
        else:
            site = rng.choice(run.paths)
            run = run.entering(site, lay_out(run, site))
        yield run


def in_a_fight(fen, army="RP", **site):
    """A run whose first fight is that position of Pocket."""
    run = replace(Run.start(1), army=army)
    site = replace(run.paths[0], **{"goal": "mate", "reward": "P"} | site)
    return run.entering(site, Game.start("pocket", fen))


def stored_run(name):
    return msgspec.convert(json.loads((STORED / f"{name}-1.json").read_text())["run"], Run)


def save(shell, run):
    RunFile(shell.profile.folder / FOLDER, shell.writer, shell.progress, run).step_to(run)
