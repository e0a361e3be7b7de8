"""Prints new Pocket puzzles, a JSON object a line, for `grade_puzzles`. It needs a C compiler.

Give it a first and last seed, and then any files of its earlier output, to go on from them. Each
seed is a quick game of self-play. The candidates are where a few reasonable random moves from
its positions lead. It stops early once it has enough puzzles of every kind.
"""

import gc
import hashlib
import json
import sys
from collections import Counter
from itertools import islice
from operator import ne
from pathlib import Path
from random import Random

from chess import PAWN

from game.training.guesses import guesses_that_solve
from game.training.puzzle_judge import best_defence, best_finish, goal_solver, lead
from game.training.puzzles import Puzzle, puzzles
from rules import Game
from rules.modifiers.bare_king import men
from rules.orthodox.cells import BLACK, KIND, NO_HEADINGS
from rules.position import SHIFT, opponent
from rules.two_boards.boards import ANCHORS
from rules.worlds.pocket import POCKET
from tests.tools.prove_puzzles import fault_in
from tests.tools.puzzle_ideas import decoys, theme_of
from tests.tools.puzzle_sieve import MATE, Sieve

PIECE = 3  # every new puzzle for material asks for this much, so no lesser win is a second answer
WANTED = {  # by theme, turns and gain
    ("bare", 2, 0): 12,
    ("bare", 3, 0): 6,
    ("shadow", 1, 0): 6,
    ("shadow", 2, 0): 14,
    ("shadow", 3, 0): 8,
    ("shadow", 2, PIECE): 14,
    ("shift", 1, 0): 6,
    ("shift", 2, 0): 24,
    ("shift", 3, 0): 26,
    ("shift", 2, PIECE): 20,
    ("route", 1, 0): 40,
    ("route", 2, 0): 50,
    ("route", 3, 0): 28,
    ("route", 1, PIECE): 24,
    ("route", 2, PIECE): 55,
    ("route", 3, PIECE): 16,
}
LEAST_DIFFERENCE = 12  # tiles on which any two puzzles differ
MOST_FROM_A_GAME = 4
LONGEST_VARIATION = 6  # plies
FEW_MEN = 3  # beside the king: with more, three moves cannot leave it bare
MOST_WITH_ONE_MOVE = 5  # puzzles that share a first or last move, other than the shift
MOST_OBVIOUS = 0.65  # the share of each kind
FEW_DECOYS = 4
AGGRESSION = 16  # hundredths of a pawn, for each tile beside the enemy king that is attacked
START = Game.start("pocket").position


def difference(one, other):
    return sum(map(ne, one.cells.translate(NO_HEADINGS), other.cells.translate(NO_HEADINGS)))


def self_play(sieve, rng):
    """Each position of a game. The players also shift at random, which leaves shadows behind."""
    position, odds = START, rng.choice((0.06, 0.15))
    first_shift = rng.randrange(2, 14)
    for ply in range(140):
        moves = position.legal_moves()
        if not moves or abs(lead(position)) > 11:
            return
        shifts = SHIFT in moves and ply >= first_shift and rng.random() < odds
        best, chosen = -2 * MATE, position
        for move in moves:
            after, bonus = position.after(move), round(rng.gauss(0, 12))
            bonus += AGGRESSION * sieve.pressure(after)
            if move.target.startswith("z"):  # a shadow to be
                bonus += 15
            if move == SHIFT:
                bonus += 120 * shifts - 1000 * (ply < first_shift)
            if (score := bonus - sieve.score(after, 1, high=bonus - best)) > best:
                best, chosen = score, after
        yield (position := chosen)


def likely_themes(position):
    if men(position, opponent(position.turn)) <= FEW_MEN:
        return {"bare"}
    pieces = [cell & BLACK for cell in position.cells[ANCHORS:] if cell & KIND > PAWN]
    if not position.is_flat:
        return {"route", "shift", "shadow"}
    return {"shift", "shadow"} if position.colour in pieces else {"shift"}


def line_from(position, first, turns, gain):
    """The game that plays the solution against the best defence."""
    game = Game.start("pocket", POCKET.fen(position)).play(first)
    solver = goal_solver(position, gain)
    for left in range(turns - 1, 0, -1):
        if game.outcome() or not solver.is_forced(game.position, left):
            return None
        game = game.play(best_defence(solver, game.position, left))
        game = game.play(best_finish(solver, game.position, left))
    return game


def puzzle_from(found):
    fields = {key: found[key] for key in ("id", "fen", "turns", "gain", "solution")}
    return Puzzle(**fields, ideas=(found["theme"],), rules="pocket")


def is_obvious(puzzle):
    """A rush needs others too: its guesses are rationed, and one move must lead gently to two."""
    if puzzle.turns > 1:
        return bool(guesses_that_solve(puzzle))
    return decoys(puzzle.game().play(puzzle.solution)) <= FEW_DECOYS


class Finder:
    def __init__(self):
        self.sieve, self.missing, self.moves = Sieve(START.boards), Counter(WANTED), Counter()
        self.obvious = Counter()
        self.known = [each.game().position for each in puzzles("pocket")]

    def add(self, found):
        self.known.append(Game.start("pocket", found["fen"]).position)
        kind = found["theme"], found["turns"], found["gain"]
        self.missing[kind] -= 1
        self.obvious[kind] += is_obvious(puzzle_from(found))
        solution = found["solution"].split()
        self.moves.update({solution[0], solution[-1]} - {"shift"})

    def wants(self, position, turns, gain, first):
        """A cheap guess, before the solution's theme is known."""
        themes = ["shift"] * (turns > 1 or first == SHIFT)
        if themes and any(position.cells[ANCHORS:]) and (position.is_flat or first == SHIFT):
            themes.append("shadow")
        themes += ["bare"] * (men(position, opponent(position.turn)) <= turns)
        themes += ["route"] * (not position.is_flat and first != SHIFT)
        return any(self.missing[theme, turns, gain] > 0 for theme in themes)

    def candidates(self, rng):
        """Positions, each with the turns and gain of a goal that it may have."""
        for position in islice(self_play(self.sieve, rng), 10, None):
            themes = likely_themes(position)
            kinds = [kind for kind in (+self.missing).elements() if kind[0] in themes]
            if not kinds:
                continue
            theme, turns, gain = rng.choice(kinds)
            if abs(lead(position) + 1) > (3 if gain else 6):
                continue
            quiet_too = turns == 2 and rng.random() < 0.5
            tries = (24, 12)[turns > 2] // (1 + 2 * quiet_too)
            yield position, turns, gain
            walk = LONGEST_VARIATION, tries, rng
            by_shadow = theme == "shadow"
            ways = {"quiet_too": quiet_too and not by_shadow, "by_shadow": by_shadow}
            if varied := self.sieve.variation(position, *walk, turns, gain, **ways):
                yield varied, turns, gain

    def is_clearly_best(self, position, first, turns):
        """Material won by the count must stand, and leave the winner ahead, after a deeper look."""
        score, plies = self.sieve.score, min(2 * turns + 1, 4)
        won = -score(position.after(first), plies)
        if not max(100, 100 * lead(position) + 200) < won < MATE:
            return False
        others = (position.after(move) for move in position.legal_moves() if move != first)
        return all(score(each, 3, 149 - won, 150 - won) >= 150 - won for each in others)

    def puzzle_at(self, position, turns, gain, tried):
        """`tried` counts the moves looked into in this game, since its variations repeat them."""
        if position.in_check() or position.ending:
            return None
        if not (-3 <= lead(position) <= 2 if gain else -6 <= lead(position) <= 6):
            return None
        count, first = self.sieve.first_moves(
            position, turns, gain, quiet_too=turns < 3, any_ending=False
        )
        if count != 1 or not self.wants(position, turns, gain, first):
            return None
        mark = position.move_number if first == SHIFT else first
        if tried[mark] > 2 or self.moves[str(first)] >= MOST_WITH_ONE_MOVE:
            return None
        tried[mark] += 1
        if any(difference(position, each) < LEAST_DIFFERENCE for each in self.known):
            return None
        if turns > 1 and self.sieve.first_moves(position, turns - 1, gain)[0]:
            return None
        if self.sieve.first_moves(position, turns, gain)[0] != 1:
            return None
        if gain and not self.is_clearly_best(position, first, turns):
            return None
        if not (game := line_from(position, first, turns, gain)):
            return None
        last = game.moves[-1]
        if gain and (game.outcome() or not game.positions[-2].captured_tile(last)):
            return None
        if tried[last] > 3 or self.moves[str(last)] >= MOST_WITH_ONE_MOVE:
            return None
        if self.missing[theme := theme_of(game, gain), turns, gain] <= 0:
            return None
        tried.update({first: 4, last: 4})
        fen = POCKET.fen(position)
        found = {
            "id": hashlib.sha256(fen.encode()).hexdigest()[:8],
            "fen": fen,
            "turns": turns,
            "gain": gain,
            "solution": " ".join(map(str, game.moves)),
            "theme": theme,
        }
        puzzle, kind = puzzle_from(found), (theme, turns, gain)
        has_room = self.obvious[kind] < MOST_OBVIOUS * WANTED[kind] or game.moves == (SHIFT,)
        is_wanted = has_room or not is_obvious(puzzle)
        return found if is_wanted and not fault_in(puzzle) else None


def main():
    gc.set_threshold(200_000)
    finder = Finder()
    for name in sys.argv[3:]:
        for line in Path(name).read_text(encoding="utf-8").splitlines():
            finder.add(json.loads(line))
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        rng, used = Random(seed), Counter()
        tries = (finder.puzzle_at(*each, used) for each in finder.candidates(rng))
        for found in islice(filter(None, tries), MOST_FROM_A_GAME):
            finder.add(found)
            print(json.dumps({"seed": seed, **found}), flush=True)
        if not +finder.missing:
            return


if __name__ == "__main__":
    main()
