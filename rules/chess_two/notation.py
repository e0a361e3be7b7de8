"""Chess Two's actions: written as coordinates, and also read as a letter and a square."""

import re

from rules.chess_two.action import ActionType
from rules.chess_two.board import NAMES
from rules.chess_two.cells import KIND, KINDS, LETTERS
from rules.chess_two.position import ChessTwoPosition
from rules.notation import MovePattern, Notation
from rules.position import PASS, Move, RulesError

_SQUARE = r"[a-hjk](?:10|[1-9])"


class ChessTwoNotation(Notation[ChessTwoPosition]):
    grammar = re.compile(
        rf"(?P<letter>[{LETTERS.strip()}])??(?P<origin>{_SQUARE})?[-x:]?(?P<target>{_SQUARE})"
        rf"(?:@(?P<staging>{_SQUARE}))?(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
    )
    word_moves = (PASS,)

    def example(self) -> str:
        return "e2e4 or c2d4@d3"

    def parse_castling(self, *, kingside: bool) -> Move:
        for move, action in self.position.actions.items():
            if action.type is ActionType.CASTLE and (action.target > action.origin) == kingside:
                return move
        raise RulesError("The king cannot castle on that side now.")

    def fits(self, pattern: MovePattern, move: Move) -> bool:
        """The staging square may be left out."""
        action = self.position.action(move)
        return (
            pattern.origin in ("", move.origin)
            and pattern.staging in ("", NAMES[action.end])
            and pattern.letter in ("", LETTERS[self.position.state.cells[action.origin] & KIND])
        )

    def matching(self, pattern: MovePattern) -> list[Move]:
        found = super().matching(pattern)
        if pattern.is_bare:  # e4 means straight ahead, though a fan pawn could come too
            return [move for move in found if move.origin[0] == pattern.target[0]] or found
        return found

    def why_no_match(self, text: str, pattern: MovePattern) -> str:
        attempt = Move(pattern.origin, pattern.target, pattern.promotion, staging=pattern.staging)
        if pattern.origin and attempt not in self.legal_moves:
            return self.explainer.why_illegal(attempt)
        where = f" from {pattern.origin}" if pattern.origin else ""
        return f"No {KINDS[LETTERS.index(pattern.letter)]} can go to {pattern.target}{where} now."
