"""The goal of getting a pawn home: the first promotion wins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.board import Step, far_rank
from rules.explainer import Explanation, Spoiler, Threat
from rules.geometry import Tile
from rules.modifier import Ending, Modifier, pop_listed
from rules.options import Option
from rules.position import SIDES, Indicator, Move, Outcome, RulesError, Side, opponent
from rules.relics.alteration import HOLDERS
from rules.rule_set import HelpTopic
from rules.two_boards.position import TwoBoardPosition
from rules.words import quoted


@dataclass(frozen=True)
class Home(Modifier[TwoBoardPosition]):
    winner: Side | None = None  # the pieces do not show it afterwards, so a FEN names it

    option = Option("home", "A pawn home", HOLDERS, "That side wins by promoting a pawn.")
    endings: ClassVar = {
        "pawn-home": Ending(
            "{loser} let a pawn get home.", "gets the pawn home, and wins", "getting a pawn home"
        )
    }
    help = (
        HelpTopic(
            "A pawn home",
            "A side that has this goal wins as soon as it promotes a pawn: on a star of its own "
            "colour, or wherever a pawn's line ends in the opponent's half. It can still win in "
            "the usual ways.",
        ),
    )
    needs_two_boards = True
    is_offered = False

    @property
    def sides(self) -> list[Side]:
        return [side for side in SIDES if self.setting in (side, "both")]

    def _wins(self, position: TwoBoardPosition, move: Move) -> bool:
        return bool(move.promotion) and position.turn in self.sides

    def after(self, before: TwoBoardPosition, move: Move, after: TwoBoardPosition) -> Self:
        return replace(self, winner=before.turn) if self._wins(before, move) else self

    def outcome(self, position: TwoBoardPosition) -> Outcome | None:
        return self.winner and Outcome(self.winner, *self.endings)

    def field(self) -> str:
        return f"{self.option.name}:{self.winner}" if self.winner else ""

    def read(self, fields: list[str]) -> Self:
        if not (words := pop_listed(fields, self.option.name)):
            return self
        if not (winner := next((side for side in self.sides if words == [side]), None)):
            raise RulesError(f"The field {self.option.name} cannot have {quoted(','.join(words))}.")
        return replace(self, winner=winner)

    def goals(self, position: TwoBoardPosition) -> dict[Tile, Side | None]:
        stars: dict[Tile, Side | None] = {}
        for side in self.sides:
            for tile in sorted(_homes(position, side) - position.holes):
                stars[tile] = None if tile in stars else side
        return stars

    def indicators(self, position: TwoBoardPosition) -> Iterator[Indicator]:
        who = "Either side" if self.sides[1:] else self.setting.title()
        yield Indicator("note", f"{who}: promote", words=f"{who} wins by promoting a pawn")

    def alert(self, position: TwoBoardPosition) -> Explanation | None:
        enemy = opponent(position.turn)
        if position.in_check() or not (tile := self._step_home(position.with_turn(enemy))):
            return None
        threat = f"{enemy.title()} threatens to get a pawn home on {tile}."
        return Explanation(f"{position.turn.title()} to move", (Threat(threat),))

    def move_sentences(self, position: TwoBoardPosition, move: Move) -> Iterator[str]:
        after = position.after(move)
        if self._wins(position, move):
            yield Spoiler("It gets the pawn home, which wins.")
        elif after.turn != position.turn and (tile := self._step_home(after)):
            yield Spoiler(f"It lets {after.turn.title()} get a pawn home, on {tile}.")

    def _step_home(self, position: TwoBoardPosition) -> Tile:
        moves = position.captures_and_promotions() if position.turn in self.sides else []
        return next((move.target for move in moves if move.promotion), "")


def _homes(position: TwoBoardPosition, side: Side) -> set[Tile]:
    """The far rank, and any other tile on which one of that side's pawns is heading to promote."""
    if position.is_flat:
        return set(far_rank(side, position.boards.board.holes))
    ways = [
        position.board.pushes(side, Step(tile, piece.heading))
        for tile, piece in position.pieces().items()
        if piece.side == side and piece.heading is not None
    ]
    return {steps[-1].tile for steps, promotes in ways if promotes} | position.board.promotion[side]
