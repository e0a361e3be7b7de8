"""How many presses of the arrows and Enter a curved move takes, over self-played games."""

from random import Random
from statistics import median

from game.computer.built_in_players import player_for
from game.computer.selfplay import play_out
from rules import Game
from rules.position import SIDES
from tests.benchmarks import report
from tests.player import Player

GAMES, PLIES = 12, 100


def presses(player, game):
    """Play a game again in hot-seat, and count for each curved move but a promotion."""
    player.start()
    for position, move in zip(game.positions, game.moves, strict=False):
        if not move.origin or move.promotion:
            player.play(str(move))
            continue
        count = 0
        for tile in (move.origin, move.target):
            count += player.steer_to(tile) + 1
            player.press("return")
        assert player.game.moves[-1] == move
        if position.geometry.name == "curved":
            yield count


def main():
    player, counts = Player((640, 480), reduced_motion=True), []
    for seed in range(GAMES):
        start = Game.start().play("shift")
        players = {side: player_for("3", start, Random(f"{seed} {side}")) for side in SIDES}
        counts += presses(player, play_out(start, players, 0.03, PLIES))
    print(f"{len(counts)} curved moves; the most presses for one were {max(counts)}")
    report("presses for a move, median", median(counts), at_most=7)


if __name__ == "__main__":
    main()
