"""A move chosen during the opponent's turn. Whether it is legal is decided when it is played."""

from dataclasses import dataclass
from typing import Self

from game.match.match import Match
from rules import Game, Move, Node, RulesError
from rules.position import Position


@dataclass(frozen=True)
class Premove:
    made_at: Node
    move: Move  # with no tiles if only the text is known
    text: str = ""

    @classmethod
    def typed(cls, node: Node, text: str) -> Self | None:
        """None if the text could not be a move in any position."""
        position, rules = node.position, node.rule_set
        if not rules.notation(position, rules.explainer(position)).is_well_formed(text):
            return None
        return cls(node, Move(), text.strip())

    def _is_for(self, position: Position) -> bool:
        """After a shift the same two tiles are another move, which the player has not seen."""
        return position.geometry is self.made_at.position.geometry

    def _was_answered(self, match: Match) -> bool:
        return match.history.latest.ply > self.made_at.ply and not match.game.outcome()

    def waits(self, match: Match, *, their_turn: bool) -> bool:
        """For the opponent's move, or for another action of theirs that is still to come."""
        if match.history.latest is self.made_at:
            return not match.game.outcome()
        return self._was_answered(match) and self._is_for(match.game.position) and their_turn

    def move_now(self, match: Match) -> Move | None:
        """None after an ending or a takeback. Raises RulesError if it no longer fits."""
        if not self._was_answered(match):
            return None
        if move := self._legal_form(match.game):
            return move
        raise RulesError(f"Your premove, {self}, no longer fits and was dropped.")

    def _legal_form(self, game: Game) -> Move | None:
        """A pawn becomes a queen unless the premove says otherwise. None if it would do harm."""
        if not self._is_for(game.position):
            return None
        for form in (self.text, f"{self.text}q") if self.text else self._forms(game):
            try:
                move = game.parse_move(form)
            except RulesError:
                continue
            return None if game.rule_set.explainer(game.position).warning(move) else move
        return None

    def _forms(self, game: Game) -> list[Move]:
        meant = self.move
        return [
            move
            for move in game.legal_moves()
            if (move.origin, move.target, move.word) == (meant.origin, meant.target, meant.word)
            and move.promotion in ("", meant.promotion or "q")
            and meant.staging in ("", move.staging)
        ]

    def __str__(self) -> str:
        return self.text or str(self.move)
