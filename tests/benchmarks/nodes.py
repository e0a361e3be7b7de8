"""The nodes that a search visits in a second, against version 0.1.0 on the same middlegames."""

import sys

from rules import Game
from tests.benchmarks import report
from tests.benchmarks.matches import entrant, opening
from tests.machines import RELEASES

RELEASE = RELEASES["0.1.0"]

POSITIONS, SECONDS = 10, 0.7  # too little time for the solver, whose nodes are not counted


def middlegames(rules, geometry):
    """The first after move 12 on that board, in games of 0.1.0's level 4 against itself."""
    with entrant(f"{RELEASE}@4") as player:
        for seed in range(1, 1000):
            player.begin(game := opening(rules, seed), seed)
            while len(game.moves) < 40 and not game.outcome():
                if len(game.moves) >= 24 and game.position.geometry.name == geometry:
                    yield Game.start(rules, game.fen())
                    break
                game = game.play(player.think(game, 0.7).move)


def main(ours="ours"):
    with entrant(ours) as new, entrant(RELEASE) as old:
        for rules, geometry in (
            ("curvature", "flat"),
            ("curvature", "curved"),
            ("standard", "flat"),
        ):
            thoughts = {new: [], old: []}
            for game, _ in zip(middlegames(rules, geometry), range(POSITIONS), strict=False):
                for engine, each in thoughts.items():
                    engine.begin(game)
                    each.append(engine.think(game, SECONDS, "usual"))
            now, before = (
                sum(one.nodes for one in each) / sum(one.seconds for one in each)
                for each in thoughts.values()
            )
            report(
                f"{rules}, {geometry}: {now:,.0f} against {before:,.0f}", now / before, at_least=3
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
