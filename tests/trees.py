"""Random trees of moves, and ways to compare one tree with another."""

import io
import random

import chess.pgn

from rules import Game, GameTree

COMMENTS = ["Good", "a (b) $1 1-0 ; %", "Zoë 王 50€", "two\nlines", "long words " * 40, " spaced "]


def random_tree(rules, seed, moves=40):
    rng, tree = random.Random(seed), GameTree(Game.start(rules), {"White": "Zoë"})
    nodes, tiles = [tree.root], list(tree.root.position.geometry.shades)
    for _ in range(moves):
        node = rng.choice([nodes[-1], nodes[-1], tree.end, rng.choice(nodes)])
        if legal := sorted(node.position.legal_moves(), key=str):
            nodes.append(node := tree.play(node, rng.choice(legal)))
        if rng.random() < 0.3:
            node.comments, node.nags = (rng.choice(COMMENTS),), (rng.randrange(140),)
        if rng.random() < 0.2:
            colour = rng.choice(["green", "red", "blue", "yellow"])
            node.arrows = [
                (*rng.choices(tiles[:30], k=2), colour) for _ in range(rng.choice([1, 50]))
            ]
            node.clock = rng.randrange(90_000) / 10
        if rng.random() < 0.08 and not tree.is_on_main_line(node):
            tree.promote(node)
        elif rng.random() < 0.05 and node.ply > 1:
            tree.delete(node)
            nodes = list(tree.root.walk())
    if rng.random() < 0.5 and not tree.game.outcome():
        tree.follow(tree.game.resign("white"))
    return tree


def outline(tree):
    """All that a tree holds. A long comment may be wrapped, so spacing is left out."""
    return [
        (
            node.ply,
            node.move,
            node.comment,
            node.nags,
            set(node.arrows),
            node.clock,
            node is tree.end,
        )
        for node in tree.root.walk()
    ], tree.game


def as_python_chess_reads(text):
    """Each game's tags and nodes."""
    stream = io.StringIO(text.replace("\r\n", "\n"))
    games = iter(lambda: chess.pgn.read_game(stream), None)
    return [(dict(game.headers), list(_nodes(game))) for game in games]


def _nodes(game):
    waiting = [game]
    while waiting:
        node = waiting.pop()
        waiting += node.variations
        before = node.starting_comments if node.parent else []
        comments = [[each.split() for each in part] for part in (before, node.comments)]
        arrows = [each.pgn() for each in node.arrows()]
        yield (
            node.move,
            len(node.variations),
            node.nags,
            comments,
            arrows,
            node.clock(),
            node.eval(),
        )
