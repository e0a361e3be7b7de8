"""A game in progress. Every action comes in by `Match.act`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules import Game, Move, RulesError
from rules.position import Piece, Side


@dataclass(frozen=True)
class Resign:
    side: Side


@dataclass(frozen=True)
class AgreeDraw:
    pass


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


Action = Move | Resign | AgreeDraw | Undo | Redo


class Ply(NamedTuple):
    """A move as the move list shows it."""

    san: str
    captured: tuple[Piece, ...]  # all that have been, up to and including this move


class Match:
    def __init__(self, game: Game) -> None:
        self.game = game.rewound(0)
        self.plies: list[Ply] = []
        self.watchers: list[Callable[[Action], None]] = []
        self._undone: list[tuple[Game, list[Ply]]] = []
        for move in game.moves:
            self._play(move)

    def act(self, action: Action) -> None:
        """Carry out an action and tell the watchers, or raise RulesError and change nothing."""
        match action:
            case Move():
                self._play(action)
            case Resign(side):
                self.game = self.game.resign(side)
            case AgreeDraw():
                self.game = self.game.agree_draw()
            case Undo():
                before, self.game = self.game, self.game.undo()
                self._undone.append((before, self.plies[len(self.game.moves) :]))
                del self.plies[len(self.game.moves) :]
            case Redo():
                if not self._undone:
                    raise RulesError("There is nothing to redo.")
                self.game, plies = self._undone.pop()
                self.plies += plies
        if not isinstance(action, Undo | Redo):
            self._undone.clear()
        for watcher in self.watchers:
            watcher(action)

    def _play(self, move: Move) -> None:
        before, self.game = self.game.position, self.game.play(move)
        captured = self.captured(len(self.plies))
        if taken := before.taken(move):
            captured += (before.pieces()[taken],)
        self.plies.append(Ply(before.san(move), captured))

    def captured(self, plies: int) -> tuple[Piece, ...]:
        return self.plies[plies - 1].captured if plies else ()

    def rematch(self) -> "Match":
        return Match(self.game.rewound(0))
