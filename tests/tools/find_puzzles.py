"""Prints new puzzles, a JSON object a line, for `grade_puzzles`. It needs a C compiler.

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

from chess import KING, PAWN

from game.training.puzzle_judge import best_defence, best_finish, goal_solver, lead
from game.training.puzzles import puzzles
from rules import Game
from rules.orthodox.cells import BLACK, KIND, NO_HEADINGS
from rules.position import SHIFT
from rules.two_boards.boards import ANCHORS
from rules.worlds.curvature import CURVATURE, NAMES
from tests.tools.puzzle_ideas import theme_of
from tests.tools.puzzle_sieve import MATE, Sieve

PIECE = 3  # every new puzzle for material asks for this much, so no lesser win is a second answer
WANTED = {  # by theme, turns and gain
    ("shadow", 1, 0): 15,
    ("shadow", 2, 0): 40,
    ("shadow", 3, 0): 12,
    ("shadow", 2, PIECE): 40,
    ("shift", 1, 0): 12,
    ("shift", 2, 0): 65,
    ("shift", 3, 0): 20,
    ("shift", 2, PIECE): 55,
    ("route", 1, 0): 45,
    ("route", 2, 0): 125,
    ("route", 3, 0): 40,
    ("route", 1, PIECE): 35,
    ("route", 2, PIECE): 85,
    ("route", 3, PIECE): 15,
}
LEAST_DIFFERENCE = 12  # tiles on which any two puzzles differ
MOST_FROM_A_GAME = 4
LONGEST_VARIATION = 12  # plies
MOST_WITH_ONE_MOVE = 5  # puzzles that share a first or last move, other than the shift
AGGRESSION = 16  # hundredths of a pawn, for each tile beside the enemy king that is attacked
START = Game.start().position


def difference(one, other):
    return sum(map(ne, one.cells.translate(NO_HEADINGS), other.cells.translate(NO_HEADINGS)))


def self_play(sieve, rng, *, kings_stay):
    """Each position of a game. The players also shift at random, which leaves shadows behind."""
    position, odds = START, rng.choice((0.06, 0.15))
    first_shift = rng.randrange(4, 30)
    for ply in range(140):
        moves = position.legal_moves()
        if not moves or abs(lead(position)) > 9 or position.cells.count(0) > len(NAMES) - 12:
            return
        shifts = SHIFT in moves and ply >= first_shift and rng.random() < odds
        best, chosen = -2 * MATE, position
        for move in moves:
            after, bonus = position.after(move), round(rng.gauss(0, 12))
            bonus += AGGRESSION * sieve.pressure(after)
            if after.cells.index(KING | position.colour) >= ANCHORS:  # which bars the flat board
                bonus += -1000 if kings_stay else 60
            if kings_stay and move.target.startswith("z"):  # a shadow to be
                bonus += 15
            if move == SHIFT:
                bonus += 120 * shifts - 1000 * (ply < first_shift)
            if (score := bonus - sieve.score(after, 0, high=bonus - best)) > best:
                best, chosen = score, after
        yield (position := chosen)


def likely_themes(position):
    """A check on the curved board is seldom decisive while a shift can answer it."""
    if position.stranded():
        return {"route"}
    pieces = [cell & BLACK for cell in position.cells[ANCHORS:] if cell & KIND > PAWN]
    shadow = position.colour in pieces or not position.is_flat
    return {"shift", "shadow"} if shadow else {"shift"}


def line_from(position, first, turns, gain):
    """The game that plays the solution against the best defence."""
    game = Game.start("curvature", CURVATURE.fen(position)).play(first)
    solver = goal_solver(position, gain)
    for left in range(turns - 1, 0, -1):
        if game.outcome() or not solver.is_forced(game.position, left):
            return None
        game = game.play(best_defence(solver, game.position, left))
        game = game.play(best_finish(solver, game.position, left))
    return game


class Finder:
    def __init__(self):
        self.sieve, self.missing, self.moves = Sieve(START.boards), Counter(WANTED), Counter()
        self.known = [each.game().position for each in puzzles()]

    def add(self, found):
        self.known.append(Game.start("curvature", found["fen"]).position)
        self.missing[found["theme"], found["turns"], found["gain"]] -= 1
        solution = found["solution"].split()
        self.moves.update({solution[0], solution[-1]} - {"shift"})

    def wants(self, position, turns, gain, first):
        """A cheap guess, before the solution's theme is known."""
        themes = ["shift"] * (turns > 1 or first == SHIFT)
        if themes and any(position.cells[ANCHORS:]) and (position.is_flat or first == SHIFT):
            themes.append("shadow")
        themes += ["route"] * (not position.is_flat and first != SHIFT)
        return any(self.missing[theme, turns, gain] > 0 for theme in themes)

    def candidates(self, rng):
        """Positions, each with the turns and gain of a goal that it may have."""
        routes = sum(count for kind, count in (+self.missing).items() if kind[0] == "route")
        kings_stay = rng.random() > routes / (+self.missing).total()
        for position in islice(self_play(self.sieve, rng, kings_stay=kings_stay), 18, None):
            themes = likely_themes(position)
            kinds = [kind for kind in (+self.missing).elements() if kind[0] in themes]
            if not kinds:
                continue
            theme, turns, gain = rng.choice(kinds)
            if abs(lead(position) + 1) > (3 if gain else 6):
                continue
            quiet_too = turns == 2 and not gain and rng.random() < 0.3
            tries = (24, 12)[turns > 2] // (1 + 2 * quiet_too)
            tries *= 3 if theme == "route" else 1
            walk = (6 if gain else LONGEST_VARIATION), tries, rng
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
        if position.in_check() or position.castling_rights():
            return None
        if not (-4 <= lead(position) <= 2 if gain else -8 <= lead(position) <= 8):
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
        fen = CURVATURE.fen(position)
        return {
            "id": hashlib.sha256(fen.encode()).hexdigest()[:8],
            "fen": fen,
            "turns": turns,
            "gain": gain,
            "solution": " ".join(map(str, game.moves)),
            "theme": theme,
        }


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
