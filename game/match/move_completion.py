"""The legal moves that a half-typed one could become."""

from rules import Game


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
