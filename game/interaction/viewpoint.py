"""The match as this screen meets it: which position, for which side, and whether it may move."""

from collections.abc import Callable
from typing import NamedTuple

from game.match.match import Match
from rules import Node
from rules.explainer import Explainer
from rules.position import Position, Side


class Policy(NamedTuple):
    """What a mode allows."""

    unaided: bool = False  # in a puzzle, where nothing may say what a move would achieve
    makes_variations: bool = False  # of the moves that are played in review
    stop_reason: str = ""  # why play has stopped, when the rules would let it go on
    no_help: str = ""  # why the computer may not advise, nor the position be taken elsewhere


class Viewpoint:
    """It keeps no state: every answer comes from the match and the mode."""

    def __init__(self, match: Match, policy: Callable[[], Policy] = Policy) -> None:
        self.match, self.rules, self._policy = match, match.game.rule_set, policy

    @property
    def policy(self) -> Policy:
        return self._policy()

    def explainer(self, position: Position) -> Explainer[Position]:
        return self.rules.explainer(position)

    @property
    def node(self) -> Node:
        return self.match.history.cursor

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def reviewing(self) -> bool:
        return self.node is not self.match.history.latest

    @property
    def branching(self) -> bool:
        """Whether a move made now goes into a variation, rather than into the game."""
        is_past = self.reviewing or self.match.game.outcome()
        return bool(is_past and self.policy.makes_variations and self.match.allows_variations)

    @property
    def waiting(self) -> bool:
        """Whether the move is the computer's, or to be made at another screen."""
        return self.match.game.turn not in self.match.local_sides and not self.branching

    def _seated_side(self, turn: Side) -> Side:
        seated = self.match.local_sides
        return turn if turn in seated or not seated else seated[0]

    @property
    def can_act(self) -> bool:
        return not self.obstacle()

    def obstacle(self) -> str:
        """Why no move at all can be made from this screen now."""
        match = self.match
        if self.branching:
            return "The game is over." if self.position.outcome(1) else ""
        if self.reviewing:
            return "This is an earlier position. Go to the end to play on."
        if match.game.outcome():
            return "The game is over."
        return self.policy.stop_reason or ("" if match.local_sides else match.onlooker_reason)
