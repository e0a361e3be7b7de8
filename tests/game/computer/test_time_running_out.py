"""The search is stopped at many points, by a clock that counts its nodes."""

import math
from types import SimpleNamespace

import pytest

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import Search
from rules import Game

NODE = 1e-5  # seconds
# Each move looks best until the search is so deep.
TRAPS = [
    ("r5k1/5ppp/8/8/3n4/8/5PPP/3R2K1 w - - 0 1", "d1d4", 2),
    ("4r1k1/4rppp/8/3n4/8/8/5PPP/R2R2K1 w - - 0 1", "d1d5", 2),
    ("rn3rk1/pb1q1pbp/1p4p1/4p3/1P1N4/P3P1Q1/1B3PPP/R3KB1R w KQ - 0 14", "d4b5", 4),
]


@pytest.fixture
def stopped(monkeypatch):
    def search_until(game, nodes, depth=60):
        search = Search(evaluator_for(game.position))
        clock = SimpleNamespace(monotonic=lambda: search.nodes * NODE)
        monkeypatch.setattr("game.computer.search.time", clock)
        return search, search.best(game.positions, nodes * NODE, depth)

    return search_until


@pytest.mark.parametrize(("fen", "trap", "depth"), TRAPS)
def test_a_move_that_has_proved_to_lose_is_never_played(stopped, fen, trap, depth):
    game = Game.start("standard", fen)
    before, tempted = stopped(game, math.inf, depth - 1)
    after, warned = stopped(game, math.inf, depth)
    assert str(tempted.moves[0]) == trap != str(warned.moves[0])
    for nodes in range(before.nodes, after.nodes, (after.nodes - before.nodes) // 30):
        search, found = stopped(game, nodes)
        reply = search.table.get(hash(game.position.after(found.moves[0]).key))
        known = -reply[2] if reply else found.score  # the table has it from the opponent's side
        assert min(known, found.score) > warned.score - 100, nodes
        assert search.nodes <= nodes + 410  # the first ply of a new search may run over


def test_when_every_move_loses_the_longest_defence_is_still_played(stopped):
    game = Game.start("standard", "7k/8/6K1/8/8/8/p7/1R6 b - - 0 1")
    assert {str(stopped(game, nodes)[1].moves[0])[:4] for nodes in range(0, 300, 10)} == {"a2b1"}
