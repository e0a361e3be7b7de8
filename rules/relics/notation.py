"""Algebraic notation, with a drop written as @e4."""

import re

from chess import PAWN

from rules.notation import MovePattern
from rules.orthodox.notation import TILE, AlgebraicNotation
from rules.position import Move
from rules.relics.position import RelicPosition

_DROP = re.compile(rf"k?@({TILE})")


class RelicNotation(AlgebraicNotation[RelicPosition]):
    def piece_move_san(self, move: Move) -> str:
        return f"@{move.target}" if self.position.is_drop(move) else super().piece_move_san(move)

    def origin_hint(self, move: Move, kind: int, *, takes: bool) -> str:
        """A pawn that keeps to its file cannot be named by it."""
        hint = super().origin_hint(move, kind, takes=takes)
        is_unclear = kind == PAWN and (hint == move.target[0] or hint.isdigit())
        return move.origin if is_unclear else hint

    def patterns(self, text: str) -> list[MovePattern]:
        if drop := _DROP.fullmatch(text.lower()):
            return [MovePattern("k", "", drop[1], "", staging="@")]
        return super().patterns(text)

    def matching(self, pattern: MovePattern) -> list[Move]:
        """A bare tile means the pawn that goes straight there, though another could step aside."""
        moves = super().matching(pattern)
        straight = [move for move in moves if move.origin[0] == move.target[0]]
        return straight if pattern.is_bare and self.position.is_flat and straight else moves

    def fits(self, pattern: MovePattern, move: Move) -> bool:
        if self.position.is_drop(move):
            return bool(pattern.staging) or (not pattern.letter and pattern.origin == move.origin)
        return not pattern.staging and super().fits(pattern, move)
