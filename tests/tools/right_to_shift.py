"""What the right to shift is worth in Curvature, between two copies of level 4."""

from functools import partial

from game.computer.built_in_players import EnginePlayer, player_for
from game.computer.engine import Engine
from game.computer.selfplay import play_match, tally
from rules import Game
from rules.position import SHIFT
from tests.tools.short_games import CAP, SECONDS

SEED, GAMES, LEVEL = 2026, 100, 4


class ReluctantShifter(Engine):
    """It shifts back to the flat board when it likes, but leaves it only with no other move."""

    def think(self, game, seconds):
        flat = game.position.geometry.name == "flat"
        moves = [move for move in game.legal_moves() if not (flat and move == SHIFT)]
        return super().think(game, seconds, moves)


def reluctant(game, rng):
    return EnginePlayer(ReluctantShifter(game, LEVEL, rng))


if __name__ == "__main__":
    entrants = [partial(player_for, str(LEVEL)), reluctant]
    played = list(play_match(Game.start(), entrants, GAMES, SECONDS, SEED, CAP))
    print(f"free to shift against never starting one: {tally(played)}")
