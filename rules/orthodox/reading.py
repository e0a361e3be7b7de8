"""Reading a move as people type it: coordinates or algebraic, in any case."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from chess import PAWN

from rules.orthodox.cells import KIND, LETTERS, kind_of, side_of
from rules.position import SHIFT, Move, RulesError
from rules.words import listed, quoted

if TYPE_CHECKING:
    from rules.orthodox.position import ChessPosition

MAX_LENGTH = 200
_TILE = r"[a-h][1-8]|z[0-9]{1,2}"
_PAWN_OR_COORDINATES = re.compile(
    rf"(?P<hint>{_TILE}|[a-h])?[-x:]?(?P<target>{_TILE})(?:[=/(]?(?P<promotion>[qrbnkp])\)?)?"
)
_LETTERED = re.compile(
    rf"(?P<kind>[pnbrqk])(?P<hint>{_TILE}|[a-h1-8])?[-x:]?(?P<target>{_TILE})"
    r"(?:[=/(]?(?P<promotion>[qrbnkp])\)?)?"
)
CASTLING = re.compile(r"[o0]-?[o0](?P<long>-?[o0])?")
_TRIMMINGS = re.compile(r"^[0-9]+\.+|(?:e\.?p\.?|[+#!?])+$", re.IGNORECASE)
# What word processors and figurine notation make of plain moves.
_PLAIN = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟\u2010\u2011\u2013\u2014\u00d7", "KQRBNPKQRBNP----x", "\ufeff")


class _Reading(NamedTuple):
    kind: int | None  # None: whatever stands on the origin
    hint: str  # the origin's name, file or rank, or nothing
    target: str
    promotion: str


def tidied(typed: str) -> str:
    """Without spaces, a move number, or signs for check and praise."""
    if len(typed) > MAX_LENGTH:
        raise RulesError(f"A move is at most {MAX_LENGTH} characters long.")
    return _TRIMMINGS.sub("", "".join(typed.split()).translate(_PLAIN))


def parse_move(position: ChessPosition, typed: str) -> Move:
    text, legal = tidied(typed), position.legal_moves()
    if text.lower() == SHIFT.word:
        if SHIFT in legal:
            return SHIFT
        raise RulesError(position.refusal(SHIFT))
    if castling := CASTLING.fullmatch(text.lower()):
        return parse_castling(position, kingside=not castling["long"])

    readings = _readings(text)
    if not readings:
        raise RulesError(f"{quoted(typed.strip())} is not a move. Write one like e4, Nf3 or g1f3.")
    fits = [[move for move in legal if _fits(position, each, move)] for each in readings]
    # In capitals throughout, case cannot tell the bishop from the b-pawn.
    found = [move for each in fits for move in each] if text.isupper() else fits[0] or fits[-1]
    found = list(dict.fromkeys(found))
    if len(found) > 1:
        choices = listed(sorted(position.san(move) for move in found), "or")
        raise RulesError(f"{quoted(text)} is ambiguous: it could be {choices}.")
    if not found:
        raise RulesError(_why_none_fits(position, readings[0]))
    return found[0]


def parse_castling(position: ChessPosition, *, kingside: bool) -> Move:
    move = position.castling(kingside=kingside)
    if position.is_castling(move) and move in position.legal_moves():
        return move
    raise RulesError(position.castling_refusal(kingside=kingside))


def _readings(text: str) -> list[_Reading]:
    """What the text may mean, likeliest first. Only a leading b can mean two things."""
    readings = []
    if (match := _PAWN_OR_COORDINATES.fullmatch(text.lower())) and (
        text[0] != "B" or text.isupper() or not _LETTERED.fullmatch(text.lower())
    ):
        hint, target = match["hint"] or "", match["target"]
        kind = None if len(hint) > 1 else PAWN
        if hint != target[0]:
            readings.append(_Reading(kind, hint, target, match["promotion"] or ""))
        if kind is None and text[0] == "b":
            return readings
    if match := _LETTERED.fullmatch(text.lower()):
        kind = LETTERS[match["kind"]] & KIND
        promotion = match["promotion"] or ""
        readings.append(_Reading(kind, match["hint"] or "", match["target"], promotion))
    return readings


def _may_start_from(position: ChessPosition, reading: _Reading, origin: str) -> bool:
    if reading.kind not in (None, position.cell(origin) & KIND):
        return False
    if len(reading.hint) > 1:
        return origin == reading.hint
    return not reading.hint or (origin[0] != "z" and reading.hint in origin)


def _fits(position: ChessPosition, reading: _Reading, move: Move) -> bool:
    return (
        (move.target, move.promotion) == (reading.target, reading.promotion)
        and _may_start_from(position, reading, move.origin)
        and not (reading.kind and position.is_castling(move))
        and not (reading.kind == PAWN and not reading.hint and position.taken(move))
    )


def _why_none_fits(position: ChessPosition, reading: _Reading) -> str:
    def attempt(origin: str) -> Move:
        return Move(origin, reading.target, reading.promotion)

    if reading.kind is None:
        return position.refusal(attempt(reading.hint))
    if reading.target not in position.numbers:
        return f"There is no tile {quoted(reading.target)}."
    origins = [
        tile
        for tile, cell in zip(position.numbers, position.cells, strict=True)
        if cell and side_of(cell) == position.turn and _may_start_from(position, reading, tile)
    ]
    piece = f"{position.turn} {kind_of(reading.kind)}"
    if not origins:
        where = f" on {reading.hint}" if len(reading.hint) > 1 else " there" if reading.hint else ""
        return f"There is no {piece}{where} to move to {reading.target}."
    legal = position.legal_moves()
    for move in map(attempt, origins):
        if move in legal:
            return f"That move is written {position.san(move)}."
    if len(origins) > 1 and reading.target in position.geometry.shades:
        origins = [tile for tile in origins if _has_line(position, tile, reading.target)]
        origins.sort(key=lambda tile: tile[0] != reading.target[0])  # a pawn's push comes first
    if not origins:
        return f"No {piece} can reach {reading.target}."
    return position.refusal(attempt(origins[0]))


def _has_line(position: ChessPosition, origin: str, target: str) -> bool:
    numbers = position.movement.numbers
    return origin in numbers and bool(
        position.movement.line_to(position.cell(origin), numbers[origin], numbers[target])
    )
