"""Copying a position so that it pastes back under the same rules."""

from collections.abc import Mapping

from game.library.game_files import named_position, position_text
from game.screens.shell import Shell
from rules import Game


def copy_fen(shell: Shell, fen: str, rules: str, options: Mapping[str, str]) -> None:
    text = position_text(fen, rules, options)
    if shell.copy("FEN", text) and text == fen:
        shell.standard_fen = fen


def copy_position(shell: Shell, game: Game) -> None:
    copy_fen(shell, game.fen(), game.rules, game.options)


def is_standard_copy(shell: Shell, text: str) -> bool:
    return text.strip() == shell.standard_fen


def pasted_position(shell: Shell, text: str) -> Game | None:
    """A game with the rules, options and position that were copied, as a FEN or as PGN.

    None if the text does not say which rules are meant. Raises RulesError if it is faulty.
    """
    return Game.start("standard", text) if is_standard_copy(shell, text) else named_position(text)
