"""A position being set up, which need not be valid yet."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from rules.geometry import Geometry, Tile
from rules.position import Piece


class Switch(NamedTuple):
    """Something that a position holds besides its pieces."""

    name: str
    values: tuple[str, ...]
    value: str


class Draft(ABC):
    """Immutable. To learn whether it is valid, start a Game from its `fen`."""

    geometry: Geometry  # the live one
    kinds: tuple[str, ...]  # the pieces that can be placed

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

    def turned(self, tile: Tile) -> Draft:
        """With the pawn on a tile facing its next edge, where pawns have headings."""
        return self

    def shifted(self) -> Draft:
        """In the other geometry, if there is one."""
        return self
