"""A game with its variations and annotations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules import notes
from rules.game import Game
from rules.limits import MAX_NESTING, MAX_PLIES
from rules.notes import Arrow
from rules.position import Move, Position, RulesError, require
from rules.rule_set import RuleSet

# These describe the main line's ending, so they are dropped when it changes.
ENDING_TAGS = ("Result", "Termination", "Ending", "PlyCount")


class Unplayed(NamedTuple):
    """A line from a file that the rules cannot play. It is kept as text, to be written back."""

    place: int  # among the lines that go on from its node
    words: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Node:
    """A position, the move that led to it, and what has been noted there."""

    rule_set: RuleSet
    position: Position
    parent: Node | None = None
    move: Move | None = None
    ply: int = 0
    children: list[Node] = field(default_factory=list)  # the first goes on with this node's line
    comments: tuple[str, ...] = ()  # as in the file, commands included
    nags: tuple[int, ...] = ()
    comments_before: tuple[str, ...] = ()  # of a move that begins a variation
    nags_before: tuple[int, ...] = ()
    unplayed: list[Unplayed] = field(default_factory=list)

    @cached_property
    def san(self) -> str:
        parent, move = self.parent, self.move
        return self.rule_set.san(parent.position, move) if parent and move else ""

    @property
    def comment(self) -> str:
        return notes.prose_in(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = notes.with_prose(self.comments, require(text, str, "A comment"))

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return notes.arrows_in(self.comments) if self.comments else ()

    @arrows.setter
    def arrows(self, arrows: Iterable[Arrow]) -> None:
        try:
            checked = [Arrow(*map(str, each)) for each in arrows]
        except TypeError:
            raise RulesError("An arrow is a start, an end and a colour.") from None
        self.comments = notes.with_arrows(self.comments, checked)

    @property
    def clock(self) -> float | None:
        """The seconds that the mover had left."""
        return notes.clock_in(self.comments) if self.comments else None

    @clock.setter
    def clock(self, seconds: float | None) -> None:
        self.comments = notes.with_clock(self.comments, seconds)

    def add(self, move: Move, position: Position | None = None) -> Node:
        """A new last child. The move is trusted to be legal."""
        after = position or self.position.after(move)
        self.children.append(child := Node(self.rule_set, after, self, move, self.ply + 1))
        return child

    def child(self, move: Move) -> Node | None:
        return next((each for each in self.children if each.move == move), None)

    def path(self) -> list[Node]:
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def last(self) -> Node:
        """The end of the line that goes on from here."""
        node = self
        while node.children:
            node = node.children[0]
        return node

    def walk(self) -> Iterator[Node]:
        """This node, and every node after it in any line."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def __repr__(self) -> str:
        return f"<Node {self.san or 'at the start'}, ply {self.ply}>"


class GameTree:
    """The main line is the game as it was played. Any moves after its `end` are variations."""

    def __init__(self, game: Game, tags: Mapping[str, str] | None = None) -> None:
        require(game, Game, "A game")
        self.line = [Node(game.rule_set, game.positions[0])]  # the main line, from the root
        self.closing_comments: tuple[str, ...] = ()  # those after the result
        self.tags: dict[str, str] = {}
        self._game = game.rewound(0)
        self.follow(game)
        self.tags = dict(require(tags or {}, Mapping, "The tags"))

    @property
    def game(self) -> Game:
        return self._game

    @property
    def root(self) -> Node:
        return self.line[0]

    @property
    def end(self) -> Node:
        return self.line[-1]

    def is_on_main_line(self, node: Node) -> bool:
        return node.ply < len(self.line) and self.line[node.ply] is node

    def game_at(self, node: Node) -> Game:
        """The game whose last move is the node's."""
        if node is self.end:
            return self._game
        if self.is_on_main_line(require(node, Node, "A node")):
            return self._game.rewound(node.ply)
        return game_along(self._path(node))

    def variation_start(self, node: Node) -> Node | None:
        """The first move of the variation that the node is in. None on the main line."""
        while node.parent and not self.is_on_main_line(node):
            if node.parent.children[0] is not node or node.parent is self.end:
                return node
            node = node.parent
        return None

    def play(self, node: Node, move: Move | str) -> Node:
        """Follow a move from a node, or add it. At the end of an unfinished game, that goes on."""
        game = self.game_at(node)
        # A variation may go on from a resignation, and a line from a file past an automatic draw.
        legal = game.rule_set.parse_move(node.position, move)
        if node is self.end and not game.outcome() and node.ply < MAX_PLIES:
            self.follow(game.play(legal))
        return node.child(legal) or self.add_variation(node, legal)

    def add_variation(self, node: Node, move: Move) -> Node:
        """The move is trusted to be legal. Raises RulesError if the file could not be read back."""
        if node.ply >= MAX_PLIES:
            raise RulesError(f"A game has at most {MAX_PLIES:,} plies.")
        if node.children and self._depth(node) + 1 >= MAX_NESTING:
            raise RulesError(f"Variations nest less than {MAX_NESTING} deep.")
        return node.add(move)

    def promote(self, node: Node) -> None:
        """Swap the node's variation with the line that it branches from."""
        if not (start := self.variation_start(self._path(node)[-1])) or not start.parent:
            raise RulesError("That move is already on the main line.")
        if self.is_on_main_line(start.parent):
            self.end_at(start.last())
        else:
            _put_first(start)

    def delete(self, node: Node) -> None:
        """Remove a move and all that follows it. On the main line, the game then ends before it."""
        if not (parent := self._path(node)[-1].parent):
            raise RulesError("The start of the game cannot be deleted.")
        if self.is_on_main_line(node):
            self.end_at(parent)
        parent.children.remove(node)

    def end_at(self, node: Node, game: Game | None = None) -> None:
        """Make the main line lead to a node and stop there. `game` may add a declared ending."""
        game, shared = game or self.game_at(node), node
        branch = []
        while shared.parent and not self.is_on_main_line(shared):
            _put_first(shared)
            branch.append(shared)
            shared = shared.parent
        if node is not self.end or game.outcome() != self._game.outcome():
            self._forget_ending()
        self.line[shared.ply + 1 :] = reversed(branch)
        self._game = game

    def follow(self, game: Game) -> None:
        """Make a game the main line. The moves that it replaces become a variation."""
        start, own = require(game, Game, "A game").positions[0], self._game
        if (game.rules, start, game.options) != (own.rules, self.root.position, own.options):
            raise RulesError("That game does not begin where this one does.")
        node = self.line[shared_start(own.moves, game.moves)]
        for ply in range(node.ply, len(game.moves)):
            node = node.child(game.moves[ply]) or node.add(game.moves[ply], game.positions[ply + 1])
        self.end_at(node, game)

    def _forget_ending(self) -> None:
        for name in ENDING_TAGS:
            self.tags.pop(name, None)
        self.end.comments += self.closing_comments
        self.closing_comments = ()

    def _path(self, node: Node) -> list[Node]:
        path = require(node, Node, "A node").path()
        if path[0] is not self.root or last_attached(node) is not node:
            raise RulesError("That move is not in this game.")
        return path

    def _depth(self, node: Node | None) -> int:
        depth = 0
        while node and (start := self.variation_start(node)):
            node, depth = start.parent, depth + 1
        return depth


def last_attached(node: Node) -> Node:
    """The node if it is still in its tree, and otherwise the last one before it that is."""
    return next((parent for _, parent in _detached(node)), node)


def attach(node: Node) -> None:
    """Put a node, and whatever leads to it, back in its tree."""
    for each, parent in _detached(node):
        parent.children.append(each)


def _detached(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each node on the way to this one that is not among its parent's children, with the parent."""
    for each in node.path():
        if each.parent and each not in each.parent.children:
            yield each, each.parent


def game_along(path: Sequence[Node]) -> Game:
    moves = [node.move for node in path if node.move]
    return Game.from_positions(path[0].rule_set.id, [node.position for node in path], moves)


def _put_first(node: Node) -> None:
    if node.parent:
        node.parent.children.sort(key=lambda each: each is not node)  # a stable sort


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two sequences have in common before they part."""
    count = min(len(one), len(other))
    if one[:count] == other[:count]:  # as after a move or an undo, and far quicker to tell
        return count
    return next(number for number in range(count) if one[number] != other[number])
