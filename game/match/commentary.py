"""The words on the play screen: the card that explains, and the line that keeps track."""

from game.match.selection import Selection
from rules import Outcome
from rules.explainer import Explanation
from rules.geometry import Tile
from rules.position import PASS, SHIFT, Position, opponent
from rules.words import listed

_ENDINGS = {
    "checkmate": "{loser} is checkmated.",
    "stalemate": "Stalemate: the side to move has no legal move and is not in check.",
    "repetition": "The same position has stood three times.",
    "fifty-move": "Fifty moves have passed with no capture and no pawn move.",
    "insufficient-material": "Neither side has enough pieces left to mate.",
    "resignation": "{loser} resigned.",
    "agreement": "Both players agreed to a draw.",
    "timeout": "{loser} ran out of time.",
    "king-capture": "{loser}'s king is gone.",
    "material": "Only kings and Lifes are left.",
    "no-moves": "Neither side can act.",
}
_PROSPECTS = {
    "move": "within reach",
    "capture": "can be taken",
    "break": "can be broken",
    "heal": "can be healed",
    "kill": "can be killed",
}


def verdict(outcome: Outcome) -> Explanation:
    reason = _ENDINGS.get(outcome.reason, f"{outcome.reason.replace('-', ' ').capitalize()}.")
    if outcome.winner:
        loser = opponent(outcome.winner).title()
        return Explanation(f"{outcome.winner.title()} wins", (reason.format(loser=loser),))
    if outcome.reason == "timeout":
        return Explanation("Draw", ("Time ran out, but the other side could not have mated.",))
    return Explanation("Draw", (reason,))


def piece_card(selection: Selection) -> Explanation | None:
    if move := selection.traced_move:
        told = selection.explainer(selection.owner_view).describe_move(move)
        title, sentences = told.title, told.sentences
        return Explanation("Choose where it halts" if selection.staging else title, sentences)
    if not selection.selected:
        return None
    told = selection.explainer(selection.view).describe_piece(selection.selected)
    title, notes = told.title, told.sentences
    return Explanation(
        title, notes if selection.destinations else (*notes, "It has no legal move.")
    )


def position_card(selection: Selection) -> Explanation:
    view = selection.view
    if selection.previewing:
        return selection.explainer(selection.position).describe_move(SHIFT)
    if not selection.reviewing and (outcome := selection.match.game.outcome()):
        return verdict(outcome)
    if selection.premove:
        return Explanation(
            f"Premove: {selection.premove}",
            ("It is played as soon as your opponent moves, if it is legal then. Escape drops it.",),
        )
    mover = view.turn.title()
    if checks := selection.explainer(view).checks():
        attackers = listed(f"the {_standing(view, check.tiles[0])}" for check in checks)
        escape = ("A shift would get out of it.",) if SHIFT in view.legal_moves() else ()
        return Explanation(
            f"{mover} is in check", (f"The king is attacked by {attackers}.", *escape)
        )
    advice = "Select any piece, of either side, to see where it can go."
    if selection.reviewing:
        return Explanation(f"Earlier in the game, {mover} to move", (advice,))
    if selection.waiting and selection.can_act:
        return Explanation(f"{mover} to move", ("A move that you make now waits as a premove.",))
    if selection.can_act and PASS in view.legal_moves():
        return Explanation(f"{mover} has an action left", ("Step Life or Death, or pass.",))
    if (other := view.in_other_geometry()) and selection.can_act:
        advice += " " + (
            shift_warning(selection) or f"To shift, preview the {other.geometry.name} board."
        )
    return Explanation(f"{mover} to move", (advice,))


def shift_warning(selection: Selection) -> str:
    position = selection.position
    return (
        "" if SHIFT in position.legal_moves() else selection.explainer(position).why_illegal(SHIFT)
    )


def _standing(view: Position, tile: Tile) -> str:
    return f"{view.pieces()[tile]} on {tile}"


def under(selection: Selection, tile: Tile) -> str:
    piece, shade = selection.view.pieces().get(tile), selection.view.geometry.shades.get(tile)
    words = [str(piece), *piece.marks] if piece else ["empty"]
    if shade in (None, "extra"):
        words.append("a shadow" if piece and not shade else "extra tile")
    if tile in selection.destinations:
        sort = selection.explainer(selection.owner_view).move_kind(selection.destinations[tile][0])
        words.append(_PROSPECTS[sort if piece and not selection.staging else "move"])
    return f"{tile}: {', '.join(words)}"


def just_played(selection: Selection) -> str:
    if not selection.ply:
        return ""
    game, index = selection.match.game, selection.ply - 1
    before, move = game.positions[index], game.moves[index]
    if move == SHIFT:
        return f"{before.turn.title()} shifted to {selection.position.geometry.name}"
    if move == PASS:
        return f"{before.turn.title()} passed"
    title = selection.explainer(before).describe_move(move).title
    san = selection.match.plies[selection.ply].san
    return f"{before.turn.title()} played {san}: {title[0].lower()}{title[1:]}"
