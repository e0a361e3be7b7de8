"""A position being set up, which need not be valid yet."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules.geometry import Geometry, Tile
from rules.position import Piece

EN_PASSANT, NO_SQUARE = "En passant", "None"  # a switch that several rule sets have


@dataclass(frozen=True)
class Switch:
    """Something that a position holds besides its pieces."""

    name: str
    values: tuple[str, ...]
    value: str


class Draft(ABC):
    """Immutable. To learn whether it is valid, start a Game from its `fen` and `options`."""

    flags: ClassVar[tuple[str, ...]] = ()  # what `toggled` can change about a piece

    @property
    @abstractmethod
    def geometry(self) -> Geometry:
        """The live one."""

    @property
    def holes(self) -> frozenset[Tile]:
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

    def shifted(self) -> Draft:
        """In the other geometry, if there is one."""
        return self
