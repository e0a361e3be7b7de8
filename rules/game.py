"""A game: a start position, the moves played and the outcome."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.catalogue import RULE_SETS, find_rule_set
from rules.options import option_values
from rules.position import SIDES, Move, Outcome, Position, RulesError, Side, opponent, require
from rules.rule_set import RuleSet
from rules.words import quoted


@dataclass(frozen=True, repr=False)
class Game:
    """Immutable: every action returns a new Game. Begin with `Game.start`."""

    rules: str
    positions: tuple[Position, ...]  # the start, then one after each move
    moves: tuple[Move, ...] = ()
    _declared: Outcome | None = None  # an ending that the players or the clock brought about
    _keys: tuple[Hashable, ...] = field(default=(), compare=False)  # of all earlier positions

    @classmethod
    def start(
        cls,
        rules: str = "curvature",
        fen: str | None = None,
        options: Mapping[str, object] | None = None,
    ) -> Game:
        rule_set = find_rule_set(require(rules, str, "A rule set's id"))
        given = require(options or {}, Mapping, "The options")
        values = option_values(rule_set.options, given, rule_set.name)
        text = rule_set.start if fen is None else require(fen, str, "A position")
        start = rule_set.parse_position(text, values)
        return cls(rule_set.id, (start,))

    @classmethod
    def from_positions(
        cls, rules: str, positions: Sequence[Position], moves: Sequence[Move]
    ) -> Game:
        """From moves that are already known to be legal, with the positions between them."""
        keys = tuple(position.key for position in positions[:-1])
        return cls(rules, tuple(positions), tuple(moves), _keys=keys)

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def options(self) -> dict[str, str]:
        """Those that differ from the rule set's defaults, as they are written."""
        usual = {each.name: each.default for each in self.rule_set.options}
        values = self.position.options
        return {
            name: values[name] for name in usual if values.get(name, usual[name]) != usual[name]
        }

    @property
    def turn(self) -> Side:
        return self.position.turn

    def fen(self) -> str:
        return self.rule_set.fen(self.position)

    def legal_moves(self) -> list[Move]:
        return [] if self.outcome() else self.position.legal_moves()

    def san(self, move: Move | str) -> str:
        return self.rule_set.san(self.position, self.parse_move(move))

    def outcome(self) -> Outcome | None:
        return self._declared or self._outcome_on_the_board

    @cached_property
    def _outcome_on_the_board(self) -> Outcome | None:
        return self.position.outcome(1 + self._keys.count(self.position.key))

    def parse_move(self, move: Move | str) -> Move:
        """The legal move meant, or a RulesError that says why there is none."""
        self._require_unfinished()
        return self.rule_set.parse_move(self.position, move)

    def play(self, move: Move | str) -> Game:
        legal = self.parse_move(move)
        return Game(
            self.rules,
            (*self.positions, self.position.after(legal)),
            (*self.moves, legal),
            _keys=(*self._keys, self.position.key),
        )

    def undo(self) -> Game:
        """Take back the last action: a resignation, agreement or time-out, else the last move."""
        if self._declared:
            return replace(self, _declared=None)
        if not self.moves:
            raise RulesError("There is no move to take back.")
        return self.rewound(len(self.moves) - 1)

    def rewound(self, plies: int) -> Game:
        """The game as it stood after its first `plies` moves."""
        return Game(
            self.rules, self.positions[: plies + 1], self.moves[:plies], _keys=self._keys[:plies]
        )

    def without_repetitions(self) -> Game:
        """The same game, in which no position counts as having stood before."""
        return replace(self, _keys=(None,) * len(self._keys))

    def resign(self, side: str) -> Game:
        return self._declare(Outcome(opponent(_parse_side(side)), "resignation"))

    def agree_draw(self) -> Game:
        return self._declare(Outcome(None, "agreement"))

    def time_out(self, side: str) -> Game:
        winner = opponent(_parse_side(side))
        return self._declare(Outcome(winner if self.position.can_win(winner) else None, "timeout"))

    def _declare(self, outcome: Outcome) -> Game:
        self._require_unfinished()
        return self.with_outcome(outcome)

    def with_outcome(self, outcome: Outcome) -> Game:
        """With the outcome that a record gives, whatever the board says."""
        return replace(self, _declared=outcome)

    def _require_unfinished(self) -> None:
        if outcome := self.outcome():
            raise RulesError(f"The game is over: {outcome.reason}.")

    def __reduce__(self) -> tuple[object, ...]:
        """Pickled as its start and moves, rather than with every position's tables."""
        start = self.rewound(0).fen()
        return _replayed, (self.rules, start, self.options, self.moves, self._declared)

    def __repr__(self) -> str:
        return f"<Game {self.rules} {self.fen()}>"


def _replayed(
    rules: str,
    fen: str,
    options: Mapping[str, str],
    moves: Sequence[Move],
    declared: Outcome | None,
) -> Game:
    positions = [Game.start(rules, fen, options).position]
    for move in moves:
        positions.append(positions[-1].after(move))
    return replace(Game.from_positions(rules, positions, moves), _declared=declared)


def _parse_side(text: str) -> Side:
    for side in SIDES:
        if side == str(text).strip().lower():
            return side
    raise RulesError(f"A side is white or black, not {quoted(str(text))}.")
