"""When a premove goes on waiting, when it is played, and when it is dropped."""

from game.interaction.selection import Selection


def play_premove(selection: Selection) -> bool:
    """Once a frame. True if the premove has been played or dropped."""
    latest, game, premove = selection.match.history.latest, selection.match.game, selection.premove
    if not premove or (latest is premove.made_at and not game.outcome()):
        return False
    went_on = latest.ply > premove.made_at.ply and not game.outcome()
    if went_on and premove.is_for(game.position) and selection.waiting:
        return False  # the opponent has another action to come
    selection.premove = None
    if went_on and (move := premove.legal_form(game)):
        selection.review(latest.ply)
        selection.act(move)
    elif went_on:
        selection.refuse(f"Your premove, {premove}, no longer fits and was dropped.")
    return True
