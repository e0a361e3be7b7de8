"""The moves of a match: a tree whose main line is the game, and a cursor on the position shown."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from game.match.clock import Times
from rules import Game, GameTree, Move, Node, RulesError
from rules.limits import MAX_PLIES
from rules.position import SIDES, Piece
from rules.tree import ENDING_TAGS, attach, game_along, shared_start


class Bookmark(NamedTuple):
    """The main line as it once stood."""

    end: Node
    game: Game
    ending_tags: dict[str, str]
    closing_comments: tuple[str, ...] = ()


class History:
    def __init__(self, tree: GameTree) -> None:
        self.tree = tree
        self.cursor = tree.end
        self._undone: list[tuple[Bookmark, Times | None]] = []
        self._captured: WeakKeyDictionary[Node, tuple[Piece, ...]] = WeakKeyDictionary()
        self._once_variations: WeakSet[Node] = WeakSet()  # until the game went that way
        self._shown: tuple[Node, Game] | None = None

    @property
    def game(self) -> Game:
        return self.tree.game

    @property
    def line(self) -> list[Node]:
        return self.tree.line

    @property
    def latest(self) -> Node:
        return self.tree.end

    @property
    def shown(self) -> Game:
        """The moves that lead to the cursor, with no declared ending."""
        if not self._shown or self._shown[0] is not self.cursor:
            if self.tree.is_on_main_line(self.cursor):
                game = self.game.rewound(self.cursor.ply)
            else:
                game = game_along(self.cursor.path())
            self._shown = self.cursor, game
        return self._shown[1]

    @property
    def shown_line(self) -> Game:
        """The whole of the game or variation that the cursor is in."""
        if self.tree.is_on_main_line(self.cursor):
            return self.game
        return game_along(self.cursor.last().path())

    # Where the cursor could go. Each gives None if there is nowhere.

    def step_on(self) -> Node | None:
        """The game's last move is a stop, even if variations go on from it."""
        node = self.cursor
        return node.children[0] if node.children and node is not self.latest else None

    def line_end(self) -> Node:
        """The end of the variation or, from there, of the game."""
        node = self.cursor
        return self.latest if self.tree.is_on_main_line(node) or not node.children else node.last()

    def enter_line(self) -> Node | None:
        """The next alternative to this move or, with none, the first variation that follows it."""
        node = self.cursor
        if node is self.latest and node.children:
            return node.children[0]
        others = node.parent.children if node.parent else []
        later = others[others.index(node) + 1 :] if node in others else []
        if later or len(node.children) > 1:
            return (later or node.children[1:])[0]
        return others[0] if others and others[0] is not node else None

    def leave_line(self) -> Node | None:
        """The move that this variation is an alternative to."""
        for node in reversed(self.cursor.path()):
            if not (fork := node.parent) or self.tree.is_on_main_line(node):
                return None
            if fork is self.latest or node not in fork.children:
                return fork
            if fork.children[0] is not node:
                return fork.children[0]
        return None

    # The main line

    def follow(self, game: Game) -> None:
        """Make that game the main line."""
        before = self.bookmark()
        shared = shared_start(self.game.moves, game.moves)
        node: Node | None = self.line[shared]
        for move in game.moves[shared:]:
            if node := node and node.child(move):
                self._once_variations.add(node)
        self.tree.follow(game)
        self._drop_taken_back(before)
        self._undone.clear()

    def undo(self, times: Times | None) -> None:
        """Take back the last move or declared ending. `redo` gives the clocks' `times` back."""
        before = self.bookmark()
        self.tree.follow(self.game.undo())
        self._drop_taken_back(before)
        self._undone.append((before, times))

    @property
    def can_undo(self) -> bool:
        return bool(self.game.moves or self.game.outcome())

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> Times | None:
        if not self._undone:
            raise RulesError("There is nothing to redo.")
        bookmark, times = self._undone.pop()
        self.restore(bookmark)
        return times

    def forget_undone(self) -> None:
        self._undone.clear()

    def bookmark(self) -> Bookmark:
        tags = self.tree.tags
        ending_tags = {name: tags[name] for name in ENDING_TAGS if name in tags}
        return Bookmark(self.latest, self.game, ending_tags, self.tree.closing_comments)

    def restore(self, bookmark: Bookmark) -> None:
        attach(bookmark.end)
        self.tree.end_at(bookmark.end, bookmark.game)
        self.tree.tags |= bookmark.ending_tags
        end, closing = bookmark.end, bookmark.closing_comments
        if closing and end.comments[-len(closing) :] == closing:  # the tree moved them there
            end.comments, self.tree.closing_comments = end.comments[: -len(closing)], closing

    def _drop_taken_back(self, before: Bookmark) -> None:
        """They stay, as a variation, only if they were one, ended the game or have a note."""
        node = before.end
        while node.parent and not self.tree.is_on_main_line(node):
            has_more = node.children or node.unplayed or is_annotated(node)
            if before.game.outcome() or has_more or node in self._once_variations:
                return
            node.parent.children.remove(node)
            node = node.parent

    # What has happened on the way to a node

    def captured(self, node: Node) -> tuple[Piece, ...]:
        unknown = []
        while node.parent and node not in self._captured:
            unknown.append(node)
            node = node.parent
        pieces = self._captured.get(node, ())
        for each in reversed(unknown):
            assert each.parent
            assert each.move
            effects = each.rule_set.explainer(each.parent.position).effects(each.move)
            pieces += tuple(effect.piece for effect in effects if effect.change == "lost")
            self._captured[each] = pieces
        return pieces


def recorded_times(node: Node, plies: int = MAX_PLIES) -> Times:
    """What each side had left after its latest timed move, if it has one within so many plies."""
    times: Times = {}
    earliest = node.ply - plies
    while node.parent and len(times) < len(SIDES) and node.ply > earliest:
        if (left := node.clock) is not None:
            times.setdefault(node.parent.position.turn, left)
        node = node.parent
    return times


def is_annotated(node: Node) -> bool:
    return any((node.nags, node.nags_before, node.comments_before, node.comment, node.arrows))


def trial_line(node: Node, moves: Sequence[Move]) -> list[Node]:
    """Moves from a node that can be stepped through, but are not in the tree until attached."""
    line = [node.add(moves[0])]
    node.children.pop()
    for move in moves[1:]:
        line.append(line[-1].add(move))
    return line
