"""A selection for drills, in which choosing a tile marks it and no piece is ever picked up."""

from collections.abc import Callable

from game.interaction.selection import Selection
from game.interaction.viewpoint import Policy
from game.match.match import Match
from rules import RulesError
from rules.geometry import Tile
from rules.words import quoted


class Marking(Selection):
    def __init__(
        self, match: Match, policy: Callable[[], Policy], mark: Callable[[Tile], None]
    ) -> None:
        """The policy must give a `stop_reason`, so that no move can be made."""
        super().__init__(match, policy)
        self._mark = mark

    def activate(self, tile: Tile) -> None:
        if self.stands(tile):
            self.cursor = tile
            self._mark(tile)

    def enter(self, text: str) -> None:
        """Mark the tiles that have been typed. Raises RulesError if any is not a tile."""
        tiles = text.lower().replace(",", " ").split()
        if unknown := [each for each in tiles if not self.stands(each)]:
            raise RulesError(f"There is no tile {quoted(unknown[0])}. Type a name such as e4.")
        for tile in tiles:
            self.activate(tile)

    def select(self, tile: Tile | None) -> None:
        """A selected piece would show the answer."""
        super().select(None)
