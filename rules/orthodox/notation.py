"""Algebraic notation for the six orthodox pieces. Coordinates are read too."""

import re
from dataclasses import replace

from chess import PAWN

from rules.notation import MovePattern, Notation
from rules.orthodox import castling
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import KIND, LETTERS, kind_of, letter_of
from rules.orthodox.explainer import ChessExplainer, ChessPositionT
from rules.position import PASS, SHIFT, Move, RulesError
from rules.words import quoted

NULL_MOVE = "--"  # only a file can hold one
TILE = r"[a-h][1-8]|z[0-9]{1,2}"
_ENDING = rf"[-x:]?(?P<target>{TILE})(?:[=/(]?(?P<promotion>[qrbnkp])\)?)?"
_PAWN_OR_COORDINATES = re.compile(rf"(?P<origin>{TILE}|[a-h])?{_ENDING}")
_LETTERED = re.compile(rf"(?P<letter>[pnbrqk])(?P<origin>{TILE}|[a-h1-8])?{_ENDING}")


class ChessNotation(Notation[ChessPositionT]):
    """What the algebraic form shares with plain coordinates."""

    explainer: ChessExplainer[ChessPositionT]

    def san(self, move: Move) -> str:
        return NULL_MOVE if move == PASS else str(move)

    def parse_castling(self, *, kingside: bool) -> Move:
        if castling.obstacle(self.position, kingside=kingside):
            raise RulesError(self.explainer.why_no_castling(kingside=kingside))
        move = castling.king_move(self.position, kingside=kingside)
        if forbidden := self.position.why_forbidden(move):
            raise RulesError(forbidden)
        return move

    def fits(self, pattern: MovePattern, move: Move) -> bool:
        return self.may_start_from(pattern, move.origin)

    def may_start_from(self, pattern: MovePattern, origin: str) -> bool:
        if pattern.letter not in ("", letter_of(self.position.cell(origin)).lower()):
            return False
        if len(pattern.origin) > 1:
            return origin == pattern.origin
        return not pattern.origin or (origin[0] != "z" and pattern.origin in origin)


class AlgebraicNotation(ChessNotation[ChessPositionT]):
    word_moves = (SHIFT,)
    is_case_sensitive = True

    def san(self, move: Move) -> str:
        if move == PASS:
            return NULL_MOVE
        text = move.word.capitalize() or self.piece_move_san(move)
        after = self.position.after(move)
        return text + ("" if not after.in_check() else "+" if after.legal_moves() else "#")

    def piece_move_san(self, move: Move) -> str:
        kind = self.position.cell(move.origin) & KIND
        if castling.is_castling(self.position, move):
            return "O-O" if castling.is_kingside(move) else "O-O-O"
        takes = bool(self.position.captured_tile(move))
        return (
            ("" if kind == PAWN else letter_of(kind))
            + self.origin_hint(move, kind, takes=takes)
            + "x" * takes
            + move.target
            + (move.promotion and f"={move.promotion.upper()}")
        )

    def origin_hint(self, move: Move, kind: int, *, takes: bool) -> str:
        """A curved move names its whole origin, or none of it."""
        position, origin = self.position, move.origin
        rivals = [
            other.origin
            for other in position.quick_moves()
            if other.target == move.target
            and other.origin != origin
            and position.cell(other.origin) & KIND == kind
        ]
        if not rivals and not (kind == PAWN and takes):
            return ""
        if position.geometry is FLAT:
            for part in origin:  # its file, and then its rank
                if not any(part in other for other in rivals):
                    return part
        return origin

    def example(self) -> str:
        return "e4, Nf3 or g1f3"

    def patterns(self, text: str) -> list[MovePattern]:
        """Only a leading b can mean two things: a file, or a bishop."""
        patterns, lettered = [], _LETTERED.fullmatch(text.lower())
        plain = _PAWN_OR_COORDINATES.fullmatch(text.lower())
        if plain and (text[0] != "B" or text.isupper() or not lettered):
            pattern = MovePattern.of(plain)
            if pattern.origin != pattern.target[0]:
                patterns.append(pattern)
            if not pattern.letter and text[0] == "b":
                return patterns
        return [*patterns, MovePattern.of(lettered)] if lettered else patterns

    def fits(self, pattern: MovePattern, move: Move) -> bool:
        is_push = pattern.letter == "p" and not pattern.origin
        return (
            super().fits(pattern, move)
            and not (pattern.letter == "k" and castling.is_castling(self.position, move))
            and not (is_push and self.position.captured_tile(move))
        )

    def why_no_match(self, text: str, pattern: MovePattern) -> str:
        position, hint, target = self.position, pattern.origin, pattern.target
        attempt = Move(hint, target, pattern.promotion)
        if not pattern.letter:
            return self.explainer.why_illegal(attempt)
        if target not in position.numbers:
            return f"There is no tile {quoted(target)}."
        origins = [
            tile
            for tile, piece in position.pieces().items()
            if piece.side == position.turn and self.may_start_from(pattern, tile)
        ]
        piece = f"{position.turn} {kind_of(LETTERS[pattern.letter])}"
        if not origins:
            where = f" on {hint}" if len(hint) > 1 else " there" if hint else ""
            return f"There is no {piece}{where} to move to {target}."
        for origin in origins:
            if (move := replace(attempt, origin=origin)) in self.legal_moves:
                return f"That move is written {self.san(move)}."
        if len(origins) > 1 and target in position.geometry.shades:
            origins = [tile for tile in origins if self._has_ray(tile, target)]
            origins.sort(key=lambda tile: tile[0] != target[0])  # a pawn's push comes first
        if not origins:
            return f"No {piece} can reach {target}."
        return self.explainer.why_illegal(replace(attempt, origin=origins[0]))

    def _has_ray(self, origin: str, target: str) -> bool:
        movement, numbers = self.position.movement, self.position.movement.numbers
        return origin in numbers and bool(
            movement.ray_to(self.position.cell(origin), numbers[origin], numbers[target])
        )
