"""The saved copies of one game over the LAN, gathered into one tree.

There is usually one. Two windows, or a save that was late, can each leave their own.
"""

from collections.abc import Sequence
from pathlib import Path

from game.match.history import is_annotated
from game.match.saved_games import SavedFile, load, saved_paths
from rules import Game, GameTree, Node


def copies_of(folder: Path, stem: str, game: Game) -> list[SavedFile]:
    """The newest first. One that is damaged is left out, and so is never replaced."""
    named = (load(path) for path in saved_paths(folder, stem))
    return [
        saved
        for saved in named
        if saved.stem == stem
        and saved.is_ours
        and (theirs := saved.records[0].game)
        and theirs.rewound(0) == game.rewound(0)
    ]


def gathered(copies: Sequence[SavedFile]) -> GameTree | None:
    """The first copy, with the lines and notes that only the others have."""
    trees = [tree for saved in copies if (tree := saved.records[0].tree())]
    for other in trees[1:]:
        _add_lines(trees[0].root, other.root)
    return trees[0] if trees else None


def _add_lines(root: Node, other_root: Node) -> None:
    waiting = [(root, other_root)]
    while waiting:
        node, other = waiting.pop()
        _add_notes(node, other)
        for child in other.children:
            assert child.move
            waiting.append((node.child(child.move) or node.add(child.move, child.position), child))


def _add_notes(node: Node, other: Node) -> None:
    if not is_annotated(node):
        node.comments = other.comments or node.comments
    if other.comment not in node.comment:
        is_longer = node.comment in other.comment
        node.comment = other.comment if is_longer else f"{node.comment} {other.comment}"
    if missing := [arrow for arrow in other.arrows if arrow not in node.arrows]:
        node.arrows = (*node.arrows, *missing)
    node.nags = tuple(dict.fromkeys(node.nags + other.nags))
    node.comments_before = tuple(dict.fromkeys(node.comments_before + other.comments_before))
