"""The set-up board's state: a draft, a tool, a cursor, and what is wrong so far."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from game.interaction.card_text import result_card
from game.interaction.scene import Scene, still_scene
from game.match.damage import Damage
from rules import Game, RulesError
from rules.catalogue import RULE_SETS
from rules.draft import HOLE, Draft
from rules.geometry import Tile
from rules.options import Option
from rules.position import Piece, king_tile
from rules.rule_set import RuleSet

Tool = Piece | str  # a piece to place, REMOVE, or one of the draft's flags
REMOVE = "Remove"
_MOST_UNDONE = 200  # each set of holes keeps about a megabyte of tables
_State = tuple[str, Draft]  # with the id of its rule set


def playable(rules: str, fen: str | None, options: Mapping[str, str]) -> Game:
    """Raises RulesError if the position is not valid, or leaves no game to play."""
    game = Game.start(rules, fen, options)
    if outcome := game.outcome():
        raise RulesError(f"The game would be over at once. {result_card(outcome).sentences[0]}")
    if obstacle := game.rule_set.draft(game.position).obstacle([*game.position.goals()]):
        raise RulesError(obstacle)
    return game


def _state_of(game: Game) -> _State:
    return game.rules, game.rule_set.draft(game.position)


def _usual_start(rule_set: RuleSet, options: Mapping[str, str], among: Iterable[Option]) -> Draft:
    given = {each.name: value for each in among if (value := options.get(each.name)) in each.values}
    return rule_set.draft(Game.start(rule_set.id, None, given).position)


def _with_holes(draft: Draft, tiles: Iterable[Tile]) -> Draft:
    for tile in tiles:
        draft = draft.toggled(tile, HOLE)
    return draft


class PositionEditor:
    def __init__(self, game: Game) -> None:
        self.rules, self.draft = _state_of(game)
        self.cursor: Tile = king_tile(game.position, game.turn) or ""
        self._show(self.rules, self.draft)
        self.hover: Tile | None = None
        self.tool: Tool = self.tools()[0]
        self._earlier: deque[_State] = deque(maxlen=_MOST_UNDONE)
        self._later: deque[_State] = deque()

    def tools(self) -> list[Tool]:
        pieces = (piece for row in self.draft.palette() for piece in row)
        return [*pieces, REMOVE, *self.draft.flags]

    def cycle_tool(self, by: int) -> None:
        tools = self.tools()
        self.tool = tools[(tools.index(self.tool) + by) % len(tools)]

    def change(self, draft: Draft, rules: str = "") -> None:
        """`rules` are those of the draft, if they are not the same as before."""
        if (state := (rules or self.rules, draft)) != (self.rules, self.draft):
            self._earlier.append((self.rules, self.draft))
            self._later.clear()
            self._show(*state)

    def take(self, game: Game) -> None:
        self.change(game.rule_set.draft(game.position), game.rules)

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def options(self) -> dict[str, str]:
        """The value of each but the holes."""
        chosen, options = self.draft.options, self.rule_set.options
        return {each.name: chosen.get(each.name, each.default) for each in options if each.values}

    def choose(self, rule_set: RuleSet, options: Mapping[str, str]) -> None:
        """The holes and the pieces stay, but one usual start gives way to the other."""
        try:
            usual = _usual_start(rule_set, options, rule_set.options)
        except RulesError:  # an option that came with a pasted position does not suit it
            usual = _usual_start(rule_set, options, rule_set.choices)
        draft = usual.taking(self.draft)
        if self.draft.pieces() == _usual_start(self.rule_set, {}, ()).pieces():
            draft = _with_holes(usual, draft.knocked_out).switched_as(self.draft)
        self.change(draft, rule_set.id)

    def undo(self) -> None:
        self._step(self._earlier, self._later)

    def redo(self) -> None:
        self._step(self._later, self._earlier)

    def _step(self, source: deque[_State], other: deque[_State]) -> None:
        if source:
            other.append((self.rules, self.draft))
            self._show(*source.pop())

    def _show(self, rules: str, draft: Draft) -> None:
        self.rules, self.draft, gone = rules, draft, draft.holes - draft.knocked_out
        standing = [tile for tile in draft.geometry.shades if tile not in gone]
        if self.cursor not in standing:
            self.cursor = standing[0]
        self.checked = self._check()

    def use_tool(self, tile: Tile) -> None:
        """Placing a piece on its like removes it, and placing one on a hole fills the hole."""
        draft, tool = self.draft, self.tool
        if tile in draft.holes - draft.knocked_out:  # it fell in play, or the world lacks it
            return
        if isinstance(tool, Piece):
            draft = draft.toggled(tile, HOLE) if tile in draft.knocked_out else draft
            placed = draft.put(tile, tool)
            there, new = draft.pieces().get(tile), placed.pieces()[tile]
            is_like = there and (there.side, there.kind) == (new.side, new.kind)
            self.change(draft.put(tile, None) if is_like else placed)
        else:
            self.change(draft.put(tile, None) if tool == REMOVE else draft.toggled(tile, tool))

    def remove(self, tile: Tile) -> None:
        self.change(self.draft.put(tile, None))

    def move(self, origin: Tile, target: Tile | None) -> None:
        """Off the board, with no target."""
        piece, lifted = self.draft.pieces().get(origin), self.draft.put(origin, None)
        if piece and origin != target and target not in self.draft.holes:
            self.change(lifted.put(target, piece) if target else lifted)

    def clear(self) -> None:
        self.change(self.draft.cleared())

    def load(self, fen: str) -> None:
        """Raises RulesError and keeps the draft if it is not valid."""
        self.take(Game.start(self.rules, fen, self.draft.options))

    def reset(self) -> None:
        """To the usual start, which has no holes."""
        self.change(_usual_start(self.rule_set, self.options, self.rule_set.choices))

    def _check(self) -> Game | str:
        """The game that starts here, or why none can."""
        try:
            return playable(self.rules, self.draft.fen(), self.draft.options)
        except RulesError as refusal:
            return str(refusal)

    def about(self, tile: Tile) -> str:
        empty = "a hole" if tile in self.draft.holes else "empty"
        return f"{tile}: {self.draft.pieces().get(tile, empty)}"

    def scene(self, *, cursor: bool) -> Scene:
        draft, shown = self.draft, self.cursor if cursor else None
        goals = still_scene(self.checked.position).goals if isinstance(self.checked, Game) else ()
        scene = Scene(
            draft.geometry,
            draft.pieces(),
            cursor=shown,
            goals=goals,
            damage=Damage(draft.holes, draft.doomed, 2, draft.absent, draft.knocked_out),
        )
        return replace(scene, hover=self.hover, focus=self.cursor)
