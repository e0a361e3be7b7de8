"""The games of Chess Without Borders: no display, files, sockets, clock or randomness.

Only the names exported here are public; docs/library.md describes them.
"""

from rules.game import Game
from rules.position import Move, Outcome, RulesError

__all__ = ["Game", "Move", "Outcome", "RulesError"]
