"""What the play screen holds while it has no game to show, as in a paused rush."""

from game.match.local_match import LocalMatch
from rules import Game


class NoGame(LocalMatch):
    """Its position only gives the boards their shape, so nothing should be said about it."""

    def __init__(self) -> None:
        super().__init__(Game.start())
