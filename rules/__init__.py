"""The games of Chess Without Borders: no display, files, sockets, clock or randomness.

A `RuleSet` is a `Position` type with a `Notation`, an `Explainer` and a `Draft`; each has a module
here, and `catalogue` lists the rule sets. `standard`, `worlds`, `dimensions` and `chess_two` are
the games, and `orthodox` is what the first three share. Each of the `worlds` is a `Board`, on which
`two_boards` plays, and `modifiers` change the rules of those games and of `standard`. A `GameTree`
is a `Game` with variations, and `pgn` reads and writes both.

Only the names exported here are public; docs/library.md describes them.
"""

from rules.game import Game
from rules.pgn.reader import read_pgn
from rules.pgn.record import Record
from rules.pgn.writer import write_pgn, write_tree
from rules.position import Move, Outcome, RulesError
from rules.tree import GameTree, Node

__all__ = [
    "Game",
    "GameTree",
    "Move",
    "Node",
    "Outcome",
    "Record",
    "RulesError",
    "read_pgn",
    "write_pgn",
    "write_tree",
]
