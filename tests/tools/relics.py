"""Measure the relics, or find the positions in which the tests try the computer with each.

python -m tests.tools.relics worth GAMES [RELIC...]   its holder's score in level fights
python -m tests.tools.relics threats TRIES            adds to tests/data/relic_threats.json
"""

import json
import sys
from pathlib import Path
from random import Random

from game.computer.engine import Engine
from game.computer.solver import Solver
from rules import Game, RulesError
from rules.catalogue import RELICS
from rules.position import SIDES, opponent

THREATS = Path(__file__).parents[1] / "data" / "relic_threats.json"
_LETTERS = {"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q"}
_INNER = [file + rank for file in "bcdefg" for rank in "234567"]
_LONGEST = 80  # plies, after which a fight counts as drawn


def fen_of(pieces, turn, *, curved=False, number=1, lock=0):
    rows = ("".join(pieces.get(file + rank, "1") for file in "abcdefgh") for rank in "87654321")
    placement = "/".join(rows)
    for run in range(8, 1, -1):
        placement = placement.replace("1" * run, str(run))
    extras = ",".join(letter + tile for tile, letter in pieces.items() if tile[0] == "z") or "-"
    return f"{placement} {turn[0]} - - 0 {number} {'curved' if curved else 'flat'} {lock} {extras}"


def _wins(position, side, turns):
    return Solver(side).is_forced(position, turns)


def _scattered(relic, side, rng):
    kinds = [_LETTERS.get(kind, "n") for kind in relic.pieces] or "rbn"
    own = "k" + rng.choice(kinds) + "".join(rng.choices("qqrbnp", k=rng.choice((0, 0, 1, 2, 3))))
    other = "k" + "".join(rng.choices("rbnp", k=rng.randint(1, 2)))
    letters = own.upper() + other if side == "white" else own + other.upper()
    tiles = rng.sample(_INNER, len(letters))
    pieces = dict(zip(tiles, letters, strict=True))
    if relic.build == "shadows" and relic.id != "afterlife":
        pieces[f"z{rng.randrange(9)}"] = pieces.pop(tiles[1])
    return pieces


def _threat(relic, side, rng, turns):
    """A position in which the holder threatens a win that needs the relic, and can be stopped."""
    world, enemy = rng.choice(relic.worlds[:1] * 4 + relic.worlds), opponent(side)
    pieces, curved = _scattered(relic, side, rng), rng.random() < 0.5
    lock = int(relic.id == "master_key")  # for the attack, which is the holder's third move
    fens = [
        fen_of(pieces, side, curved=curved, number=3, lock=lock),
        fen_of(pieces, enemy, curved=curved, number=2 + (side == "black"), lock=2 * lock),
    ]
    if shadow := next((at for at in pieces if at[0] == "z" and pieces[at] in "Pp"), ""):
        edges = Game.start("pocket").position.in_other_geometry().geometry.neighbours[shadow]
        fens = [f"{fen} {shadow}>{rng.choice(edges)}" for fen in fens]
    goal = rng.choice([{}, {"hill": "on"}, {"home": side}])
    try:
        attack, defence = (Game.start(world, fen, {relic.id: side} | goal).position for fen in fens)
        plain = Game.start(world, fens[0], goal).position
    except RulesError:
        return None
    if _wins(plain, side, turns) or not _wins(attack, side, turns):
        return None
    losing = [_wins(defence.after(move), side, turns) for move in defence.legal_moves()]
    if not len(losing) / 3 < sum(losing) < len(losing):
        return None
    return {"world": world, "goal": goal, "turns": turns, "attack": fens[0], "defence": fens[1]}


def find_threats():
    found = json.loads(THREATS.read_text()) if THREATS.exists() else {}
    for relic in (each for each in RELICS.values() if each.id != "chrysalis"):  # it is slower
        for side in SIDES:
            rng, name = Random(relic.id + side), f"{relic.id}={side}"
            for attempt in range(int(sys.argv[2])):
                if name in found:
                    break
                if threat := _threat(relic, side, rng, 1 + (attempt % 3 == 2)):
                    found[name] = threat
            print(name, attempt, name in found, flush=True)
            THREATS.write_text(json.dumps(found, indent=1) + "\n")


def _level_fight(relic, side, rng):
    """Both sides have a king, three pieces and three pawns, placed alike."""
    kinds = "rbn" if "queen" not in relic.pieces[:1] else "qbn"
    while True:
        pieces = {}
        for ranks, army in (("27", "k" + kinds), ("36", "ppp")):
            for file, letter in zip(rng.sample("bcdefg", 6), army, strict=False):
                pieces |= {file + ranks[0]: letter.upper(), file + ranks[1]: letter}
        world = rng.choice(relic.worlds[:1] * 4 + relic.worlds)
        try:
            game = Game.start(world, fen_of(pieces, "white"), {relic.id: side})
        except RulesError:
            continue
        if not game.position.in_check():
            return game


def measure(games, names):
    for relic in (RELICS[name] for name in names or RELICS):
        points = 0
        for number in range(games):
            rng, side = Random(number), SIDES[number % 2]
            game = _level_fight(relic, side, Random(number // 2))
            engine = Engine(game, 3, rng)
            while not game.outcome() and len(game.moves) < _LONGEST:
                game = game.play(engine.think(game, 60).moves[0])
            winner = game.outcome() and game.outcome().winner
            points += winner == side if winner else 0.5
        print(f"{relic.id:16}{points / games:.0%}", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "threats":
        find_threats()
    else:
        measure(int(sys.argv[2]), sys.argv[3:])
