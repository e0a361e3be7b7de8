"""A game in progress, with its players and clock. Listeners hear of every change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from game.match.clock import Clock, TimeControl, Times
from game.match.events import EventKind, MatchAction, MatchEvent
from game.match.history import Arrow, History, Node
from rules import Game
from rules.pgn.syntax import ROSTER
from rules.position import SIDES, Side


class Match(ABC):
    def __init__(self, game: Game, control: TimeControl | None, tags: Mapping[str, str]) -> None:
        self.history = History(game)
        self.tags = dict(tags)  # as in PGN: the players' names, the date and so on
        self.local_sides: tuple[Side, ...] = SIDES  # the sides whose moves are made at this screen
        self.clock = Clock(control) if control else None
        self.problem = ""  # why a game from a file stops short
        self.listeners: list[Callable[[MatchEvent], None]] = []

    @abstractmethod
    def act(self, action: MatchAction) -> None:
        """Carry out or send off an action, or raise RulesError and change nothing."""

    @abstractmethod
    def poll(self) -> None:
        """Take in what has happened by itself since the last frame."""

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def paused(self) -> bool:
        return False

    def name(self, side: Side) -> str:
        name = self.tags.get(side.title(), "").strip()
        return side.title() if name in ("", ROSTER["White"]) else name

    def times(self, node: Node) -> Times | None:
        if self.clock and node is self.history.latest:
            return self.clock.times()
        return (node.times or self.clock.full()) if self.clock else None

    def browse(self, ply: int) -> None:
        line = self.history.line
        self._announce("browsed", line[max(0, min(ply, len(line) - 1))])

    def toggle_arrow(self, arrow: Arrow) -> None:
        node = self.history.cursor
        kept = tuple(each for each in node.arrows if each != arrow)
        node.arrows = kept if kept != node.arrows else (*kept, arrow)
        self._announce("annotated")

    def _announce(self, kind: EventKind, cursor: Node | None = None) -> None:
        """Move the cursor, if it is given, and tell the listeners."""
        event = MatchEvent(kind, self.history.cursor, cursor or self.history.cursor)
        self.history.cursor = event.after
        for listener in self.listeners:
            listener(event)
        if event.changes_game and self.game.outcome():
            self._announce("ended")
