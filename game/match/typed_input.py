"""What the move box does with its text: a move, a premove, or a tile to go to."""

from game.match.premove import Premove
from game.match.selection import Selection
from rules import RulesError
from rules.geometry import Tile
from rules.words import listed


def enter_text(selection: Selection, text: str) -> None:
    """Play a typed move at once, or go to a typed tile. Raises RulesError with the cause."""
    tile = text.strip().lower()
    if selection.playable and len(moves := selection.destinations.get(tile, [])) == 1:
        selection.play_or_ask(moves[0])
        return
    try:
        if obstacle := selection.obstacle():
            raise RulesError(obstacle)
        position = selection.position.with_turn(selection.side)
        selection.play_or_ask(selection.rules.parse_move(position, text))
    except RulesError as refusal:
        premoves = selection.waiting and selection.can_act and not selection.stands(tile)
        if premoves and (premove := Premove.typed(selection.node, text)):
            selection.set_premove(premove)
            return
        promotes = any(
            move.target == tile and move.promotion for move in selection.shown.legal_moves()
        )
        if not selection.stands(tile) or (promotes and selection.can_act):
            raise
        selection.move_cursor(tile)
        if tile in selection.shown.pieces():
            selection.select(tile)
        else:  # it may have been meant as a pawn's move
            selection.refuse(f"{refusal} {_ways_to(selection, tile)}".strip())


def _ways_to(selection: Selection, tile: Tile) -> str:
    position, san = selection.position, selection.rules.san
    moves = position.legal_moves() if selection.can_act and not selection.waiting else []
    sans = [san(position, each).rstrip("+#") for each in moves if each.target == tile]
    return f"To move there, type {listed(sans, 'or')}." if sans else ""
