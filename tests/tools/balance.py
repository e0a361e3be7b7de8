"""What kind of game Curvature is between equals, and what the right to shift is worth."""

import sys
from functools import partial
from statistics import mean, median

from game.computer.built_in_players import EnginePlayer, player_for
from game.computer.engine import Engine
from game.computer.selfplay import play_match, tally
from rules import Game
from rules.position import SHIFT

SEED, GAMES, LEVEL, CAP = 2026, 200, 4, 300
LONG = 1000  # seconds: only the level's depth limits it, so the seed gives the same games anywhere
USUAL = 3


class ReluctantShifter(Engine):
    """It shifts back to the flat board when it likes, but leaves it only with no other move."""

    def think(self, game, seconds):
        flat = game.position.geometry.name == "flat"
        moves = [move for move in game.legal_moves() if not (flat and move == SHIFT)]
        return super().think(game, seconds, moves)


def between_equals(rules):
    start, usual = Game.start(rules), partial(player_for, str(LEVEL))
    played = list(play_match(start, [usual, usual], GAMES, LONG, SEED, CAP))
    games = [each.game for each in played]
    whites = [each.points if each.side == "white" else 1 - each.points for each in played]
    boards = [position.geometry.name for game in games for position in game.positions[:-1]]
    print(
        f"{rules}: White scores {mean(whites):.1%}; {whites.count(0.5) / GAMES:.1%} drawn, "
        f"{sum(not game.outcome() for game in games)} of them at the cap; median "
        f"{median(len(game.moves) for game in games)} plies; "
        f"{mean(game.moves.count(SHIFT) for game in games):.1f} shifts a game; "
        f"{boards.count('curved') / len(boards):.1%} of moves on the curved board",
        flush=True,
    )


def right_to_shift(rules):
    start, usual = Game.start(rules), partial(player_for, str(LEVEL))
    entrants = [usual, lambda game, rng: EnginePlayer(ReluctantShifter(game, LEVEL, rng))]
    played = list(play_match(start, entrants, GAMES, USUAL, SEED, CAP))
    print(f"  free to shift against never starting one: {tally(played)}", flush=True)


if __name__ == "__main__":
    for rules in sys.argv[1:] or ("curvature", "curvature-classic"):
        between_equals(rules)
        right_to_shift(rules)
