"""Plays the ladder's games, to measure how hard each is, its par, and whether its style shows.

Give it the number of games for each figure and, if you want only some opponents, their names.
Add `pars` for the games of a stronger player too, which take most of the time.
"""

import sys
from random import Random
from statistics import median

from game.computer.built_in_players import player_for
from game.computer.engine import STYLES
from game.training.ladder import LADDER

SECONDS, MOST_PLIES = 3, 160  # the levels' depths limit them long before the time does
BEGINNER = 2


def games(rival, level, style, count):
    for seed in range(count):
        game, rng = rival.game(), Random(f"{rival.id} {seed}")
        whos = {"white": str(level), "black": f"{rival.level}:{style}:{rival.unused_rule}"}
        players = {side: player_for(who, game, rng) for side, who in whos.items()}
        while not game.outcome() and len(game.moves) < MOST_PLIES:
            if rival.resigns(game.position):
                game = game.resign("black")
            else:
                game = game.play(players[game.turn].choose(game, SECONDS).move)
        yield game


def wins(played):
    """The number of White's moves in each game that White won."""
    won = (game for game in played if game.outcome() and game.outcome().winner == "white")
    return [len(game.moves[::2]) for game in won]


def share_liked(played, style):
    """Of Black's turns that offered a move of the style's, the share in which it played one."""
    likes, chosen = STYLES[style].likes, []
    for game in played:
        for position, move in zip(game.positions[1::2], game.moves[1::2], strict=False):
            if any(likes(position, each) for each in position.legal_moves()):
                chosen.append(likes(position, move))
    return sum(chosen) / max(1, len(chosen))


def main():
    count, names = int(sys.argv[1]), {name.lower() for name in sys.argv[2:]}
    for rival in (each for each in LADDER if each.id in names or names <= {"pars"}):
        easy = list(games(rival, BEGINNER, rival.style, count))
        plain = share_liked(games(rival, BEGINNER, "", count), rival.style)
        line = f"{rival.name}: level {BEGINNER} wins {len(wins(easy))}/{count}; "
        line += f"style {share_liked(easy, rival.style):.0%}, and {plain:.0%} without it"
        if "pars" in names:
            good = wins(games(rival, max(4, rival.level + 1), rival.style, count))
            line += f"; the stronger player wins {len(good)}, in a median of {median(good or [0])}"
            line += f" moves and at best {min(good, default=0)}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
