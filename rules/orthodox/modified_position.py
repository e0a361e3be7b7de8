"""A position that leaves piece moves to a plain one, and applies its modifiers to them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, Self

from rules.geometry import Tile
from rules.modifier import Modifier
from rules.orthodox.position import ChessPosition, Modifiers
from rules.position import Indicator, Move, Outcome, Side


class ModifiedPosition(ChessPosition):
    ending: Outcome | None = None  # one that a modifier has brought about
    _check_stands = True

    def __init__(
        self, live: ChessPosition, modifiers: Modifiers, numbers: Mapping[Tile, int]
    ) -> None:
        self.generator, self.movement, self.geometry = live.generator, live.movement, live.geometry
        self.cells, self.ours, self.theirs = live.cells, live.ours, live.theirs
        self.turn, self.colour, self.numbers = live.turn, live.colour, numbers
        self.halfmoves, self.move_number = live.halfmoves, live.move_number
        self.live, self.modifiers = live, modifiers
        for each in modifiers:
            if ending := each.outcome(self):
                self.ending, self._check_stands = ending, each.wins_by_check
                break

    def _with(self, live: ChessPosition, modifiers: Modifiers) -> Self:
        return type(self)(live, modifiers, self.numbers)

    @property
    def key(self) -> Hashable:
        return self.live.key, *[each.key(self) for each in self.modifiers]

    @property
    def options(self) -> Mapping[str, str]:
        return {each.option.name: each.setting for each in self.modifiers}

    @property
    def stalemate_loses(self) -> bool:
        return any(each.stalemate_loses for each in self.modifiers)

    @property
    def has_other_wins(self) -> bool:
        return any(each.endings for each in self.modifiers)

    def status(self) -> tuple[Indicator, ...]:
        return tuple(shown for each in self.modifiers for shown in each.indicators(self))

    def goals(self) -> Mapping[Tile, Side | None]:
        return {tile: side for each in self.modifiers for tile, side in each.goals(self).items()}

    def castling_rights(self) -> str:
        return self.live.castling_rights()

    def en_passant_tile(self) -> Tile:
        return self.live.en_passant_tile()

    def captured_tile(self, move: Move) -> Tile | None:
        return self.live.captured_tile(move)

    def legal_moves(self) -> list[Move]:
        return self._allowed(self.live.legal_moves())

    def quick_moves(self) -> list[Move]:
        return self._allowed(self.live.quick_moves())

    def captures_and_promotions(self) -> list[Move]:
        moves = self.live.captures_and_promotions()
        return self._allowed(moves) if self.modifiers else moves

    def _allowed(self, moves: list[Move]) -> list[Move]:
        for each in self.modifiers:
            if type(each).forbids is not Modifier.forbids:  # or it need not see every move
                moves = [move for move in moves if not each.forbids(self, move)]
        return [] if self.ending else moves

    def why_forbidden(self, move: Move) -> str:
        is_plain = move in self.live.quick_moves() or move.word
        said = (each.forbids(self, move) for each in self.modifiers if is_plain)
        return "The game is over." if self.ending else next(filter(None, said), "")

    def in_check(self) -> bool:
        return self._check_stands and self.live.in_check()

    def checkers(self) -> list[Tile]:
        return self.live.checkers() if self._check_stands else []

    def moved(self, move: Move) -> Self:
        """With the move made, and nothing yet done by a modifier."""
        return self._with(self.live.after(move), self.modifiers)

    def after(self, move: Move) -> Self:
        after = self.moved(move)
        if not self.modifiers:
            return after
        for each in self.modifiers:
            after = each.adjusted(self, move, after)
        for number, each in enumerate(self.modifiers):
            if (state := each.after(self, move, after)) is not each:
                others = after.modifiers
                after = after._with(after.live, (*others[:number], state, *others[number + 1 :]))
        return after

    def with_turn(self, side: Side) -> Self:
        return self._with(self.live.with_turn(side), self.modifiers)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        return self.ending or (Outcome(None, "repetition") if occurrences >= 3 else None)

    def loaded(self) -> Self:
        position = self
        for each in self.modifiers:
            position = each.loaded(position)
        return position


def read_fields(modifiers: Modifiers, fields: list[str]) -> tuple[Modifiers, str]:
    """The modifiers with the states that a FEN ends with, and the rest of it."""
    read: list[Modifier[Any]] = [each.read(fields) if fields else each for each in modifiers[::-1]]
    return tuple(read[::-1]), " ".join(fields)
