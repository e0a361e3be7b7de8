"""What the pictures of solid boards share: they turn to bring tiles to the front."""

from abc import abstractmethod
from collections.abc import Collection, Sequence

from game.board.camera import Camera
from game.board.layout.base import CurvedLayout
from game.interaction.scene import Scene
from rules.geometry import Tile


class TurningLayout(CurvedLayout):
    tilts = 0
    caption: str  # over it, as a small board

    @abstractmethod
    def turned_to(self, camera: Camera, tiles: Sequence[Tile]) -> Camera:
        """The camera with the last of a route's tiles in front, and the first in view if it can."""

    def opening(self, camera: Camera, pieces: Collection[Tile]) -> Camera:
        """How it is turned before anything has happened."""
        return camera


def news(before: Scene, now: Scene) -> tuple[Tile, ...]:
    """The tiles to turn to when one scene follows another, if any."""
    if now.selected:
        return (now.selected,) if now.selected != before.selected else ()
    if now.last_move and now.last_move != before.last_move:
        return now.last_move
    by_keys = now.focus not in (before.focus, now.hover)  # nothing may slide from under the pointer
    return (now.cursor,) if now.cursor and by_keys else ()
