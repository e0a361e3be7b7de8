"""A game in progress, with its players and clock. Listeners hear of every change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from game.match.clock import Clock, TimeControl, Times, odds_in
from game.match.events import EventKind, MatchAction, MatchEvent
from game.match.history import History, recorded_times
from game.match.tree_editor import TreeEditor
from rules import Game, GameTree, Node
from rules.limits import MAX_PLIES
from rules.pgn.syntax import ROSTER
from rules.position import SIDES, Side

_RECENT_PLIES = 4  # with no clock running, an older time from a file would only mislead


class Match(ABC):
    onlooker_reason = "The computer has both sides."  # why nobody here moves, if nobody does

    def __init__(
        self, game: Game | GameTree, control: TimeControl | None, tags: Mapping[str, str]
    ) -> None:
        self.history = History(game if isinstance(game, GameTree) else GameTree(game))
        self.editor = TreeEditor(self.history, self._edited)
        self.tags = self.history.tree.tags  # as in PGN: the players' names, the date and so on
        self.tags |= tags
        self.local_sides: tuple[Side, ...] = SIDES  # the sides whose moves are made at this screen
        odds = odds_in(self.tags)
        control = control or max(odds.values(), default=None)
        self.clock = Clock(control, odds) if control else None
        self.problem = ""  # why a game from a file stops short
        self.listeners: list[Callable[[MatchEvent], None]] = []
        self._announced = self.game
        self._recorded: tuple[Node, Times] | None = None  # it is asked for on every frame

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

    @property
    def is_own(self) -> bool:
        """Whether this screen alone decides the game, so that its main line may be rearranged."""
        return False

    @property
    def allows_variations(self) -> bool:
        """Not while a game goes on against another screen, or with no help allowed."""
        return self.is_own or not self.local_sides or bool(self.game.outcome())

    def name(self, side: Side) -> str:
        name = self.tags.get(side.title(), "").strip()
        return side.title() if name in ("", ROSTER["White"]) else name

    def times(self, node: Node) -> Times:
        """With no clock, only those that a file has given."""
        if self.clock and node is self.history.latest:
            return self.clock.times()
        if not self._recorded or self._recorded[0] is not node:
            self._recorded = node, recorded_times(node, MAX_PLIES if self.clock else _RECENT_PLIES)
        return (self.clock.full() if self.clock else {}) | self._recorded[1]

    def browse(self, node: Node) -> None:
        self._announce("browsed", node)

    def annotated(self) -> None:
        """Tell the listeners that a tag has changed."""
        self._announce("annotated")

    def _edited(self, cursor: Node) -> None:
        self._announce(
            "annotated" if self.game is self._announced else "jumped", cursor, replayed=True
        )

    def _announce(
        self, kind: EventKind, cursor: Node | None = None, *, replayed: bool = False
    ) -> None:
        """Move the cursor, if it is given, and tell the listeners. A `replayed` end is no news."""
        before, self._announced, self._recorded = self._announced, self.game, None
        reopened = before if before.outcome() and before is not self.game else None
        event = MatchEvent(kind, self.history.cursor, cursor or self.history.cursor, reopened)
        self.history.cursor = event.after
        for listener in self.listeners:
            listener(event)
        if event.changes_game and self.game.outcome() and not replayed:
            self._announce("ended")
