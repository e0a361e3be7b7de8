"""Reading the six fields of an orthodox FEN, and the checks on any loaded position."""

import re

import chess

from rules.fen import parse_placement, pop_counters, pop_turn, split_fields
from rules.orthodox import chess960
from rules.orthodox.box_position import board_of
from rules.orthodox.cells import BLACK, COLOURS, HEADING, LETTERS
from rules.orthodox.position import ChessPosition, named
from rules.position import SIDES, RulesError, opponent
from rules.words import quoted


def parse_fen(text: str) -> tuple[bytes, chess.Board, list[str]]:
    """The cells, a board that may not be valid, and any further fields. It drops stale rights."""
    placement, *fields = split_fields(text)
    cells = parse_placement(placement, LETTERS, 8)
    if chess960.is_chess960(text):
        raise RulesError(chess960.REFUSAL)
    board = board_of(cells, pop_turn(fields))
    _set_castling(board, fields.pop(0) if fields else "-")
    _set_en_passant(board, fields.pop(0) if fields else "-")
    board.halfmove_clock, board.fullmove_number = pop_counters(fields)
    return cells, board, fields


def _set_castling(board: chess.Board, text: str) -> None:
    if not re.fullmatch(r"-|[KQkqA-Ha-h-]{1,4}", text):
        raise RulesError(f"Castling rights are letters of KQkq or -, not {quoted(text)}.")
    corners = dict(zip("KQkqHAha", (chess.H1, chess.A1, chess.H8, chess.A8) * 2, strict=True))
    board.castling_rights = int(chess.SquareSet(corners[char] for char in text if char in corners))
    board.castling_rights = board.clean_castling_rights()


def _set_en_passant(board: chess.Board, text: str) -> None:
    if text == "-":
        return
    if text.lower() not in chess.SQUARE_NAMES:
        raise RulesError(f"The en passant field is a square or -, not {quoted(text)}.")
    board.ep_square = chess.parse_square(text.lower())
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None


def check_kings(cells: bytes, least: int = 1) -> None:
    for side in SIDES:
        if not least <= (kings := cells.count(chess.KING | COLOURS[side])) <= 1:
            raise RulesError(f"{side.title()} needs one king and has {kings or 'none'}.")


def check_armies(position: ChessPosition, most_pieces: int = 16, most_pawns: int = 8) -> None:
    cells = position.cells
    check_kings(cells, least=not any(each.takes_kings for each in position.modifiers))
    for side in SIDES:
        army = [cell % HEADING for cell in cells if cell and cell & BLACK == COLOURS[side]]
        pawns = army.count(chess.PAWN | COLOURS[side])
        if pawns > most_pawns:
            raise RulesError(f"{side.title()} has {pawns} pawns; the most is {most_pawns}.")
        if len(army) > most_pieces:
            raise RulesError(f"{side.title()} has {len(army)} pieces; the most is {most_pieces}.")


def check_flat_pawns(board: chess.Board) -> None:
    if stranded := board.pawns & chess.BB_BACKRANKS:
        square = chess.square_name(chess.lsb(stranded))
        raise RulesError(f"A pawn cannot stand on {square} on the flat board.")


def check_waiting_king(position: ChessPosition) -> None:
    waiting = position.with_turn(opponent(position.turn))
    if checkers := waiting.checkers():
        raise RulesError(
            f"It is {position.turn.title()}'s turn, but {waiting.turn.title()} is in check "
            f"from {named(position, *checkers)}."
        )
