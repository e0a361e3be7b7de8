"""The set-up board's state: a draft, a tool, a cursor, and what is wrong so far."""

from dataclasses import replace

from game.interaction.scene import Scene
from game.match.damage import Damage
from rules import Game, RulesError
from rules.draft import Draft
from rules.geometry import Tile
from rules.position import Piece, king_tile

Tool = Piece | str  # a piece to place, REMOVE, or one of the draft's flags
REMOVE = "Remove"


class PositionEditor:
    def __init__(self, game: Game) -> None:
        self.rules = game.rules
        self.draft = game.rule_set.draft(game.position)
        self.cursor: Tile = king_tile(game.position, game.turn) or ""
        self._show(self.draft)
        self.hover: Tile | None = None
        self.tool: Tool = self.tools()[0]
        self._earlier: list[Draft] = []
        self._later: list[Draft] = []

    def tools(self) -> list[Tool]:
        pieces = (piece for row in self.draft.palette() for piece in row)
        return [*pieces, REMOVE, *self.draft.flags]

    def cycle_tool(self, by: int) -> None:
        tools = self.tools()
        self.tool = tools[(tools.index(self.tool) + by) % len(tools)]

    def change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._earlier.append(self.draft)
            self._later.clear()
            self._show(draft)

    def undo(self) -> None:
        self._step(self._earlier, self._later)

    def redo(self) -> None:
        self._step(self._later, self._earlier)

    def _step(self, source: list[Draft], other: list[Draft]) -> None:
        if source:
            other.append(self.draft)
            self._show(source.pop())

    def _show(self, draft: Draft) -> None:
        self.draft = draft
        standing = [tile for tile in draft.geometry.shades if tile not in draft.holes]
        if self.cursor not in standing:
            self.cursor = standing[0]

    def use_tool(self, tile: Tile) -> None:
        """Placing a piece on its like removes it."""
        draft, tool = self.draft, self.tool
        if isinstance(tool, Piece):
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
        if piece and origin != target:
            self.change(lifted.put(target, piece) if target else lifted)

    def clear(self) -> None:
        draft = self.draft
        for tile in draft.pieces():
            draft = draft.put(tile, None)
        self.change(draft)

    def load(self, fen: str | None) -> None:
        """The usual start, with None. Raises RulesError and keeps the draft if it is not valid."""
        game = Game.start(self.rules, fen, self.draft.options)
        self.change(game.rule_set.draft(game.position))

    def checked(self) -> Game | str:
        """The game that starts here, or why none can."""
        try:
            return Game.start(self.rules, self.draft.fen(), self.draft.options)
        except RulesError as refusal:
            return str(refusal)

    def scene(self, *, cursor: bool) -> Scene:
        draft, shown = self.draft, self.cursor if cursor else None
        scene = Scene(
            draft.geometry,
            draft.pieces(),
            cursor=shown,
            damage=Damage(draft.holes, draft.doomed, 2, absent=draft.holes),
        )
        return replace(scene, hover=self.hover, focus=self.cursor)
