"""A game in progress. Every action comes in by `Match.act`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.match.clock import Clock, TimeControl, Times
from game.match.seats import computers
from rules import Game, Move, RulesError
from rules.geometry import Tile
from rules.pgn.syntax import MAX_PLIES, ROSTER
from rules.position import SIDES, Piece, Side

Arrow = tuple[Tile, Tile]  # from a tile to itself, it is a ring round that tile


class Resign(NamedTuple):
    side: Side


class TimeOut(NamedTuple):
    side: Side


class AgreeDraw:
    pass


class Undo:
    pass


class Redo:
    pass


class Pause(NamedTuple):
    paused: bool


class ToggleArrow(NamedTuple):
    ply: int
    arrow: Arrow


Action = Move | Resign | TimeOut | AgreeDraw | Undo | Redo | Pause | ToggleArrow


class Ply(NamedTuple):
    """What goes with one position of the game. Ply 0 is the start."""

    san: str = ""  # the move that led to it
    captured: tuple[Piece, ...] = ()  # all so far
    times: Times | None = None
    comment: str = ""
    arrows: tuple[Arrow, ...] = ()
    row: int = -1  # in the move list, where White's moves go on the left and Black's on the right


def plies_of(game: Game) -> list[Ply]:
    plies = [Ply()]
    for number in range(len(game.moves)):
        plies.append(ply_after(game, number, plies[-1]))
    return plies


def ply_after(game: Game, number: int, previous: Ply) -> Ply:
    before, move = game.positions[number], game.moves[number]
    effects = game.rule_set.explainer(before).effects(move)
    lost = tuple(each.piece for each in effects if each.change == "lost")
    answers = number and before.turn == "black" and game.positions[number - 1].turn == "white"
    san = game.rule_set.san(before, move)
    return Ply(san, previous.captured + lost, row=previous.row + (not answers))


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two histories have in common before they part."""
    count = min(len(one), len(other))
    if one[:count] == other[:count]:  # as after a move or an undo, and far quicker to tell
        return count
    return next(number for number in range(count) if one[number] != other[number])


class Match:
    def __init__(
        self,
        game: Game,
        control: TimeControl | None = None,
        tags: Mapping[str, str] | None = None,
        plies: Sequence[Ply] = (),
    ) -> None:
        self.game = game
        self.tags = dict(tags or {})  # as in PGN: the players' names, the date and so on
        self.plies = list(plies or plies_of(game))
        # The sides whose moves are made at this screen.
        self.seated_here = tuple(side for side in SIDES if side not in computers(self.tags))
        self.problem = ""  # why a game from a file stops short
        self.watchers: list[Callable[[Action], None]] = []
        self.clock = Clock(control) if control else None
        self._undone: list[tuple[Game, list[Ply], Times | None]] = []
        self._set_clock(self.plies[-1].times)

    def name(self, side: Side) -> str:
        name = self.tags.get(side.title(), "").strip()
        return side.title() if name in ("", ROSTER["White"]) else name

    @property
    def paused(self) -> bool:
        return bool(self.clock and not self.clock.running and not self.game.outcome())

    def times(self, ply: int) -> Times | None:
        if not self.clock:
            return None
        return (
            self.clock.times()
            if ply == len(self.game.moves)
            else self.plies[ply].times or self.clock.full()
        )

    def tick(self) -> None:
        """End the game if the side to move has run out of time."""
        if self.clock and (side := self.clock.running) and not self.clock.times()[side]:
            self.act(TimeOut(side))

    def act(self, action: Action) -> None:
        """Carry out an action and tell the watchers, or raise RulesError and change nothing."""
        if not isinstance(action, TimeOut):
            self.tick()
        times = self.times(len(self.game.moves))
        match action:
            case Pause(paused):
                self._set_clock(times, paused=paused)
            case ToggleArrow(ply, arrow):
                arrows = self.plies[ply].arrows
                kept = tuple(each for each in arrows if each != arrow)
                self.plies[ply] = self.plies[ply]._replace(
                    arrows=kept if kept != arrows else (*kept, arrow)
                )
            case Undo():
                self._undo(times)
            case Redo():
                self._redo()
            case _:
                self._go_on(action, times)
        for watcher in self.watchers:
            watcher(action)

    def _go_on(self, action: Move | Resign | TimeOut | AgreeDraw, times: Times | None) -> None:
        game = self.game
        match action:
            case Move():
                if len(game.moves) >= MAX_PLIES:  # or its file could not be opened again
                    raise RulesError(f"A game has at most {MAX_PLIES:,} plies.")
                self.game = game.play(action)
                if self.clock and times and self.game.turn != game.turn:
                    times[game.turn] += self.clock.control.increment
                ply = ply_after(self.game, len(game.moves), self.plies[-1])
                self.plies.append(ply._replace(times=times))
            case Resign(side):
                self.game = game.resign(side)
            case TimeOut(side):
                self.game = game.time_out(side)
            case AgreeDraw():
                self.game = game.agree_draw()
        self._undone.clear()
        self.problem = ""
        self._set_clock(times)

    def _undo(self, times: Times | None) -> None:
        paused, before, self.game = self.paused, self.game, self.game.undo()
        kept = len(self.game.positions)
        self._undone.append((before, self.plies[kept:], times))
        del self.plies[kept:]
        self.tags.pop("Termination", None)
        self._set_clock(self.plies[-1].times, paused=paused)

    def _redo(self) -> None:
        if not self._undone:
            raise RulesError("There is nothing to redo.")
        paused = self.paused
        self.game, plies, times = self._undone.pop()
        self.plies += plies
        self._set_clock(times, paused=paused)

    def _set_clock(self, times: Times | None, *, paused: bool = False) -> None:
        if self.clock:
            running = None if paused or self.game.outcome() else self.game.turn
            self.clock.set(times or self.clock.full(), running)

    def _players(self, sides: Sequence[Side]) -> dict[str, str]:
        """The tags that seat this game's White and Black on those sides."""
        return {
            new.title() + ending: self.tags[old.title() + ending]
            for old, new in zip(SIDES, sides, strict=True)
            for ending in ("", "Seat")
            if old.title() + ending in self.tags
        }

    def branch(self, ply: int) -> "Match":
        """A new game between the same players, going on from one of this one's positions."""
        control = self.clock.control if self.clock else None
        return Match(self.game.rewound(ply), control, self._players(SIDES), self.plies[: ply + 1])

    def rematch(self) -> "Match":
        """From the same start, with the players changing sides."""
        control = self.clock.control if self.clock else None
        return Match(self.game.rewound(0), control, self._players(SIDES[::-1]))
