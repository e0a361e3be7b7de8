"""Telling Chess960's castling rights from orthodox ones that were left in a FEN by mistake."""

import chess

REFUSAL = "The position's castling rights are those of Chess960, which this game does not play."


def _rights_board(fen: str) -> chess.Board | None:
    """If every right that the FEN claims holds in Chess960, and some do not in orthodox chess."""
    try:
        placement, _, rights, *_ = fen.split()
        board = chess.Board(f"{placement} w {rights}", chess960=True)
    except ValueError:
        return None
    is_valid = board.clean_castling_rights().bit_count() == len(rights)
    return board if is_valid and board.has_chess960_castling_rights() else None


def may_be_chess960(fen: str) -> bool:
    return _rights_board(fen) is not None


def is_chess960(fen: str) -> bool:
    """Shredder-FEN shows it by naming files, and X-FEN's KQkq by how the two armies stand."""
    if not (board := _rights_board(fen)):
        return False
    names_files = bool(fen.split()[2].strip("KQkq"))
    white, black = ((board.kings | board.castling_rights) & side for side in board.occupied_co)
    is_unmoved = board.occupied & chess.BB_BACKRANKS == chess.BB_BACKRANKS
    return names_files or is_unmoved or white == chess.flip_vertical(black)


def with_orthodox_rights(fen: str) -> str:
    """Without the rights that only Chess960 has."""
    if not (board := _rights_board(fen)):
        return fen
    board.chess960, fields = False, fen.split()
    return " ".join((*fields[:2], board.castling_xfen(), *fields[3:]))
