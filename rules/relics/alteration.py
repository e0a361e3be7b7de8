"""What a modifier can change about how one side moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from rules.explainer import PositionT
from rules.geometry import Tile
from rules.modifier import OFF, Modifier
from rules.orthodox.movement import Ray, Rays
from rules.position import Side
from rules.relics.ways import Ways

HOLDERS = {OFF: "Off", "white": "White", "black": "Black", "both": "Both"}


@dataclass(frozen=True)
class Alteration(Modifier[PositionT]):
    """Its setting is the side that holds it. It is asked only about that side's pieces.

    Rays and walls are worked out once, so they cannot depend on its state. Tiles that fall later
    cut the rays short.
    """

    movers: ClassVar[tuple[int, ...]] = ()  # the kinds of piece that it gives rays to
    ignores_lock: ClassVar = False
    has_charge: ClassVar = False  # so each side can use it once
    needs_two_boards = True
    is_offered = False

    def is_held_by(self, side: Side) -> bool:
        return self.setting in (side, "both")

    def is_ready(self, side: Side) -> bool:
        """Whether that side holds it, and has not spent it."""
        return self.is_held_by(side)

    def attack_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterable[Ray]:
        """More on which it may capture. Any piece but a pawn may simply move along them, too."""
        return ()

    def quiet_rays(self, ways: Ways, cell: int, tile: int, so_far: Rays) -> Iterable[Ray]:
        """More on which it may only move."""
        return ()

    def walls(self, ways: Ways, tile: int) -> Iterable[Tile]:
        """The squares that a shadow on that tile blocks for the other side, as a piece would."""
        return ()

    def drops(self, position: PositionT) -> Iterable[Tile]:
        """The tiles that the side to move may make fall as its move, with what is on them."""
        return ()

    def sentence_for(self, side: Side) -> str:
        """What it does, said of that side."""
        return self.option.about
