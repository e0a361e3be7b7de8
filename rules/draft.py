"""A position being set up, which need not be valid yet."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rules.geometry import Geometry, Tile
from rules.position import Piece

EN_PASSANT, NO_SQUARE = "En passant", "None"  # a switch that several rule sets have
HOLE = "Hole"  # the flag that knocks a tile out, or puts it back


@dataclass(frozen=True)
class Switch:
    """Something that a position holds besides its pieces."""

    name: str
    values: tuple[str, ...]
    value: str


class Draft(ABC):
    """Immutable. To learn whether it is valid, start a Game from its `fen` and `options`."""

    flags: ClassVar[tuple[str, ...]] = ()  # what `toggled` can change about a piece or tile

    @property
    @abstractmethod
    def geometry(self) -> Geometry:
        """The live one."""

    @property
    def holes(self) -> frozenset[Tile]:
        return frozenset()

    @property
    def absent(self) -> frozenset[Tile]:
        """The holes that its world always has."""
        return frozenset()

    @property
    def knocked_out(self) -> frozenset[Tile]:
        """The holes that the player has made, and may fill again."""
        return frozenset()

    @property
    def doomed(self) -> frozenset[Tile]:
        return frozenset()

    @property
    def options(self) -> Mapping[str, str]:
        return {}

    @abstractmethod
    def palette(self) -> list[list[Piece]]:
        """The pieces that can be placed, in rows."""

    @abstractmethod
    def pieces(self) -> Mapping[Tile, Piece]: ...

    @abstractmethod
    def put(self, tile: Tile, piece: Piece | None) -> Draft: ...

    @abstractmethod
    def switches(self) -> list[Switch]: ...

    @abstractmethod
    def switched(self, name: str, value: str) -> Draft: ...

    @abstractmethod
    def fen(self) -> str: ...

    def toggled(self, tile: Tile, flag: str) -> Draft:
        return self

    def taking(self, other: Draft) -> Draft:
        """With another's pieces and switches in place of its own, as far as they fit."""
        draft = self.cleared()
        for tile, piece in other.pieces().items():
            draft = draft.put(tile, piece) if tile in draft.geometry.shades else draft
        return draft.switched_as(other)

    def switched_as(self, other: Draft) -> Draft:
        draft = self
        for wanted in other.switches() * 2:  # one switch may decide what another can be
            offered = (each for each in draft.switches() if each.name == wanted.name)
            if any(each.value != wanted.value in each.values for each in offered):
                draft = draft.switched(wanted.name, wanted.value)
        return draft

    def cleared(self) -> Draft:
        draft = self
        for tile in self.pieces():
            draft = draft.put(tile, None)
        return draft

    def obstacle(self, goals: Sequence[Tile]) -> str:
        """Why there would be no game to speak of, though the position is valid."""
        return ""

    def shifted(self) -> Draft:
        """In the other geometry, if there is one."""
        return self
