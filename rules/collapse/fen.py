"""Collapse's FEN is Curvature's: the move number and the turn say what has fallen."""

from collections.abc import Mapping

from chess import KING

from rules.collapse.position import CollapsePosition
from rules.collapse.stages import FALL_PLIES, MAP, plies_played, stage_at
from rules.curvature.curved_position import CurvedPosition
from rules.curvature.fen import check_kings_placed, parse_unchecked
from rules.curvature.tiling import NAMES
from rules.orthodox.cells import COLOURS
from rules.orthodox.fen import check_army_sizes, check_kings
from rules.orthodox.position import named
from rules.position import RulesError, opponent


def parse_position(text: str, _options: Mapping[str, str]) -> CollapsePosition:
    whole = parse_unchecked(MAP, text)
    ply, cells = plies_played(whole.turn, whole.move_number), whole.cells
    if ply > FALL_PLIES[-1]:
        last = (FALL_PLIES[-1] + 1) // 2
        raise RulesError(f"Collapse ends with move {last}, and this is move {whole.move_number}.")
    stage, live = stage_at(ply), whole.live
    if fallen := [tile for tile in whole.pieces() if tile in stage.holes]:
        raise RulesError(
            f"By move {whole.move_number} the tile under {named(whole, fallen[0])} has fallen."
        )
    # Straight after a fall a king may be missing, in the last position of a game.
    if ply not in FALL_PLIES or any(cells.count(KING | each) > 1 for each in COLOURS.values()):
        check_kings(cells)
    check_army_sizes(cells)
    if isinstance(live, CurvedPosition):
        live = CurvedPosition(
            stage.curved.generator, cells, live.turn, (live.halfmoves, live.move_number)
        )
    position = CollapsePosition(stage, live, whole.lock)
    if ply in FALL_PLIES:
        position = position.on_stage(stage, cells)  # a fall ends the right to take en passant
    check_kings_placed(position)
    if not position.is_over and (pawns := position.pawns_on_far_rank(opponent(position.turn))):
        raise RulesError(f"The pawn on {NAMES[pawns[0]]} would have promoted there.")
    return position
