"""The six orthodox fields of a position string, and the checks on any loaded position."""

import re
from typing import NamedTuple

import chess

from rules.orthodox.cells import BLACK, COLOURS, HEADING, LETTERS, board_of
from rules.orthodox.position import ChessPosition
from rules.position import SIDES, RulesError, Side, opponent
from rules.words import quoted

MAX_LENGTH = 2000
_NUMBER = re.compile(r"-?[0-9]+")
_TURNS: dict[str, Side] = {"w": "white", "b": "black"}


class Setup(NamedTuple):
    """A position string that is well formed but not yet known to be a valid position."""

    cells: bytes
    board: chess.Board  # with the turn, the counters and the rights that the placement supports
    further_fields: list[str]


def fields_of(text: str) -> list[str]:
    """At least one."""
    if len(text) > MAX_LENGTH:
        raise RulesError(f"A position is at most {MAX_LENGTH} characters long.")
    if not (fields := text.replace("\ufeff", "").split()):
        raise RulesError("The position is empty.")
    return fields


def parse_turn(fields: list[str]) -> Side:
    """Takes the first field."""
    if not fields:
        raise RulesError("The position does not say whose turn it is: add w or b.")
    if (turn := fields.pop(0)).lower() not in _TURNS:
        raise RulesError(f"The side to move is w or b, not {quoted(turn)}.")
    return _TURNS[turn.lower()]


def parse_fen(text: str) -> Setup:
    """Tolerates any spacing, a BOM, missing later fields, move number 0 and stale rights."""
    placement, *fields = fields_of(text)
    cells = _parse_placement(placement)
    board = board_of(cells, parse_turn(fields))
    _set_castling(board, fields.pop(0) if fields else "-")
    _set_en_passant(board, fields.pop(0) if fields else "-")
    board.halfmove_clock = take_counter(fields, "half-move clock")
    board.fullmove_number = max(1, take_counter(fields, "move number"))
    return Setup(cells, board, fields)


def _parse_placement(text: str) -> bytes:
    ranks = text.split("/")
    if len(ranks) != 8:
        raise RulesError(f"A position needs 8 ranks between slashes; this has {len(ranks)}.")
    cells = bytearray()
    for number, rank in enumerate(reversed(ranks), start=1):
        row = bytearray()
        for sign in rank:
            if sign not in LETTERS and sign not in "123456789":
                raise RulesError(f"{quoted(sign)} on rank {number} is not a piece or a count.")
            row += bytes([LETTERS[sign]]) if sign in LETTERS else bytes(int(sign))
        if len(row) != 8:
            raise RulesError(f"Rank {number} has {len(row)} squares instead of 8.")
        cells += row
    return bytes(cells)


def _set_castling(board: chess.Board, text: str) -> None:
    if not re.fullmatch(r"-|[KQkqA-Ha-h-]{1,4}", text):
        raise RulesError(f"Castling rights are letters of KQkq or -, not {quoted(text)}.")
    corners = dict(zip("KQkqHAha", (chess.H1, chess.A1, chess.H8, chess.A8) * 2, strict=True))
    board.castling_rights = int(chess.SquareSet(corners[sign] for sign in text if sign in corners))
    board.castling_rights = board.clean_castling_rights()


def _set_en_passant(board: chess.Board, text: str) -> None:
    if text == "-":
        return
    if text.lower() not in chess.SQUARE_NAMES:
        raise RulesError(f"The en passant field is a square or -, not {quoted(text)}.")
    board.ep_square = chess.parse_square(text.lower())
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None


def take_counter(fields: list[str], name: str) -> int:
    if not fields or not _NUMBER.fullmatch(fields[0]):
        return 0
    text = fields.pop(0)
    if not 0 <= int(text) < 10**9:
        raise RulesError(f"The {name} cannot be {quoted(text)}.")
    return int(text)


def check_kings(cells: bytes) -> None:
    for side in SIDES:
        if (kings := cells.count(chess.KING | COLOURS[side])) != 1:
            raise RulesError(f"{side.title()} needs one king and has {kings or 'none'}.")


def check_armies(cells: bytes) -> None:
    check_kings(cells)
    for side in SIDES:
        army = [cell % HEADING for cell in cells if cell and cell & BLACK == COLOURS[side]]
        pawns = army.count(chess.PAWN | COLOURS[side])
        if pawns > 8:
            raise RulesError(f"{side.title()} has {pawns} pawns; the most is 8.")
        if len(army) > 16:
            raise RulesError(f"{side.title()} has {len(army)} pieces; the most is 16.")


def check_flat_pawns(board: chess.Board) -> None:
    if stranded := board.pawns & chess.BB_BACKRANKS:
        square = chess.square_name(chess.lsb(stranded))
        raise RulesError(f"A pawn cannot stand on {square} on the flat board.")


def check_waiting_king(position: ChessPosition) -> None:
    waiting = opponent(position.turn)
    if checks := position.with_turn(waiting).checks():
        raise RulesError(
            f"It is {position.turn.title()}'s turn, but {waiting.title()} is in check "
            f"from {position.attackers_named(checks)}."
        )
