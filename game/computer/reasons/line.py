"""The best line, played on until no exchange is left half done."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.computer.counted_search import CountedSearch
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import SearchResult
from game.match import threats
from rules import Game, Move
from rules.explainer import Explainer
from rules.geometry import Tile
from rules.position import Position, Side, opponent

_LEAST_TURNS, _MOST_TURNS = 6, 14  # of both sides together
_TAIL_DEPTH, _TAIL_SECONDS = 2, 0.2  # for each move that is added, and for all of them


class Reason(NamedTuple):
    kind: str
    words: str  # they follow "It" or "which", as in "wins the rook"
    subject: str = ""  # the kind of piece that it takes, saves or attacks


@dataclass(frozen=True)
class Line:
    game: Game  # up to the move that is to be explained
    positions: Sequence[Position]  # the game's last, and then one after each move
    moves: Sequence[Move]
    score: int  # for the side that moves first

    @property
    def side(self) -> Side:
        return self.before.turn

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def before(self) -> Position:
        return self.positions[0]

    @cached_property
    def after(self) -> Position:
        """After the first move, with the opponent to move even if the turn has an action left."""
        return self.positions[1].with_turn(opponent(self.side))

    @cached_property
    def landing(self) -> Tile | None:
        """Where the first move leaves its piece, if it moves one and that survives."""
        end = self.move.origin and self.explainer(self.before).route(self.move).end
        piece = self.after.pieces().get(end)
        return end if piece and piece.side == self.side else None

    @cached_property
    def score_gain(self) -> int:
        """How much more the search makes of the position than a glance at it does."""
        return self.score - evaluator_for(self.before).score(self.before)

    def explainer(self, position: Position) -> Explainer[Position]:
        return self.game.rule_set.explainer(position)

    def turns(self, ply: int) -> int:
        """How many turns have ended by that position."""
        return sum(self.positions[at].turn != self.positions[at + 1].turn for at in range(ply))

    @cached_property
    def next_turn(self) -> int | None:
        """The position in which the side is to move again, if the line gets so far."""
        return next((ply for ply in range(len(self.positions)) if self.turns(ply) == 2), None)

    def lead(self, ply: int) -> int:
        """The pawns' worth that the side has gained by that position."""
        start, now = (threats.material_lead(self.positions[at], self.side) for at in (0, ply))
        return now - start

    @cached_property
    def quiet_points(self) -> list[int]:
        """Where a turn begins with no check, and the best that it can do is to take nothing.

        There are none once pieces have fallen with a ring, since no move won those.
        """
        points, start = [], 0
        for ply, (before, after) in enumerate(
            zip(self.positions, self.positions[1:], strict=False)
        ):
            if not (after.holes - before.holes).isdisjoint(before.pieces()):
                break
            if before.turn != after.turn:
                is_calm = not self.positions[start].in_check() and not after.in_check()
                if start and is_calm and self.lead(start) == self.lead(ply + 1):
                    points.append(start)
                start = ply + 1
        return points


def settled_line(game: Game, found: SearchResult) -> Line:
    """The search saw little beyond its line's last moves, so those are chosen again."""
    first, search = len(game.moves), CountedSearch(evaluator_for(game.position))
    trusted = found.moves[: max(1, found.depth - 1)]
    played = game.play(trusted[0])
    while True:
        line = Line(game, played.positions[first:], played.moves[first:], found.score)
        ply = len(line.moves)
        turns = line.turns(ply)
        if played.outcome() or turns >= _MOST_TURNS:
            return line
        if ply < len(trusted):
            played = played.play(trusted[ply])
            continue
        if turns >= _LEAST_TURNS and turns - 1 in map(line.turns, line.quiet_points):
            return line
        tail = search.best(played.positions, _TAIL_SECONDS, _TAIL_DEPTH)
        if search.now() > _TAIL_SECONDS:
            return line
        played = played.play(tail.moves[0])
