"""Loading a Curvature position: parsed first, checked once, trusted afterwards."""

from rules.curvature.fields import parse_fields
from rules.curvature.moves import curved_board
from rules.curvature.position import CurvaturePosition, OnFlat, OnPatch
from rules.orthodox.fen import check_armies, check_flat_pawns, check_waiting_king, parse_fen
from rules.position import RulesError


def parse_position(map_id: str, text: str) -> CurvaturePosition:
    anchors, board, further = parse_fen(text)
    if not further or further[0].lower() == "flat":
        check_flat_pawns(board)
    curved = curved_board(map_id)
    is_curved, lock, cells = parse_fields(curved.tiling, anchors, further)
    check_armies(cells)
    flat = OnFlat(curved, cells, board, lock)
    if not is_curved and (stranded := flat.stranded()):
        raise RulesError(f"The board cannot be flat with {flat.name(stranded[0])}, an extra tile.")
    position = (
        OnPatch(curved, cells, flat.turn, lock, flat.halfmoves, flat.move_number)
        if is_curved
        else flat
    )
    check_waiting_king(position)
    return position
