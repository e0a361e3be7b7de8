"""Setting up a Chess Two position: the pieces, their flags, the slots and the options."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.chess_two.action_generator import ActionGenerator
from rules.chess_two.board import (
    BLACK,
    COLOURS,
    FOOL,
    KIND,
    KINDS,
    KINDS_BY_VALUE,
    KING,
    LIFE,
    MOVED,
    NAMES,
    NOWHERE,
    NUMBERS,
    PAWN,
    SHIELD,
    SHIELDED,
    SIDE_OF,
    TRACKS_MOVED,
    WHITE,
    ray,
    rules_with,
)
from rules.chess_two.fen import write_fen
from rules.chess_two.options import OPTIONS
from rules.chess_two.position import shown_pieces
from rules.chess_two.state import State, forward, relative_rank
from rules.draft import EN_PASSANT, NO_SQUARE, Draft, Switch
from rules.geometry import Geometry, Tile
from rules.position import SIDES, Piece

_SLOTS = ("Piece slot", "Life/Death slot")
_PAWNS_RANK = 2
_FOOLS = ("White's fool is a", "Black's fool is a")
_IMITABLE = ("Blank", *(kind.title() for kind in KINDS[PAWN:FOOL]))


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
        *kinds, life, death = KINDS_BY_VALUE
        return [
            [*(Piece(side, kind, marks=("shield",)) for kind in kinds), Piece(side, last)]
            for side, last in zip(SIDES, (life, death), strict=True)
        ]

    def pieces(self) -> Mapping[Tile, Piece]:
        return shown_pieces(ActionGenerator(self.state), mark_moved=True)

    def _with(self, square: int, cell: int, *, immune: bool) -> ChessTwoDraft:
        state = self.state
        others = NOWHERE if state.immune == square else state.immune
        cells = state.cells[:square] + bytes([cell]) + state.cells[square + 1 :]
        return ChessTwoDraft(
            replace(state, cells=cells, immune=square if immune else others, en_passant=())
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
        if flag == "Moved" and cell & KIND in TRACKS_MOVED:
            return self._with(square, cell ^ MOVED, immune=immune)
        if flag == "Immune" and 0 < cell & KIND < LIFE and cell & KIND != KING:
            return self._with(square, cell, immune=not immune)
        return self

    def _en_passant_rights(self) -> dict[str, tuple[int, ...]]:
        """By the squares crossed, for each pawn that may have just come from its home rank."""
        state, mover = self.state, self.state.colour ^ BLACK
        rights: dict[str, tuple[int, ...]] = {NO_SQUARE: ()}
        for square, cell in enumerate(state.cells):
            ranks = relative_rank(mover, square) - _PAWNS_RANK
            if cell & KIND == PAWN and cell & BLACK == mover and ranks in (2, 3):
                start, *crossed = ray(square, forward(state.colour))[:ranks][::-1]
                if not any(state.cells[each] for each in (start, *crossed)):
                    rights[",".join(NAMES[each] for each in crossed)] = (*crossed, square)
        return rights

    def switches(self) -> list[Switch]:
        state = self.state
        slots = zip(_SLOTS, (state.piece_slot_free, state.life_slot_free), strict=True)
        fools = zip(_FOOLS, (WHITE, BLACK), state.imitated, strict=True)
        rights = self._en_passant_rights()
        right = next((name for name, each in rights.items() if each == state.en_passant), NO_SQUARE)
        return [
            Switch("Side to move", ("White", "Black"), SIDE_OF[state.colour].title()),
            *(Switch(name, ("Free", "Used"), "Free" if free else "Used") for name, free in slots),
            *(
                Switch(name, _IMITABLE, _IMITABLE[kind])
                for name, colour, kind in fools
                if state.find(FOOL | colour) != NOWHERE
            ),
            *([Switch(EN_PASSANT, tuple(rights), right)] if len(rights) > 1 else []),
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
            state = replace(state, colour=BLACK * (value == "Black"), en_passant=())
        elif name == EN_PASSANT:
            state = replace(state, en_passant=self._en_passant_rights()[value])
        elif name == _SLOTS[0]:
            state = replace(state, piece_slot_free=value == "Free")
        elif name == _SLOTS[1]:
            state = replace(state, life_slot_free=value == "Free")
        elif name in _FOOLS:
            (white, black), kind = state.imitated, _IMITABLE.index(value)
            state = replace(state, imitated=(kind, black) if name == _FOOLS[0] else (white, kind))
        else:
            (option,) = (each for each in OPTIONS if each.label == name)
            (word,) = (word for word, shown in option.values.items() if shown == value)
            cells = state.cells
            if not state.rules.shields:  # none was on show, so they come back for all
                cells = bytes(cell | SHIELD * (cell & KIND in SHIELDED) for cell in cells)
            state = replace(
                state, rules=rules_with({**self.options, option.name: word}), cells=cells
            )
        return ChessTwoDraft(state)

    def fen(self) -> str:
        return write_fen(self.state)
