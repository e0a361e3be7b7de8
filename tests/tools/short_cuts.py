"""Looks for wins on the ladder that are too quick, whether forced or only likely.

Give it the most moves that a short cut may take and, if you want only some opponents, their names.
Add `forced` to leave out the likely wins, which take most of the time.
"""

import sys
from collections import Counter
from random import Random

from game.computer.built_in_players import DEFAULT_SECONDS, player_for
from game.computer.solver import Solver
from game.training.ladder import LADDER


class ShortCuts:
    def __init__(self, rival, who="", samples=20):
        """It takes so many samples of each reply, from the rival or from another player."""
        self._solver, self._samples = Solver("white", rival.resigns), samples
        self._player = player_for(who or rival.seat, rival.game(), Random(rival.id))

    def forced(self, position, moves):
        """A move that wins in so many against any defence, or None."""
        return next(self._solver.winning_moves(position, moves), None)

    def likeliest(self, game, moves):
        """The best chance of beating the opponent in so many moves, and the likeliest line."""
        if move := self.forced(game.position, moves):
            return 1, [move]
        best = 0, []
        for move in game.legal_moves() if moves > 1 else ():
            after = game.play(move)
            if after.outcome() or (moves == 2 and not self._could_win_next(after.position)):
                continue
            lines = [
                (share * chance, [move, reply, *line])
                for reply, share in self._replies(after).items()
                if not after.play(reply).outcome()
                for chance, line in [self.likeliest(after.play(reply), moves - 1)]
            ]
            if (total := sum(chance for chance, _ in lines)) > best[0]:
                best = total, max(lines, key=lambda each: each[0])[1]
        return best

    def _could_win_next(self, position):
        """After some reply. This is far cheaper than asking the opponent."""
        return any(self.forced(position.after(reply), 1) for reply in position.legal_moves())

    def _replies(self, game):
        replies = (self._player.choose(game, DEFAULT_SECONDS).move for _ in range(self._samples))
        return {reply: count / self._samples for reply, count in Counter(replies).items()}


def main():
    moves, names = int(sys.argv[1]), {name.lower() for name in sys.argv[2:]}
    for rival in (each for each in LADDER if each.id in names or names <= {"forced"}):
        search, game = ShortCuts(rival), rival.game()
        if "forced" in names:
            print(f"{rival.name}: {search.forced(game.position, moves) or 'none'}", flush=True)
            continue
        chance, line = search.likeliest(game, moves)
        print(f"{rival.name}, par {rival.par}: {chance:.0%} in {moves} moves", *line, flush=True)


if __name__ == "__main__":
    main()
