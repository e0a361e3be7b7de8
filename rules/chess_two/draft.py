"""The pieces as they are shown, and setting them up."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass

from rules.chess_two import notation
from rules.chess_two.attacks import has_active_shield
from rules.chess_two.board import NAMES, NUMBERS, rules_with
from rules.chess_two.state import (
    BLACK,
    COLOURS,
    FOOL,
    KIND,
    KINDS,
    KING,
    LIFE,
    MINDS_MOVING,
    MOVED,
    NOWHERE,
    PAWN,
    SHIELD,
    SHIELDED,
    SIDE_OF,
    WHITE,
    State,
)
from rules.chess_two.turns import Turn
from rules.chess_two.variants import OPTIONS
from rules.draft import Draft, Switch
from rules.geometry import Geometry, Tile
from rules.position import SIDES, Piece

KINDS_BY_WORTH = (
    "king",
    "queen",
    "rook",
    "bishop",
    "knight",
    "toad",
    "fool",
    "pawn",
    "life",
    "death",
)
_SLOTS = ("Piece slot", "Life/Death slot")
_FOOLS = ("White's fool is a", "Black's fool is a")
_IMITABLE = ("Blank", *(kind.title() for kind in KINDS[PAWN:FOOL]))


def piece_on(state: State, square: int, intimidated: Set[int], *, moved: bool = False) -> Piece:
    cell = state.cells[square]
    active = has_active_shield(state, square, intimidated)
    marks = {
        "immune": square == state.immune,
        "shield": active and state.rules.shields,
        "dormant": cell & SHIELD and state.rules.shields and not active,
        "intimidated": square in intimidated,
        "moved": moved and cell & MOVED,
    }
    return Piece(
        SIDE_OF[state.owner(square)],
        KINDS[cell & KIND],
        marks=tuple(name for name, holds in marks.items() if holds),
        imitates=KINDS[state.acts_as(cell)] if cell & KIND == FOOL else "",
    )


@dataclass(frozen=True)
class ChessTwoDraft(Draft):
    state: State

    flags = ("Shield", "Immune", "Moved")

    @property
    def geometry(self) -> Geometry:
        return self.state.rules.grid

    @property
    def options(self) -> Mapping[str, str]:
        return self.state.rules.options

    def palette(self) -> list[list[Piece]]:
        return [
            [
                *(Piece(side, kind, marks=("shield",)) for kind in KINDS_BY_WORTH[:-2]),
                Piece(side, last),
            ]
            for side, last in zip(SIDES, KINDS_BY_WORTH[-2:], strict=True)
        ]

    def pieces(self) -> Mapping[Tile, Piece]:
        intimidated = Turn(self.state).intimidated
        occupied = (square for square, cell in enumerate(self.state.cells) if cell)
        return {
            NAMES[each]: piece_on(self.state, each, intimidated, moved=True) for each in occupied
        }

    def _with(self, square: int, cell: int, *, immune: bool) -> ChessTwoDraft:
        state = self.state
        others = NOWHERE if state.immune == square else state.immune
        cells = state.cells[:square] + bytes([cell]) + state.cells[square + 1 :]
        return ChessTwoDraft(
            state._replace(cells=cells, immune=square if immune else others, passant=())
        )

    def put(self, tile: Tile, piece: Piece | None) -> ChessTwoDraft:
        if not piece:
            return self._with(NUMBERS[tile], 0, immune=False)
        kind, marks = KINDS.index(piece.kind), set(piece.marks)
        shielded = marks & {"shield", "dormant"} or not self.state.rules.shields
        cell = kind | COLOURS[piece.side] * (kind < LIFE) | MOVED * ("moved" in marks)
        cell |= SHIELD * bool(shielded and kind in SHIELDED)
        return self._with(NUMBERS[tile], cell, immune="immune" in marks)

    def toggled(self, tile: Tile, flag: str) -> ChessTwoDraft:
        square = NUMBERS[tile]
        cell, immune = self.state.cells[square], square == self.state.immune
        if flag == "Shield" and cell & KIND in SHIELDED:
            return self._with(square, cell ^ SHIELD, immune=immune)
        if flag == "Moved" and cell & KIND in MINDS_MOVING:
            return self._with(square, cell ^ MOVED, immune=immune)
        if flag == "Immune" and 0 < cell & KIND < LIFE and cell & KIND != KING:
            return self._with(square, cell, immune=not immune)
        return self

    def switches(self) -> list[Switch]:
        state = self.state
        slots = zip(_SLOTS, (state.standard_free, state.special_free), strict=True)
        fools = zip(_FOOLS, (WHITE, BLACK), state.imitated, strict=True)
        return [
            Switch("Side to move", ("White", "Black"), SIDE_OF[state.colour].title()),
            *(Switch(name, ("Free", "Used"), "Free" if free else "Used") for name, free in slots),
            *(
                Switch(name, _IMITABLE, _IMITABLE[kind])
                for name, colour, kind in fools
                if state.find(FOOL | colour) != NOWHERE
            ),
            *(
                Switch(
                    each.label, tuple(each.values.values()), each.values[self.options[each.name]]
                )
                for each in OPTIONS
            ),
        ]

    def switched(self, name: str, value: str) -> ChessTwoDraft:
        state = self.state
        if name == "Side to move":
            state = state._replace(colour=BLACK * (value == "Black"), passant=())
        elif name == _SLOTS[0]:
            state = state._replace(standard_free=value == "Free")
        elif name == _SLOTS[1]:
            state = state._replace(special_free=value == "Free")
        elif name in _FOOLS:
            (white, black), kind = state.imitated, _IMITABLE.index(value)
            state = state._replace(imitated=(kind, black) if name == _FOOLS[0] else (white, kind))
        else:
            (option,) = (each for each in OPTIONS if each.label == name)
            (word,) = (word for word, shown in option.values.items() if shown == value)
            cells = state.cells
            if not state.rules.shields:  # none was on show, so they come back for all
                cells = bytes(cell | SHIELD * (cell & KIND in SHIELDED) for cell in cells)
            state = state._replace(
                rules=rules_with({**self.options, option.name: word}), cells=cells
            )
        return ChessTwoDraft(state)

    def fen(self) -> str:
        return notation.write(self.state)
