"""The cards that explain a hint, a long piece of advice, or a file's notes."""

from collections.abc import Iterator

import pygame

import sprites
from game.interaction import card_text
from game.interaction.advice import Advice
from game.interaction.selection import Selection
from game.ui import paint
from game.ui.controls import Icon, Label
from game.ui.text import BOLD
from game.ui.theme import Colour, Theme
from game.ui.widget import Column, Widget
from rules.position import Piece


def piece_icon(piece: Piece, background: Colour) -> Icon:
    def draw(surface: pygame.Surface, at: complex, size: int) -> None:
        paint.stamp(surface, sprites.mark("disc", size, background), at)
        paint.stamp(surface, sprites.piece(piece.side, piece.kind, size * 0.88), at)

    return draw


def _card(theme: Theme, *labels: Widget | None) -> Widget:
    return Column(*labels, gap=4, pad=10, fill=theme.card).quiet()


def hint_card(selection: Selection, theme: Theme) -> Widget | None:
    if not (hint := selection.hint):
        return None
    return _card(
        theme,
        Label(hint.title, theme.accent, 16, BOLD),
        Label(hint.detail, None if hint.move else theme.muted) if hint.detail else None,
        Label(hint.line, theme.muted, 13) if hint.line else None,
    )


def advice_card(advice: Advice, theme: Theme) -> Widget:
    """For advice that is too long for its line."""
    heading = Label(advice.heading, theme.warning if advice.is_warning else None, 14, BOLD)
    return _card(theme, heading, *(Label(each, theme.muted, 13) for each in advice.details))


def file_cards(selection: Selection, theme: Theme) -> Iterator[Widget]:
    """The notes on the move that is shown, and why a game from a file stops short."""
    if notes := card_text.notes_card(selection):
        yield _card(theme, Label(notes.title, size=16, weight=BOLD), *map(Label, notes.sentences))
    if selection.match.problem and not selection.reviewing:
        title = Label("Not all of the file was read", size=16, weight=BOLD)
        yield _card(theme, title, Label(selection.match.problem, theme.warning, weight=BOLD))
