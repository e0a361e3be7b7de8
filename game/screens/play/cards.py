"""The parts of the panel that explain the position and list its pieces."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

import sprites
from game.match import card_text
from game.match.scene import Scene
from game.match.selection import Selection
from game.ui import paint
from game.ui.controls import Button, Icon, Label
from game.ui.text import BOLD
from game.ui.theme import Colour, Theme
from game.ui.widget import Column, Widget, Wrap
from rules.geometry import Tile
from rules.position import Piece


def piece_icon(piece: Piece, background: Colour) -> Icon:
    def draw(surface: pygame.Surface, at: complex, size: int) -> None:
        paint.stamp(surface, sprites.mark("disc", size, background), at)
        paint.stamp(surface, sprites.piece(piece.side, piece.kind, size * 0.88), at)

    return draw


def hint_card(selection: Selection, theme: Theme, extra: Widget | None) -> Widget | None:
    if not (hint := selection.hint):
        return None
    is_shown = card_text.is_hint_shown(selection)
    move = selection.traced_move if is_shown else None
    harm = selection.explainer(selection.position).warning(move) if move else ""
    return Column(
        Label(hint.title, theme.accent, 16, BOLD),
        Label(hint.detail, None if hint.move else theme.muted) if hint.detail else None,
        Label(hint.line, theme.muted, 13) if hint.line else None,
        Label(harm, theme.warning, weight=BOLD) if harm else None,
        extra if is_shown and not selection.notice else None,
        gap=4,
        pad=10,
        fill=theme.card,
    ).quiet()


def explanation(
    selection: Selection, scene: Scene, theme: Theme, extra: Widget | None, *, terse: bool
) -> Widget:
    """`terse` leaves out general advice, and `extra` ends the selected piece's card."""
    aids, pointed = scene.aids, scene.hover or scene.cursor

    def card(title: str, warning: str, paragraphs: Iterable[str], end: Widget | None) -> Widget:
        return Column(
            Label(title, size=16, weight=BOLD),
            Label(warning, theme.warning, weight=BOLD) if warning else None,
            *(Label(paragraph, theme.muted) for paragraph in paragraphs),
            end,
            gap=4,
            pad=10,
            fill=theme.card,
        )

    cards: list[Widget] = []
    hinted = card_text.is_hint_shown(selection) and not selection.notice
    notice, about = selection.notice, card_text.piece_card(selection)
    # What a hint's move does takes the place of how its piece moves.
    if about and not hinted:
        move = selection.traced_move
        harm = selection.explainer(selection.selected_to_move).warning(move) if move else ""
        warning = " ".join(filter(None, (harm, *card_text.dangers(selection, aids), notice)))
        # Where the piece could be taken but not won, the card says who would take part.
        trade = aids.attackers and aids.position is not selection.shown and not warning
        paragraphs = (card_text.attack_sentences(aids) if trade else (), about.sentences)
        cards.append(card(about.title, warning, map(" ".join, filter(None, paragraphs)), extra))
    if danger := card_text.shift_danger(aids):
        cards.append(Label(danger, theme.warning, 13, BOLD))
    attacks = card_text.tile_card(selection, pointed, aids) if pointed else None
    if notes := card_text.notes_card(selection):
        words = (Label(each) for each in notes.sentences)
        cards.append(card(notes.title, "", (), Column(*words, gap=4)))
    if selection.match.problem and not selection.reviewing:
        cards.append(card("Not all of the file was read", selection.match.problem, [], None))
    alert = card_text.alert_card(selection)
    crowded = (terse or ((attacks or notes) and not alert)) and not notice
    if selection.previewing or not (about or selection.stop_reason or crowded or hinted):
        barred = card_text.shift_warning(selection) if selection.previewing else ""
        general = alert or card_text.advice_card(selection)
        cards.append(
            card(general.title, barred or ("" if about else notice), general.sentences, None)
        )
    if attacks:
        cards.append(card(attacks.title, "", attacks.sentences, None))
    if control := card_text.untimed_control(selection):
        cards.append(Label(control, theme.muted, 13))
    return Column(*cards).quiet()


def _chips(
    selection: Selection,
    theme: Theme,
    group: str,
    tiles: Iterable[Tile],
    act: Callable[[Tile], None],
) -> Wrap:
    pieces, shades = selection.shown.pieces(), selection.shown.geometry.shades
    return Wrap(
        *(
            Button(
                tile,
                partial(act, tile),
                key=f"{group} {tile}",
                on=tile in (selection.selected, selection.pending and selection.pending.target),
                icon=piece_icon(pieces[tile], getattr(theme, shades.get(tile, "extra")))
                if tile in pieces
                else None,
                size=30,
                group=group,
            ).captioned(f"{tile}, {pieces.get(tile, 'empty')}")
            for tile in tiles
        )
    )


def shadows(selection: Selection, theme: Theme) -> Widget | None:
    shown = selection.shown
    shades = shown.geometry.shades
    tiles = [
        tile
        for tile, piece in shown.pieces().items()
        if shades.get(tile, "extra") == "extra" and (tile in shades or piece.kind != "king")
    ]
    if not tiles:
        return None
    caption = "On extra tiles" if tiles[0] in shades else "Shadows"
    chips = _chips(selection, theme, "shadow", tiles, selection.activate)
    return Column(Label(caption, theme.muted, 12, BOLD), chips, gap=4).quiet()


def piece_list(selection: Selection, theme: Theme) -> Widget:
    """The whole move, as buttons."""
    pieces = _chips(selection, theme, "piece", selection.movable(), selection.activate)
    if not selection.destinations:
        return pieces
    return Column(
        pieces,
        Label(f"From {selection.selected} to", theme.muted, 12, BOLD),
        _chips(selection, theme, "to", selection.destinations, selection.move_to),
        gap=6,
    )
