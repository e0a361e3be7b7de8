"""Where the cursor goes in the tree. Each function gives None if there is nowhere to go."""

from game.match.history import History
from rules import Node


def step_on(history: History) -> Node | None:
    """The game's last move is a stop, even if variations go on from it."""
    node = history.cursor
    return node.children[0] if node.children and node is not history.latest else None


def line_end(history: History) -> Node:
    """The end of the variation or, from there, of the game."""
    node = history.cursor
    return (
        history.latest if history.tree.is_on_main_line(node) or not node.children else node.last()
    )


def enter(history: History) -> Node | None:
    """The next alternative to this move or, with none, the first variation that follows it."""
    node = history.cursor
    if node is history.latest and node.children:
        return node.children[0]
    others = node.parent.children if node.parent else []
    later = others[others.index(node) + 1 :] if node in others else []
    if later or len(node.children) > 1:
        return (later or node.children[1:])[0]
    return others[0] if others and others[0] is not node else None


def leave(history: History) -> Node | None:
    """The move that this variation is an alternative to."""
    for node in reversed(history.cursor.path()):
        if not (fork := node.parent) or history.tree.is_on_main_line(node):
            return None
        if fork is history.latest or node not in fork.children:
            return fork
        if fork.children[0] is not node:
            return fork.children[0]
    return None
