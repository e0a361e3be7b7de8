"""The position before a move beside the one after it, and what the merits' finders share."""

from functools import cached_property
from typing import NamedTuple

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.evaluation.terms import term
from game.computer.reasons.line import Line
from game.computer.reasons.merits.survey import Survey
from rules.geometry import Tile
from rules.position import indicators, opponent
from rules.words import spelled

SLIGHT = 8  # the worth of a sound merit whose term is missing, or was fitted on few positions


class Merit(NamedTuple):
    worth: float  # in hundredths of a pawn
    kind: str
    words: str


class PositionChange:
    def __init__(self, line: Line) -> None:
        self.line, self.rules = line, line.game.rule_set
        self.side, self.enemy = line.side, opponent(line.side)
        self.was, self.now = Survey(self.rules, line.before), Survey(self.rules, line.after)
        self.origin, self.landing = line.move.origin, line.landing or ""
        self.kind = self.now.pieces[self.landing].kind if self.landing else ""  # that moved

    def term(self, name: str, index: int = 0) -> float:
        return term(self.line.after, name, index)

    def rise(self, name: str, had: int, has: int) -> float:
        return self.term(name, has) - self.term(name, had)

    def earlier(self, tile: Tile) -> Tile:
        """Where the piece stood before the move."""
        return self.origin if tile == self.landing else tile

    def stayers(self, tiles: list[Tile]) -> list[Tile]:
        """Those pieces that were on the live board before the move as well, and of that kind."""
        was, now = self.was.pieces, self.now.pieces
        return [
            at for at in tiles if (old := was.get(self.earlier(at))) and old.kind == now[at].kind
        ]

    def is_new_attack(self, tile: Tile) -> bool:
        """By the piece that moved."""
        was, now = (each.attackers[self.side].get(tile, ()) for each in (self.was, self.now))
        return self.landing in now and self.origin not in was

    @cached_property
    def moves_compare(self) -> bool:
        """Whether moves can be counted on both sides of it: not in check, nor amid a turn."""
        before = self.line.before
        is_whole = all(each.value for each in indicators(before, "slot"))
        positions = before, before.with_turn(self.enemy), self.line.after
        return is_whole and not any(each.in_check() for each in positions)

    @cached_property
    def placement_gain(self) -> int:
        """How much better the evaluation likes the piece's new tile."""
        before, move = self.line.before, self.line.move
        return 0 if before.captured_tile(move) else evaluator_for(before).gains(before, [move])[0]


def instead(has: int, had: int, noun: str = "move") -> str:
    """Such as "five moves instead of two"."""
    now, before = (str(n) if max(has, had) > 9 else spelled(n) for n in (has, had))
    return f"{now if has else 'no'} {noun}{'s' * (has != 1)} instead of {before if had else 'none'}"


def is_much_more(has: int, had: int) -> bool:
    return has >= max(had + 2, had * 4 / 3)
