"""What the move box does with its text: completes it, plays it, or goes to a tile."""

from game.interaction.marking import Marking
from game.interaction.premove import Premove
from game.interaction.selection import Selection
from rules import Game, RulesError
from rules.geometry import Tile
from rules.words import listed


def enter_text(selection: Selection, text: str) -> None:
    """Play a typed move at once, or go to a typed tile. Raises RulesError with the cause."""
    tile = text.strip().lower()
    if isinstance(selection, Marking):
        selection.enter(text)
        return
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


def _plain(text: str) -> str:
    return "".join(char for char in text if char not in " -x=+#").replace("O", "0")


class MoveCompleter:
    def __init__(self, game: Game, *, marks_checks: bool = True) -> None:
        san = game.rule_set.san
        marks = "" if marks_checks else "+#"
        self._forms = sorted(
            (san(game.position, move).rstrip(marks), str(move)) for move in game.legal_moves()
        )

    def matches(self, typed: str) -> list[str]:
        """In algebraic form, those in the very case typed first."""
        start = _plain(typed)
        loose = _plain(typed.lower().replace("o", "O"))
        found = [
            san
            for san, coordinates in self._forms
            if _plain(san).lower().startswith(loose) or coordinates.startswith(loose)
        ]
        return sorted(found, key=lambda san: not _plain(san).startswith(start))
