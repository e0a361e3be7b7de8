"""The positions of a match, as a tree with a cursor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.match.clock import Times
from rules import Game, Move, RulesError
from rules.geometry import Tile
from rules.position import Piece, Position

Arrow = tuple[Tile, Tile]  # from a tile to itself, it is a ring round that tile


@dataclass(eq=False)
class Node:
    """A position, the move that led to it, and what players have noted there."""

    position: Position
    parent: Node | None = field(default=None, repr=False)
    move: Move | None = None
    san: str = ""
    ply: int = 0
    row: int = -1  # in the move list, where White's moves go on the left and Black's on the right
    captured: tuple[Piece, ...] = ()  # all so far
    times: Times | None = None
    comment: str = ""
    arrows: tuple[Arrow, ...] = ()
    children: list[Node] = field(default_factory=list, repr=False)


class History:
    def __init__(self, game: Game) -> None:
        self.game = game.rewound(0)  # as the rules know the line being played
        self.line = [Node(game.positions[0])]  # from the start to the latest position
        self._undone: list[tuple[Game, Node, Times | None]] = []  # each with its last node
        self.follow(game)
        self.cursor = self.latest  # the position on show

    @property
    def latest(self) -> Node:
        return self.line[-1]

    def follow(self, game: Game) -> None:
        """Make that game the line being played. Where it parts from the old one, the tree forks."""
        del self.line[shared_start(self.game.moves, game.moves) + 1 :]
        for ply in range(self.latest.ply, len(game.moves)):
            self.line.append(_child(self.latest, game, game.moves[ply]))
        self.game = game
        self._undone.clear()

    def undo(self, times: Times | None) -> None:
        """Take back the last move or declared ending. `redo` gives the clocks' `times` back."""
        undone, self.game = (self.game, self.latest, times), self.game.undo()
        self._undone.append(undone)
        del self.line[len(self.game.positions) :]

    def redo(self) -> Times | None:
        if not self._undone:
            raise RulesError("There is nothing to redo.")
        self.game, node, times = self._undone.pop()
        self.line[node.ply :] = [node]
        return times


def _child(parent: Node, game: Game, move: Move) -> Node:
    before, rules = parent.position, game.rule_set
    effects = rules.explainer(before).effects(move)
    answers = before.turn == "black" and parent.parent and parent.parent.position.turn == "white"
    child = Node(
        game.positions[parent.ply + 1],
        parent,
        move,
        rules.san(before, move),
        parent.ply + 1,
        parent.row + (not answers),
        parent.captured + tuple(each.piece for each in effects if each.change == "lost"),
    )
    parent.children.append(child)
    return child


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two sequences have in common before they part."""
    count = min(len(one), len(other))
    if one[:count] == other[:count]:  # as after a move or an undo, and far quicker to tell
        return count
    return next(number for number in range(count) if one[number] != other[number])
