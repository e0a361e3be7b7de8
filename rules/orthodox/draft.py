"""Setting up the orthodox pieces, and writing them as a FEN."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from chess import PIECE_NAMES

from rules.draft import EN_PASSANT, NO_SQUARE, Draft, Switch
from rules.fen import write_placement
from rules.geometry import Geometry, Grid, Tile
from rules.modifier import Modifier
from rules.orthodox.box_board import FLAT
from rules.orthodox.castling import usable_rights
from rules.orthodox.cells import COLOURS, KINDS_BY_VALUE, letter_of, pieces_of
from rules.orthodox.position import ChessPosition, Modifiers
from rules.position import SIDES, Piece, Side, opponent

_TURN = "Side to move"
_RIGHTS = {"White O-O": "K", "White O-O-O": "Q", "Black O-O": "k", "Black O-O-O": "q"}


@dataclass(frozen=True, kw_only=True)
class ChessDraft(Draft):
    cells: bytes
    turn: Side
    castling: frozenset[str]  # letters of KQkq, which count only while king and rook are at home
    en_passant: Tile
    counters: tuple[int, int]  # the half-move clock and the move number
    geometry: Geometry = FLAT
    modifiers: Modifiers = ()

    @classmethod
    def of(cls, position: ChessPosition, **further: Any) -> Self:
        return cls(
            cells=position.cells,
            turn=position.turn,
            castling=frozenset(position.castling_rights()),
            en_passant=position.en_passant_tile(),
            counters=(position.halfmoves, position.move_number),
            geometry=position.geometry,
            modifiers=position.modifiers,
            **further,
        )

    @property
    def options(self) -> Mapping[str, str]:
        return {each.option.name: each.setting for each in self.modifiers}

    def with_state(self, state: Modifier[Any]) -> Self:
        """In place of the modifier of its kind."""
        states = (state if type(each) is type(state) else each for each in self.modifiers)
        return replace(self, modifiers=tuple(states))

    def tiles(self) -> Sequence[Tile]:
        """The tile of each cell."""
        return tuple(self.geometry.shades)

    def palette(self) -> list[list[Piece]]:
        return [[Piece(side, kind) for kind in KINDS_BY_VALUE] for side in SIDES]

    def pieces(self) -> Mapping[Tile, Piece]:
        return pieces_of(self.tiles(), self.cells, headings=False)

    def put(self, tile: Tile, piece: Piece | None) -> Self:
        cell = PIECE_NAMES.index(piece.kind) | COLOURS[piece.side] if piece else 0
        return self.with_cell(self.tiles().index(tile), cell)

    def with_cell(self, tile: int, cell: int) -> Self:
        cells = self.cells[:tile] + bytes([cell]) + self.cells[tile + 1 :]
        return replace(self, cells=cells, en_passant="")

    def switches(self) -> list[Switch]:
        first = (switch for each in self.modifiers for switch in each.switches(self))
        return [*first, *self.own_switches()]

    def switched(self, name: str, value: str) -> Self:
        draft = self.own_switched(name, value)
        for each in self.modifiers:
            draft = each.switched(draft, name, value)
        return draft

    def possible_rights(self) -> str:
        return usable_rights(self.geometry, self.cells, "KQkq")

    def own_switches(self) -> list[Switch]:
        possible = self.possible_rights()
        return [
            Switch(_TURN, ("White", "Black"), self.turn.title()),
            *(
                Switch(name, ("Yes", "No"), "Yes" if letter in self.castling else "No")
                for name, letter in _RIGHTS.items()
                if letter in possible
            ),
            *self._en_passant_switch(),
        ]

    def double_steps(self) -> Iterator[tuple[Tile, Tile, Tile]]:
        """The three tiles of each double step that the side which has just moved could make."""
        ranks = "765" if self.turn == "white" else "234"
        for file in FLAT.files if self.geometry is FLAT else ():
            start, crossed, end = (file + rank for rank in ranks)
            yield start, crossed, end

    def _en_passant_switch(self) -> Iterator[Switch]:
        """It is offered where a pawn stands beside one that may have just passed it."""
        pieces = {tile: (piece.side, piece.kind) for tile, piece in self.pieces().items()}
        takers = [tile for tile, piece in pieces.items() if piece == (self.turn, "pawn")]
        squares = tuple(
            crossed
            for start, crossed, end in self.double_steps()
            if pieces.get(end) == (opponent(self.turn), "pawn")
            and not {start, crossed} & pieces.keys()
            and any(self._is_beside(each, end) for each in takers)
        )
        if squares:
            chosen = self.en_passant if self.en_passant in squares else NO_SQUARE
            yield Switch(EN_PASSANT, (NO_SQUARE, *squares), chosen)

    def _is_beside(self, one: Tile, other: Tile) -> bool:
        """With more axes, a pawn also captures from another rank."""
        is_level = one[1] == other[1] or self.geometry is not FLAT
        return is_level and abs(ord(one[0]) - ord(other[0])) == 1

    def own_switched(self, name: str, value: str) -> Self:
        if name == EN_PASSANT:
            return replace(self, en_passant="" if value == NO_SQUARE else value)
        if letter := _RIGHTS.get(name):
            rights = self.castling | {letter} if value == "Yes" else self.castling - {letter}
            return replace(self, castling=rights)
        if name == _TURN:
            return replace(self, turn="white" if value == "White" else "black", en_passant="")
        return self

    def fen(self) -> str:
        return " ".join(filter(None, (*self.own_fields(), *(m.field() for m in self.modifiers))))

    def own_fields(self) -> list[str]:
        grid = self.geometry if isinstance(self.geometry, Grid) else FLAT
        castling = "".join(each for each in self.possible_rights() if each in self.castling) or "-"
        en_passant = self.en_passant if self.en_passant and grid is self.geometry else "-"
        letters = [letter_of(cell) if cell else "" for cell in self.cells[: len(grid.shades)]]
        fields = write_placement(grid, letters), self.turn[0], castling, en_passant, *self.counters
        return [*map(str, fields)]
