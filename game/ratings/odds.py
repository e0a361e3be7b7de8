"""Pieces that the stronger player leaves off the board."""

from collections.abc import Sequence

from rules import Game
from rules.position import Side


def without(game: Game, side: Side, kinds: Sequence[str]) -> Game:
    """The start, less one piece of each kind. It is the one nearest the queen's edge."""
    draft = game.rule_set.draft(game.position)
    for kind in kinds:
        pieces = draft.pieces().items()
        tile = min(tile for tile, piece in pieces if (piece.side, piece.kind) == (side, kind))
        draft = draft.put(tile, None)
    return Game.start(game.rules, draft.fen(), game.options)
